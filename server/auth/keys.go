package auth

import (
	"context"
	"crypto/hmac"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	keyResource       = "accessKey"
	maxKeyDescription = 200
	// keyUsePrecision spares a busy key a write for each request.
	keyUsePrecision = time.Minute
)

var keyPattern = regexp.MustCompile(`^SW[A-Z2-7]{18}$`)

// CreateKey makes a key that acts as the actor, with whatever roles they have when it is used.
func (s *Service) CreateKey(ctx context.Context, actor model.Actor, description string) (_ model.NewKey, err error) {
	trace := audit.Begin(ctx, s.store, actor, keyResource, "createAccessKey")
	defer trace.End(&err)
	if err := MustBeSignedIn(actor); err != nil {
		return model.NewKey{}, err
	}
	if description = strings.TrimSpace(description); utf8.RuneCountInString(description) > maxKeyDescription {
		return model.NewKey{}, problem.Refuse(problem.Invalid, "people.key.description_long", "max", strconv.Itoa(maxKeyDescription)).At("description")
	}
	// The halves are as long as Huawei's, for tools that check.
	row := store.AccessKey{
		ID: "SW" + newToken()[:18], Secret: []byte((newToken() + newToken())[:40]),
		UserID: actor.ID, UserName: actor.Name, Description: description, CreatedAt: s.now(),
	}
	if err := s.store.CreateAccessKey(ctx, row); err != nil {
		return model.NewKey{}, err
	}
	trace.About(row.ID, row.ID).With("description", description)
	return model.NewKey{AccessKey: accessKeyOf(row), Secret: string(row.Secret)}, nil
}

func accessKeyOf(row store.AccessKey) model.AccessKey {
	return model.AccessKey{
		ID: row.ID, Description: row.Description, UserID: row.UserID, UserName: row.UserName,
		CreatedAt: row.CreatedAt, UsedAt: row.UsedAt, RevokedAt: row.RevokedAt,
	}
}

// Keys lists the actor's keys or, for an admin, everyone's.
func (s *Service) Keys(ctx context.Context, actor model.Actor) ([]model.AccessKey, error) {
	if err := MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	owner := actor.ID
	if actor.Admin {
		owner = ""
	}
	rows, err := s.store.AccessKeys(ctx, owner)
	keys := make([]model.AccessKey, len(rows))
	for i, row := range rows {
		keys[i] = accessKeyOf(row)
	}
	return keys, err
}

// RevokeKey stops a key for good. An admin may revoke anyone's.
func (s *Service) RevokeKey(ctx context.Context, actor model.Actor, id string) (err error) {
	trace := audit.Begin(ctx, s.store, actor, keyResource, "revokeAccessKey")
	defer trace.End(&err)
	if err := MustBeSignedIn(actor); err != nil {
		return err
	}
	key, err := s.store.AccessKey(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return problem.Refuse(problem.NotFound, "people.key.not_found")
	} else if err != nil {
		return err
	}
	trace.About(key.ID, key.ID)
	if key.UserID != actor.ID && !actor.Admin {
		return problem.Refuse(problem.Forbidden, "people.key.not_yours")
	}
	return s.store.RevokeAccessKey(ctx, id, s.now())
}

// KeySecret returns whom a key stands for, and the secret that a request must prove it has.
// An unknown or revoked key and a disabled user are Unauthenticated. To let a request in, use AuthenticateKey.
func (s *Service) KeySecret(ctx context.Context, accessKey string) (model.Actor, string, error) {
	key, err := s.findKey(ctx, accessKey)
	if err != nil {
		return model.Actor{}, "", err
	}
	if key.RevokedAt != nil {
		return model.Actor{}, "", problem.Refuse(problem.Unauthenticated, "people.key.revoked")
	}
	actor, err := s.Actor(ctx, key.UserID)
	if problem.Is(err, problem.Unauthenticated) {
		return model.Actor{}, "", problem.Refuse(problem.Unauthenticated, "people.key.user_disabled")
	} else if err != nil {
		return model.Actor{}, "", err
	}
	actor.Origin = model.Origin{Channel: model.ByAPI, AccessKey: key.ID}
	return actor, string(key.Secret), nil
}

// KeyHolder returns the present roles of whoever made a request with a key, for a request that lasts.
func (s *Service) KeyHolder(ctx context.Context, origin model.Origin) (model.Actor, error) {
	actor, _, err := s.KeySecret(ctx, origin.AccessKey)
	actor.Origin = origin
	return actor, err
}

func (s *Service) findKey(ctx context.Context, id string) (store.AccessKey, error) {
	if keyPattern.MatchString(id) {
		if key, err := s.store.AccessKey(ctx, id); !errors.Is(err, store.ErrNotFound) {
			return key, err
		}
	}
	return store.AccessKey{}, wrongKey()
}

func wrongKey() error { return problem.Refuse(problem.Unauthenticated, "people.key.wrong") }

// AuthenticateKey returns a key's actor if verify, which checks the request against the secret, has no objection.
// It records the use, and traces a refusal of any key that exists.
func (s *Service) AuthenticateKey(ctx context.Context, origin model.Origin, accessKey string, verify func(secret string) error) (model.Actor, error) {
	key, err := s.findKey(ctx, accessKey)
	if err != nil {
		return model.Actor{}, err
	}
	origin.Channel, origin.AccessKey = model.ByAPI, key.ID
	actor, secret, err := s.KeySecret(ctx, key.ID)
	if err == nil {
		err = verify(secret)
	}
	if err != nil {
		audit.Begin(ctx, s.store, model.Actor{Origin: origin}, keyResource, "useAccessKey").About(key.ID, key.ID).End(&err)
		return model.Actor{}, err
	}
	if now := s.now(); key.UsedAt == nil || now.Sub(*key.UsedAt) >= keyUsePrecision {
		if err := s.store.NoteAccessKeyUse(ctx, key.ID, now); err != nil {
			return model.Actor{}, err
		}
	}
	actor.Origin = origin
	return actor, nil
}

// AuthenticateBearer is AuthenticateKey for the token of model.NewKey.BearerToken.
func (s *Service) AuthenticateBearer(ctx context.Context, origin model.Origin, token string) (model.Actor, error) {
	accessKey, given, _ := strings.Cut(token, ".")
	return s.AuthenticateKey(ctx, origin, accessKey, func(secret string) error {
		if !hmac.Equal([]byte(given), []byte(secret)) {
			return wrongKey()
		}
		return nil
	})
}
