package upkeep

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// trace begins the audit trace of something that whoever holds the key did to the whole installation.
func trace(ctx context.Context, db *store.Store, name string) *audit.Trace {
	return audit.Begin(ctx, db, model.Actor{Name: auth.OperatorName}, "installation", name)
}

// Backup writes the database, as of one moment, to a new SQLite file. Servers may be running.
// The file appears only once it is whole and has been read back.
func Backup(ctx context.Context, from store.Location, file string) (err error) {
	if _, err := os.Lstat(file); err == nil {
		return problem.Refuse(problem.Conflict, "upkeep.file_exists", "file", file)
	}
	from.Expect = store.Current // migrating would pull the schema from under a server of an earlier release
	db, err := store.OpenAt(ctx, from)
	if err != nil {
		return err
	}
	defer db.Close()
	defer trace(ctx, db, "createBackup").With("file", file).End(&err)
	if err = writeBackup(ctx, db, from, file); store.IsFull(err) {
		// The trace would take it for the server's disk.
		return problem.Refuse(problem.Unavailable, "upkeep.no_room_for_backup", "folder", filepath.Dir(file))
	}
	return err
}

func writeBackup(ctx context.Context, db *store.Store, from store.Location, file string) error {
	draft, err := draftBeside(file, from)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft.Dir)
	if err := db.WriteCopy(ctx, draft); err != nil {
		return err
	}
	copied, err := store.OpenAt(ctx, draft)
	if err != nil {
		return err
	}
	if err := errors.Join(copied.Verify(ctx), copied.Close()); err != nil {
		return problem.Refuse(problem.Invalid, "upkeep.copy_unsound", "cause", err.Error())
	}
	return store.Publish(databaseOf(draft), file)
}

// Restore fills a new installation from a backup, which it only reads. The key must be in place, and no server running.
func Restore(ctx context.Context, to store.Location, file string) error {
	if _, err := os.Stat(to.KeyPath()); errors.Is(err, fs.ErrNotExist) {
		return problem.Refuse(problem.NotFound, "upkeep.key_missing", "key", to.KeyPath())
	}
	// A log left by another database would be replayed over this one.
	for _, suffix := range []string{"", "-wal"} {
		if _, err := os.Lstat(databaseOf(to) + suffix); err == nil && to.URL == "" {
			return problem.Refuse(problem.Conflict, "upkeep.has_data", "file", databaseOf(to)+suffix)
		}
	}
	draft, err := draftBeside(databaseOf(to), to)
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft.Dir)
	if err := copyFile(file, databaseOf(draft)); err != nil {
		return err
	}
	draft.Expect = store.Existing
	backup, err := store.OpenAt(ctx, draft)
	if err == nil {
		defer backup.Close()
		err = backup.Verify(ctx)
	}
	if err != nil {
		return refuseBackup(file, draft, err)
	}
	if err := haltWork(ctx, backup, file); err != nil {
		return err
	}
	if to.URL == "" {
		if err := errors.Join(backup.Checkpoint(ctx), backup.Close()); err != nil {
			return err
		}
		return store.Publish(databaseOf(draft), databaseOf(to))
	}
	db, err := store.OpenAt(ctx, to)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := mustBeAlone(ctx, db); err != nil {
		return err
	}
	return store.Copy(ctx, backup, db)
}

func refuseBackup(file string, draft store.Location, err error) error {
	if errors.Is(err, store.ErrWrongKey) {
		return problem.Refuse(problem.Invalid, "upkeep.wrong_key", "file", file, "key", draft.KeyPath())
	}
	return problem.Refuse(problem.Invalid, "upkeep.backup_unusable", "file", file, "cause", strings.ReplaceAll(err.Error(), databaseOf(draft), file))
}

// haltWork sees that nothing which was under way goes on by itself: the real resources may have moved on since.
func haltWork(ctx context.Context, db *store.Store, file string) error {
	return db.Transaction(ctx, func(tx *store.Store) (err error) {
		defer trace(ctx, tx, "restoreBackup").With("file", file).End(&err)
		if err := tx.AbandonRuns(ctx); err != nil {
			return err
		}
		return tx.MarkLiveSetOperations(ctx, string(model.OperationStopping), store.Message(problem.Say("upkeep.stopped_by_restore")))
	})
}

// draftBeside makes a private folder from which a database can be renamed to file. It shares an installation's key.
func draftBeside(file string, of store.Location) (store.Location, error) {
	dir, err := os.MkdirTemp(filepath.Dir(file), ".stackwright-draft-*")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return store.Location{}, fmt.Errorf("write %s: %w", file, err)
	}
	return store.Location{Dir: dir, KeyFile: of.KeyPath()}, nil
}

func databaseOf(location store.Location) string {
	return filepath.Join(location.Dir, store.DatabaseFile)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
