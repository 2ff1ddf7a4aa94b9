package engine

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"stackwright/server/engine/process"
)

const (
	followInterval = 15 * time.Millisecond
	maxErrorText   = 4096
)

// Failure is an engine command that did not succeed. When it was interrupted, it wraps the context's cause.
type Failure struct {
	// Command is "get", "plan", "show" or "apply".
	Command string
	// Diagnostics are its errors, first first. They were also sent as events.
	Diagnostics []Diagnostic
	// Stderr is the start of what it printed outside its event stream. Like Diagnostics, it may hold secrets.
	Stderr string
	// Crashed says that it was killed or panicked, and so had no chance to save its state.
	Crashed bool
	cause   error
}

// Error leaves out the engine's own words, so that it is safe to log.
func (f *Failure) Error() string {
	switch {
	case f.Crashed:
		return "tofu " + f.Command + " was killed or crashed"
	case f.cause != nil:
		return "tofu " + f.Command + " was interrupted"
	}
	return "tofu " + f.Command + " failed"
}

func (f *Failure) Unwrap() error { return f.cause }

// invocation is one command of the engine.
type invocation struct {
	command   string
	args, env []string
	variables map[string]any
}

// stream runs a command that prints events.
func (w *Workspace) stream(ctx context.Context, call invocation) error {
	var diagnostics []Diagnostic
	err := w.run(ctx, call, func(output io.Reader, done <-chan struct{}) error {
		return follow(output, done, func(event Event) {
			if event.Diagnostic != nil && event.Diagnostic.IsError() {
				diagnostics = append(diagnostics, *event.Diagnostic)
			}
			if w.options.OnEvent != nil {
				w.options.OnEvent(event)
			}
		})
	})
	if failure, ok := errors.AsType[*Failure](err); ok {
		failure.Diagnostics = diagnostics
	}
	return err
}

// capture runs a command that prints one document, and keeps no copy of it.
func (w *Workspace) capture(ctx context.Context, call invocation) (content []byte, err error) {
	defer os.Remove(outputPath(w.options.Dir, call.command))
	err = w.run(ctx, call, func(output io.Reader, done <-chan struct{}) (err error) {
		<-done
		content, err = io.ReadAll(output)
		return err
	})
	return content, err
}

// run sends the command's output to files: with a pipe, a slow or dead reader would stall or kill the engine.
func (w *Workspace) run(ctx context.Context, call invocation, read func(io.Reader, <-chan struct{}) error) error {
	command := call.command
	if ctx.Err() != nil {
		return &Failure{Command: command, cause: context.Cause(ctx)}
	}
	const create = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	stdout, err := os.OpenFile(outputPath(w.options.Dir, command), create, 0o600)
	if err != nil {
		return err
	}
	defer stdout.Close()
	stderr, err := os.OpenFile(w.path(command+".err"), create, 0o600)
	if err != nil {
		return err
	}
	defer stderr.Close()
	output, err := os.Open(stdout.Name())
	if err != nil {
		return err
	}
	defer output.Close()

	args := []string{command}
	var stdin io.Reader
	if len(call.variables) > 0 {
		variables, err := w.variablesInput(call.variables)
		if err != nil {
			return fmt.Errorf("pass the variables: %w", err)
		}
		defer variables.Close()
		args, stdin = append(args, "-var-file="+w.path(variablesLink)), variables
	}
	child, err := w.start(process.Command{
		Path: w.options.Tofu, Args: append(args, call.args...), Dir: w.workDir(),
		Env: append(w.environment(), call.env...), Stdin: stdin, Stdout: stdout, Stderr: stderr,
		Readable: []string{w.options.Dir}, Writable: w.writable(), NoNetwork: !w.options.RemoteModules,
		RunDir: w.options.Dir, Role: process.RoleEngine,
	})
	if err != nil {
		return err
	}
	defer child.Kill() // only matters when the event callback panics
	defer context.AfterFunc(ctx, child.Interrupt)()
	readErr := read(output, child.Done())
	code := child.Wait()
	if code == 0 {
		return readErr
	}
	text, _ := os.ReadFile(stderr.Name())
	return errors.Join(&Failure{Command: command, Stderr: excerpt(text), Crashed: code != 1, cause: context.Cause(ctx)}, w.lackOfRoom())
}

func (w *Workspace) start(command process.Command) (*process.Process, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.killed {
		return nil, &Failure{Command: command.Args[0], Crashed: true}
	}
	child, err := process.Start(command, w.options.Confine)
	if err != nil {
		return nil, fmt.Errorf("start the engine: %w", err)
	}
	w.running = child
	return child, nil
}

func (w *Workspace) environment() []string {
	return append(append(process.BaseEnv(w.path("home"), w.path("tmp")), CollectorSettings()...),
		"TF_CLI_CONFIG_FILE="+w.path(cliConfigFile),
		"TF_IN_AUTOMATION=1",
		"TF_REATTACH_PROVIDERS="+w.options.Reattach,
	)
}

// CollectorSettings are the part of the engine's environment that tunes its garbage collector.
// The engine is short-lived and allocates much, so they trade memory for time, up to a point.
func CollectorSettings() []string { return []string{"GOGC=800", "GOMEMLIMIT=2GiB"} }

func outputPath(dir, command string) string { return filepath.Join(dir, command+".out") }

func excerpt(text []byte) string {
	return strings.ToValidUTF8(string(bytes.TrimSpace(text[:min(len(text), maxErrorText)])), "")
}

// follow emits each whole line of a growing file, until done is closed and the file is exhausted.
func follow(file io.Reader, done <-chan struct{}, emit func(Event)) error {
	ticker := time.NewTicker(followInterval)
	defer ticker.Stop()
	reader := bufio.NewReaderSize(file, 64<<10)
	var line []byte
	for ended := false; ; {
		part, err := reader.ReadBytes('\n')
		line = append(line, part...)
		switch {
		case err == nil:
			if text := bytes.TrimSpace(line); len(text) > 0 {
				emit(parseEvent(text))
			}
			line = line[:0]
		case !errors.Is(err, io.EOF):
			return fmt.Errorf("read the engine's output: %w", err)
		case ended:
			return nil
		default:
			select {
			case <-done:
				ended = true
			case <-ticker.C:
			}
		}
	}
}

// AppliedEvents reads the events of the apply that last ran in a run folder. After a crash the folder may hold
// some that were never stored, and they help recovery. A folder in which no apply began has none.
func AppliedEvents(dir string) ([]Event, error) {
	file, err := os.Open(outputPath(dir, "apply"))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	ended := make(chan struct{})
	close(ended)
	var events []Event
	err = follow(file, ended, func(event Event) { events = append(events, event) })
	return events, err
}
