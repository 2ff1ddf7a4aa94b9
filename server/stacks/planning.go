package stacks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// artifact is what the engine made of a plan. It holds secrets, and its JSON is a released format.
type artifact struct {
	Saved []byte            `json:"saved"`
	JSON  json.RawMessage   `json:"json"`
	Pins  map[string]string `json:"pins,omitempty"`
	// Kept lists the resources that are let go of. State is then the prior state without them.
	Kept  []string `json:"kept,omitempty"`
	State []byte   `json:"state,omitempty"`
}

// madePlan is a plan that is yet to be stored.
type madePlan struct {
	planReview
	summary model.PlanSummary
	masked  []byte
}

// makePlan has the engine plan, and stores the plan as available or as failed.
func (j *job) makePlan(ctx context.Context) error {
	storing := context.WithoutCancel(ctx)
	var made madePlan
	err := j.load(storing)
	if err == nil {
		made, err = j.planAndReview(ctx)
	}
	if err == nil {
		_, err = j.checkHooks(ctx, made)
	}
	if err != nil {
		return j.failPlan(storing, runFailed, j.explain(ctx, err), made.Problems)
	}
	return j.underLease(storing, func(tx *store.Store) error {
		if err := j.storePlan(storing, tx, made); err != nil {
			return err
		}
		return errors.Join(j.askForApproval(storing, tx), j.finishRun(storing, tx, runSucceeded, problem.Message{}))
	})
}

// planAndReview fills the job's artifact. Its problems are there whether or not it fails.
func (j *job) planAndReview(ctx context.Context) (made madePlan, err error) {
	if j.stack.Revision != j.plan.StackRevision {
		return made, &problem.Refusal{Kind: problem.WrongState, Message: problem.Message(j.stack.LastChange)}
	}
	options := engine.PlanOptions{Destroy: j.plan.Destroy, RefreshOnly: j.plan.Purpose == refreshRun}
	planned, problems, err := j.runPlan(ctx, options)
	var kept []model.Change
	if err == nil {
		kept, err = j.setAsideKept(planned)
	}
	if len(kept) > 0 && err == nil {
		planned, problems, err = j.runPlan(ctx, options)
	}
	if err == nil {
		j.learn(planned.Detail)
	}
	made.Problems = j.masker.Problems(problems)
	if err != nil {
		return made, err
	}
	j.artifact.Saved, j.artifact.JSON = planned.Saved, planned.JSON
	problems = made.Problems
	// The engine is idle until both are done, so they run side by side.
	var masked []byte
	var masking errgroup.Group
	masking.Go(func() (err error) {
		masked, err = j.maskPlan()
		return err
	})
	made, err = persisting(ctx, j.tenure, func() (madePlan, error) { return j.review(ctx, planned, kept, problems) })
	err = cmp.Or(err, masking.Wait())
	made.masked = masked
	return made, err
}

func (j *job) review(ctx context.Context, planned *engine.Plan, kept []model.Change, problems problem.List) (madePlan, error) {
	drawn, picturesErr := j.drawn(ctx)
	target, targetErr := j.target(ctx, j.stack)
	if err := errors.Join(picturesErr, targetErr); err != nil {
		return madePlan{}, err
	}
	described := review.OfPlan(planned.Detail, j.masker, j.summary.Map.KnowsSecrets())
	resources := map[string]int{}
	var providers []string
	for _, resource := range planned.Detail.ResourceChanges {
		resources[j.origins.of(resource.Address).NodeID]++
		providers = append(providers, reachedThrough(resource.ProviderName, resource.Change.After)...)
		if j.request.State != nil && resource.Change.Actions.NoOp() && resource.Change.Importing == nil {
			described.Add(model.Change{Address: resource.Address, Type: resource.Type, Action: diagram.Import, Imported: true})
		}
	}
	for _, change := range kept {
		resources[j.origins.of(change.Address).NodeID]++
		described.Add(change)
	}
	changes := j.withNodes(described.Changes)
	claims := j.claimsOf(changes)
	if err := mustBeUnclaimed(ctx, j.db, j.stack, claims); err != nil {
		return madePlan{}, err
	}
	slices.Sort(providers)
	return madePlan{summary: described.Summary, planReview: planReview{
		Changes: changes, Drift: j.withNodes(described.Drift), Outputs: j.withOutputNames(described.Outputs),
		Moves: j.movesOf(planned.Detail), Renames: j.renames(), Claims: claims,
		Providers: j.artifact.Pins, Problems: problems, Marks: planMarks(drawn.widest(), changes, resources),
		Place: narrowed(placeOf(target.Environment), slices.Compact(providers)),
	}}, nil
}

