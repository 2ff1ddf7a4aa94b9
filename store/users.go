package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// User is a row of users.
type User struct {
	ID   string
	Name string
	// SignInName is Name in the form in which names are compared.
	SignInName   string
	PasswordHash string
	Admin        bool
	Kind         string `gorm:"default:password"`
	Disabled     bool
	// Issuer and Subject identify a user of single sign-on.
	Issuer, Subject string
	Email           string
	SignedInAt      *time.Time
	CreatedAt       time.Time
	UpdatedAt       time.Time
}

// passwordAdmins selects the admins who can get in when nothing else works.
const passwordAdmins = "admin AND NOT disabled AND kind = 'password'"

// Session is a signed-in browser. Only a hash of its cookie is kept.
type Session struct {
	CookieHash string `gorm:"primaryKey"`
	UserID     string
	CreatedAt  time.Time
	ExpiresAt  time.Time
}

type setupToken struct {
	Console   string `gorm:"primaryKey"`
	TokenHash string
}

// User finds a user.
func (s *Store) User(ctx context.Context, id string) (User, error) {
	return takeOne[User](s.reader(ctx).Where("id = ?", id))
}

// UserBySignInName finds a user.
func (s *Store) UserBySignInName(ctx context.Context, name string) (User, error) {
	return takeOne[User](s.reader(ctx).Where("sign_in_name = ?", name))
}

// UserByIdentity finds a user of single sign-on.
func (s *Store) UserByIdentity(ctx context.Context, issuer, subject string) (User, error) {
	return takeOne[User](s.reader(ctx).Where("issuer = ? AND subject = ?", issuer, subject))
}

// Users returns everyone, by name.
func (s *Store) Users(ctx context.Context) (users []User, err error) {
	err = s.reader(ctx).Order("sign_in_name").Find(&users).Error
	return users, err
}

// CreateUser returns ErrDuplicate when the name or the identity is taken.
func (s *Store) CreateUser(ctx context.Context, user *User) error {
	return s.writer(ctx).Create(user).Error
}

// LockUser finds a user to change. It holds the admins too, so that two of them cannot demote each other at once.
func (s *Store) LockUser(ctx context.Context, id string) (User, error) {
	var held []string
	if err := s.writer(ctx).Model(&User{}).Clauses(lockRows).Where("admin OR id = ?", id).Order("id").Pluck("id", &held).Error; err != nil {
		return User{}, err
	}
	return s.User(ctx, id)
}

// SaveUser stores a user whom LockUser found.
func (s *Store) SaveUser(ctx context.Context, user *User) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return db.Save(user).Error
	}, user.ID, accessTopic(user.ID))
}

// DeleteUser takes the user's sessions, roles and keys too.
func (s *Store) DeleteUser(ctx context.Context, id string) error {
	return s.announcing(ctx, func(db *gorm.DB) error {
		return mustAffect(db.Delete(&User{ID: id}))
	}, id, accessTopic(id))
}

// SubscribeUser signals after each commit that changes the user or their roles.
func (s *Store) SubscribeUser(id string) (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(id)
}

// SubscribeAccess is SubscribeUser, and also signals when one of the user's sessions or keys is ended.
func (s *Store) SubscribeAccess(userID string) (changed <-chan struct{}, stop func()) {
	return s.changes.subscribe(accessTopic(userID))
}

func accessTopic(userID string) string { return "access/" + userID }

// endAccess runs a statement that ends a session or a key, and tells those who follow its user.
func (s *Store) endAccess(ctx context.Context, statement string, values ...any) error {
	return s.Transaction(ctx, func(tx *Store) error {
		var userIDs []string
		err := tx.writer(ctx).Raw(statement+" RETURNING user_id", values...).Scan(&userIDs).Error
		if len(userIDs) > 0 {
			tx.announce(accessTopic(userIDs[0]))
		}
		return err
	})
}

// AdminExists reports whether any admin can sign in with a password.
func (s *Store) AdminExists(ctx context.Context) (bool, error) {
	return anyRow(s.reader(ctx).Model(&User{}).Where(passwordAdmins))
}

// ReplaceSetupToken makes a token the only one of a console.
func (s *Store) ReplaceSetupToken(ctx context.Context, console, tokenHash string) error {
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(&setupToken{Console: console, TokenHash: tokenHash}).Error
}

// SetupTokenExists reports whether a token is a current one.
func (s *Store) SetupTokenExists(ctx context.Context, tokenHash string) (bool, error) {
	return anyRow(s.reader(ctx).Model(&setupToken{}).Where("token_hash = ?", tokenHash))
}

// CreateFirstAdmin uses up every token and stores the user. It returns ErrNotFound when the given one is gone or an admin exists.
func (s *Store) CreateFirstAdmin(ctx context.Context, tokenHash string, user *User) error {
	return s.Transaction(ctx, func(tx *Store) error {
		err := mustAffect(tx.writer(ctx).Delete(&setupToken{},
			"EXISTS (SELECT 1 FROM setup_tokens WHERE token_hash = ?) AND NOT EXISTS (SELECT 1 FROM users WHERE "+passwordAdmins+")", tokenHash))
		if err != nil {
			return err
		}
		return tx.writer(ctx).Create(user).Error
	})
}

// ChangePassword sets a user's hash and ends all their sessions but one.
// It returns ErrNotFound when the password has changed since user was read.
func (s *Store) ChangePassword(ctx context.Context, user User, passwordHash, keptCookieHash string) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := mustAffect(tx.withSamePassword(ctx, user).Update("password_hash", passwordHash)); err != nil {
			return err
		}
		return tx.endAccess(ctx, "DELETE FROM sessions WHERE user_id = ? AND cookie_hash <> ?", user.ID, keptCookieHash)
	})
}

// CreateSession stores a session and drops the expired ones. It returns ErrNotFound when the password has
// changed since user was read, so that a sign-in with the old one cannot slip past the change.
func (s *Store) CreateSession(ctx context.Context, user User, session Session) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if err := mustAffect(tx.withSamePassword(ctx, user).UpdateColumn("signed_in_at", session.CreatedAt)); err != nil {
			return err
		}
		if err := tx.writer(ctx).Delete(&Session{}, "expires_at <= ?", session.CreatedAt).Error; err != nil {
			return err
		}
		return tx.writer(ctx).Create(&session).Error
	})
}

func (s *Store) withSamePassword(ctx context.Context, user User) *gorm.DB {
	return s.writer(ctx).Model(&User{}).Where("id = ? AND password_hash = ? AND NOT disabled", user.ID, user.PasswordHash)
}

// LiveSession finds a session that has not expired, and its user.
func (s *Store) LiveSession(ctx context.Context, cookieHash string, now time.Time) (Session, User, error) {
	session, err := takeOne[Session](s.reader(ctx).Where("cookie_hash = ? AND expires_at > ?", cookieHash, now))
	if err != nil {
		return Session{}, User{}, err
	}
	user, err := s.User(ctx, session.UserID)
	return session, user, err
}

// DeleteSession ends a session, if there is one.
func (s *Store) DeleteSession(ctx context.Context, cookieHash string) error {
	return s.endAccess(ctx, "DELETE FROM sessions WHERE cookie_hash = ?", cookieHash)
}

// DeleteSessionsOf signs a user out everywhere.
func (s *Store) DeleteSessionsOf(ctx context.Context, userID string) error {
	return s.endAccess(ctx, "DELETE FROM sessions WHERE user_id = ?", userID)
}
