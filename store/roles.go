package store

import (
	"context"

	"gorm.io/gorm/clause"
)

// Role is a row of roles: what one user may do in one environment.
type Role struct {
	UserID        string `gorm:"primaryKey"`
	EnvironmentID string `gorm:"primaryKey"`
	Role          string
}

// RolesOf returns a user's roles.
func (s *Store) RolesOf(ctx context.Context, userID string) (roles []Role, err error) {
	err = s.reader(ctx).Where("user_id = ?", userID).Find(&roles).Error
	return roles, err
}

// Roles returns everyone's roles.
func (s *Store) Roles(ctx context.Context) (roles []Role, err error) {
	err = s.reader(ctx).Find(&roles).Error
	return roles, err
}

// SetRole gives a role or, when its Role is empty, takes it away.
func (s *Store) SetRole(ctx context.Context, role Role) error {
	defer s.announce(accessTopic(role.UserID))
	if role.Role == "" {
		return s.writer(ctx).Delete(&Role{}, "user_id = ? AND environment_id = ?", role.UserID, role.EnvironmentID).Error
	}
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&role).Error
}
