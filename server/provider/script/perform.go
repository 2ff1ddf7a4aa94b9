package script

import (
	"context"
	"errors"
	"strconv"
	"time"

	"stackwright/server/problem"
)

// task is one visit to a workspace.
type task struct {
	operation
	// script is nil when the visit only takes or gives up the claim.
	script *script
	claim  string
	undo   bool
	// lenient gives up the claim even if the script fails.
	lenient bool
}

// outcome is what is known of a task, whether or not it failed.
type outcome struct {
	// began is false when nothing was sent to the host.
	began bool
	// status is the exit status of a script that ended by itself.
	status  int
	outputs map[string]string
}

var errInterrupted = problem.Refuse(problem.Unavailable, "provider.interrupted")

func (p *provider) perform(ctx context.Context, work task) (done outcome, err error) {
	var inputs map[string]string
	title, where := work.Key, work.where(p.options.SSH)
	if work.script != nil {
		inputs, title = work.script.inputs(work.Outputs), work.script.title()
	}
	mark := randomHex(16)
	program, err := p.program(work, inputs, mark)
	if err != nil {
		return done, err
	}
	follower := p.follow(work, inputs)
	leave, err := p.enter(ctx, where+" "+work.Workspace)
	if err != nil {
		return done, err
	}
	defer leave()
	sh, err := p.openShell(ctx, work, follower.Tell)
	if err != nil {
		return done, err
	}
	follower.Tell(problem.Say("scripts.running", "script", title, "where", where))

	limited, cancel := work.limit(ctx)
	defer cancel()
	printed := &transcript{follower: follower, runTold: &p.linesTold}
	result, err := sh.converse(limited, program, mark, printed.add)
	done.began = true
	var unusable error
	if work.script != nil {
		done.outputs, unusable = result.outputs(work.script, p.options.Decode)
		follower.Captured(done.outputs)
	}
	lines := printed.finish()
	switch {
	case err == nil && result.status == 0:
		return done, unusable
	case err == nil:
		done.status = result.status
		return done, problem.Refuse(problem.Invalid, "scripts.failed", "script", title, "where", where, "status", strconv.Itoa(result.status), "lines", lines)
	case ctx.Err() != nil:
		return done, errInterrupted
	case errors.Is(err, context.DeadlineExceeded):
		return done, problem.Refuse(problem.Unavailable, "scripts.timed_out", "script", title, "where", where, "seconds", work.script.Timeout.String(), "lines", lines)
	}
	return done, problem.Refuse(problem.Unavailable, "scripts.cut_off", "script", title, "where", where, "lines", lines)
}

func (t task) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if t.script == nil || t.script.Timeout == "" {
		return context.WithCancel(ctx)
	}
	seconds, _ := t.script.Timeout.Float64() // it was checked
	return context.WithTimeout(ctx, time.Duration(seconds*float64(time.Second)))
}

// enter waits for a workspace's turn, so that no operation rewrites or removes the files of another.
func (p *provider) enter(ctx context.Context, workspace string) (leave func(), err error) {
	stored, _ := p.turns.LoadOrStore(workspace, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, errInterrupted
	}
}

func (p *provider) openShell(ctx context.Context, work task, tell func(problem.Message)) (*shell, error) {
	if work.isLocal() {
		return localShell()
	}
	// Merely tidying up is not worth waiting for.
	return p.dialer.shell(ctx, work.Host, work.script != nil || !work.undo, tell)
}
