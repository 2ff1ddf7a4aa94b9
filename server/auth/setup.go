package auth

import (
	"context"
	"errors"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// NeedsSetup reports whether the installation still has no admin.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	exists, err := s.store.AdminExists(ctx)
	return !exists, err
}

// NewSetupToken returns the token for the one-time set-up link, which replaces this console's earlier one.
// It returns "" once an admin exists. Call it at each start.
func (s *Service) NewSetupToken(ctx context.Context) (string, error) {
	if needed, err := s.NeedsSetup(ctx); err != nil || !needed {
		return "", err
	}
	token := newToken()
	if err := s.store.ReplaceSetupToken(ctx, s.console, digest(token)); err != nil {
		return "", err
	}
	return token, nil
}

// CheckSetupToken refuses a token that SetUp would refuse, without using it up:
// WrongState once an admin exists, else Forbidden.
func (s *Service) CheckSetupToken(ctx context.Context, token string) error {
	valid, err := s.store.SetupTokenExists(ctx, digest(token))
	if err != nil {
		return err
	}
	if needed, err := s.NeedsSetup(ctx); err != nil {
		return err
	} else if !needed {
		return problem.Refuse(problem.WrongState, "auth.already_set_up")
	}
	if !valid {
		return problem.Refuse(problem.Forbidden, "auth.setup_link_invalid")
	}
	return nil
}

// SetUp uses up the token, makes the first admin and signs them in.
// A refusal at the field "name" or "password" leaves the token usable.
func (s *Service) SetUp(ctx context.Context, origin model.Origin, token, name, password string) (session Session, err error) {
	var user store.User
	defer func() { s.traceEntry(ctx, origin, "createFirstAdmin", user, session).End(&err) }()
	if err := s.CheckSetupToken(ctx, token); err != nil {
		return Session{}, err
	}
	if user, err = s.newPasswordUser(ctx, name, password); err != nil {
		return Session{}, err
	}
	user.Admin = true
	err = s.store.CreateFirstAdmin(ctx, digest(token), &user)
	if errors.Is(err, store.ErrNotFound) {
		return Session{}, problem.Refuse(problem.WrongState, "auth.already_set_up")
	}
	if err != nil {
		return Session{}, err
	}
	return s.startSession(ctx, user)
}
