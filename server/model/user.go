package model

import "time"

// UserKind is how a user proves who they are.
type UserKind string

// The Operator holds the keys that the command line makes, and never signs in.
const (
	PasswordUser UserKind = "password"
	OIDCUser     UserKind = "oidc"
	Operator     UserKind = "operator"
)

// User is someone who has an account. The Actor's Origin is empty.
type User struct {
	Actor
	Kind     UserKind
	Disabled bool
	// Issuer, Subject and Email are what single sign-on said.
	Issuer, Subject, Email string
	CreatedAt              time.Time
	// SignedInAt is nil until the first sign-in.
	SignedInAt *time.Time
}

// Access is a change to what a user may do.
type Access struct {
	// Admin is left as it is when nil.
	Admin *bool
	// Roles is by environment ID. An empty role takes one away, and an environment that is absent keeps its own.
	Roles map[string]Role
}

// AccessKey is the public part of a key with which programs act as its user.
type AccessKey struct {
	ID, Description  string
	UserID, UserName string
	CreatedAt        time.Time
	// UsedAt is right to a minute.
	UsedAt, RevokedAt *time.Time
}

// NewKey is a key with its secret, which is given out only once.
type NewKey struct {
	AccessKey
	Secret string
}

// BearerToken is the key in the form that needs no signing.
func (k NewKey) BearerToken() string { return k.ID + "." + k.Secret }

// IdentityProvider is the OpenID Connect issuer that people may sign in with. It is zero while there is none.
type IdentityProvider struct {
	// Label names it on the sign-in page.
	Label, Issuer, ClientID string
	HasSecret               bool
}
