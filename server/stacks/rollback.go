package stacks

import (
	"cmp"
	"context"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Continue deploys what a failed deployment left undone, with the same template and inputs.
// If that would now destroy something which nobody confirmed, it stops and leaves the plan for review.
func (s *Service) Continue(ctx context.Context, actor model.Actor, stackID string) (_ model.Deployment, err error) {
	defer s.traceStack(ctx, actor, "continuedeployStack", stackID).End(&err)
	stack, err := s.failedStack(ctx, actor, stackID, "stacks.cannot_continue", model.DeploymentFailed)
	if err != nil {
		return model.Deployment{}, err
	}
	cause, applied, err := s.failedDeployment(ctx, stack)
	if err != nil {
		return model.Deployment{}, err
	}
	if !applied {
		return s.tryAgain(ctx, actor, stack, cause)
	}
	earlier, err := loadPlanPart[planRequest](ctx, s.db, cause.PlanID, store.PlanRequest)
	if err != nil {
		return model.Deployment{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{
		user: actor, purpose: deployRun, cause: cause.ID, request: planRequest{Imports: earlier.Imports}, configure: s.asDeployed(ctx, stack),
	})
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployUnreviewed(ctx, stack, wanted, nil)
}

// Rollback undoes a failed deployment, or continues a rollback that failed. It goes back to the template and inputs of
// the last good deployment, or to nothing. If that would destroy data, it stops and leaves the plan for review.
func (s *Service) Rollback(ctx context.Context, actor model.Actor, stackID string) (model.Deployment, error) {
	return s.rollBack(ctx, actor, stackID, "stacks.cannot_roll_back", model.DeploymentFailed, model.RollbackFailed)
}

// ContinueRollback is Rollback, only for a rollback that failed.
func (s *Service) ContinueRollback(ctx context.Context, actor model.Actor, stackID string) (model.Deployment, error) {
	return s.rollBack(ctx, actor, stackID, "stacks.cannot_continue_rollback", model.RollbackFailed)
}

func (s *Service) rollBack(ctx context.Context, actor model.Actor, stackID, refusal string, statuses ...model.StackStatus) (_ model.Deployment, err error) {
	defer s.traceStack(ctx, actor, "continueRollbackStack", stackID).End(&err)
	stack, err := s.failedStack(ctx, actor, stackID, refusal, statuses...)
	if err != nil {
		return model.Deployment{}, err
	}
	if stack.ConfigurationID == "" {
		return model.Deployment{}, problem.Refuse(problem.WrongState, "stacks.nothing_to_roll_back", "name", stack.Name)
	}
	cause, _, err := s.failedDeployment(ctx, stack)
	if err != nil {
		return model.Deployment{}, err
	}
	wanted, err := s.draftRollback(ctx, actor, stack, cause)
	if err != nil {
		return model.Deployment{}, err
	}
	return s.deployUnreviewed(ctx, stack, wanted, nil)
}

// failedStack returns a stack in one of the given statuses.
func (s *Service) failedStack(ctx context.Context, actor model.Actor, stackID, refusal string, statuses ...model.StackStatus) (*store.Stack, error) {
	stack, err := idleStack(ctx, s.db, actor, stackID, auth.MayDeploy)
	if err == nil && !slices.Contains(statuses, model.StackStatus(stack.Status)) {
		err = problem.Refuse(problem.WrongState, refusal, "name", stack.Name)
	}
	return stack, err
}

// failedDeployment returns the run to continue or roll back: a direct one that stopped short, or else the last that applied a plan.
func (s *Service) failedDeployment(ctx context.Context, stack *store.Stack) (run *store.Run, applied bool, err error) {
	if run, err = stoppedShort(ctx, s.db, stack); err != nil || run != nil {
		return run, false, err
	}
	run, err = s.db.LatestAppliedRun(ctx, stack.ID, deployRun)
	return run, true, err
}

func (s *Service) draftRollback(ctx context.Context, user model.Actor, stack *store.Stack, cause *store.Run) (draft, error) {
	wanted := wish{user: user, purpose: rollbackRun, cause: cause.ID, configure: s.asBefore(ctx, stack, stack.GoodConfigurationID, true)}
	if stack.GoodConfigurationID == "" {
		wanted.destroy, wanted.configure = true, s.asDeployed(ctx, stack)
	} else {
		wanted.request.Moves = stack.Moved
	}
	return s.draftPlan(ctx, stack, wanted)
}

// prepareAutoRollback acts only on a plain failure. After a cancel or a crash a person decides.
// It fails only while the database is away, which is no reason to go without the rollback.
func (j *job) prepareAutoRollback(ctx context.Context, final *settlement) error {
	if j.run.Kind != deployRun || final.status != runFailed || (!j.stack.AutoRollback && !j.summary.RollsBack) {
		return nil
	}
	skip := func(why problem.Message) {
		for _, message := range []problem.Message{problem.Say("stacks.event.no_rollback"), why} {
			final.events = append(final.events, store.Event{RunID: j.run.ID, Type: string(model.EventWarning), Message: store.Message(message)})
		}
	}
	if final.crashed || len(final.unsettled) > 0 {
		skip(problem.Say("stacks.look_first"))
		return nil
	}
	// A run that made its own plan has changed the stack since it was loaded.
	stack, err := j.db.Stack(ctx, j.run.StackID)
	var wanted draft
	if err == nil {
		wanted, err = j.draftRollback(ctx, model.Actor{ID: j.plan.CreatedByID, Name: cmp.Or(j.run.StartedBy, stack.CreatedBy)}, stack, j.run)
	}
	if store.Unreachable(err) {
		return err
	}
	if err != nil {
		skip(j.explain(ctx, err))
		return nil
	}
	final.rollback = &wanted
	return nil
}
