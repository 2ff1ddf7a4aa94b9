package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations
var migrations embed.FS

var errNoDatabase = errors.New("there is no Stackwright database")

func (s *Store) migrate(ctx context.Context, expect Expectation) error {
	pool, queueDriver, err := s.queueDatabase()
	if err != nil {
		return err
	}
	dialect := goose.DialectSQLite3
	if s.Shared() {
		dialect = goose.DialectPostgres
	}
	files, err := fs.Sub(migrations, "migrations/"+s.write.Name())
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, pool, files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("a newer release wrote this database (version %d; this release knows %d): run that release", current, known)
	}
	if current == 0 && expect >= Existing {
		return errNoDatabase
	}
	if current < known && expect == Current {
		return fmt.Errorf("an earlier release wrote this database (version %d; this release knows %d): use that release, or start the server to upgrade it", current, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	queue, err := rivermigrate.New(queueDriver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	return nil
}
