package stacks

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// A hook's verdict on a plan is stored, and stands for as long as that version is the one switched on. Evaluating is
// too slow for a transaction, so it comes first, and the transaction only checks that the verdicts are still complete.

// judge returns the verdict of each hook that is switched on, evaluating those that known has none of.
func (s *Service) judge(ctx context.Context, known []model.Verdict, load func() (subject, error)) ([]model.Verdict, error) {
	active, err := s.db.ActiveHooks(ctx)
	if err != nil {
		return nil, err
	}
	if verdicts, unheard := standing(active, known); len(unheard) == 0 {
		return verdicts, nil
	}
	judged, err := load()
	if err != nil {
		return nil, err
	}
	verdicts := make([]model.Verdict, len(active))
	group, ctx := errgroup.WithContext(ctx)
	for i, hook := range active {
		group.Go(func() (err error) {
			var heard bool
			if verdicts[i], heard = verdictOf(hook, known); !heard {
				verdicts[i], err = s.hooks.Check(ctx, hook, judged.input)
				judged.place(verdicts[i].Findings)
			}
			return err
		})
	}
	return verdicts, group.Wait()
}

// verdictOf finds a hook's verdict, and gives it the hook's present mode.
func verdictOf(hook store.ActiveHook, known []model.Verdict) (model.Verdict, bool) {
	for _, verdict := range known {
		if verdict.VersionID == hook.VersionID {
			verdict.Mode = model.FailureMode(hook.FailureMode)
			return verdict, true
		}
	}
	return model.Verdict{}, false
}

// standing sorts the active hooks into those that have given their verdict and those that have not.
func standing(active []store.ActiveHook, known []model.Verdict) (verdicts []model.Verdict, unheard []store.ActiveHook) {
	for _, hook := range active {
		if verdict, heard := verdictOf(hook, known); heard {
			verdicts = append(verdicts, verdict)
		} else {
			unheard = append(unheard, hook)
		}
	}
	return verdicts, unheard
}

// blockedBy names the hooks that block, and is zero if none does.
func blockedBy(verdicts []model.Verdict) problem.Message {
	var names []string
	for _, verdict := range verdicts {
		if verdict.Blocks() {
			names = append(names, verdict.HookName)
		}
	}
	switch len(names) {
	case 0:
		return problem.Message{}
	case 1:
		return problem.Say("hooks.blocked", "name", names[0])
	}
	return problem.Say("hooks.blocked_by_several", "names", listed(names))
}

// mustPass refuses unless every FAIL hook that is switched on right now has passed.
func mustPass(ctx context.Context, tx *store.Store, known []model.Verdict) error {
	active, err := tx.ActiveHooks(ctx)
	if err != nil {
		return err
	}
	verdicts, unheard := standing(active, known)
	if why := blockedBy(verdicts); !why.IsZero() {
		return &problem.Refusal{Kind: problem.WrongState, Message: why}
	}
	for _, hook := range unheard {
		if hook.FailureMode == string(model.ModeFail) {
			return problem.Refuse(problem.Conflict, "hooks.changed_meanwhile", "name", hook.Name)
		}
	}
	return nil
}

func planMustPass(ctx context.Context, tx *store.Store, plan *store.Plan) error {
	known, err := loadVerdicts(ctx, tx, plan.ID)
	if err != nil {
		return err
	}
	return mustPass(ctx, tx, known)
}

func loadVerdicts(ctx context.Context, db *store.Store, planID string) ([]model.Verdict, error) {
	content, err := db.PlanVerdicts(ctx, planID)
	verdicts, decodeErr := decode[[]model.Verdict](content)
	return verdicts, errors.Join(err, decodeErr)
}

// addVerdicts fills in what hooks made of a plan. A current plan answers to the hooks as they are now.
func addVerdicts(ctx context.Context, db *store.Store, plan *model.Plan) (err error) {
	if plan.Verdicts, err = loadVerdicts(ctx, db, plan.ID); err != nil || !plan.Current() || len(plan.Verdicts) == 0 {
		return err
	}
	active, err := db.ActiveHooks(ctx)
	plan.Verdicts, _ = standing(active, plan.Verdicts)
	plan.Blocked = blockedBy(plan.Verdicts)
	return err
}

