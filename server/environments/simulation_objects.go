package environments

import (
	"context"
	"errors"

	"stackwright/server/provider/sandbox"
	"stackwright/store"
)

// Objects returns where an environment keeps its simulated resources. It checks no permission: it is for runs.
func (s *Service) Objects(environmentID string) sandbox.Objects {
	return simulatedObjects{s.store, environmentID}
}

// ObjectsOfRun is Objects for a worker, whose changes are transactions under its lease.
func (s *Service) ObjectsOfRun(environmentID string, access RunAccess) sandbox.Objects {
	return objectsOfRun{simulatedObjects{s.store, environmentID}, access}
}

// RunAccess is how a worker reaches the store. Each function may call do again after an outage.
type RunAccess struct {
	Read  func(ctx context.Context, do func() error) error
	Write func(ctx context.Context, do func(tx *store.Store) error) error
}

type objectsOfRun struct {
	stored simulatedObjects
	access RunAccess
}

func (o objectsOfRun) Get(ctx context.Context, ref sandbox.Ref) (object *sandbox.Object, err error) {
	err = o.access.Read(ctx, func() (err error) {
		object, err = o.stored.Get(ctx, ref)
		return err
	})
	return object, err
}

func (o objectsOfRun) Change(ctx context.Context, change func(sandbox.Tx) error) error {
	return o.access.Write(ctx, func(tx *store.Store) error {
		return simulatedObjects{tx, o.stored.environmentID}.Change(ctx, change)
	})
}

// StackIsLive reports whether a stack exists here and is not deleted. It is kubernetes.Options.StackIsLive.
func (s *Service) StackIsLive(ctx context.Context, stackID string) (bool, error) {
	name, err := s.store.LiveStackName(ctx, stackID)
	return name != "", err
}

// simulatedObjects keeps a simulated environment's resources in the store.
type simulatedObjects struct {
	db            *store.Store
	environmentID string
}

func (o simulatedObjects) Get(ctx context.Context, ref sandbox.Ref) (*sandbox.Object, error) {
	row, err := o.db.SimulatedObject(ctx, o.environmentID, ref.Type, ref.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &sandbox.Object{Ref: ref, Name: row.Name, Owner: row.StackID, CreatedAt: row.CreatedAt, Attributes: row.Attributes}, nil
}

func (o simulatedObjects) Change(ctx context.Context, change func(sandbox.Tx) error) error {
	return o.db.Transaction(ctx, func(tx *store.Store) error {
		return change(simulatedChange{ctx, simulatedObjects{tx, o.environmentID}})
	})
}

type simulatedChange struct {
	ctx context.Context
	simulatedObjects
}

func (c simulatedChange) Get(ref sandbox.Ref) (*sandbox.Object, error) {
	return c.simulatedObjects.Get(c.ctx, ref)
}

func (c simulatedChange) Find(key, from string, limit int) ([]sandbox.Match, error) {
	entries, err := c.db.SimulatedEntries(c.ctx, c.environmentID, []byte(key), []byte(from), limit)
	matches := make([]sandbox.Match, len(entries))
	for i, entry := range entries {
		matches[i] = sandbox.Match{Value: string(entry.EntryValue), Ref: sandbox.Ref{Type: entry.ObjectType, ID: entry.ObjectID}}
	}
	return matches, err
}

func (c simulatedChange) Put(object sandbox.Object) error {
	if object.Schema != nil {
		described := store.SimulatedSchema{EnvironmentID: c.environmentID, Type: object.Type, Definition: encode(object.Schema)}
		if err := c.db.PutSimulatedSchema(c.ctx, described); err != nil {
			return err
		}
	}
	entries := make([]store.SimulatedEntry, len(object.Index))
	for i, entry := range object.Index {
		entries[i] = store.SimulatedEntry{
			EnvironmentID: c.environmentID, ObjectType: object.Type, ObjectID: object.ID,
			EntryKey: []byte(entry.Key), EntryValue: []byte(entry.Value),
		}
	}
	return c.db.PutSimulatedObject(c.ctx, store.SimulatedObject{
		EnvironmentID: c.environmentID, Type: object.Type, ID: object.ID,
		Name: object.Name, StackID: object.Owner, CreatedAt: object.CreatedAt.UTC(), Attributes: object.Attributes,
	}, entries)
}

func (c simulatedChange) Delete(ref sandbox.Ref) error {
	return c.db.DeleteSimulatedObject(c.ctx, c.environmentID, ref.Type, ref.ID)
}
