package upkeep

import (
	"context"

	"stackwright/server/problem"
	"stackwright/store"
)

// RotateKey replaces an installation's key, and returns how many values it encrypted anew. No server may be running:
// it would go on writing with the old key.
func RotateKey(ctx context.Context, location store.Location) (count int, err error) {
	location.Expect = store.Current
	db, err := store.OpenAt(ctx, location)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	defer trace(ctx, db, "rotateEncryptionKey").End(&err)
	return db.RotateKey(ctx, location.KeyPath(), func() error { return mustBeAlone(ctx, db) })
}

// mustBeAlone finds other processes on a shared database. SQLite's are kept off by the data folder's lock.
func mustBeAlone(ctx context.Context, db *store.Store) error {
	others, err := db.HasOtherClients(ctx)
	if others {
		return problem.Refuse(problem.WrongState, "upkeep.in_use")
	}
	return err
}
