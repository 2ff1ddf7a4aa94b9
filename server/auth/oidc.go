package auth

import (
	"cmp"
	"context"
	"crypto/hmac"
	"errors"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// SingleSignOnLifetime is how long someone may take at the identity provider.
const SingleSignOnLifetime = 10 * time.Minute

// BeginSingleSignOn returns where to send the browser, and a secret for it to keep in a cookie until it comes back
// to redirectURL. The state, the nonce and the PKCE verifier all derive from that secret, so the server keeps nothing.
func (s *Service) BeginSingleSignOn(ctx context.Context, redirectURL string) (address, secret string, err error) {
	client, _, err := s.oauthClient(ctx, redirectURL)
	if err != nil {
		return "", "", err
	}
	secret = newToken()
	return client.AuthCodeURL(derive(secret, "state"), oidc.Nonce(derive(secret, "nonce")), oauth2.S256ChallengeOption(derive(secret, "verifier"))), secret, nil
}

func (s *Service) oauthClient(ctx context.Context, redirectURL string) (*oauth2.Config, *oidc.Provider, error) {
	row, err := s.storedProvider(ctx)
	if err != nil {
		return nil, nil, err
	}
	if row.Issuer == "" {
		return nil, nil, problem.Refuse(problem.NotFound, "people.sso.off")
	}
	provider, refusal := s.discover(ctx, row.Issuer)
	if refusal != nil {
		return nil, nil, problem.Refuse(problem.Unavailable, "people.sso.down")
	}
	return &oauth2.Config{
		ClientID: row.ClientID, ClientSecret: string(row.ClientSecret), Endpoint: provider.Endpoint(), RedirectURL: redirectURL,
		Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}, provider, nil
}

// FinishSingleSignOn signs in whoever the identity provider vouches for. reply is the query that the browser came back with.
// Someone new gets an account with no role.
func (s *Service) FinishSingleSignOn(ctx context.Context, origin model.Origin, redirectURL, secret string, reply url.Values) (session Session, err error) {
	var user store.User
	defer func() { s.traceEntry(ctx, origin, "login", user, session).With("method", "oidc").End(&err) }()
	if secret == "" || !hmac.Equal([]byte(reply.Get("state")), []byte(derive(secret, "state"))) {
		return Session{}, problem.Refuse(problem.Unauthenticated, "people.sso.expired")
	}
	if reply.Has("error") {
		s.log.Warn("the identity provider refused a sign-in", "error", reply.Get("error"))
		return Session{}, problem.Refuse(problem.Unauthenticated, "people.sso.denied")
	}
	client, provider, err := s.oauthClient(ctx, redirectURL)
	if err != nil {
		return Session{}, err
	}
	person, err := redeem(s.withIssuerClient(ctx), client, provider, secret, reply.Get("code"))
	if err != nil {
		s.log.Warn("single sign-on failed", "error", err)
		return Session{}, problem.Refuse(problem.Unauthenticated, "people.sso.unverified")
	}
	if user, err = s.userFor(ctx, origin, person); err != nil {
		return Session{}, err
	}
	return s.startSession(ctx, user)
}

// identity is the claims of an ID token that matter here.
type identity struct {
	Issuer   string `json:"iss"`
	Subject  string `json:"sub"`
	UserName string `json:"preferred_username"`
	Email    string `json:"email"`
	Name     string `json:"name"`
}

func redeem(ctx context.Context, client *oauth2.Config, provider *oidc.Provider, secret, code string) (person identity, err error) {
	tokens, err := client.Exchange(ctx, code, oauth2.VerifierOption(derive(secret, "verifier")))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The rest of the reply may quote the client secret.
		return person, errors.New("the token endpoint answered " + refused.Response.Status + " " + refused.ErrorCode)
	} else if err != nil {
		return person, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	token, err := provider.VerifierContext(ctx, &oidc.Config{ClientID: client.ClientID}).Verify(ctx, raw)
	switch {
	case err != nil:
		return person, err
	case !hmac.Equal([]byte(token.Nonce), []byte(derive(secret, "nonce"))):
		return person, errors.New("the ID token is for another sign-in")
	case token.Subject == "":
		return person, errors.New("the ID token has no subject")
	}
	err = token.Claims(&person)
	return person, err
}

// userFor goes by issuer and subject alone. People choose their own names and addresses at many issuers,
// so one that is taken here gets a suffix and never the account.
func (s *Service) userFor(ctx context.Context, origin model.Origin, person identity) (store.User, error) {
	wanted := person.userName()
	for _, name := range []string{wanted, wanted + "-sso", wanted + "-" + strings.ToLower(newToken()[:8])} {
		user, err := s.store.UserByIdentity(ctx, person.Issuer, person.Subject)
		if !errors.Is(err, store.ErrNotFound) {
			return user, err
		}
		user = store.User{
			ID: uuid.NewString(), Name: name, SignInName: signInName(name), Kind: string(model.OIDCUser),
			Issuer: person.Issuer, Subject: person.Subject, Email: person.Email,
		}
		if err = s.store.CreateUser(ctx, &user); errors.Is(err, store.ErrDuplicate) {
			continue
		}
		s.traceEntry(ctx, origin, "createUser", user, Session{}).With("issuer", person.Issuer, "subject", person.Subject).End(&err)
		return user, err
	}
	return store.User{}, problem.Refuse(problem.Conflict, "people.name_taken", "name", wanted)
}

var notInUserName = regexp.MustCompile(`[^\pL\pM\pN._@+-]+`)

func (i identity) userName() string {
	const roomForSuffix = 55
	letters := []rune(strings.Trim(notInUserName.ReplaceAllString(cmp.Or(i.UserName, i.Email, i.Name), "-"), "._@+-"))
	if name := string(letters[:min(len(letters), roomForSuffix)]); isUserName(name) {
		return name
	}
	return "user"
}
