package auth

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const userResource = "user"

var userNamePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._@+-]{0,63}$`)

// signInName is the form in which names are compared: "Admin" and "admin" are one person.
func signInName(name string) string {
	return strings.ToLower(norm.NFKC.String(strings.TrimSpace(name)))
}

// Actor returns a user with the roles that they have now, for work that goes on in their name.
// A removed or disabled user is Unauthenticated.
func (s *Service) Actor(ctx context.Context, userID string) (model.Actor, error) {
	user, err := s.store.User(ctx, userID)
	if errors.Is(err, store.ErrNotFound) {
		return model.Actor{}, problem.Refuse(problem.Unauthenticated, "people.removed")
	} else if err != nil {
		return model.Actor{}, err
	}
	return s.actorOf(ctx, user)
}

func (s *Service) actorOf(ctx context.Context, user store.User) (model.Actor, error) {
	if user.Disabled {
		return model.Actor{}, disabled(user)
	}
	roles, err := s.store.RolesOf(ctx, user.ID)
	if err != nil {
		return model.Actor{}, err
	}
	return userOf(user, roles).Actor, nil
}

func disabled(user store.User) error {
	return problem.Refuse(problem.Unauthenticated, "people.disabled_account", "name", user.Name)
}

func userOf(row store.User, roles []store.Role) model.User {
	user := model.User{
		Actor: model.Actor{ID: row.ID, Name: row.Name, Admin: row.Admin},
		Kind:  model.UserKind(row.Kind), Disabled: row.Disabled, Issuer: row.Issuer, Subject: row.Subject, Email: row.Email,
		CreatedAt: row.CreatedAt, SignedInAt: row.SignedInAt,
	}
	if len(roles) > 0 {
		user.Roles = make(map[string]model.Role, len(roles))
	}
	for _, role := range roles {
		user.Roles[role.EnvironmentID] = model.Role(role.Role)
	}
	return user
}

// Users lists everyone by name, for an admin.
func (s *Service) Users(ctx context.Context, actor model.Actor) ([]model.User, error) {
	if err := MustBeAdmin(actor); err != nil {
		return nil, err
	}
	rows, err := s.store.Users(ctx)
	roles, rolesErr := s.store.Roles(ctx)
	byUser := map[string][]store.Role{}
	for _, role := range roles {
		byUser[role.UserID] = append(byUser[role.UserID], role)
	}
	users := make([]model.User, len(rows))
	for i, row := range rows {
		users[i] = userOf(row, byUser[row.ID])
	}
	return users, errors.Join(err, rolesErr)
}

// User finds someone, for an admin.
func (s *Service) User(ctx context.Context, actor model.Actor, id string) (model.User, error) {
	if err := MustBeAdmin(actor); err != nil {
		return model.User{}, err
	}
	row, err := s.store.User(ctx, id)
	if err != nil {
		return model.User{}, orNoUser(err)
	}
	roles, err := s.store.RolesOf(ctx, id)
	return userOf(row, roles), err
}

func orNoUser(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "people.not_found")
	}
	return err
}

// AdminNames tells anyone who is signed in whom to ask for a role.
func (s *Service) AdminNames(ctx context.Context, actor model.Actor) (names []string, err error) {
	if err := MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.store.Users(ctx)
	for _, row := range rows {
		if row.Admin && !row.Disabled && row.Kind != string(model.Operator) {
			names = append(names, row.Name)
		}
	}
	return names, err
}

// CreateUser makes an account that signs in with a password. Refusals name the field "name" or "password".
func (s *Service) CreateUser(ctx context.Context, actor model.Actor, name, password string, access model.Access) (_ model.User, err error) {
	trace := audit.Begin(ctx, s.store, actor, userResource, "createUser")
	defer trace.End(&err)
	if err := MustBeAdmin(actor); err != nil {
		return model.User{}, err
	}
	user, err := s.newPasswordUser(ctx, name, password)
	if err != nil {
		return model.User{}, err
	}
	trace.About("", user.Name)
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.CreateUser(ctx, &user); err != nil {
			return err
		}
		return errors.Join(grant(ctx, tx, &user, access, trace), tx.SaveUser(ctx, &user))
	})
	if errors.Is(err, store.ErrDuplicate) {
		return model.User{}, problem.Refuse(problem.Conflict, "people.name_taken", "name", user.Name).At("name")
	} else if err != nil {
		return model.User{}, err
	}
	trace.About(user.ID, "")
	return s.User(ctx, actor, user.ID)
}

func (s *Service) newPasswordUser(ctx context.Context, name, password string) (store.User, error) {
	name = strings.TrimSpace(name)
	if !isUserName(name) {
		return store.User{}, problem.Refuse(problem.Invalid, "auth.name_invalid").At("name")
	}
	hash, err := s.newHash(ctx, password)
	return store.User{ID: uuid.NewString(), Name: name, SignInName: signInName(name), PasswordHash: hash, Kind: string(model.PasswordUser)}, err
}

func isUserName(name string) bool {
	return userNamePattern.MatchString(name) && userNamePattern.MatchString(signInName(name))
}
