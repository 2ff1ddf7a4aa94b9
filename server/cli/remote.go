package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server/api/wire"
	"stackwright/server/client"
	"stackwright/server/problem"
)

const defaultEnvironment = "sandbox"

// serverFlags say which server to call, and as whom.
type serverFlags struct {
	server, accessKey, secretKey, token string
}

func (f *serverFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.server, "server", "", "`URL` of a running server")
	flags.StringVar(&f.accessKey, "access-key", "", "access `key` to sign requests with")
	flags.StringVar(&f.secretKey, "secret-key", "", "its `secret`; STACKWRIGHT_SECRET_KEY keeps it out of the process list")
	flags.StringVar(&f.token, "token", "", "bearer `token`, in place of the two keys")
}

// connect checks the flags. Credentials on the command line outrank those of the other kind in variables.
func (f serverFlags) connect(flags *pflag.FlagSet) (*client.Client, error) {
	c := &client.Client{
		Server: strings.TrimRight(f.server, "/"), Patience: 2 * time.Minute, Silence: time.Minute,
		AccessKey: strings.TrimSpace(f.accessKey), SecretKey: strings.TrimSpace(f.secretKey), Token: strings.TrimSpace(f.token),
	}
	if keys, token := flags.Changed("access-key") || flags.Changed("secret-key"), flags.Changed("token"); keys && !token {
		c.Token = ""
	} else if token && !keys {
		c.AccessKey, c.SecretKey = "", ""
	}
	switch {
	case f.server == "":
		return nil, usage("name the server with --server or STACKWRIGHT_SERVER")
	case !isOrigin(f.server):
		return nil, usage("--server must be a scheme and a host with no path, such as https://stackwright.example.com")
	case c.Token != "" && c.AccessKey+c.SecretKey != "":
		return nil, usage("give --token, or --access-key with --secret-key, and not both")
	case c.Token == "" && (c.AccessKey == "" || c.SecretKey == ""):
		return nil, usage("give --access-key with --secret-key, or --token, or their STACKWRIGHT_* variables")
	}
	return c, nil
}

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// remote is one command at work against a server.
type remote struct {
	serverFlags
	// environment is empty unless it was chosen.
	environment string
	asJSON      bool

	ctx            context.Context
	client         *client.Client
	stdin          io.Reader
	stdout, stderr io.Writer
	// screen is standard output, or standard error when that is kept for JSON.
	screen *screen
	// result is what --json prints when the command ends, well or badly.
	result any
	// locate turns the server's name for a file that was sent into its path here.
	locate func(string) string
}

// remoteCommand gives a command the flags and the behaviour that all clients of a server share.
func remoteCommand(command *cobra.Command, complete completer, do func(r *remote, args []string) error) *cobra.Command {
	r := &remote{}
	flags := command.Flags()
	r.add(flags)
	flags.StringVar(&r.environment, "env", "", "`name` of the environment (default: "+defaultEnvironment+"; a list shows all)")
	flags.BoolVar(&r.asJSON, "json", false, "print only JSON on standard output")
	command.ValidArgsFunction = r.completingArguments(complete)
	_ = command.RegisterFlagCompletionFunc("env", r.completing(environmentNames))
	if flags.Lookup("template") != nil {
		_ = command.RegisterFlagCompletionFunc("template", r.completing(templateNames))
	}
	command.RunE = work(func(command *cobra.Command, args []string) (err error) {
		if slices.Contains(args, "") {
			return usage("an argument is empty")
		}
		if r.client, err = r.connect(flags); err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // so that a second signal ends the process
		r.ctx, r.stdin, r.stdout, r.stderr = ctx, command.InOrStdin(), command.OutOrStdout(), command.ErrOrStderr()
		if r.screen = newScreen(r.stdout); r.asJSON {
			r.screen = newScreen(r.stderr)
		}
		r.client.Lost = func(error) {
			r.screen.setFooter()
			fmt.Fprintln(r.stderr, "stackwright: lost the server; trying again")
		}
		return r.conclude(do(r, args))
	})
	return command
}

// ending is an error with the name that `outcome` has for it under --json.
type ending struct {
	outcome string
	error
}

