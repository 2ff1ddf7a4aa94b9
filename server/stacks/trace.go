package stacks

import (
	"context"
	"errors"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/store"
)

// CTS's names for the two kinds of resource.
const (
	stackResource = "stack"
	planResource  = "executionPlan"
)

// traceStack begins the audit trace of an operation on a stack, which need not exist.
func (s *Service) traceStack(ctx context.Context, actor model.Actor, operation, stackID string) *audit.Trace {
	trace := audit.Begin(ctx, s.db, actor, stackResource, operation).About(stackID, "")
	if stack, err := s.db.Stack(ctx, stackID); err == nil {
		trace.About("", stack.Name).In(stack.EnvironmentID)
	}
	return trace
}

// tracePlan is traceStack for a plan.
func (s *Service) tracePlan(ctx context.Context, actor model.Actor, operation, planID string) *audit.Trace {
	trace := audit.Begin(ctx, s.db, actor, planResource, operation).About(planID, "")
	if plan, err := s.db.Plan(ctx, planID); err == nil {
		s.withStack(ctx, trace.About("", plan.Name), plan.StackID)
	}
	return trace
}

// traceNewPlan begins the trace of asking for a plan, and returns what ends it.
func (s *Service) traceNewPlan(ctx context.Context, actor model.Actor, proposal model.Proposal) func(*model.Plan, *error) {
	trace := audit.Begin(ctx, s.db, actor, planResource, "createExecutionPlan").In(proposal.EnvironmentID).With("stack_name", proposal.Name)
	s.withStack(ctx, trace, proposal.StackID)
	return func(plan *model.Plan, err *error) {
		if *err == nil {
			trace.About(plan.ID, plan.Name).With("stack_id", plan.StackID, "template_name", plan.TemplateName)
		}
		trace.End(err)
	}
}

func (s *Service) withStack(ctx context.Context, trace *audit.Trace, stackID string) {
	if stack, err := s.db.Stack(ctx, stackID); err == nil {
		trace.In(stack.EnvironmentID).With("stack_id", stack.ID, "stack_name", stack.Name)
	}
}

// traceWithin traces a step that stands or falls with a transaction.
func traceWithin(ctx context.Context, tx *store.Store, actor model.Actor, operation string, stack *store.Stack) (err error) {
	audit.Begin(ctx, tx, actor, stackResource, operation).About(stack.ID, stack.Name).In(stack.EnvironmentID).End(&err)
	return err
}

// traceAgencies records each agency that a run is given the use of.
func traceAgencies(ctx context.Context, tx *store.Store, run *store.Run) error {
	stack, err := tx.Stack(ctx, run.StackID)
	if err != nil {
		return err
	}
	environment, err := tx.Environment(ctx, stack.EnvironmentID)
	agencies, decodeErr := decode[[]model.Agency]([]byte(environment.Agencies))
	err = errors.Join(err, decodeErr)
	for i := 0; i < len(agencies) && err == nil; i++ {
		audit.Begin(ctx, tx, model.Actor{Name: run.StartedBy}, "agency", "useAgency").About("", agencies[i].Name).In(environment.ID).
			With("provider_name", agencies[i].Provider, "stack_name", stack.Name, "run_id", run.ID).End(&err)
	}
	return err
}
