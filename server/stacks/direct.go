package stacks

import (
	"context"
	"errors"
	"strconv"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// A direct run makes its plan and applies it with nobody looking. Asking for it confirms whatever it destroys,
// so only hooks stand between the two steps.

// Create makes a stack and, if a template comes with it, starts to deploy that. A refusal leaves no stack.
func (s *Service) Create(ctx context.Context, actor model.Actor, wanted model.NewStack) (_ model.Stack, deployment model.Deployment, err error) {
	trace := audit.Begin(ctx, s.db, actor, stackResource, "createStack").About("", wanted.Name).In(wanted.EnvironmentID)
	defer trace.End(&err)
	stack, isNew, err := s.stackToPropose(ctx, actor, model.Proposal{EnvironmentID: wanted.EnvironmentID, Name: wanted.Name})
	if err != nil {
		return model.Stack{}, deployment, err
	}
	if !isNew {
		return model.Stack{}, deployment, nameTaken(stack.Name)
	}
	if refusal := checkDescription(wanted.Description); refusal != nil {
		return model.Stack{}, deployment, refusal.At("description")
	}
	stack.Description, stack.AutoRollback, stack.DeletionProtection = wanted.Description, wanted.AutoRollback, wanted.DeletionProtection
	stack.KeepEmpty = true
	if stack.Agencies, err = checkedAgencies(ctx, s.db, stack, wanted.Agencies); err != nil {
		return model.Stack{}, deployment, err
	}
	create := func(tx *store.Store) error {
		err := tx.CreateStack(ctx, stack)
		if errors.Is(err, store.ErrDuplicate) {
			return nameTaken(stack.Name)
		}
		return err
	}
	if wanted.Source == nil {
		err = s.db.Transaction(ctx, create)
	} else {
		deployment, err = s.deployDirectly(ctx, actor, stack, model.Proposal{Source: wanted.Source, Variables: &wanted.Variables}, create)
	}
	if err != nil {
		return model.Stack{}, deployment, err
	}
	trace.About(stack.ID, "")
	created, err := s.Get(ctx, actor, stack.ID)
	return created, deployment, err
}

// Deploy starts a direct run that brings a stack to a template and its variables.
func (s *Service) Deploy(ctx context.Context, actor model.Actor, stackID string, source model.Source, variables model.WrittenVariables) (_ model.Deployment, err error) {
	defer s.traceStack(ctx, actor, "deployStack", stackID).End(&err)
	stack, err := idleStack(ctx, s.db, actor, stackID, auth.MayDeploy)
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployDirectly(ctx, actor, stack, model.Proposal{StackID: stackID, Source: &source, Variables: &variables}, nil)
}

func (s *Service) deployDirectly(ctx context.Context, actor model.Actor, stack *store.Stack, proposal model.Proposal, first func(*store.Store) error) (model.Deployment, error) {
	if err := mayGoDirectly(ctx, s.db, stack, deployRun); err != nil {
		return model.Deployment{}, err
	}
	wanted, err := s.draftProposal(ctx, actor, stack, proposal)
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployUnreviewed(ctx, stack, wanted, func(tx *store.Store) error {
		if first != nil {
			if err := first(tx); err != nil {
				return err
			}
		}
		return mayImport(ctx, tx, wanted)
	})
}

// mayImport is mayTakeIn by the stack's present settings, which change without a new revision.
func mayImport(ctx context.Context, tx *store.Store, wanted draft) error {
	stack, err := tx.Stack(ctx, wanted.plan.StackID)
	if err != nil {
		return err
	}
	return mayTakeIn(ctx, tx, stack, wanted.configuration.imports, wanted.request)
}

// Delete starts a direct run that deletes a stack. One that has nothing to destroy, or is to keep it all, is gone on return.
func (s *Service) Delete(ctx context.Context, actor model.Actor, stackID string, keepResources bool) (err error) {
	stack, err := idleStack(ctx, s.db, actor, stackID, auth.MayDeploy)
	switch {
	case err == nil && stack.ConfigurationID == "":
		return s.Discard(ctx, actor, stackID)
	case err == nil && keepResources:
		return s.DeleteKeepingResources(ctx, actor, stackID)
	}
	defer s.traceStack(ctx, actor, "deleteStack", stackID).With("retain_all_resources", strconv.FormatBool(keepResources)).End(&err)
	if err != nil {
		return err
	}
	deletable := func(db *store.Store) error {
		if _, err := deletableStack(ctx, db, actor, stackID); err != nil {
			return err
		}
		return mayGoDirectly(ctx, db, stack, deleteRun)
	}
	if err := deletable(s.db); err != nil {
		return err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: deleteRun, destroy: true, configure: s.asDeployed(ctx, stack)})
	if err == nil {
		_, err = s.deployUnreviewed(ctx, stack, wanted, deletable)
	}
	return err
}

// mayGoDirectly refuses where a second person must see the plan, whoever asks.
func mayGoDirectly(ctx context.Context, db *store.Store, stack *store.Stack, kind string) error {
	environment, err := db.Environment(ctx, stack.EnvironmentID)
	switch {
	case err != nil || !environment.RequiresApproval:
		return err
	case kind == deleteRun:
		return problem.Refuse(problem.WrongState, "stacks.direct_deletion_unapproved", "name", environment.Name)
	}
	return problem.Refuse(problem.WrongState, "stacks.direct_unapproved", "name", environment.Name)
}

// stoppedShort returns a stack's latest deployment if that was a direct one which never got to apply its plan, or else nil.
// The stack then still has its earlier configuration, if any.
func stoppedShort(ctx context.Context, db *store.Store, stack *store.Stack) (*store.Run, error) {
	run, err := db.LatestRun(ctx, stack.ID, deployRun)
	if err != nil || run == nil || run.CauseID != "" {
		return nil, err
	}
	switch plan, err := db.Plan(ctx, run.PlanID); {
	case errors.Is(err, store.ErrNotFound): // only a plan that was not applied can be discarded
	case err != nil || plan.AppliedAt != nil:
		return nil, err
	}
	return run, nil
}

// tryAgain repeats a direct deployment that stopped short.
func (s *Service) tryAgain(ctx context.Context, actor model.Actor, stack *store.Stack, failed *store.Run) (model.Deployment, error) {
	if err := mayGoDirectly(ctx, s.db, stack, deployRun); err != nil {
		return model.Deployment{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: deployRun, configure: s.asBefore(ctx, stack, failed.ConfigurationID, true)})
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployUnreviewed(ctx, stack, wanted, func(tx *store.Store) error { return mayImport(ctx, tx, wanted) })
}
