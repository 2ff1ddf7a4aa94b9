package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"stackwright/store"
)

// Move copies the stopped installation in a data folder to the empty PostgreSQL database at to.URL. It then renames
// SQLite's file, so that no server works the same stacks from both, and returns the new path.
func Move(ctx context.Context, to Location) (kept string, err error) {
	file := filepath.Join(to.Dir, store.DatabaseFile)
	if _, err := os.Stat(file); err != nil {
		return "", fmt.Errorf("name the data folder of an installation on SQLite with --data: %w", err)
	}
	holder := &Server{}
	if err := holder.lock(to.Dir); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, holder.Shutdown(ctx)) }()
	if err := copyStore(ctx, Location{Dir: to.Dir, KeyFile: to.KeyFile}, to); err != nil {
		return "", err
	}
	kept = filepath.Join(to.Dir, store.MovedFile)
	if err := os.Rename(file, kept); err != nil {
		return "", fmt.Errorf("the installation is in PostgreSQL now, but its old database must be put away by hand: %w", err)
	}
	return kept, nil
}

func copyStore(ctx context.Context, from, to Location) (err error) {
	source, err := store.OpenAt(ctx, from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := store.OpenAt(ctx, to)
	if errors.Is(err, store.ErrWrongKey) {
		return fmt.Errorf("%w: it belongs to another installation", store.ErrNotEmpty)
	} else if err != nil {
		return err
	}
	return errors.Join(store.Copy(ctx, source, target), target.Close())
}
