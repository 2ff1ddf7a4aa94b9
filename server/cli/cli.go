// Package cli is the command line: a thin adapter over the same packages that the console uses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server/problem"
	"stackwright/views/i18n"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported ends a command that has already printed why it failed.
var errReported = errors.New("reported")

// failure marks an error of the work itself. Any other error that a command returns is wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// usageError is wrong usage that only shows once a command is under way.
type usageError struct{ error }

// databaseURL may hold a password, and cobra quotes an argument that is out of place.
var databaseURL = regexp.MustCompile(`postgres(ql)?://[^\s"]+`)

// Run performs one command and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := serveCommand()
	root.Use = "stackwright"
	root.Short = "Draw infrastructure, review the plan and watch it deploy. With no command, runs the console."
	root.Long = root.Short + "\n\nEvery flag can also be set by a variable: --provider-mirror is STACKWRIGHT_PROVIDER_MIRROR."
	root.Args = nil // so that cobra suggests the nearest command
	root.SilenceErrors, root.SilenceUsage = true, true
	var raised []string
	addLimitFlag(root.PersistentFlags(), &raised)
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if err := readVariables(command.Flags()); err != nil {
			return err
		}
		return raiseLimits(raised)
	}
	root.AddCommand(serveCommand(), workerCommand(), validateCommand(), compileCommand(), rehearseCommand())
	root.AddCommand(group("key", "Access keys", keyCreateCommand()), group("admin", "Look after an installation", resetPasswordCommand(), rotateKeyCommand()))
	root.AddCommand(backupCommand(), restoreCommand(), moveCommand())
	root.AddCommand(templateCommands(), stackCommands(), planCommands())
	root.AddCommand(mirrorCommand(), serveFolderCommand(), versionCommand())
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Cobra's own group would answer an unknown shell with help and success, for that shell to source.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = showHelp
	}

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if _, failed := errors.AsType[failure](err); !failed {
		said := databaseURL.ReplaceAllString(strings.TrimSpace(err.Error()), "postgres://…")
		fmt.Fprintf(stderr, "stackwright: %s\nRun '%s --help' for usage.\n", plainText(said), command.CommandPath())
		return exitUsage
	}
	report(stderr, err)
	return exitFailed
}

// work adapts a command's body, so that its errors count as failures unless it says otherwise.
func work(do func(command *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		err := do(command, args)
		if _, wrongUsage := errors.AsType[usageError](err); err == nil || wrongUsage {
			return err
		}
		return failure{err}
	}
}

func report(stderr io.Writer, err error) {
	if errors.Is(err, errReported) {
		return
	}
	if refusal := problem.AsRefusal(err); refusal != nil {
		printProblems(stderr, refusal.Problems)
	}
	fmt.Fprintln(stderr, "stackwright:", plainText(wording(err)))
}

func wording(err error) string {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return i18n.English.Say(refusal.Message)
	}
	return err.Error()
}

// readVariables gives each flag that was not on the command line the value of its STACKWRIGHT_* variable.
// Changed goes on telling which were on the command line.
func readVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "STACKWRIGHT_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && flag.Value.Set(value) != nil {
			err = fmt.Errorf("%s does not hold a valid %s", name, flag.Value.Type())
		}
	})
	return err
}

// printProblems writes one line a problem, in the form that editors can follow.
// What a run said, such as a script's last lines, keeps its own, indented.
func printProblems(out io.Writer, problems problem.List) {
	for _, found := range problems {
		place := found.File
		if start := found.Range.Start; start.Line > 0 {
			place = fmt.Sprintf("%s:%d:%d", place, start.Line, start.Column)
		}
		parts := []string{}
		if place != "" {
			parts = append(parts, place)
		}
		if found.Severity == problem.Warning {
			parts = append(parts, "warning")
		}
		if found.Node != "" {
			parts = append(parts, "node "+found.Node)
		}
		lines := []string{i18n.English.Problem(found)}
		if found.Message.Code == problem.Verbatim("").Code {
			lines = strings.Split(strings.TrimRight(lines[0], "\n"), "\n")
		}
		fmt.Fprintln(out, oneLine(strings.Join(append(parts, lines[0]), ": ")))
		for _, line := range lines[1:] {
			fmt.Fprintln(out, "    "+oneLine(line))
		}
	}
}

// oneLine keeps a template's text from starting a new line or steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if steers(r) {
			return ' '
		}
		return r
	}, text)
}

// steers reports whether a terminal would act on a character, or reorder the text around it.
func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
