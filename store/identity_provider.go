package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// IdentityProvider is the one row of identity_providers, with its secret opened.
type IdentityProvider struct {
	ID, Label, Issuer, ClientID string
	ClientSecret                []byte
	UpdatedAt                   time.Time
}

const (
	identityProviderID = "oidc"
	clientSecret       = "identity_providers.client_secret"
)

// IdentityProvider returns ErrNotFound while there is none.
func (s *Store) IdentityProvider(ctx context.Context) (IdentityProvider, error) {
	row, err := takeOne[IdentityProvider](s.reader(ctx))
	if err == nil {
		row.ClientSecret, err = s.unseal(clientSecret, identityProviderID, row.ClientSecret)
	}
	return row, err
}

// SaveIdentityProvider seals and stores the provider, and ends the sessions that any other issuer began.
func (s *Store) SaveIdentityProvider(ctx context.Context, row IdentityProvider) (err error) {
	row.ID = identityProviderID
	if row.ClientSecret, err = s.seal(clientSecret, row.ID, row.ClientSecret); err != nil {
		return err
	}
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error; err != nil {
			return err
		}
		return tx.endSessionsOfOtherIssuers(ctx, row.Issuer)
	})
}

// DeleteIdentityProvider forgets the provider, and ends the sessions that it began.
func (s *Store) DeleteIdentityProvider(ctx context.Context) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.writer(ctx).Delete(&IdentityProvider{ID: identityProviderID}).Error; err != nil {
			return err
		}
		return tx.endSessionsOfOtherIssuers(ctx, "")
	})
}

func (s *Store) endSessionsOfOtherIssuers(ctx context.Context, issuer string) error {
	return s.writer(ctx).Delete(&Session{}, "user_id IN (SELECT id FROM users WHERE issuer NOT IN ('', ?))", issuer).Error
}
