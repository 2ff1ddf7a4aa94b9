package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/engine/process"
	"stackwright/server/problem"
)

// The files of a run folder. The engine keeps its state in the working folder; the others lie beside that.
const (
	stateFile        = "terraform.tfstate"
	erroredStateFile = "errored.tfstate"
	planFile         = "tmp/saved.tfplan"
	cliConfigFile    = "cli.tfrc"
)

// ErrNoState says that the engine left no state that can be trusted. Package recovery can rebuild it.
var ErrNoState = errors.New("the engine left no usable state")

// Options describe a workspace.
type Options struct {
	// Tofu is the path of the engine.
	Tofu string
	// Dir is the run's folder, the same that its gateway was given. It is made if need be.
	Dir string
	// Files is the configuration, by slash-separated relative path. The engine's own files (state, lock file,
	// .terraform) are left out.
	Files map[string][]byte
	// Variables are root variables, as values that encode to JSON. They reach the engine on its standard input.
	// A saved plan holds its own, so Apply needs only the ephemeral ones.
	Variables map[string]any
	// State is the prior state file, or empty for a new stack.
	State []byte
	// Reattach is the gateway's value. It must cover every provider of the configuration and the state.
	Reattach string
	// RemoteModules lets the engine download modules. Without it, a module outside Files is refused.
	RemoteModules bool
	// Parallelism is how many resources change at once; 0 means the engine's default, 10.
	Parallelism int
	// OnEvent receives events in order, on the goroutine that called Plan or Apply. It may be nil.
	OnEvent func(Event)
	Confine process.Confiner
}

// Workspace is a run folder and the commands that run in it, one at a time. Only Kill may be called concurrently.
type Workspace struct {
	options      Options
	ephemeral    map[string]any
	needsModules bool
	stateLost    bool
	ranOutOfRoom bool

	mu      sync.Mutex
	running *process.Process
	killed  bool
}

// NewWorkspace writes the run folder. A file or module that is not allowed is a refusal.
func NewWorkspace(options Options) (*Workspace, error) {
	var err error
	if options.Dir, err = filepath.Abs(options.Dir); err != nil {
		return nil, err
	}
	w := &Workspace{options: options}
	files := map[string][]byte{}
	for name, content := range options.Files {
		if !filepath.IsLocal(name) {
			return nil, problem.Refuse(problem.Invalid, "engine.file.outside", "file", name)
		}
		if name = path.Clean(name); !IsEngineFile(name) {
			files[name] = content
		}
	}
	if w.needsModules, err = checkModules(files, options.RemoteModules); err != nil {
		return nil, err
	}
	if len(options.State) > 0 {
		if err := checkState(options.State); err != nil {
			return nil, fmt.Errorf("prior state: %w", err)
		}
		files[stateFile] = options.State
	}
	w.ephemeral = ephemeralVariables(files, options.Variables)
	if err := w.write(files); err != nil {
		return nil, fmt.Errorf("write the run folder: %w", err)
	}
	return w, nil
}

// IsEngineFile reports whether a path in a configuration is one of the engine's own: state, lock file or .terraform.
func IsEngineFile(name string) bool {
	top, _, _ := strings.Cut(strings.ToLower(name), "/")
	return top == ".terraform" || top == ".terraform.lock.hcl" || top == erroredStateFile || strings.HasPrefix(top, stateFile)
}

