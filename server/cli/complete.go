package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

// completer asks the server what the next word could be. A nil one leaves the shell to offer files.
type completer func(r *remote, args []string) ([]string, error)

// completing stays silent about any failure, as there is no place to tell of it.
func (r *remote) completing(complete completer) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if complete == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		ctx, cancel := context.WithTimeout(command.Context(), 3*time.Second)
		defer cancel()
		err := readVariables(command.Flags())
		if err == nil {
			r.client, err = r.connect(command.Flags())
		}
		var names []string
		if r.ctx = ctx; err == nil {
			names, _ = complete(r, args)
		}
		if names == nil && err == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return slices.DeleteFunc(names, func(name string) bool {
			return !strings.HasPrefix(name, typed) || strings.ContainsFunc(name, steers)
		}), cobra.ShellCompDirectiveNoFileComp
	}
}

// completingArguments offers nothing, not even files, once a command has all that it takes.
func (r *remote) completingArguments(complete completer) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if command.ValidateArgs(append(slices.Clip(args), typed)) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return r.completing(complete)(command, args, typed)
	}
}

// inTurn completes each argument in its own way. Any further one is a file.
func inTurn(completers ...completer) completer {
	return func(r *remote, args []string) ([]string, error) {
		if len(args) >= len(completers) {
			return nil, nil
		}
		return completers[len(args)](r, args)
	}
}

func namesOf[Item any](items []Item, name func(Item) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func environmentNames(r *remote, _ []string) ([]string, error) {
	environments, err := r.client.Environments(r.ctx)
	return namesOf(environments, func(environment wire.Environment) string { return environment.Name }), err
}

func templateNames(r *remote, _ []string) ([]string, error) {
	templates, err := r.client.Templates(r.ctx, wire.TemplateQuery{})
	return namesOf(templates, func(template wire.Template) string { return template.Name }), err
}

func stackNames(r *remote, _ []string) ([]string, error) {
	stacks, err := r.client.Stacks(r.ctx, wire.StackQuery{Environment: r.stackNamed("").Environment})
	return namesOf(stacks, func(stack wire.Stack) string { return stack.Name }), err
}

func outputNames(r *remote, args []string) ([]string, error) {
	outputs, err := r.client.Outputs(r.ctx, r.stackNamed(args[0]))
	return namesOf(outputs, func(output wire.Value) string { return output.Name }), err
}

func planNames(r *remote, args []string) ([]string, error) {
	plans, err := r.client.Plans(r.ctx, r.stackNamed(args[0]))
	plans = slices.DeleteFunc(plans, func(plan wire.Plan) bool { return plan.Status != string(model.PlanAvailable) })
	return namesOf(plans, func(plan wire.Plan) string { return plan.Name }), err
}
