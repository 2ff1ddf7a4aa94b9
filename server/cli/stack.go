package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

func stackCommands() *cobra.Command {
	return group("stack", "Stacks on a running server",
		stackDeployCommand(), stackListCommand(), stackShowCommand(), stackEventsCommand(),
		stackOutputsCommand(), stackDriftCommand(), stackCancelCommand(), stackDeleteCommand())
}

// oneStackCommand takes the name of a stack that exists.
func oneStackCommand(command *cobra.Command, do func(*remote, wire.StackSummary) error) *cobra.Command {
	command.Use, command.Args = command.Use+" STACK", cobra.ExactArgs(1)
	return remoteCommand(command, inTurn(stackNames), func(r *remote, args []string) error {
		stack, err := r.client.Stack(r.ctx, r.stackNamed(args[0]))
		if err != nil {
			return whereMissing(r.stackNamed(args[0]), err)
		}
		return do(r, stack)
	})
}

func stackDeployCommand() *cobra.Command {
	var proposing proposalFlags
	var applying applyFlags
	command := &cobra.Command{Use: "deploy STACK [PATH]", Short: "Plan a new stack or an update, ask, and apply it", Args: cobra.RangeArgs(1, 2)}
	proposing.add(command.Flags())
	applying.add(command.Flags())
	return remoteCommand(command, inTurn(stackNames), func(r *remote, args []string) error {
		proposal, err := proposing.read(r, args)
		if err != nil {
			return err
		}
		if err := applying.consent.obtainable(r); err != nil {
			return err
		}
		return applying.planAndApply(r, proposal)
	})
}

func stackDeleteCommand() *cobra.Command {
	var flags applyFlags
	command := &cobra.Command{Use: "delete", Short: "Plan the deletion of a stack and its resources, ask, and apply it"}
	flags.add(command.Flags())
	return oneStackCommand(command, func(r *remote, stack wire.StackSummary) error {
		if err := flags.consent.obtainable(r); err != nil {
			return err
		}
		if stack.Status != string(model.CreationComplete) {
			return flags.planAndApply(r, wire.Proposal{StackRef: refOf(stack.Stack), Destroy: true})
		}
		if err := flags.consent.ask(r, stackTitle(stack.Stack)+" was never deployed. Delete it with its plans?", ""); err != nil {
			return err
		}
		if err := r.client.DiscardStack(r.ctx, refOf(stack.Stack)); err != nil {
			return err
		}
		return r.answer(&runResult{Outcome: succeeded}, func() { r.screen.line("Deleted ", stack.Name, ", which was never deployed.") })
	})
}

func stackCancelCommand() *cobra.Command {
	var force, noWait bool
	command := &cobra.Command{Use: "cancel", Short: "Stop a stack's run, and wait for the resources in hand"}
	command.Flags().BoolVar(&force, "force", false, "kill a run that has been cancelled already, which leaves its changes in flight")
	command.Flags().BoolVar(&noWait, "no-wait", false, "end once the run has been told to stop")
	return oneStackCommand(command, func(r *remote, stack wire.StackSummary) error {
		if err := r.client.Cancel(r.ctx, wire.Cancellation{StackRef: refOf(stack.Stack), Force: force}); err != nil {
			return err
		}
		if noWait {
			return r.answer(&runResult{Outcome: "cancelling"}, func() { r.screen.line("The run has been told to stop.") })
		}
		final, err := r.watch(stack.Stack, stack.LastEvent, latestRun(stack), r.screen.event)
		if end, ok := errors.AsType[ending](err); ok && r.ctx.Err() != nil {
			return endWith(end.outcome, "stopped watching. The run ends once the resources in hand have.\n  Kill it: %s", commandFor("cancel --force", stack.Stack))
		} else if err != nil {
			return err
		}
		r.result = &runResult{Outcome: "stopped", Stack: &final}
		return nil
	})
}

func latestRun(stack wire.StackSummary) string {
	if stack.Deployment == nil {
		return ""
	}
	return stack.Deployment.ID
}

func stackDriftCommand() *cobra.Command {
	var recorded bool
	command := &cobra.Command{Use: "drift", Short: "Compare a stack with what is really there, and fail if they differ"}
	command.Flags().BoolVar(&recorded, "recorded", false, "tell of the last check, and start none")
	return oneStackCommand(command, func(r *remote, stack wire.StackSummary) error {
		if !recorded {
			if err := r.client.CheckDrift(r.ctx, refOf(stack.Stack)); err != nil {
				return err
			}
		}
		stop := r.screen.spin(func() string { return "Checking for drift" })
		drift, err := r.client.AwaitDrift(r.ctx, refOf(stack.Stack))
		if stop(); err != nil {
			return err
		}
		r.run().Drift = &drift
		switch {
		case drift.Error != "":
			return fmt.Errorf("the drift check failed: %s", drift.Error)
		case drift.CheckedAt.IsZero():
			return errors.New("no drift check has finished since the last deployment")
		case len(drift.Changes) > 0:
			r.screen.line(bold.of("Changed outside %s, as of %s", stackTitle(stack.Stack), when(drift.CheckedAt)))
			r.screen.changes(drift.Changes)
			return endWith("drifted", "%d of %d resources drifted", len(drift.Changes), stack.Resources)
		}
		r.run().Outcome = "in_sync"
		r.screen.line("No drift in ", stackTitle(stack.Stack), ", as of ", when(drift.CheckedAt), ".")
		return nil
	})
}