func (e ending) Unwrap() error { return e.error }

func endWith(outcome, format string, args ...any) error {
	return ending{outcome, fmt.Errorf(format, args...)}
}

// runResult is the JSON of every command that plans, applies or checks, and of any that fails.
type runResult struct {
	Outcome string             `json:"outcome"`
	Error   *wire.Error        `json:"error,omitempty"`
	Plan    *wire.PlanDetail   `json:"plan,omitempty"`
	Stack   *wire.StackSummary `json:"stack,omitempty"`
	Outputs map[string]string  `json:"outputs,omitzero"`
	Drift   *wire.Drift        `json:"drift,omitempty"`
}

// run returns the result, for filling in as the work goes on.
func (r *remote) run() *runResult {
	result, ok := r.result.(*runResult)
	if !ok {
		result = &runResult{}
		r.result = result
	}
	return result
}

// jsonLines is the result of a command that has printed its JSON as it went.
type jsonLines struct{}

func (r *remote) conclude(err error) error {
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		return err
	}
	end, named := errors.AsType[ending](err)
	if err != nil && !named && r.ctx.Err() != nil {
		end = ending{"interrupted", errors.New("interrupted")}
		err = end
	} else if !named && errors.Is(err, client.ErrUnreachable) {
		end.outcome = "disconnected"
	}
	var detail wire.Error
	if refusal, ok := errors.AsType[*client.Refusal](err); ok {
		if detail = refusal.Body; len(detail.Problems) > 0 {
			r.printProblems(r.stderr, detail.Problems)
			headline, _, _ := strings.Cut(detail.Message, "\n") // the other lines repeat the problems
			err = errors.New(headline)
		}
	}
	if _, printed := r.result.(jsonLines); !r.asJSON || printed {
		return err
	}
	if err != nil {
		detail.Message = cmp.Or(detail.Message, wording(err))
		r.run().Outcome, r.run().Error = cmp.Or(end.outcome, "error"), &detail
	}
	return errors.Join(err, writeJSON(r.stdout, r.result, "  "))
}

func (r *remote) printProblems(out io.Writer, problems []wire.Problem) {
	var list problem.List
	for _, found := range problems {
		if r.locate != nil && found.File != "" {
			found.File = r.locate(found.File)
		}
		if found.Input != "" && !strings.Contains(found.Message, found.Input) {
			found.Message = "input " + found.Input + ": " + found.Message
		}
		list = append(list, problem.Problem{
			Severity: problem.Severity(found.Severity), Message: problem.Verbatim(found.Message), File: found.File, Node: found.Node,
			Range: problem.Range{Start: problem.Position{Line: found.Line, Column: found.Column}},
		})
	}
	printProblems(out, list)
}

// answer makes a value the result, and shows it to people unless they asked for JSON.
func (r *remote) answer(value any, show func()) error {
	if r.result = value; !r.asJSON {
		show()
	}
	return nil
}

func (r *remote) stackNamed(name string) wire.StackRef {
	return wire.StackRef{EnvironmentRef: wire.EnvironmentRef{Environment: cmp.Or(r.environment, defaultEnvironment)}, StackName: name}
}

// whereMissing says where a stack was looked for, since a forgotten --env is the usual cause.
func whereMissing(ref wire.StackRef, err error) error {
	if client.IsNotFound(err) {
		return fmt.Errorf("%s in the environment %s: %w", ref.StackName, ref.Environment, err)
	}
	return err
}

// refOf names a stack exactly, also once it is deleted or another has its name.
func refOf(stack wire.Stack) wire.StackRef {
	return wire.StackRef{EnvironmentRef: wire.EnvironmentRef{Environment: stack.Environment}, StackName: stack.Name, StackID: stack.ID}
}

// commandFor is a command line to suggest.
func commandFor(verb string, stack wire.Stack) string {
	environment := stack.Environment
	if strings.ContainsAny(environment, " \"'$`\\;&|<>()*?#!") {
		environment = "'" + strings.ReplaceAll(environment, "'", `'\''`) + "'"
	}
	return oneLine(fmt.Sprintf("stackwright stack %s %s --env %s", verb, stack.Name, environment))
}
