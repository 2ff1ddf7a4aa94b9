package execution

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"stackwright/server/engine"
	"stackwright/server/gateway"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/helm"
	"stackwright/server/provider/script"
	"stackwright/server/schema"
)

// Runner opens sessions. It holds what all runs share.
type Runner struct {
	Engine    *engine.Locator
	Installer engine.Installer
	// Dir holds one folder for each run under way.
	Dir string
	// DataDir holds the database and its key. Untrusted runs are kept out of it wherever it lies.
	DataDir string
	// Schemas tells the sandbox, by canonical source, what the providers that it stands in for look like.
	Schemas map[string]*schema.Complete
	// Added, if set, gives the schemas of the providers that an admin added.
	Added func(context.Context) (AddedSchemas, error)
	// Private, if set, finds the private providers.
	Private PrivateFinder
	// Say words the built-in providers' errors, which reach us again as the engine's text.
	Say func(problem.Message) string
	// StackIsLive tells whether a stack exists and is not deleted, so that an import may take over the Kubernetes
	// objects that a deleted one kept. Without it every stack counts as live.
	StackIsLive func(ctx context.Context, stackID string) (bool, error)
	// Helm gives the releases of a real cluster.
	Helm helm.Connector
	// HuaweiEndpoint, if set, takes the place of the cloud for calls about clusters, even offline.
	HuaweiEndpoint string

	// described holds the schemas that installed providers gave, by the path of their program.
	described sync.Map
}

// Job is one run.
type Job struct {
	// ID names the run's folder.
	ID     string
	Bundle Bundle
	// State is the prior state file, or empty.
	State  []byte
	Target Target
	// Pins are the stack's provider versions by canonical source, as Session.Pins gave them. Each is kept while it
	// meets the template's constraint.
	Pins map[string]string
	// Journal may be nil for a job that only plans.
	Journal gateway.Journal
	// Phrasebook, if there is one, learns the built-in providers' errors.
	Phrasebook *Phrasebook
	// OnEvent hears the engine, OnWarning the gateway, and OnProgress a provider that is waiting for something.
	// They are called from several goroutines with text that may hold secrets.
	OnEvent    func(engine.Event)
	OnWarning  func(problem.Message)
	OnProgress func(problem.Message)
	// OnScript hears of each script that is about to run, or would in a real environment.
	OnScript func(script.Start) script.Follower
}

// Session is a run folder with its gateway.
type Session struct {
	*engine.Workspace
	gateway  *gateway.Gateway
	folder   string
	pins     map[string]string
	progress *relay
}

// EngineStatus tells whether a session could be opened.
func (r *Runner) EngineStatus() model.EngineStatus { return r.Engine.Status() }

// Open writes a job's folder and starts its providers. The caller must Close the session.
func (r *Runner) Open(ctx context.Context, job Job) (*Session, error) {
	session, err := r.open(ctx, job)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(r.Folder(job.ID)))
	}
	return session, nil
}

func (r *Runner) open(ctx context.Context, job Job) (*Session, error) {
	tofu, err := r.Engine.Wait(ctx)
	if err != nil {
		return nil, err
	}
	state, err := engine.ParseState(job.State)
	if err != nil {
		return nil, err
	}
	variables := make(map[string]any, len(job.Bundle.Variables))
	for name, value := range job.Bundle.Variables {
		variables[name] = value
	}
	options := engine.Options{
		Tofu: tofu, Dir: r.Folder(job.ID), Files: job.Bundle.Files, Variables: variables, State: job.State, OnEvent: job.OnEvent,
		RemoteModules: job.Target.Environment.Trusted && !r.Installer.Offline, Confine: r.confiner(job.Target),
	}
	workspace, err := engine.NewWorkspace(options)
	if err != nil {
		return nil, err
	}
	configured := slices.Clone(job.Bundle.Providers)
	if options.RemoteModules {
		fetched, err := workspace.ModuleRequirements(ctx)
		if err != nil {
			return nil, err
		}
		for _, required := range fetched {
			configured = append(configured, Provider{Source: required.Source, Constraint: required.Constraint})
		}
	}
	progress := newRelay(job)
	job.OnProgress, job.OnScript = progress.tell, progress.follow
	chosen := r.newLineup(job, state)
	providers, err := chosen.providers(ctx, needsOf(configured, state))
	if err != nil {
		return nil, err
	}
	proxy, err := gateway.Start(ctx, gateway.Options{
		Dir: options.Dir, Providers: providers, Journal: job.Journal, Warn: job.OnWarning, Confine: options.Confine,
	})
	if err != nil {
		return nil, err
	}
	workspace.Attach(proxy.Reattach())
	return &Session{Workspace: workspace, gateway: proxy, folder: options.Dir, pins: chosen.pins, progress: progress}, nil
}

// Folder is where a job's files are while it runs, and after a crash.
func (r *Runner) Folder(jobID string) string { return filepath.Join(r.Dir, jobID) }

// Sweep removes every run folder, with the secrets in it. Call it when no job runs, after recovery has read them.
func (r *Runner) Sweep() error { return os.RemoveAll(r.Dir) }

// Drain waits until the changes in flight are journalled, and stops the providers. The folder stays.
func (s *Session) Drain() error { return s.gateway.Close() }

// Kill ends the engine and the providers at once.
func (s *Session) Kill() {
	s.Workspace.Kill()
	s.gateway.Kill()
}

// Close drains the session and removes its folder.
func (s *Session) Close() error { return errors.Join(s.Drain(), s.Remove()) }

// Pins gives the versions of the installed providers in use, by canonical source, for the stack's next Job.
func (s *Session) Pins() map[string]string { return s.pins }
