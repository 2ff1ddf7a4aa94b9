package store

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
)

// keyMark is the setting by which a database knows its key: a sealed value that no other key opens.
const keyMark = "key_mark"

// ErrWrongKey is OpenAt's refusal of a key.
var ErrWrongKey = errors.New("not the key of this database")

// markKey seals the mark anew with the store's key.
func (s *Store) markKey(ctx context.Context) error {
	sealed, err := s.seal("settings.value", keyMark, []byte(keyMark))
	if err != nil {
		return err
	}
	return s.SaveSetting(ctx, keyMark, `"`+base64.StdEncoding.EncodeToString(sealed)+`"`)
}

func (s *Store) opensMark(mark string) bool {
	var sealed []byte
	if json.Unmarshal([]byte(mark), &sealed) != nil {
		return false
	}
	plain, err := s.unseal("settings.value", keyMark, sealed)
	return err == nil && string(plain) == keyMark
}

// checkKey refuses a key other than the database's. A new database takes the first that it meets.
func (s *Store) checkKey(ctx context.Context, keyPath string) error {
	mark, err := s.Setting(ctx, keyMark)
	if errors.Is(err, ErrNotFound) {
		return s.markKey(ctx)
	}
	if err == nil && !s.opensMark(mark) {
		return fmt.Errorf("%s is %w: every process of an installation needs a copy of its one key", keyPath, ErrWrongKey)
	}
	return err
}
