package server

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/store"
)

// DatabaseFile is in every data folder that has been used.
const DatabaseFile = store.DatabaseFile

// Location says where an installation keeps its database and its key.
type Location = store.Location

// Folder is a data folder that a command has opened. A server may be using it too.
type Folder struct {
	Auth         *auth.Service
	Environments *environments.Service
}

// InFolder runs do on a data folder, which it prepares as a first start would. It starts no background work.
func InFolder(ctx context.Context, at Location, do func(Folder) error) error {
	db, err := store.OpenAt(ctx, at)
	if err != nil {
		return err
	}
	folder := Folder{Auth: auth.New(db, auth.Options{Offline: true}), Environments: environments.New(db, environments.Options{Offline: true})}
	if err = folder.Environments.Seed(ctx); err == nil {
		err = do(folder)
	}
	return errors.Join(err, db.Close())
}
