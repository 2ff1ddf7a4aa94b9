package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// ProposeDeletion starts the plan that destroys a stack's resources; applying it deletes the stack.
// A stack that was never deployed has nothing to review: use Discard.
func (s *Service) ProposeDeletion(ctx context.Context, actor model.Actor, stackID string) (plan model.Plan, err error) {
	defer s.traceNewPlan(ctx, actor, model.Proposal{StackID: stackID})(&plan, &err)
	stack, err := deletableStack(ctx, s.db, actor, stackID)
	if err != nil {
		return model.Plan{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: deleteRun, destroy: true, configure: s.asDeployed(ctx, stack)})
	if err != nil {
		return model.Plan{}, err
	}
	return s.queuePlan(ctx, stack, wanted, nil)
}

// DeleteKeepingResources deletes a stack and its state, and leaves every resource as it is. It needs no connection.
func (s *Service) DeleteKeepingResources(ctx context.Context, actor model.Actor, stackID string) (err error) {
	defer s.traceStack(ctx, actor, "deleteStack", stackID).With("retain_all_resources", "true").End(&err)
	seen, err := mayLetGo(ctx, s.db, actor, stackID)
	if err != nil {
		return err
	}
	verdicts, err := s.judge(ctx, nil, func() (subject, error) { return s.lettingGo(ctx, seen) })
	if err != nil {
		return err
	}
	if err := s.db.Transaction(ctx, func(tx *store.Store) error { return tellVerdicts(ctx, tx, stackID, "", verdicts) }); err != nil {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := mayLetGo(ctx, tx, actor, stackID)
		if err != nil {
			return err
		}
		if stack.Revision != seen.Revision {
			return problem.Refuse(problem.Conflict, "stacks.changed_meanwhile")
		}
		if err := mustPass(ctx, tx, verdicts); err != nil {
			return err
		}
		return s.runAtOnce(ctx, tx, stack, newRun(actor.Name, stack, deleteRun), func(*job) (outcome, error) {
			resources, err := tx.Resources(ctx, stackID)
			result := outcome{status: runSucceeded, letGo: map[string]bool{}}
			for _, resource := range resources {
				result.letGo[resource.Address] = resource.InState
			}
			return result, err
		})
	})
}

func mayLetGo(ctx context.Context, db *store.Store, actor model.Actor, stackID string) (*store.Stack, error) {
	stack, err := deletableStack(ctx, db, actor, stackID)
	if err != nil {
		return nil, err
	}
	return stack, maySkipApproval(ctx, db, actor, stack)
}

func deletableStack(ctx context.Context, db *store.Store, actor model.Actor, stackID string) (*store.Stack, error) {
	stack, err := deployedStack(ctx, db, actor, stackID, auth.MayDeploy)
	if err != nil {
		return nil, err
	}
	return stack, mustBeDeletable(ctx, db, actor, stack)
}

func mustBeDeletable(ctx context.Context, db *store.Store, actor model.Actor, stack *store.Stack) error {
	if stack.DeletionProtection {
		return problem.Refuse(problem.WrongState, "stacks.protected", "name", stack.Name)
	}
	return mustFeedNobody(ctx, db, actor, stack)
}

// remove marks a stack as deleted and forgets its secrets. From then on KeptNodes lists what it left behind.
func (j *job) remove(ctx context.Context, tx *store.Store, stack *store.Stack, final settlement) error {
	stack.RemovedAt, stack.NextDriftCheck, stack.KeptNodes = new(store.Now()), nil, nil
	for _, event := range final.events {
		if event.Type == string(model.ResourceKept) {
			stack.KeptNodes = append(stack.KeptNodes, event.NodeID)
		}
	}
	if err := errors.Join(
		tx.DropFeedsInto(ctx, stack.ID), tx.ForgetStackSecrets(ctx, stack.ID), traceWithin(ctx, tx, model.Actor{Name: j.run.StartedBy}, "deleteStackEnd", stack),
	); err != nil || !stack.Simulated || len(stack.KeptNodes) == 0 {
		return err
	}
	// The sandbox's pages go on showing what was kept, and must still know what to withhold.
	return tx.SetConfigurationPayload(ctx, stack.ConfigurationID, encode(payload{Secrets: j.masker.Secrets()}))
}
