// Package audit writes the audit trail. Each service records its own operations, refusals included.
package audit

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"time"

	"github.com/google/uuid"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Trace is one operation on its way into the trail.
type Trace struct {
	ctx                         context.Context
	db                          *store.Store
	actor                       model.Actor
	name, resourceType          string
	id, resource, environmentID string
	request                     map[string]string
	began                       time.Time
}

// Begin starts the trace of an operation, named as CTS names it. Call it before the permission check, and defer End.
func Begin(ctx context.Context, db *store.Store, actor model.Actor, resourceType, name string) *Trace {
	return &Trace{ctx: ctx, db: db, actor: actor, resourceType: resourceType, name: name, request: map[string]string{}, began: store.Now()}
}

// About names the resource, as far as it is known. An empty argument leaves what was said before.
func (t *Trace) About(id, name string) *Trace {
	if id != "" {
		t.id = id
	}
	if name != "" {
		t.resource = name
	}
	return t
}

// In names the environment that the resource belongs to.
func (t *Trace) In(environmentID string) *Trace {
	t.environmentID = environmentID
	return t
}

// With adds alternating names and values to what was requested. It takes no secret, and so no input's value.
func (t *Trace) With(namesAndValues ...string) *Trace {
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		t.request[namesAndValues[i]] = namesAndValues[i+1]
	}
	return t
}

// WithList adds a list that may be too long for one value. It goes on in name_2, name_3 and so on.
func (t *Trace) WithList(name string, items []string) *Trace {
	field, parts := name, 1
	for _, item := range items {
		switch longer := t.request[field] + ", " + item; {
		case t.request[field] == "":
			t.request[field] = item
		case len(longer) <= maxValue:
			t.request[field] = longer
		default:
			parts++
			field = name + "_" + strconv.Itoa(parts)
			t.request[field] = item
		}
	}
	return t
}

var errPanicked = errors.New("the operation panicked")

// End stores the trace with the outcome in *err, even if the request has been cancelled.
// If Begin was given a transaction, a success stands or falls with it, and a failure to store that is put in *err.
// A refusal is kept whatever becomes of the transaction. As every change ends here, this is where a full disk becomes one.
func (t *Trace) End(err *error) {
	// A panic leaves *err nil, which must not pass for success.
	if panicked := recover(); panicked != nil {
		t.keep(errPanicked)
		panic(panicked)
	}
	if store.IsFull(*err) {
		slog.Error("the disk is full", "operation", t.name, "error", *err)
		*err = problem.Refuse(problem.Unavailable, "upkeep.disk_full")
	}
	if *err == nil && t.db.InTransaction() {
		*err = t.write(t.db, t.row(nil))
		return
	}
	t.keep(*err)
}

// keep leaves a failure to the log: what was done cannot be undone for want of its trace.
func (t *Trace) keep(outcome error) {
	row := t.row(outcome)
	t.db.Regardless(func(db *store.Store) { _ = t.write(db, row) })
}

func (t *Trace) write(db *store.Store, row store.Trace) error {
	err := db.AppendTrace(context.WithoutCancel(t.ctx), row)
	if err != nil {
		slog.Error("an audit trace could not be stored", "operation", row.Name, "user", row.UserName,
			"resource_id", row.ResourceID, "resource_name", row.ResourceName, "rating", row.Rating, "error", err)
	}
	return err
}

func (t *Trace) row(outcome error) store.Trace {
	origin := t.actor.Origin
	row := store.Trace{
		ID: uuid.NewString(), Name: t.name, Rating: string(model.RatedNormal), Channel: string(cmp.Or(origin.Channel, model.BySystem)),
		ResourceType: t.resourceType, ResourceID: clip(t.id, maxName), ResourceName: clip(t.resource, maxName),
		EnvironmentID: clip(t.environmentID, maxName), UserID: t.actor.ID, UserName: clip(t.actor.Name, maxName),
		AccessKey: clip(origin.AccessKey, maxName), SourceIP: clip(origin.SourceIP, maxName), RequestID: clip(origin.RequestID, maxName),
		Request: bounded(t.request), Began: t.began.UnixMicro(),
	}
	if row.ResourceID == row.EnvironmentID && row.EnvironmentID != "" {
		row.EnvironmentName = row.ResourceName // a deleted environment can no longer be looked up
	}
	if refusal := problem.AsRefusal(outcome); refusal != nil {
		row.Rating, row.Refusal, row.Message = string(model.RatedWarning), string(refusal.Kind), discreet(refusal.Message, row)
	} else if outcome != nil {
		row.Rating, row.Message = string(model.RatedIncident), store.Message{Code: "internal"}
	}
	return row
}
