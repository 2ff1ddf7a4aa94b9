package auth

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// SetAccess changes what a user may do. It holds from their next request, and for the pages that they have open.
func (s *Service) SetAccess(ctx context.Context, actor model.Actor, id string, access model.Access) (err error) {
	trace := s.traceUser(ctx, actor, "updateUserAccess", id)
	defer trace.End(&err)
	return s.changeUser(ctx, actor, id, func(tx *store.Store, user *store.User) error { return grant(ctx, tx, user, access, trace) })
}

// grant stores the roles, and leaves the user for the caller to save.
func grant(ctx context.Context, tx *store.Store, user *store.User, access model.Access, trace *audit.Trace) error {
	if access.Admin != nil {
		user.Admin = *access.Admin
		trace.With("admin", strconv.FormatBool(user.Admin))
	}
	names := map[model.Role][]string{}
	for id, role := range access.Roles {
		if role != "" && role != model.Viewer && role != model.Deployer {
			return problem.Refuse(problem.Invalid, "people.role_unknown")
		}
		environment, err := tx.Environment(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			return problem.Refuse(problem.NotFound, "people.environment_gone")
		} else if err != nil {
			return err
		}
		if err := tx.SetRole(ctx, store.Role{UserID: user.ID, EnvironmentID: id, Role: string(role)}); err != nil {
			return err
		}
		names[role] = append(names[role], environment.Name)
	}
	for role, field := range map[model.Role]string{"": "no_role_in", model.Viewer: "viewer_of", model.Deployer: "deployer_of"} {
		slices.Sort(names[role])
		trace.WithList(field, names[role])
	}
	return nil
}

// Disable signs a user out and stops their keys, until Enable. Their roles are kept.
func (s *Service) Disable(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.traceUser(ctx, actor, "disableUser", id).End(&err)
	return s.changeUser(ctx, actor, id, func(tx *store.Store, user *store.User) error {
		user.Disabled = true
		return tx.DeleteSessionsOf(ctx, id)
	})
}

// Enable undoes Disable.
func (s *Service) Enable(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.traceUser(ctx, actor, "enableUser", id).End(&err)
	return s.changeUser(ctx, actor, id, func(_ *store.Store, user *store.User) error {
		user.Disabled = false
		return nil
	})
}

// ResetPassword sets someone else's password and signs them out. One's own takes ChangePassword, which asks for the old one.
func (s *Service) ResetPassword(ctx context.Context, actor model.Actor, id, password string) (err error) {
	defer s.traceUser(ctx, actor, "resetPassword", id).End(&err)
	if err := MustBeAdmin(actor); err != nil {
		return err
	}
	if id == actor.ID {
		return problem.Refuse(problem.WrongState, "people.own_password")
	}
	hash, err := s.newHash(ctx, password)
	if err != nil {
		return err
	}
	return s.changeUser(ctx, actor, id, func(tx *store.Store, user *store.User) error {
		if err := mustHavePassword(*user); err != nil {
			return err
		}
		user.PasswordHash = hash
		return tx.DeleteSessionsOf(ctx, id)
	})
}

func mustHavePassword(user store.User) error {
	if user.Kind != string(model.PasswordUser) {
		return problem.Refuse(problem.WrongState, "people.no_password", "name", user.Name)
	}
	return nil
}

// RemoveUser deletes an account with its keys and drafts. What the user deployed stays, under their name.
func (s *Service) RemoveUser(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.traceUser(ctx, actor, "deleteUser", id).End(&err)
	return s.keepingAnAdmin(ctx, actor, id, func(tx *store.Store, _ *store.User) error { return tx.DeleteUser(ctx, id) })
}

func (s *Service) changeUser(ctx context.Context, actor model.Actor, id string, edit func(*store.Store, *store.User) error) error {
	return s.keepingAnAdmin(ctx, actor, id, func(tx *store.Store, user *store.User) error {
		if user.Kind == string(model.Operator) {
			return problem.Refuse(problem.WrongState, "people.operator_fixed")
		}
		if err := edit(tx, user); err != nil {
			return err
		}
		return tx.SaveUser(ctx, user)
	})
}

// keepingAnAdmin undoes a change that leaves no admin with a password: single sign-on may fail, or be switched off.
func (s *Service) keepingAnAdmin(ctx context.Context, actor model.Actor, id string, change func(*store.Store, *store.User) error) error {
	if err := MustBeAdmin(actor); err != nil {
		return err
	}
	return s.store.Transaction(ctx, func(tx *store.Store) error {
		user, err := tx.LockUser(ctx, id)
		if err != nil {
			return orNoUser(err)
		}
		needed := user.Admin && user.Kind == string(model.PasswordUser)
		if err := change(tx, &user); err != nil || !needed {
			return err
		}
		if left, err := tx.AdminExists(ctx); err != nil || left {
			return err
		}
		return problem.Refuse(problem.WrongState, "people.last_admin", "name", user.Name)
	})
}

func (s *Service) traceUser(ctx context.Context, actor model.Actor, operation, id string) *audit.Trace {
	trace := audit.Begin(ctx, s.store, actor, userResource, operation).About(id, "")
	if user, err := s.store.User(ctx, id); err == nil {
		trace.About("", user.Name)
	}
	return trace
}

// Unchanged refuses a session that has ended, or whose user may no longer do just what they could when it was read.
func (s *Service) Unchanged(ctx context.Context, session Session) error {
	now, err := s.Authenticate(ctx, session.Cookie)
	if err == nil && (now.Actor.Admin != session.Actor.Admin || !maps.Equal(now.Actor.Roles, session.Actor.Roles)) {
		return problem.Refuse(problem.Forbidden, "people.access_changed")
	}
	return err
}

// AwaitChange returns the refusal of Unchanged as soon as there is one.
func (s *Service) AwaitChange(ctx context.Context, session Session) error {
	changed, stop := s.store.SubscribeUser(session.Actor.ID)
	defer stop()
	for {
		if err := s.Unchanged(ctx, session); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
