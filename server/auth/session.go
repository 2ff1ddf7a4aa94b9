package auth

import (
	"context"
	"crypto/hmac"
	"errors"
	"time"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 14 * 24 * time.Hour

// Session is one signed-in browser.
type Session struct {
	Actor model.Actor
	Kind  model.UserKind
	// Cookie is the secret that the browser holds. It belongs in an HttpOnly cookie and nowhere else.
	Cookie string
	// CSRFToken goes in the session's pages, and must come back with each request that changes something.
	CSRFToken string
	ExpiresAt time.Time
}

// CheckCSRF refuses a token that is not this session's.
func (s Session) CheckCSRF(token string) error {
	if s.CSRFToken == "" || !hmac.Equal([]byte(token), []byte(s.CSRFToken)) {
		return problem.Refuse(problem.Forbidden, "auth.csrf")
	}
	return nil
}

// SignIn checks a name and password. A wrong one is Unauthenticated; too many failures from the origin are TooMany.
func (s *Service) SignIn(ctx context.Context, origin model.Origin, name, password string) (session Session, err error) {
	var user store.User
	defer func() { s.traceEntry(ctx, origin, "login", user, session).With("method", "password").End(&err) }()
	if name = signInName(name); userNamePattern.MatchString(name) {
		if user, err = s.store.UserBySignInName(ctx, name); err != nil && !errors.Is(err, store.ErrNotFound) {
			return Session{}, err
		}
	}
	key := keyOf(name, origin.SourceIP)
	if err := s.attempts.begin(ctx, key, s.now()); err != nil {
		return Session{}, err
	}
	if ok, err := s.hasher.matches(ctx, password, user.PasswordHash); err != nil {
		return Session{}, err
	} else if !ok {
		return Session{}, problem.Refuse(problem.Unauthenticated, "auth.wrong_name_or_password")
	}
	if err := s.attempts.succeed(ctx, key); err != nil {
		return Session{}, err
	}
	return s.startSession(ctx, user)
}

// traceEntry traces an attempt to get in as a user. A name that is nobody's is left out: it may be a password in the wrong field.
func (s *Service) traceEntry(ctx context.Context, origin model.Origin, operation string, user store.User, session Session) *audit.Trace {
	actor := session.Actor
	actor.Origin = origin
	return audit.Begin(ctx, s.store, actor, userResource, operation).About(user.ID, user.Name)
}

// Authenticate returns the session that a cookie stands for, or an Unauthenticated refusal.
func (s *Service) Authenticate(ctx context.Context, cookie string) (Session, error) {
	if cookie == "" {
		return Session{}, problem.Refuse(problem.Unauthenticated, "auth.sign_in_required")
	}
	row, user, err := s.store.LiveSession(ctx, digest(cookie), s.now())
	if errors.Is(err, store.ErrNotFound) {
		return Session{}, problem.Refuse(problem.Unauthenticated, "auth.session_ended")
	}
	if err != nil {
		return Session{}, err
	}
	return s.sessionOf(ctx, user, cookie, row.ExpiresAt)
}

// SignOut ends a session, unless it is a stranger's.
func (s *Service) SignOut(ctx context.Context, session Session) (err error) {
	if session.Cookie == "" {
		return nil
	}
	defer s.traceUser(ctx, session.Actor, "logout", session.Actor.ID).End(&err)
	return s.store.DeleteSession(ctx, digest(session.Cookie))
}

func (s *Service) startSession(ctx context.Context, user store.User) (Session, error) {
	if user.Disabled {
		return Session{}, disabled(user)
	}
	cookie, now := newToken(), s.now()
	row := store.Session{CookieHash: digest(cookie), UserID: user.ID, CreatedAt: now, ExpiresAt: now.Add(SessionLifetime)}
	err := s.store.CreateSession(ctx, user, row)
	if errors.Is(err, store.ErrNotFound) {
		return Session{}, problem.Refuse(problem.Unauthenticated, "auth.wrong_name_or_password")
	}
	if err != nil {
		return Session{}, err
	}
	return s.sessionOf(ctx, user, cookie, row.ExpiresAt)
}

// sessionOf derives the CSRF token from the cookie, so that a copy of the database yields neither.
func (s *Service) sessionOf(ctx context.Context, user store.User, cookie string, expiresAt time.Time) (Session, error) {
	actor, err := s.actorOf(ctx, user)
	if err != nil {
		return Session{}, err
	}
	return Session{
		Actor:     actor,
		Kind:      model.UserKind(user.Kind),
		Cookie:    cookie,
		CSRFToken: derive(cookie, "csrf"),
		ExpiresAt: expiresAt,
	}, nil
}
