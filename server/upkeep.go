package server

import (
	"context"
	"errors"
	"fmt"
	"os"

	"stackwright/server/upkeep"
	"stackwright/store"
)

// RetiredKeySuffix is in the name of the file in which RotateKey leaves the old key.
const RetiredKeySuffix = store.RetiredKeySuffix

// Backup writes an installation's database to a new file. Servers may be running.
func Backup(ctx context.Context, config Config, file string) error {
	return upkeep.Backup(ctx, config.Location(), file)
}

// Restore fills a new installation from a backup.
func Restore(ctx context.Context, config Config, file string) error {
	return whileStopped(ctx, config, func() error { return upkeep.Restore(ctx, config.Location(), file) })
}

// RotateKey gives an installation a new key, and counts the values that it encrypted anew.
func RotateKey(ctx context.Context, config Config) (count int, err error) {
	if _, err := os.Stat(config.Location().KeyPath()); err != nil {
		return 0, fmt.Errorf("name the server's data folder with --data, or its key with --key-file: %w", err)
	}
	err = whileStopped(ctx, config, func() error {
		count, err = upkeep.RotateKey(ctx, config.Location())
		return err
	})
	return count, err
}

// whileStopped holds the data folder as a server would, so that none is running there and none can start.
func whileStopped(ctx context.Context, config Config, do func() error) error {
	var holder Server
	if err := holder.lock(config.DataDir); err != nil {
		return err
	}
	return errors.Join(do(), holder.Shutdown(ctx))
}