func (w *Workspace) write(files map[string][]byte) error {
	for _, dir := range w.writable() {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	for name, content := range files {
		target := filepath.Join(w.workDir(), name)
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(w.path(cliConfigFile), nil, 0o600)
}

// writable leaves out the run folder itself, whose other contents the server relies on.
func (w *Workspace) writable() []string { return []string{w.workDir(), w.path("home"), w.path("tmp")} }

// Attach replaces Options.Reattach, for a gateway that was started after the workspace was made.
func (w *Workspace) Attach(reattach string) { w.options.Reattach = reattach }

// Listen replaces Options.OnEvent.
func (w *Workspace) Listen(onEvent func(Event)) { w.options.OnEvent = onEvent }

func (w *Workspace) path(name string) string { return filepath.Join(w.options.Dir, name) }

func (w *Workspace) workDir() string { return process.WorkDir(w.options.Dir) }

// PlanOptions choose what kind of plan to make. The zero value is an ordinary plan.
type PlanOptions struct {
	// Destroy plans the deletion of everything.
	Destroy bool
	// RefreshOnly plans no change and only looks for drift.
	RefreshOnly bool
}

// Plan is a saved plan. All of it holds secrets in clear.
type Plan struct {
	// Saved is what Apply takes.
	Saved []byte
	// JSON is the output of `tofu show -json`, which recovery takes.
	JSON []byte
	// Detail is what ParsePlan reads of JSON.
	Detail *tfjson.Plan
}

// Plan makes a saved plan. When the engine fails, the error is a *Failure.
func (w *Workspace) Plan(ctx context.Context, options PlanOptions) (*Plan, error) {
	if err := w.installModules(ctx); err != nil {
		return nil, err
	}
	defer os.Remove(w.path(planFile))
	args := append(w.operationArgs(), "-out="+w.path(planFile))
	if options.Destroy {
		args = append(args, "-destroy")
	}
	if options.RefreshOnly {
		args = append(args, "-refresh-only")
	}
	if err := w.stream(ctx, invocation{command: "plan", args: args, variables: w.options.Variables}); err != nil {
		return nil, err
	}
	var plan Plan
	var err error
	if plan.Saved, err = os.ReadFile(w.path(planFile)); err != nil {
		return nil, err
	}
	if plan.JSON, err = w.capture(ctx, invocation{command: "show", args: []string{"-json", "-no-color", w.path(planFile)}}); err != nil {
		return nil, err
	}
	if plan.Detail, err = ParsePlan(plan.JSON); err != nil {
		return nil, errors.Join(err, w.lackOfRoom())
	}
	return &plan, nil
}

// ParsePlan reads the changes, the drift and the outputs in a Plan's JSON, and skips the rest, which is most of it.
// Numbers in resource values are json.Number, so that none loses digits.
func ParsePlan(content []byte) (*tfjson.Plan, error) {
	var read struct {
		Format  string                    `json:"format_version"`
		Changes []*tfjson.ResourceChange  `json:"resource_changes"`
		Drift   []*tfjson.ResourceChange  `json:"resource_drift"`
		Outputs map[string]*tfjson.Change `json:"output_changes"`
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	err := decoder.Decode(&read)
	plan := &tfjson.Plan{FormatVersion: read.Format, ResourceChanges: read.Changes, ResourceDrift: read.Drift, OutputChanges: read.Outputs}
	if err = cmp.Or(err, plan.Validate()); err != nil {
		return nil, fmt.Errorf("read the plan: %w", err)
	}
	return plan, nil
}

// Apply carries out a saved plan that was made from the same files and state. When the engine fails, the error is
// a *Failure. Whatever the outcome, call State next.
func (w *Workspace) Apply(ctx context.Context, saved []byte) error {
	if err := w.installModules(ctx); err != nil {
		return err
	}
	defer os.Remove(w.path(planFile))
	if err := os.WriteFile(w.path(planFile), saved, 0o600); err != nil {
		return err
	}
	err := w.stream(ctx, invocation{command: "apply", args: append(w.operationArgs(), w.path(planFile)), variables: w.ephemeral})
	if failure, ok := errors.AsType[*Failure](err); ok && failure.Crashed {
		w.stateLost = true
	}
	w.ranOutOfRoom = isFull(err)
	return err
}

// The folder belongs to one run, so the engine's lock on its state would guard nothing.
func (w *Workspace) operationArgs() []string {
	args := []string{"-json", "-input=false", "-lock=false"}
	if w.options.Parallelism > 0 {
		args = append(args, "-parallelism="+strconv.Itoa(w.options.Parallelism))
	}
	return args
}

func (w *Workspace) installModules(ctx context.Context) error {
	if !w.needsModules {
		return nil
	}
	var network []string
	if w.options.RemoteModules {
		network = process.NetworkEnv()
	}
	err := w.stream(ctx, invocation{command: "get", args: []string{"-json"}, env: network, variables: w.options.Variables})
	w.needsModules = err != nil
	return err
}

// State returns the state file as the engine left it, or the copy that it wrote when saving failed.
// The error is ErrNoState when there is none, when it is cut short, and after a crash, as a file that parses may
// then lack the latest changes.
func (w *Workspace) State() ([]byte, error) {
	if w.stateLost {
		return nil, ErrNoState
	}
	content, err := os.ReadFile(filepath.Join(w.workDir(), erroredStateFile))
	// On a full disk that copy may not have been made either, and the state file may be an earlier one.
	if errors.Is(err, os.ErrNotExist) && !w.ranOutOfRoom {
		content, err = os.ReadFile(filepath.Join(w.workDir(), stateFile))
	}
	if err == nil {
		err = checkState(content)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoState, err)
	}
	return content, nil
}

// Kill ends the running command at once, and makes later ones fail. Changes in flight are left to the gateway.
func (w *Workspace) Kill() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.killed = true
	if w.running != nil {
		w.running.Kill()
	}
}

// Remove deletes the run folder, with the secrets in it. Close the gateway first.
func (w *Workspace) Remove() error { return os.RemoveAll(w.options.Dir) }
