package engine

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	goversion "github.com/hashicorp/go-version"
)

// PrivatePrefix starts the source of every private provider.
const PrivatePrefix = "huawei.com/private-provider/"

// Platform is what a provider must be built for to run here, as releases spell it.
const Platform = platform

// ErrChecksum says that a private provider's content is not what was uploaded.
var ErrChecksum = errors.New("the program does not match its checksum")

// PrivateName gives the name in a private provider's source, however that is spelled.
func PrivateName(source string) (name string, private bool) {
	return strings.CutPrefix(CanonicalSource(source), PrivatePrefix)
}

// IsPrivate reports whether a source is a private provider's. An admin uploaded those, so any environment may use them.
func IsPrivate(source string) bool {
	_, private := PrivateName(source)
	return private
}

// ExactVersion gives the one version that a constraint names, or "" if it names none or its parts disagree.
func ExactVersion(constraint string) string {
	for part := range strings.SplitSeq(constraint, ",") {
		version, err := goversion.NewVersion(strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(part), "=")))
		if err == nil && Meets(version.String(), constraint) {
			return version.String()
		}
	}
	return ""
}

// PrivateProgram is a provider's program that no mirror or registry has.
type PrivateProgram struct {
	// ID names its folder in the cache, and is never used for other content.
	ID, SHA256 string
	Copy       func(ctx context.Context, to io.Writer) error
}

func (i Installer) privateDir(id string) string { return filepath.Join(i.CacheDir, "private", id) }

// InstallPrivate returns a program's path in the cache. Nothing appears there until it has matched its checksum.
func (i Installer) InstallPrivate(ctx context.Context, program PrivateProgram) (string, error) {
	dir := i.privateDir(program.ID)
	path := filepath.Join(dir, "terraform-provider")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}
	staging, release, err := stage(ctx, dir)
	if err != nil {
		return "", fmt.Errorf("lock the provider cache: %w", err)
	}
	defer release()
	if _, err := os.Stat(path); err == nil { // another run installed it while we waited
		return path, nil
	}
	file, err := os.OpenFile(filepath.Join(staging, "program"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	if err := errors.Join(program.Copy(ctx, io.MultiWriter(file, hash)), file.Sync(), file.Close()); err != nil {
		return "", err
	}
	if hex.EncodeToString(hash.Sum(nil)) != program.SHA256 {
		return "", ErrChecksum
	}
	return path, os.Rename(file.Name(), path)
}

// ForgetPrivate takes a program out of the cache, if it is there.
func (i Installer) ForgetPrivate(id string) error { return os.RemoveAll(i.privateDir(id)) }
