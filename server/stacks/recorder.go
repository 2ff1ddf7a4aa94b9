package stacks

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// step is one stage of one kind of operation on a resource.
type step struct {
	action engine.Action
	stage  engine.EventType
}

type stepReport struct {
	status model.ResourceStatus
	code   string
}

var stepReports = map[step]stepReport{
	{engine.ActionCreate, engine.EventApplyStart}:    {model.ResourceCreating, "stacks.event.creating"},
	{engine.ActionCreate, engine.EventApplyComplete}: {model.ResourceCreated, "stacks.event.created"},
	{engine.ActionCreate, engine.EventApplyErrored}:  {model.ResourceCreateFailed, "stacks.event.create_failed"},
	{engine.ActionUpdate, engine.EventApplyStart}:    {model.ResourceUpdating, "stacks.event.updating"},
	{engine.ActionUpdate, engine.EventApplyComplete}: {model.ResourceUpdated, "stacks.event.updated"},
	{engine.ActionUpdate, engine.EventApplyErrored}:  {model.ResourceUpdateFailed, "stacks.event.update_failed"},
	{engine.ActionDelete, engine.EventApplyStart}:    {model.ResourceDeleting, "stacks.event.deleting"},
	{engine.ActionDelete, engine.EventApplyComplete}: {model.ResourceDeleted, "stacks.event.deleted"},
	{engine.ActionDelete, engine.EventApplyErrored}:  {model.ResourceDeleteFailed, "stacks.event.delete_failed"},
}

// engineHalted is what the engine says, often twice, once it is interrupted. The run's own last event says why.
const engineHalted = "execution halted"

// maxErrors is how many errors a failure lists; the events have them all.
const maxErrors = 100

// gathering is how long the events that follow a commit are left to gather. Each commit takes the disk from the
// journal, for which the engine does wait, and has every viewer read the stack again.
const gathering = 25 * time.Millisecond

// recorder stores a deployment's events, masked, together with their effect on its resources.
// Whatever arrives during one commit goes into the next, so the engine never waits for the disk.
type recorder struct {
	job *job

	mu        sync.Mutex
	resources map[string]*store.Resource
	began     map[string]time.Time
	events    []store.Event
	touched   map[string]bool
	steps     int
	undeleted []*store.Resource
	scripts   scriptIndex
	stopped   bool
	// errors may be read once the recorder has stopped.
	errors problem.List

	wake     chan struct{}
	stopping chan struct{}
	done     chan struct{}
}

func startRecorder(ctx context.Context, j *job) (*recorder, error) {
	resources, err := persisting(ctx, j.tenure, func() ([]store.Resource, error) { return j.db.Resources(ctx, j.run.StackID) })
	if err != nil {
		return nil, err
	}
	r := &recorder{
		job:       j,
		resources: make(map[string]*store.Resource, len(resources)),
		began:     map[string]time.Time{},
		touched:   map[string]bool{},
		scripts:   indexScripts(j.planned),
		wake:      make(chan struct{}, 1),
		stopping:  make(chan struct{}),
		done:      make(chan struct{}),
	}
	for i := range resources {
		r.resources[resources[i].Address] = &resources[i]
	}
	go func() {
		defer close(r.done)
		for range r.wake {
			_ = r.flush(ctx) // what could not be stored stays queued, and stop reports it
			select {
			case <-time.After(gathering):
			case <-r.stopping:
			}
		}
	}()
	return r, nil
}

// stop stores what is left. Nothing may be recorded afterwards.
func (r *recorder) stop(ctx context.Context) error {
	r.mu.Lock()
	r.stopped = true
	r.mu.Unlock()
	close(r.stopping)
	close(r.wake)
	<-r.done
	return r.flush(ctx)
}

func (r *recorder) flush(ctx context.Context) error {
	r.mu.Lock()
	events, touched, steps := r.events, r.touched, r.steps
	r.events, r.touched, r.steps = nil, map[string]bool{}, 0
	resources := make([]store.Resource, 0, len(touched))
	for address := range touched {
		resources = append(resources, *r.resources[address])
	}
	r.mu.Unlock()
	if len(events) == 0 {
		return nil
	}
	err := r.job.tenure.write(ctx, func(tx *store.Store) error {
		if err := tx.SaveResources(ctx, resources); err != nil {
			return err
		}
		if err := tx.AdvanceRun(ctx, r.job.run.ID, steps); err != nil {
			return err
		}
		return tx.AppendEvents(ctx, r.job.run.StackID, events...)
	})
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.events, r.steps = append(events, r.events...), r.steps+steps
		for address := range touched {
			r.touched[address] = true
		}
	}
	return err
}

// add queues an event; the caller holds mu.
func (r *recorder) add(event store.Event) {
	event.RunID = r.job.run.ID
	event.Message = store.Message(r.job.masker.Message(problem.Message(event.Message)))
	r.events = append(r.events, event)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// telling returns a listener that records messages as events of one type.
func (r *recorder) telling(kind model.EventType) func(problem.Message) {
	return func(message problem.Message) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.add(store.Event{Type: string(kind), Time: store.Now(), Message: store.Message(message)})
	}
}

