package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/tink"
)

// seal encrypts a value for one column of one row, so that it opens nowhere else. Empty stays empty.
func (s *Store) seal(column, rowID string, plain []byte) ([]byte, error) {
	if len(plain) == 0 {
		return nil, nil
	}
	// A link is not stored, and a rotation writes the mark anew.
	if !isSealedColumn(column) && column != "link" && rowID != keyMark {
		return nil, fmt.Errorf("%s is not in sealedColumns, so rotating the key would lose it", column)
	}
	return s.key.Encrypt(plain, []byte(column+"/"+rowID))
}

// unseal undoes seal.
func (s *Store) unseal(column, rowID string, sealed []byte) ([]byte, error) {
	if len(sealed) == 0 {
		return nil, nil
	}
	plain, err := s.key.Decrypt(sealed, []byte(column+"/"+rowID))
	if err != nil {
		return nil, fmt.Errorf("decrypt %s of %s (is %s the key that this database was made with?): %w", column, rowID, KeyFile, err)
	}
	return plain, nil
}

// setSealed writes a column that no model has. GORM's Update would first print each byte into an error that it drops.
func (s *Store) setSealed(ctx context.Context, table, column, rowID string, sealed []byte) error {
	return s.writer(ctx).Exec("UPDATE "+table+" SET "+column+" = ? WHERE id = ?", sealed, rowID).Error
}

// SealLink encrypts what a signed link says, so that it can be neither read nor changed.
func (s *Store) SealLink(plain []byte) ([]byte, error) { return s.seal("link", "", plain) }

// UnsealLink undoes SealLink.
func (s *Store) UnsealLink(sealed []byte) ([]byte, error) { return s.unseal("link", "", sealed) }

// loadKey makes a missing key, unless the database has been used.
func loadKey(keyPath string, used bool) (tink.AEAD, error) {
	content, err := os.ReadFile(keyPath)
	if errors.Is(err, os.ErrNotExist) {
		if used {
			return nil, fmt.Errorf("%s is missing, and the database cannot be read without it: restore the key from a backup, or copy it from another machine of this installation", keyPath)
		}
		content, err = createKey(keyPath)
	}
	if err != nil {
		return nil, err
	}
	handle, err := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(content)))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", keyPath, err)
	}
	return aead.New(handle)
}

// createKey links a finished file into place, so that a crash leaves no half key and a rival's key is never replaced.
func createKey(path string) ([]byte, error) {
	handle, err := keyset.NewHandle(aead.AES256GCMKeyTemplate())
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return nil, err
	}
	defer os.Remove(draft.Name())
	err = insecurecleartextkeyset.Write(handle, keyset.NewJSONWriter(draft))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return nil, err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	return os.ReadFile(path)
}
