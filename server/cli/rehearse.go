package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"stackwright/server"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/review"
)

type rehearseFlags struct {
	compileFlags
	engine server.EngineConfig
	asJSON bool
}

// rehearsal is what `rehearse --json` prints.
type rehearsal struct {
	Resources []rehearsedResource        `json:"resources"`
	Outputs   map[string]json.RawMessage `json:"outputs"`
}

type rehearsedResource struct {
	Address string `json:"address"`
	Type    string `json:"type"`
}

const unchecked = "No cloud was asked, so quotas, permissions and stock are unchecked."

// withheld stands for a secret output, as in RFS.
const withheld = `"<sensitive>"`

func rehearseCommand() *cobra.Command {
	var flags rehearseFlags
	command := &cobra.Command{
		Use:   "rehearse PATH",
		Short: "Apply a template in a throwaway sandbox, check that a second plan is empty, and destroy it",
		Args:  cobra.ExactArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			// Ending by a signal must still remove the run's folder, which holds secrets.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return flags.run(ctx, command.OutOrStdout(), command.ErrOrStderr(), args[0])
		}),
	}
	flags.add(command.Flags())
	addEngineFlags(command.Flags(), &flags.engine)
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the resources and outputs as JSON")
	return command
}

func (f *rehearseFlags) run(ctx context.Context, stdout, stderr io.Writer, location string) error {
	found, err := readSource(location)
	if err != nil {
		return err
	}
	workDir, err := os.MkdirTemp("", "stackwright-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(workDir)
	runner := server.NewRunner(ctx, f.engine, workDir)
	if err := f.given.read(); err != nil {
		return err
	}
	runner.AddSchemas(f.given.described)
	// A provider whose schema is at hand needs no place on the allow-list, as none of its code will run.
	prepared, err := f.prepare(stderr, found, language.Policy{
		Simulated: true, Confined: runner.Confinement().Enforced,
		AllowedProviders: slices.AppendSeq(execution.DefaultAllowedProviders(), maps.Keys(runner.Schemas)),
	})
	if err != nil {
		return err
	}
	masker, notes := review.NewMasker(prepared.Secrets...), &screen{out: stderr}
	state, err := runner.Rehearse(ctx, execution.Job{
		Bundle: prepared.Bundle,
		Target: execution.Target{StackID: f.stackName, Environment: model.Environment{Name: "rehearsal", Region: f.region}},
		OnScript: func(script.Start) script.Follower {
			return script.Follower{Tell: func(news problem.Message) { notes.line(runner.Say(masker.Message(news))) }}
		},
	})
	if failure, ok := errors.AsType[*engine.Failure](err); ok {
		return engineRefusal(failure, found, prepared.Map, masker)
	} else if err != nil {
		return err
	}
	masker.LearnState(state)
	result := describeRehearsal(state, prepared.Map.Outputs, masker)
	if f.asJSON {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		fmt.Fprintln(stderr, unchecked)
		return encoder.Encode(result)
	}
	printRehearsal(stdout, result, prepared.Map.Outputs)
	return nil
}

func engineRefusal(failure *engine.Failure, found source, sources language.SourceMap, masker *review.Masker) error {
	var problems problem.List
	for _, diagnostic := range failure.Diagnostics {
		problems = append(problems, sources.Problem(diagnostic, new(execution.Phrasebook).Message(diagnostic)))
	}
	return problem.Refuse(problem.Invalid, "execution.engine_failed", "command", failure.Command, "text", masker.Text(failure.Stderr)).
		With(masker.Problems(found.locate(problems)))
}

func describeRehearsal(state *engine.State, outputs []language.Output, masker *review.Masker) rehearsal {
	result := rehearsal{Resources: []rehearsedResource{}, Outputs: map[string]json.RawMessage{}}
	for _, instance := range state.Instances {
		if !instance.Data {
			result.Resources = append(result.Resources, rehearsedResource{instance.Address, instance.Type})
		}
	}
	for _, declared := range outputs {
		output := state.Outputs[declared.Label]
		result.Outputs[declared.Name] = output.Value
		if masker.Output(declared.Name, output).Secret {
			result.Outputs[declared.Name] = json.RawMessage(withheld)
		}
	}
	return result
}

func printRehearsal(out io.Writer, result rehearsal, outputs []language.Output) {
	for _, resource := range result.Resources {
		fmt.Fprintln(out, "+", resource.Address)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, declared := range outputs {
		fmt.Fprintf(out, "%s = ", oneLine(declared.Name))
		_ = encoder.Encode(result.Outputs[declared.Name]) // it came from the state's JSON
	}
	fmt.Fprintf(out, "Simulated: %d created, a second plan was empty, and all were destroyed.\n", len(result.Resources))
	fmt.Fprintln(out, unchecked)
}
