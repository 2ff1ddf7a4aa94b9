package stacks

import (
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/review"
	"stackwright/store"
)

// startPatience bounds a script's wait for the engine's news that its resource has begun, which comes by way of a file.
const startPatience = 2 * time.Second

// scriptStep is all that the provider knows of a planned script: the protocol has no addresses.
type scriptStep struct {
	key  string
	undo bool
}

// scriptIndex leads from the provider's scripts to the plan's changes.
type scriptIndex struct {
	changes map[scriptStep][]*tfjson.ResourceChange
	// begun holds a channel for each creation and deletion, which is closed once that is among the events.
	begun map[addressedAction]chan struct{}
}

type addressedAction struct {
	address string
	action  engine.Action
}

func (s scriptStep) action() engine.Action {
	if s.undo {
		return engine.ActionDelete
	}
	return engine.ActionCreate
}

func indexScripts(planned map[string]*tfjson.ResourceChange) scriptIndex {
	index := scriptIndex{changes: map[scriptStep][]*tfjson.ResourceChange{}, begun: map[addressedAction]chan struct{}{}}
	add := func(resource *tfjson.ResourceChange, values any, undo bool) {
		attributes, _ := values.(map[string]any)
		key, _ := attributes["key"].(string)
		step := scriptStep{key, undo}
		index.changes[step] = append(index.changes[step], resource)
		index.begun[addressedAction{resource.Address, step.action()}] = make(chan struct{})
	}
	for _, resource := range planned {
		if resource.ProviderName != script.Source {
			continue
		}
		actions := resource.Change.Actions
		if actions.Create() || actions.Replace() {
			add(resource, resource.Change.After, false)
		}
		if actions.Delete() || actions.Replace() {
			add(resource, resource.Change.Before, true)
		}
	}
	return index
}

// begin lets a resource's script tell its output. The caller holds the recorder's mu.
func (i scriptIndex) begin(news engine.ResourceEvent) {
	at := addressedAction{news.Address, news.Action}
	if begun := i.begun[at]; begun != nil {
		close(begun)
		delete(i.begun, at)
	}
}

// scriptNews words a change to a script's resource as the step that it is. It has nothing for any other resource.
func scriptNews(planned *tfjson.ResourceChange, action engine.Action, status model.ResourceStatus) problem.Message {
	if planned == nil || planned.ProviderName != script.Source {
		return problem.Message{}
	}
	say := func(step, begun, ended string) problem.Message {
		switch {
		case status.Failed():
			return problem.Say("scripts.step.failed", "type", step)
		case status.Busy():
			return problem.Say(begun, "type", step)
		}
		return problem.Say(ended, "type", step)
	}
	before, after := planned.Change.Before, planned.Change.After
	var runs, kept, dropped string
	switch action {
	case engine.ActionCreate:
		runs, kept = review.ScriptName(after, "run"), review.ScriptName(after, "undo")
	case engine.ActionDelete:
		runs, dropped = review.ScriptName(before, "undo"), review.ScriptName(before, "run")
	default:
		kept, dropped = review.ScriptName(after, "undo"), review.ScriptName(before, "undo")
	}
	switch {
	case runs != "":
		return say(runs, "scripts.step.started", "scripts.step.finished")
	case kept != "":
		return say(kept, "scripts.step.keeping", "scripts.step.kept")
	case dropped != "":
		return say(dropped, "scripts.step.dropping", "scripts.step.dropped")
	}
	return problem.Message{}
}

// followScript records what a script prints on its resource, or on none if several share its key.
func (r *recorder) followScript(start script.Start) script.Follower {
	step, masker := scriptStep{start.Key, start.Undo}, r.job.masker
	candidates := r.scripts.changes[step]
	for _, resource := range candidates {
		// A secret that this run has made, such as a generated password, had no value in the plan.
		masker.LearnScriptStart(resource.Change, start)
	}
	var address string
	if len(candidates) == 1 {
		address = candidates[0].Address
		r.awaitBeginning(addressedAction{address, step.action()})
	}
	return script.Follower{
		Mask: masker.Line,
		Captured: func(outputs map[string]string) {
			for _, resource := range candidates {
				masker.LearnScriptEnd(resource.Change, outputs)
			}
		},
		Tell: func(message problem.Message) {
			r.mu.Lock()
			defer r.mu.Unlock()
			event := store.Event{Type: string(model.EventLog), Time: store.Now(), Message: store.Message(message)}
			if resource := r.resources[address]; resource != nil {
				event = about(event, resource)
				event.PhysicalID = "" // it would follow every line
			}
			if !r.stopped { // a script outlives a run that was stopped by force, by a moment
				r.add(event)
			}
		},
	}
}

func (r *recorder) awaitBeginning(at addressedAction) {
	r.mu.Lock()
	begun := r.scripts.begun[at]
	r.mu.Unlock()
	if begun != nil {
		select {
		case <-begun:
		case <-time.After(startPatience):
		}
	}
}
