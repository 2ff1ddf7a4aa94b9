package script

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/problem"
	"stackwright/server/provider/protocol"
)

func (p *provider) ApplyResourceChange(ctx context.Context, request *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	prior, err := protocol.DecodeObject(request.PriorState, stateType)
	if err != nil {
		return nil, err
	}
	next, err := protocol.DecodeObject(request.PlannedState, stateType)
	if err != nil {
		return nil, err
	}
	ctx, release := p.Stoppable(ctx)
	defer release()
	var warning problem.Message
	switch {
	case prior == nil:
		next, err = p.create(ctx, next)
	case next == nil:
		if warning, err = p.destroy(ctx, prior); err != nil {
			next = prior
		}
	}
	response := &tfprotov6.ApplyResourceChangeResponse{Diagnostics: append(p.Fail(err), p.Warn(warning)...)}
	response.NewState, err = protocol.EncodeObject(next, stateType)
	return response, err
}

// create returns a state even beside an error, once the script may have begun: the engine then taints the resource,
// and its undo cleans up.
func (p *provider) create(ctx context.Context, planned map[string]cty.Value) (map[string]cty.Value, error) {
	o, err := p.check(planned)
	if err != nil {
		return nil, err
	}
	id := p.newID(o)
	work := task{operation: o, script: o.Run, claim: id.token}
	var done outcome
	switch {
	case p.options.Simulate != nil:
		done, err = p.simulate(ctx, work)
	case o.isLocal():
		if err = p.machine.canJoin(o.Workspace); err != nil {
			return nil, err
		}
		fallthrough
	default:
		done, err = p.perform(ctx, work)
	}
	if !done.began {
		return nil, err
	}
	id.failed = err != nil
	planned["id"], planned["outputs"] = cty.StringVal(id.String()), cty.MapValEmpty(cty.String)
	if len(done.outputs) > 0 {
		outputs := map[string]cty.Value{}
		for name, value := range done.outputs {
			outputs[name] = cty.StringVal(value)
		}
		planned["outputs"] = cty.MapVal(outputs)
	}
	return planned, err
}

func (p *provider) destroy(ctx context.Context, prior map[string]cty.Value) (warning problem.Message, err error) {
	o, err := operationOf(prior)
	if err != nil {
		return warning, err
	}
	id := parseID(o.ID)
	work := task{operation: o, script: o.Undo, claim: id.token, undo: true, lenient: id.failed}
	var done outcome
	switch {
	case p.options.Simulate != nil:
		_, err = p.simulate(ctx, work)
		return warning, err
	case o.isLocal() && !p.machine.holds(o.Workspace, id):
		err = p.machine.lacks(o.Workspace, id)
	default:
		done, err = p.perform(ctx, work)
	}
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return warning, err
	case o.Undo == nil:
		warning = problem.Say("scripts.workspace_left", "workspace", o.Workspace, "machine", id.machine)
	case id.failed && done.status > 0:
		// A tainted resource is never updated, so an undo that cannot cope with half of the work could not be mended.
		warning = problem.Say("scripts.cleanup_failed", "script", o.Undo.title(), "where", o.where(p.options.SSH))
	default:
		return warning, err
	}
	p.machine.forget(o.Workspace, id)
	return warning, nil
}

// simulate tells what would run, and makes up its outputs.
func (p *provider) simulate(ctx context.Context, work task) (outcome, error) {
	done := outcome{began: true, outputs: map[string]string{}}
	if s := work.script; s != nil {
		inputs := s.inputs(work.Outputs)
		code := "scripts.would_run"
		if len(inputs) > 0 {
			code = "scripts.would_run_with"
		}
		follower := p.follow(work, inputs)
		follower.Tell(problem.Say(code, "script", s.title(), "where", work.where(nil), "inputs", strings.Join(slices.Sorted(maps.Keys(inputs)), ", ")))
		for _, name := range s.Outputs {
			done.outputs[name] = "simulated-" + name
		}
	}
	return done, p.options.Simulate(ctx, work.Key, work.undo)
}

// follow returns a follower that has all of its functions.
func (p *provider) follow(work task, inputs map[string]string) (follower Follower) {
	if p.options.Follow != nil && work.script != nil {
		follower = p.options.Follow(Start{Key: work.Key, Undo: work.undo, Inputs: inputs})
	}
	if follower.Tell == nil {
		follower.Tell = func(problem.Message) {}
	}
	if follower.Mask == nil {
		follower.Mask = func(line string, limit int) string { return line[:min(len(line), limit)] }
	}
	if follower.Captured == nil {
		follower.Captured = func(map[string]string) {}
	}
	return follower
}

func (p *provider) newID(o operation) identity {
	switch {
	case p.options.Simulate != nil:
		return identity{token: randomHex(6), machine: "simulated"}
	case o.isLocal():
		return identity{token: p.machine.stamp + randomHex(4), machine: p.machine.name}
	}
	return identity{token: randomHex(6), machine: o.Host.name()}
}
