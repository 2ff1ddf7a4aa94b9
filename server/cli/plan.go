package cli

import (
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

func planCommands() *cobra.Command {
	return group("plan", "Plans on a running server",
		planCreateCommand(), planListCommand(), planShowCommand(), planApproveCommand(), planApplyCommand(), planDiscardCommand())
}

func planCreateCommand() *cobra.Command {
	var flags proposalFlags
	command := &cobra.Command{Use: "create STACK [PATH]", Short: "Plan a deployment, and apply nothing", Args: cobra.RangeArgs(1, 2)}
	flags.add(command.Flags())
	return remoteCommand(command, inTurn(stackNames), func(r *remote, args []string) error {
		proposal, err := flags.read(r, args)
		if err != nil {
			return err
		}
		plan, err := r.propose(proposal)
		if err != nil {
			return err
		}
		r.run().Outcome = "planned"
		if plan.Approval.Awaited {
			r.run().Outcome = awaitingApproval
			r.screen.line("Someone else approves it with: stackwright plan approve ", plan.ID)
		}
		r.screen.line("Apply it with: stackwright plan apply ", plan.ID)
		return nil
	})
}

// propose makes a plan and shows it. One that could never be applied is an error.
func (r *remote) propose(proposal wire.Proposal) (wire.PlanDetail, error) {
	started, err := r.client.Propose(r.ctx, proposal)
	if err != nil {
		return wire.PlanDetail{}, err
	}
	plan, err := r.awaitPlan(started.ID)
	if err != nil {
		return plan, err
	}
	r.showPlan(plan)
	return plan, obstacle(plan)
}

func (r *remote) awaitPlan(id string) (wire.PlanDetail, error) {
	stop := r.screen.spin(func() string { return "Planning" })
	plan, err := r.client.AwaitPlan(r.ctx, id)
	if stop(); r.ctx.Err() != nil {
		return plan, endWith("interrupted", "interrupted, and nothing was applied. The plan goes on being made: stackwright plan show %s", id)
	} else if err == nil {
		r.run().Plan = &plan
	}
	return plan, err
}

// obstacle says what, other than an approval, keeps a plan from being applied.
func obstacle(plan wire.PlanDetail) error {
	switch {
	case plan.Status == string(model.PlanFailed):
		return endWith("plan_failed", "the plan failed: %s", plan.StatusMessage)
	case plan.Status != string(model.PlanAvailable):
		return endWith("stale", "the plan has been applied already")
	case plan.Stale != "":
		return endWith("stale", "%s", plan.Stale)
	case plan.Blocked != "":
		return endWith("blocked", "%s", plan.Blocked)
	}
	return nil
}

// onePlanCommand takes a plan's id, or its stack and its name.
func onePlanCommand(command *cobra.Command, do func(*remote, wire.PlanDetail) error) *cobra.Command {
	command.Use, command.Args = command.Use+" {ID | STACK NAME}", cobra.RangeArgs(1, 2)
	return remoteCommand(command, inTurn(stackNames, planNames), func(r *remote, args []string) error {
		id, err := r.planID(args)
		if err != nil {
			return err
		}
		plan, err := r.client.Plan(r.ctx, id)
		if err == nil && plan.Status == string(model.PlanCreating) {
			plan, err = r.awaitPlan(id)
		}
		if err != nil {
			return err
		}
		if r.environment != "" && r.environment != plan.Stack.Environment {
			return fmt.Errorf("the plan is for the environment %s, and not for %s", plan.Stack.Environment, r.environment)
		}
		r.run().Plan = &plan
		return do(r, plan)
	})
}

func (r *remote) planID(args []string) (string, error) {
	if len(args) == 1 {
		if uuid.Validate(args[0]) != nil {
			return "", usage("give a plan's id, or a stack's name and then the plan's")
		}
		return args[0], nil
	}
	plans, err := r.client.Plans(r.ctx, r.stackNamed(args[0]))
	if err != nil {
		return "", whereMissing(r.stackNamed(args[0]), err)
	}
	found := slices.IndexFunc(plans, func(plan wire.Plan) bool { return plan.Name == args[1] })
	if found < 0 {
		return "", fmt.Errorf("%s has no plan named %s", args[0], args[1])
	}
	return plans[found].ID, nil
}

func planShowCommand() *cobra.Command {
	return onePlanCommand(&cobra.Command{Use: "show", Short: "Show a plan"}, func(r *remote, plan wire.PlanDetail) error {
		return r.answer(plan, func() {
			r.showPlan(plan)
			if err := obstacle(plan); err != nil {
				r.screen.line(yellow.of("It cannot be applied: %s", err))
			}
		})
	})
}

func planListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list STACK", Short: "List a stack's plans, newest first", Args: cobra.ExactArgs(1)}
	return remoteCommand(command, inTurn(stackNames), func(r *remote, args []string) error {
		plans, err := r.client.Plans(r.ctx, r.stackNamed(args[0]))
		if err != nil {
			return whereMissing(r.stackNamed(args[0]), err)
		}
		return r.answer(plans, func() {
			rows := headings("ID", "NAME", "STATUS", "BY", "CREATED", "CHANGES")
			for _, plan := range plans {
				rows = append(rows, []any{plan.ID, plan.Name, standing(plan), plan.CreatedBy, when(plan.CreatedAt), tally(plan.Summary)})
			}
			r.screen.table(rows)
		})
	})
}

func standing(plan wire.Plan) tinted {
	switch {
	case plan.Stale != "":
		return tinted{faint, "STALE"}
	case plan.Blocked != "":
		return tinted{red, "BLOCKED"}
	case plan.Approval.Awaited:
		return tinted{yellow, "AWAITING_APPROVAL"}
	}
	return statusText(plan.Status)
}

func planApproveCommand() *cobra.Command {
	var consent consentFlag
	command := &cobra.Command{Use: "approve", Short: "Approve someone else's plan"}
	consent.add(command.Flags())
	return onePlanCommand(command, func(r *remote, plan wire.PlanDetail) error {
		if err := consent.obtainable(r); err != nil {
			return err
		}
		r.showPlan(plan)
		if err := obstacle(plan); err != nil {
			return err
		}
		if err := consent.ask(r, "Approve this plan?", ""); err != nil {
			return err
		}
		if err := r.client.Approve(r.ctx, plan.ID); err != nil {
			return err
		}
		r.screen.line("Approved. Apply it with: stackwright plan apply ", plan.ID)
		plan, err := r.client.Plan(r.ctx, plan.ID)
		r.result = &runResult{Outcome: "approved", Plan: &plan}
		return err
	})
}

func planApplyCommand() *cobra.Command {
	var flags applyFlags
	command := &cobra.Command{Use: "apply", Short: "Apply a plan, exactly as it was reviewed"}
	flags.add(command.Flags())
	return onePlanCommand(command, func(r *remote, plan wire.PlanDetail) error {
		if err := flags.consent.obtainable(r); err != nil {
			return err
		}
		r.showPlan(plan)
		if err := obstacle(plan); err != nil {
			return err
		}
		return flags.apply(r, plan)
	})
}

func planDiscardCommand() *cobra.Command {
	command := &cobra.Command{Use: "discard", Short: "Delete a plan that was not applied, and a stack that has nothing else"}
	return onePlanCommand(command, func(r *remote, plan wire.PlanDetail) error {
		if err := r.client.DiscardPlan(r.ctx, plan.ID); err != nil {
			return err
		}
		return r.answer(&runResult{Outcome: "discarded"}, func() { r.screen.line("Discarded ", plan.Name) })
	})
}
