package engine

import (
	"context"
	"os"
	"path/filepath"
)

// CopyTo adds the provider to a filesystem mirror, whole or not at all. One that is there already is left alone.
func (p InstalledProvider) CopyTo(ctx context.Context, mirror string) error {
	staging, release, err := stage(ctx, mirror)
	if err != nil {
		return err
	}
	defer release()
	target := filepath.Join(mirror, p.Source, p.Version, platform)
	if _, err := executableIn(target, p.Source); err == nil {
		return nil
	}
	copied := filepath.Join(staging, "package")
	if err := copyFolder(filepath.Dir(p.Path), copied); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.Rename(copied, target)
}