func (r *recorder) hear(heard engine.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	event := store.Event{Time: heard.Time.UTC()}
	switch {
	case heard.Diagnostic != nil:
		r.diagnose(event, *heard.Diagnostic)
	case heard.Resource != nil:
		if report, ok := stepReports[step{heard.Resource.Action, heard.Type}]; ok {
			r.advance(event, *heard.Resource, report)
		}
	case heard.Summary != nil && heard.Summary.Operation != "plan":
		counts := heard.Summary
		event.Type = string(model.EventSummary)
		event.Message = store.Message(problem.Say("stacks.event.summary",
			"added", strconv.Itoa(counts.Add), "changed", strconv.Itoa(counts.Change), "removed", strconv.Itoa(counts.Remove)))
		r.add(event)
	}
}

func (r *recorder) diagnose(event store.Event, diagnostic engine.Diagnostic) {
	if diagnostic.Summary == engineHalted && diagnostic.Address == "" {
		return
	}
	event.Type = string(model.EventWarning)
	message := r.job.masker.Message(r.job.phrasebook.Message(diagnostic))
	event.Message = store.Message(message)
	resource := r.resources[diagnostic.Address]
	if diagnostic.IsError() {
		event.Type = string(model.EventError)
		if diagnostic.Address == "" {
			resource = r.failedDeletion(diagnostic)
		}
	}
	if resource != nil {
		event = about(event, resource)
	}
	if diagnostic.IsError() && len(r.errors) < maxErrors {
		diagnostic.Address = cmp.Or(diagnostic.Address, event.Address)
		r.errors = append(r.errors, r.job.problemOf(diagnostic))
	}
	if diagnostic.IsError() && resource != nil && resource.StatusMessage.Code == "" {
		resource.StatusMessage = event.Message
		r.touched[resource.Address] = true
	}
	r.add(event)
}

// failedDeletion finds the resource behind an error that has no address, as the engine reports a failed delete:
// the one unexplained failure, or the one of several whose id or name comes first in the error.
func (r *recorder) failedDeletion(diagnostic engine.Diagnostic) *store.Resource {
	r.undeleted = slices.DeleteFunc(r.undeleted, func(resource *store.Resource) bool { return resource.StatusMessage.Code != "" })
	if len(r.undeleted) == 1 {
		return r.undeleted[0]
	}
	var named *store.Resource
	text := diagnostic.Summary + " " + diagnostic.Detail
	earliest := len(text)
	for _, resource := range r.undeleted {
		for _, label := range []string{resource.PhysicalID, resource.PhysicalName} {
			if at := strings.Index(text, label); label != "" && at >= 0 && at < earliest {
				named, earliest = resource, at
			}
		}
	}
	return named
}

func (r *recorder) advance(event store.Event, news engine.ResourceEvent, report stepReport) {
	resource := r.resources[news.Address]
	if resource == nil {
		resource = new(r.job.newResource(news.Address, news.Type))
		r.resources[news.Address] = resource
	}
	resource.Status = string(report.status)
	if news.ID != "" || report.status == model.ResourceCreating {
		resource.PhysicalID = r.job.masker.Text(news.ID)
	}
	if report.status.Busy() {
		r.began[news.Address], resource.FinishedAt = event.Time, nil
		r.scripts.begin(news)
		if resource.StartedAt == nil {
			resource.StartedAt = &event.Time
		}
	} else {
		resource.FinishedAt, resource.Pending = &event.Time, max(resource.Pending-1, 0)
		if began, ok := r.began[news.Address]; ok {
			event.ElapsedMs = event.Time.Sub(began).Milliseconds()
		}
		if !report.status.Failed() {
			r.steps++
		}
	}
	if report.status == model.ResourceDeleteFailed {
		r.undeleted = append(r.undeleted, resource)
	}
	r.touched[news.Address] = true
	event.Type = string(report.status)
	message := scriptNews(r.job.planned[news.Address], news.Action, report.status)
	if message.IsZero() {
		message = problem.Say(report.code, "type", r.job.kindOf(news.Address, news.Type))
	}
	event.Message = store.Message(message)
	r.add(about(event, resource))
}

func about(event store.Event, resource *store.Resource) store.Event {
	event.Address, event.ResourceType, event.PhysicalID = resource.Address, resource.Type, resource.PhysicalID
	event.NodeID, event.NodeName = resource.NodeID, resource.NodeName
	return event
}

func (j *job) newResource(address, resourceType string) store.Resource {
	origin := j.origins.of(address)
	return store.Resource{StackID: j.run.StackID, Address: address, Type: resourceType, NodeID: origin.NodeID, NodeName: origin.NodeName}
}
