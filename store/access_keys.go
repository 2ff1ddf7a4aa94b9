package store

import (
	"context"
	"time"
)

// AccessKey is a row of access_keys. Only AccessKey, the query, fills Secret.
type AccessKey struct {
	ID, UserID, Description string
	Secret                  []byte
	CreatedAt               time.Time
	UsedAt, RevokedAt       *time.Time
	UserName                string `gorm:"->"`
}

const accessKeySecret = "access_keys.secret"

// CreateAccessKey seals the secret and stores the key.
func (s *Store) CreateAccessKey(ctx context.Context, key AccessKey) (err error) {
	if key.Secret, err = s.seal(accessKeySecret, key.ID, key.Secret); err != nil {
		return err
	}
	return s.writer(ctx).Create(&key).Error
}

// AccessKey finds a key and opens its secret.
func (s *Store) AccessKey(ctx context.Context, id string) (AccessKey, error) {
	key, err := takeOne[AccessKey](s.reader(ctx).Where("id = ?", id))
	if err == nil {
		key.Secret, err = s.unseal(accessKeySecret, id, key.Secret)
	}
	return key, err
}

// AccessKeys returns a user's keys, or everyone's for "": the working ones first, then the newest.
func (s *Store) AccessKeys(ctx context.Context, userID string) (keys []AccessKey, err error) {
	query := s.reader(ctx).Table("access_keys AS k").Joins("JOIN users ON users.id = k.user_id").
		Select("k.id, k.user_id, k.description, k.created_at, k.used_at, k.revoked_at, users.name AS user_name")
	if userID != "" {
		query = query.Where("k.user_id = ?", userID)
	}
	err = query.Order("k.revoked_at IS NOT NULL, k.created_at DESC, k.id").Find(&keys).Error
	return keys, err
}

// NoteAccessKeyUse records when a key was last used.
func (s *Store) NoteAccessKeyUse(ctx context.Context, id string, at time.Time) error {
	return s.writer(ctx).Model(&AccessKey{}).Where("id = ?", id).Update("used_at", at).Error
}

// RevokeAccessKey erases a key's secret. A second revocation changes nothing.
func (s *Store) RevokeAccessKey(ctx context.Context, id string, at time.Time) error {
	return s.endAccess(ctx, "UPDATE access_keys SET revoked_at = ?, secret = NULL WHERE id = ? AND revoked_at IS NULL", at, id)
}
