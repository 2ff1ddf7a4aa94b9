package auth

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"stackwright/server/problem"
	"stackwright/store"
)

// The lengths of a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

// concurrentHashes bounds the memory and processor time that a flood of sign-ins can take.
const concurrentHashes = 2

type hasher struct {
	params *argon2id.Params
	slots  *semaphore.Weighted
}

func newHasher(cheap bool) *hasher {
	// OWASP's setting for Argon2id. Each hash records its own, so raising it later keeps old passwords working.
	params := &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	if cheap {
		params.Memory, params.Iterations = 8, 1
	}
	return &hasher{params: params, slots: semaphore.NewWeighted(concurrentHashes)}
}

// hash normalises first, because keyboards differ in how they encode the same accented letter.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	if err := h.slots.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer h.slots.Release(1)
	return argon2id.CreateHash(norm.NFC.String(password), h.params)
}

// matches does the same work when there is no hash to compare with, so that timing does not reveal which names exist.
func (h *hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	if err := h.slots.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer h.slots.Release(1)
	return argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
}

func checkPassword(password string) error {
	switch length := utf8.RuneCountInString(password); {
	case length < MinPasswordLength:
		return problem.Refuse(problem.Invalid, "auth.password_too_short", "min", strconv.Itoa(MinPasswordLength)).At("password")
	case length > MaxPasswordLength:
		return problem.Refuse(problem.Invalid, "auth.password_too_long", "max", strconv.Itoa(MaxPasswordLength)).At("password")
	}
	return nil
}

func (s *Service) newHash(ctx context.Context, password string) (string, error) {
	if err := checkPassword(password); err != nil {
		return "", err
	}
	return s.hasher.hash(ctx, password)
}

// ChangePassword sets the password of the session's user and ends their other sessions.
// Refusals name the field "current" or "password".
func (s *Service) ChangePassword(ctx context.Context, session Session, current, password string) (err error) {
	defer s.traceUser(ctx, session.Actor, "changePassword", session.Actor.ID).End(&err)
	if err := MustBeSignedIn(session.Actor); err != nil {
		return err
	}
	if err := checkPassword(password); err != nil {
		return err
	}
	// Whoever finds an open browser gets no more guesses here than at the sign-in page.
	key := keyOf(session.Actor.ID, "")
	if err := s.attempts.begin(ctx, key, s.now()); err != nil {
		return err
	}
	wrong := problem.Refuse(problem.Invalid, "auth.current_password_wrong").At("current")
	user, err := s.store.User(ctx, session.Actor.ID)
	if err != nil {
		return fmt.Errorf("reading the user: %w", err)
	}
	if err := mustHavePassword(user); err != nil {
		return err
	}
	if ok, err := s.hasher.matches(ctx, current, user.PasswordHash); err != nil {
		return err
	} else if !ok {
		return wrong
	}
	if err := s.attempts.succeed(ctx, key); err != nil {
		return err
	}
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return err
	}
	err = s.store.ChangePassword(ctx, user, hash, digest(session.Cookie))
	if errors.Is(err, store.ErrNotFound) {
		return wrong
	}
	return err
}
