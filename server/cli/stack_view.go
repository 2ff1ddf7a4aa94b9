package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"stackwright/server/api/wire"
)

func stackListCommand() *cobra.Command {
	var query wire.StackQuery
	command := &cobra.Command{Use: "list", Short: "List the stacks, failed and busy ones first", Args: cobra.NoArgs}
	command.Flags().StringVar(&query.Search, "search", "", "`text` to search for")
	return remoteCommand(command, nil, func(r *remote, _ []string) error {
		query.Environment = r.environment
		stacks, err := r.client.Stacks(r.ctx, query)
		if err != nil {
			return err
		}
		return r.answer(stacks, func() {
			rows := headings("NAME", "ENVIRONMENT", "STATUS", "RESOURCES", "DRIFTED", "TEMPLATE", "UPDATED")
			for _, stack := range stacks {
				if stack.Simulated {
					stack.Environment += " (simulated)"
				}
				template := cmp.Or(versionName(stack.TemplateName, stack.TemplateVersion), "-")
				rows = append(rows, []any{stack.Name, stack.Environment, statusText(stack.Status), stack.Resources, stack.Drifted, template, when(stack.UpdatedAt)})
			}
			r.screen.table(rows)
		})
	})
}

// shownStack is what `stack show --json` prints.
type shownStack struct {
	Stack     wire.StackSummary `json:"stack"`
	Resources []wire.Resource   `json:"resources"`
	Outputs   map[string]string `json:"outputs"`
}

func stackShowCommand() *cobra.Command {
	command := &cobra.Command{Use: "show", Short: "Show a stack with its resources and outputs"}
	return oneStackCommand(command, func(r *remote, stack wire.StackSummary) error {
		resources, err := r.client.Resources(r.ctx, refOf(stack.Stack))
		if err != nil {
			return err
		}
		outputs, err := r.client.Outputs(r.ctx, refOf(stack.Stack))
		if err != nil {
			return err
		}
		return r.answer(shownStack{stack, resources, outputMap(outputs)}, func() {
			r.screen.line(tinted{bold, stackTitle(stack.Stack)})
			r.screen.table(facts(stack))
			if stack.Failure != nil {
				r.screen.section("Errors")
				r.printProblems(r.screen.out, stack.Failure.Errors)
			}
			if len(resources) > 0 {
				rows := headings("NODE", "ADDRESS", "STATUS", "ID")
				for _, resource := range resources {
					rows = append(rows, []any{cmp.Or(resource.Node, "-"), resource.Address, statusText(cmp.Or(resource.Status, "-")), resource.PhysicalID})
				}
				r.screen.line()
				r.screen.table(rows)
			}
			if len(outputs) > 0 {
				r.screen.section("Outputs")
				r.screen.outputs("  ", outputs)
			}
		})
	})
}

func facts(stack wire.StackSummary) [][]any {
	rows := [][]any{{"Status", statusText(stack.Status)}}
	add := func(name string, present bool, value any) {
		if present {
			rows = append(rows, []any{name, value})
		}
	}
	add("Reason", stack.StatusMessage != "", stack.StatusMessage)
	add("Description", stack.Description != "", stack.Description)
	add("Template", stack.TemplateName != "", versionName(stack.TemplateName, stack.TemplateVersion))
	if run := stack.Deployment; run != nil {
		add("Last run", true, fmt.Sprintf("%s by %s at %s: %s, %d of %d changes", run.Kind, run.StartedBy, when(run.CreatedAt), run.Status, run.Done, run.Total))
	}
	add("Plan to review", stack.HeldPlanID != "", stack.HeldPlanID)
	add("Drifted", stack.Drifted > 0, stack.Drifted)
	add("Auto rollback", stack.AutoRollback, "on")
	add("Deletion protection", stack.DeletionProtection, "on")
	return rows
}

func stackOutputsCommand() *cobra.Command {
	var reveal bool
	command := &cobra.Command{Use: "outputs STACK [OUTPUT]", Short: "Print a stack's outputs, or the bare value of one", Args: cobra.RangeArgs(1, 2)}
	command.Flags().BoolVar(&reveal, "reveal", false, "print secret values too, which the stack's history records")
	return remoteCommand(command, inTurn(stackNames, outputNames), func(r *remote, args []string) error {
		stack, single := r.stackNamed(args[0]), len(args) > 1
		outputs, err := r.client.Outputs(r.ctx, stack)
		if err != nil {
			return whereMissing(stack, err)
		}
		if single {
			if outputs = slices.DeleteFunc(outputs, func(output wire.Value) bool { return output.Name != args[1] }); len(outputs) == 0 {
				return fmt.Errorf("%s has no output named %s", args[0], args[1])
			}
		}
		for i, output := range outputs {
			if output.Secret && reveal {
				if output, err = r.client.Reveal(r.ctx, stack, output.Name); err != nil {
					return err
				}
				outputs[i].Value, outputs[i].Secret = output.Value, false
			} else if output.Secret && single {
				return fmt.Errorf("%s is secret: pass --reveal to print it", output.Name)
			}
		}
		if single && !r.asJSON {
			return writeExactly(r.stdout, []byte(outputs[0].Value+"\n"))
		}
		return r.answer(outputMap(outputs), func() { r.screen.outputs("", outputs) })
	})
}

// outputMap withholds a secret as `rehearse` does.
func outputMap(outputs []wire.Value) map[string]string {
	values := make(map[string]string, len(outputs))
	for _, output := range outputs {
		if values[output.Name] = output.Value; output.Secret {
			values[output.Name] = "<sensitive>"
		}
	}
	return values
}

func (s *screen) outputs(indent string, outputs []wire.Value) {
	for _, output := range outputs {
		s.line(indent, output.Name, " = ", sideText(&output.Value, output.Secret))
	}
}

func stackEventsCommand() *cobra.Command {
	var follow bool
	var tail uint32
	command := &cobra.Command{Use: "events", Short: "Print a stack's history, oldest first"}
	command.Flags().BoolVarP(&follow, "follow", "f", false, "go on until the stack is at rest, and fail if its last run did")
	command.Flags().Uint32Var(&tail, "tail", 100, "how many past events to print; 0 prints all")
	return oneStackCommand(command, func(r *remote, stack wire.StackSummary) error {
		var after int64
		if tail > 0 {
			after = max(stack.LastEvent-int64(tail), 0)
		}
		show := r.screen.event
		if r.result = (jsonLines{}); r.asJSON {
			r.screen.live = false // a footer would mix with the JSON on a shared terminal
			show = func(event wire.Event) { _ = writeJSON(r.stdout, event, "") }
		}
		if !follow {
			events, err := r.client.Events(r.ctx, refOf(stack.Stack), after)
			for _, event := range events {
				show(event)
			}
			return err
		}
		run, erred := latestRun(stack), false
		if stack.Failure != nil && stack.Deployment.Kind == "rollback" {
			run = stack.Failure.Deployment.ID // so that a good rollback does not pass for a good deployment
		}
		final, err := r.watch(stack.Stack, after, run, noteErrors(run, &erred, show))
		if outcome := outcomeOf(final, run, erred); err == nil && run != "" && outcome != succeeded {
			return runFailure(final, outcome)
		}
		return err
	})
}
