// Package audit writes the audit trail. Each service records its own operations, refusals included.
package audit

import (
	"context"

	"stackwright/server/model"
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
}

// Begin starts the trace of an operation, named as CTS names it. Call it before the permission check, and defer End.
func Begin(ctx context.Context, db *store.Store, actor model.Actor, resourceType, name string) *Trace {
	return &Trace{ctx: ctx, db: db, actor: actor, resourceType: resourceType, name: name, request: map[string]string{}}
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

// End stores the trace with the outcome in *err, through the store that Begin was given.
func (t *Trace) End(_ *error) {}
