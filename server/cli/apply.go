package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"stackwright/server/api/wire"
	"stackwright/server/client"
	"stackwright/server/model"
)

const (
	awaitingApproval = "awaiting_approval"
	succeeded        = "succeeded"
)

// applyFlags belong to every command that applies a plan.
type applyFlags struct {
	consent      consentFlag
	noWait       bool
	approvalWait time.Duration
}

func (f *applyFlags) add(flags *pflag.FlagSet) {
	f.consent.add(flags)
	flags.BoolVar(&f.noWait, "no-wait", false, "end once the run is queued")
	flags.DurationVar(&f.approvalWait, "wait-for-approval", 0, "how long to wait for a second person, where the environment wants one")
}

// planAndApply takes back a plan that is declined.
func (f applyFlags) planAndApply(r *remote, proposal wire.Proposal) error {
	before, err := r.client.Stack(r.ctx, proposal.StackRef)
	if err != nil && !client.IsNotFound(err) {
		return err
	}
	plan, err := r.propose(proposal)
	if err != nil {
		return err
	}
	// An empty stack would go with its plan, and may only if it came with it.
	if err = f.apply(r, plan); errors.Is(err, errDeclined) && before.Status != string(model.CreationComplete) {
		return errors.Join(err, r.client.DiscardPlan(context.WithoutCancel(r.ctx), plan.ID))
	}
	return err
}

func (f applyFlags) apply(r *remote, plan wire.PlanDetail) error {
	if plan.Approval.Awaited {
		if err := r.awaitApproval(plan, f.approvalWait); err != nil {
			return err
		}
	}
	question, name := fmt.Sprintf("Apply to %s: %s?", stackTitle(plan.Stack), tally(plan.Summary)), ""
	if plan.Destructive || plan.Destroy {
		name = plan.Stack.Name
	}
	if err := f.consent.ask(r, question, name); err != nil {
		return err
	}
	if r.ctx.Err() != nil {
		return errDeclined
	}
	// A signal must not cut this request, or nobody would know whether the run began.
	applied, err := r.client.Apply(context.WithoutCancel(r.ctx), wire.Application{PlanRef: wire.PlanRef{PlanID: plan.ID}, ConfirmDestructive: name != ""})
	if errors.Is(err, client.ErrUnreachable) {
		return endWith("disconnected", "%w\nThe run may have begun. See: %s", err, commandFor("show", plan.Stack))
	} else if err != nil {
		return err
	}
	if r.screen.line(); f.noWait {
		r.run().Outcome = "queued"
		r.screen.line("Queued. Follow it with: ", commandFor("events --follow", plan.Stack))
		return nil
	}
	stack, err := r.followRun(plan.Stack, applied.EventsAfter, applied.Deployment.ID)
	if err != nil || stack.Status == string(model.DeletionComplete) {
		return err
	}
	outputs, err := r.client.Outputs(r.ctx, refOf(plan.Stack))
	if err != nil { // which makes the deployment no failure
		fmt.Fprintln(r.stderr, "stackwright: the outputs could not be read:", oneLine(err.Error()))
	} else if r.run().Outputs = outputMap(outputs); len(outputs) > 0 {
		r.screen.section("Outputs")
		r.screen.outputs("  ", outputs)
	}
	return nil
}

// awaitApproval looks at the plan again whenever something happens to its stack.
func (r *remote) awaitApproval(plan wire.PlanDetail, limit time.Duration) error {
	unapproved := fmt.Errorf("nothing was applied, as the plan awaits approval.\n  Someone else runs: stackwright plan approve %s\n  Then run:          stackwright plan apply %[1]s", plan.ID)
	if limit <= 0 {
		return ending{awaitingApproval, unapproved}
	}
	r.screen.line("Waiting up to ", limit, " for: stackwright plan approve ", plan.ID)
	ctx, cancel := context.WithTimeout(r.ctx, limit)
	defer cancel()
	stack, err := r.client.Stack(r.ctx, refOf(plan.Stack))
	if err != nil {
		return err
	}
	var planErr error
	stop := r.screen.spin(func() string { return "Waiting for approval" })
	_, err = r.client.Follow(ctx, wire.StreamQuery{StackRef: refOf(plan.Stack), After: max(stack.LastEvent-1, 0)}, client.Follower{
		Event: func(wire.Event) {},
		Stack: func(wire.StackSummary) bool {
			plan, planErr = r.client.AwaitPlan(ctx, plan.ID)
			return planErr == nil && plan.Approval.Awaited && obstacle(plan) == nil
		},
	})
	if stop(); r.ctx.Err() != nil {
		return ending{"interrupted", unapproved}
	} else if ctx.Err() != nil {
		return ending{awaitingApproval, unapproved}
	} else if err := errors.Join(err, planErr); err != nil {
		return err
	}
	if r.run().Plan = &plan; plan.Approval.By != "" {
		r.screen.line("Approved by ", plan.Approval.By, ".")
	}
	return obstacle(plan)
}

// followRun shows a run to its end, with the rollback that may follow it, and fails unless the run succeeded.
func (r *remote) followRun(stack wire.Stack, after int64, deploymentID string) (wire.StackSummary, error) {
	erred := false
	final, err := r.watch(stack, after, deploymentID, noteErrors(deploymentID, &erred, r.screen.event))
	if err != nil {
		return final, err
	}
	r.run().Stack = &final
	outcome := outcomeOf(final, deploymentID, erred)
	if outcome == succeeded {
		r.run().Outcome = outcome
		return final, nil
	}
	if final.Failure != nil && final.Failure.Deployment.ID == deploymentID {
		r.printProblems(r.stderr, final.Failure.Errors)
	}
	return final, runFailure(final, outcome)
}

func noteErrors(deploymentID string, erred *bool, show func(wire.Event)) func(wire.Event) {
	return func(event wire.Event) {
		*erred = *erred || (event.DeploymentID == deploymentID && event.Type == string(model.EventError))
		show(event)
	}
}

// outcomeOf tells how a run ended. Of one that a later run has overtaken, only its events tell.
func outcomeOf(stack wire.StackSummary, deploymentID string, erred bool) string {
	switch {
	case stack.Deployment != nil && stack.Deployment.ID == deploymentID:
		if stack.Deployment.Status == "interrupted" { // by the server: our own "interrupted" leaves the run going
			return "failed"
		}
		return stack.Deployment.Status
	case stack.Failure != nil && stack.Failure.Deployment.ID == deploymentID:
		if stack.Status == string(model.RollbackComplete) {
			return "rolled_back"
		}
		return "failed"
	case erred:
		return "failed"
	}
	return succeeded
}

func runFailure(stack wire.StackSummary, outcome string) error {
	told := map[string]string{"rolled_back": "failed, and was rolled back", "cancelled": "was cancelled", "held": "stopped to ask"}[outcome]
	if told == "" {
		told = "failed"
	}
	text := fmt.Sprintf("the run %s: %s is %s", told, stack.Name, stack.Status)
	if stack.HeldPlanID != "" {
		text += "\nA plan waits for review: stackwright plan apply " + stack.HeldPlanID
	}
	return ending{outcome, errors.New(text)}
}