func (j *job) drawn(ctx context.Context) (pictures, error) {
	if j.pictures != nil {
		return *j.pictures, nil
	}
	return loadPictures(ctx, j.db, j.run.ConfigurationID)
}

// runPlan returns the engine's and the gateway's problems whether or not there is a plan.
func (j *job) runPlan(ctx context.Context, options engine.PlanOptions) (*engine.Plan, problem.List, error) {
	var mu sync.Mutex
	var problems problem.List
	note := func(found problem.Problem) {
		mu.Lock()
		defer mu.Unlock()
		problems = append(problems, found)
	}
	j.closeKept()
	session, err := j.open(ctx, execution.Job{
		OnWarning: func(message problem.Message) { note(problem.Problem{Severity: problem.Warning, Message: message}) },
		OnEvent: func(event engine.Event) {
			if event.Diagnostic != nil {
				note(j.problemOf(*event.Diagnostic))
			}
		},
	})
	if err != nil {
		return nil, nil, err
	}
	made, err := session.Plan(ctx, options)
	j.artifact.Pins = session.Pins()
	j.keepOrClose(session)
	return made, problems, err
}

// storePlan makes the job's plan available.
func (j *job) storePlan(ctx context.Context, tx *store.Store, made madePlan) error {
	return j.updatePlan(ctx, tx, made.planReview, func(plan *store.Plan) error {
		counts := made.summary
		plan.Status = string(model.PlanAvailable)
		plan.Adds, plan.Changes, plan.Replaces, plan.Removes = counts.Add, counts.Change, counts.Replace, counts.Remove
		plan.Imports, plan.Keeps = counts.Import, counts.Keep
		return errors.Join(tx.SetPlanPart(ctx, plan.ID, store.PlanArtifact, encode(j.artifact)), tx.SetPlanPart(ctx, plan.ID, store.PlanMasked, made.masked))
	})
}

func (j *job) failPlan(ctx context.Context, runStatus string, why problem.Message, problems problem.List) error {
	return j.underLease(ctx, func(tx *store.Store) error {
		return errors.Join(j.storePlanFailure(ctx, tx, why, problems), j.finishRun(ctx, tx, runStatus, why))
	})
}

func (j *job) storePlanFailure(ctx context.Context, tx *store.Store, why problem.Message, problems problem.List) error {
	return j.updatePlan(ctx, tx, planReview{Problems: problems}, func(plan *store.Plan) error {
		plan.Status, plan.StatusMessage = string(model.PlanFailed), store.Message(why)
		return nil
	})
}

// updatePlan stores a review, keeping the warnings that the template itself gave.
func (j *job) updatePlan(ctx context.Context, tx *store.Store, reviewed planReview, change func(*store.Plan) error) error {
	plan, planErr := tx.Plan(ctx, j.run.PlanID)
	earlier, reviewErr := loadReview(ctx, tx, j.run.PlanID)
	if err := errors.Join(planErr, reviewErr); err != nil {
		return err
	}
	j.plan, reviewed.Problems = plan, slices.Concat(reviewed.Problems, earlier.Problems)
	return errors.Join(change(plan), tx.SetPlanPart(ctx, plan.ID, store.PlanReview, encode(reviewed)), tx.SavePlan(ctx, plan))
}

func (j *job) withNodes(changes []model.Change) []model.Change {
	for i := range changes {
		origin := j.origins.of(changes[i].Address)
		changes[i].NodeID, changes[i].NodeName = origin.NodeID, origin.NodeName
	}
	return changes
}

func (j *job) withOutputNames(changes []model.AttributeChange) []model.AttributeChange {
	names := map[string]string{}
	for _, output := range j.summary.Map.Outputs {
		names[output.Label] = output.Name
	}
	for i, change := range changes {
		if name, ok := names[change.Path]; ok {
			changes[i].Path = name
		}
	}
	return changes
}
