package auth

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// OperatorName holds a space, so no person can take it.
const OperatorName = "command line"

// Operator returns the admin who stands for the owner of the data folder, and makes that account if need be.
// It does not count as the first admin. Nothing that a request can reach may call this.
func (s *Service) Operator(ctx context.Context) (model.Actor, error) {
	user := store.User{ID: uuid.NewString(), Name: OperatorName, SignInName: OperatorName, Admin: true, Kind: string(model.Operator)}
	err := s.store.CreateUser(ctx, &user)
	if errors.Is(err, store.ErrDuplicate) {
		user, err = s.store.UserBySignInName(ctx, OperatorName)
	}
	if err != nil {
		return model.Actor{}, err
	}
	return s.actorOf(ctx, user)
}

// RecoverAdmin gives an admin a new, random password, enables them and signs them out.
// Like Operator, it is only for the owner of the data folder.
func (s *Service) RecoverAdmin(ctx context.Context, name string) (password string, err error) {
	trace := audit.Begin(ctx, s.store, model.Actor{Name: OperatorName}, userResource, "resetPassword")
	defer trace.End(&err)
	password = newToken()
	hash, err := s.newHash(ctx, password)
	if err != nil {
		return "", err
	}
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		user, err := tx.UserBySignInName(ctx, signInName(name))
		if err == nil {
			user, err = tx.LockUser(ctx, user.ID)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		trace.About(user.ID, user.Name)
		if !user.Admin || user.Kind != string(model.PasswordUser) {
			return problem.Refuse(problem.NotFound, "people.no_such_admin")
		}
		user.PasswordHash, user.Disabled = hash, false
		return errors.Join(tx.SaveUser(ctx, &user), tx.DeleteSessionsOf(ctx, user.ID))
	})
	if err != nil {
		return "", err
	}
	return password, nil
}

// RecoverableAdmins returns the names that RecoverAdmin takes.
func (s *Service) RecoverableAdmins(ctx context.Context) (names []string, err error) {
	rows, err := s.store.Users(ctx)
	for _, row := range rows {
		if row.Admin && row.Kind == string(model.PasswordUser) {
			names = append(names, row.Name)
		}
	}
	return names, err
}
