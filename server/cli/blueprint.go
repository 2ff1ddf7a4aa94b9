package cli

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server/compile"
	"stackwright/server/environments"
	"stackwright/server/language"
	"stackwright/server/problem"
)

func validateCommand() *cobra.Command {
	var described libraryFlags
	command := &cobra.Command{
		Use:   "validate PATH",
		Short: "Print a template's problems as file:line:column: message",
		Args:  cobra.ExactArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			found, err := readSource(args[0])
			if refusal := problem.AsRefusal(err); refusal != nil && len(refusal.Problems) > 0 {
				return printAndJudge(command.OutOrStdout(), refusal.Problems)
			} else if err != nil {
				return err
			}
			if err := described.read(); err != nil {
				return err
			}
			_, problems := found.read(described.library())
			return printAndJudge(command.OutOrStdout(), problems)
		}),
	}
	described.add(command.Flags())
	return command
}

func compileCommand() *cobra.Command {
	var flags compileFlags
	command := &cobra.Command{
		Use:   "compile PATH",
		Short: "Print the OpenTofu JSON of a blueprint",
		Args:  cobra.ExactArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			found, err := readSource(args[0])
			if err != nil {
				return err
			}
			if found.Blueprint == nil {
				return problem.Refuse(problem.Invalid, "files.already_hcl", "path", args[0])
			}
			if err := flags.given.read(); err != nil {
				return err
			}
			prepared, err := flags.prepare(command.ErrOrStderr(), found, language.Policy{Trusted: true})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "%s\n", bytes.TrimSpace(prepared.Bundle.Files[language.CompiledFile]))
			return err
		}),
	}
	flags.add(command.Flags())
	return command
}

// compileFlags stand in for the stack and environment that a template has on a server.
type compileFlags struct {
	values            valueFlags
	given             libraryFlags
	stackName, region string
}

func (c *compileFlags) add(flags *pflag.FlagSet) {
	c.values.add(flags)
	c.given.add(flags)
	flags.StringVar(&c.stackName, "stack-name", "stack", "`name` that HuaweiCloud.StackName gives, and that generated names derive from")
	flags.StringVar(&c.region, "region", environments.DefaultRegion, "`region` that HuaweiCloud.Region gives")
}

// noID is the project, account and user outside a server.
const noID = "00000000000000000000000000000000"

// prepare prints every problem.
func (c *compileFlags) prepare(stderr io.Writer, found source, policy language.Policy) (*language.Prepared, error) {
	inputs, err := c.values.read(found)
	if err != nil {
		return nil, err
	}
	template, warnings := found.read(c.given.library())
	if warnings.HasErrors() {
		return nil, printAndJudge(stderr, warnings)
	}
	prepared, problems := template.Prepare(language.Request{
		Inputs: inputs, Policy: policy,
		Stack: compile.Stack{ID: c.stackName, Name: c.stackName, Region: c.region, ProjectID: noID, DomainID: noID, UserID: noID},
	})
	problems = found.locate(problems)
	// What cannot be deployed was a warning, and is now an error.
	printProblems(stderr, slices.DeleteFunc(slices.Clone(warnings), func(warning problem.Problem) bool {
		return slices.ContainsFunc(problems, func(p problem.Problem) bool {
			return p.Range == warning.Range && p.Message.Code == warning.Message.Code
		})
	}))
	return prepared, printAndJudge(stderr, problems)
}

func printAndJudge(out io.Writer, problems problem.List) error {
	printProblems(out, problems)
	if problems.HasErrors() {
		return errReported
	}
	return nil
}
