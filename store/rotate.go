package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
)

// RetiredKeySuffix and a key's ID, after the key file's name, name the copy that a rotation leaves of the old key.
const RetiredKeySuffix = ".retired-"

// RotateKey adds a new primary key to the key file, seals every value with it, and only then drops the old one.
// A copy of the old one stays beside the file, as another database may have been given the same key.
// Wherever it is killed the file opens everything, and a second call takes up the key that the first added.
// alone must fail while another process uses the store. The count is of the values sealed anew.
func (s *Store) RotateKey(ctx context.Context, keyFile string, alone func() error) (int, error) {
	if err := alone(); err != nil {
		return 0, err
	}
	keys, err := s.addKey(keyFile)
	if err != nil {
		return 0, err
	}
	// From here on, a process that has only the old key cannot start.
	if err := s.markKey(ctx); err != nil {
		return 0, err
	}
	count, err := s.eachSealed(ctx, func(batch []sealedValue) error {
		return s.Transaction(ctx, func(tx *Store) error { return tx.reseal(ctx, batch) })
	})
	if err != nil {
		return count, err
	}
	if keys, err = onlyPrimary(keys); err != nil {
		return count, err
	}
	if s.key, err = aead.New(keys); err != nil {
		return count, err
	}
	if err := errors.Join(alone(), s.checkSealed(ctx)); err != nil {
		return count, err
	}
	if !s.Shared() {
		// Free pages still hold what the old key opens.
		if err := errors.Join(s.writer(ctx).Exec("VACUUM").Error, s.Checkpoint(ctx)); err != nil {
			return count, err
		}
	}
	return count, writeKey(keyFile, "", keys)
}

// addKey makes the store seal with a new key and open with both, unless the file has two already.
func (s *Store) addKey(keyFile string) (*keyset.Handle, error) {
	content, err := os.ReadFile(keyFile)
	if err != nil {
		return nil, err
	}
	keys, err := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(content)))
	if err != nil || keys.Len() > 1 {
		return keys, err
	}
	if err := writeKey(keyFile, fmt.Sprint(RetiredKeySuffix, keys.KeysetInfo().GetPrimaryKeyId()), keys); err != nil {
		return nil, err
	}
	manager := keyset.NewManagerFromHandle(keys)
	id, err := manager.Add(aead.AES256GCMKeyTemplate())
	if err != nil {
		return nil, err
	}
	if err := manager.SetPrimary(id); err != nil {
		return nil, err
	}
	if keys, err = manager.Handle(); err != nil {
		return nil, err
	}
	if err := writeKey(keyFile, "", keys); err != nil {
		return nil, err
	}
	s.key, err = aead.New(keys)
	return keys, err
}

func (s *Store) reseal(ctx context.Context, batch []sealedValue) error {
	for _, value := range batch {
		plain, err := s.openValue(ctx, value)
		if err != nil {
			return err
		}
		sealed, err := s.seal(value.name(), value.rowID, plain)
		if err == nil && sealed != nil {
			err = value.in(s.writer(ctx)).Update(value.column, sealed).Error
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func onlyPrimary(keys *keyset.Handle) (*keyset.Handle, error) {
	info, manager := keys.KeysetInfo(), keyset.NewManagerFromHandle(keys)
	for _, key := range info.GetKeyInfo() {
		if key.GetKeyId() != info.GetPrimaryKeyId() {
			if err := manager.Delete(key.GetKeyId()); err != nil {
				return nil, err
			}
		}
	}
	return manager.Handle()
}

// writeKey replaces the key file or, with a suffix, writes one beside it. It writes through a link and keeps the key
// file's owner and mode, so that the server can read what root rotated.
func writeKey(keyFile, suffix string, keys *keyset.Handle) error {
	path, err := filepath.EvalSymlinks(keyFile)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return fmt.Errorf("replace %s: %w", path, err)
	}
	defer os.Remove(draft.Name())
	owner := old.Sys().(*syscall.Stat_t)
	err = insecurecleartextkeyset.Write(keys, keyset.NewJSONWriter(draft))
	if err := errors.Join(err, draft.Chown(int(owner.Uid), int(owner.Gid)), draft.Chmod(old.Mode()), draft.Close()); err != nil {
		return fmt.Errorf("replace %s: %w", path, err)
	}
	return Publish(draft.Name(), path+suffix)
}