// checkHooks judges the plan that the job has just made.
func (j *job) checkHooks(ctx context.Context, made madePlan) ([]model.Verdict, error) {
	verdicts, err := persisting(ctx, j.tenure, func() ([]model.Verdict, error) {
		return j.judge(ctx, nil, func() (subject, error) { return subjectOf(ctx, j.db, j.stack, j.plan, made.masked) })
	})
	if err != nil || len(verdicts) == 0 {
		return nil, err
	}
	runID := j.run.ID
	if j.run.Kind == store.PlanRun {
		runID = "" // it is no deployment, and goes when its plan does
	}
	return verdicts, j.underLease(ctx, func(tx *store.Store) error { return storeVerdicts(ctx, tx, j.plan, runID, verdicts) })
}

// recheck has a current plan judged by the hooks that were switched on or changed since it was made.
func (s *Service) recheck(ctx context.Context, actor model.Actor, planID string, may permission) error {
	plan, stack, err := planFor(ctx, s.db, actor, planID, may)
	if err != nil || plan.Status != string(model.PlanAvailable) {
		return err
	}
	if stale, err := staleness(ctx, s.db, plan, stack); err != nil || !stale.IsZero() {
		return err
	}
	known, err := loadVerdicts(ctx, s.db, planID)
	if err != nil {
		return err
	}
	verdicts, err := s.judge(ctx, known, func() (subject, error) { return s.storedSubject(ctx, stack, plan) })
	if err != nil || slices.EqualFunc(verdicts, known, sameHook) {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		// Once a plan is being applied, its verdicts are the record of what let it through.
		if plan, _, err = planFor(ctx, tx, actor, planID, may); err != nil || plan.Status != string(model.PlanAvailable) {
			return err
		}
		return storeVerdicts(ctx, tx, plan, "", verdicts)
	})
}

func sameHook(a, b model.Verdict) bool { return a.VersionID == b.VersionID && a.Mode == b.Mode }

// storeVerdicts tells of those that are new.
func storeVerdicts(ctx context.Context, tx *store.Store, plan *store.Plan, runID string, verdicts []model.Verdict) error {
	told, err := loadVerdicts(ctx, tx, plan.ID)
	if err != nil {
		return err
	}
	fresh := slices.DeleteFunc(slices.Clone(verdicts), func(verdict model.Verdict) bool {
		return slices.ContainsFunc(told, func(earlier model.Verdict) bool { return sameHook(earlier, verdict) })
	})
	return errors.Join(tx.SetPlanVerdicts(ctx, plan, encode(verdicts)), tellVerdicts(ctx, tx, plan.StackID, runID, fresh))
}

// findingsTold is how many of a verdict's findings become events. The plan has the rest.
const findingsTold = 20

func tellVerdicts(ctx context.Context, tx *store.Store, stackID, runID string, verdicts []model.Verdict) error {
	var events []store.Event
	for _, verdict := range verdicts {
		kind, code := model.EventWarning, "hooks.event.warned"
		switch {
		case verdict.Outcome == model.HookPassed:
			kind, code = model.EventLog, "hooks.event.passed"
		case verdict.Blocks():
			kind, code = model.EventError, "hooks.event.blocked"
		}
		event := func(message problem.Message) store.Event {
			return store.Event{RunID: runID, Type: string(kind), Message: store.Message(message)}
		}
		events = append(events, event(problem.Say(code, "name", verdict.HookName, "version", verdict.Version)))
		if len(verdict.Findings) == 0 && verdict.Outcome != model.HookPassed {
			events = append(events, event(verdict.Message))
		}
		for _, finding := range verdict.Findings[:min(len(verdict.Findings), findingsTold)] {
			about := event(verdict.About(finding))
			about.Address, about.NodeID, about.NodeName = finding.Address, finding.NodeID, finding.NodeName
			events = append(events, about)
		}
	}
	if len(events) == 0 {
		return nil
	}
	return tx.AppendEvents(ctx, stackID, events...)
}
