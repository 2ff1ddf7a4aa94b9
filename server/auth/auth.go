// Package auth says who is asking and what they may do: users and their roles, passwords, single sign-on,
// sessions and access keys.
package auth

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"time"

	"stackwright/store"
)

// Options tune a Service. The zero value suits production.
type Options struct {
	// Now is the clock; nil means time.Now.
	Now func() time.Time
	// CheapHashes makes password hashes quick to compute, and so quick to crack. It is for tests.
	CheapHashes bool
	// Offline allows only an identity provider on this machine.
	Offline bool
	// Console tells this console from the others that share the database, and stays the same across its restarts.
	Console string
	// Log receives why single sign-on failed; nil means slog.Default().
	Log *slog.Logger
}

// Service keeps the accounts, and signs people in and out.
type Service struct {
	store    *store.Store
	now      func() time.Time
	hasher   *hasher
	attempts attempts
	console  string
	issuers  issuerTransport
	log      *slog.Logger
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	now := options.Now
	if now == nil {
		now = time.Now
	}
	return &Service{
		store:    db,
		now:      func() time.Time { return now().UTC() },
		hasher:   newHasher(options.CheapHashes),
		attempts: attempts{db, maxTrackedAttempts},
		console:  options.Console,
		issuers:  issuerTransport{offline: options.Offline},
		log:      cmp.Or(options.Log, slog.Default()),
	}
}

// newToken returns at least 128 random bits as text that is safe in a URL, a cookie and a header.
func newToken() string { return rand.Text() }

// digest is what the store keeps of a token. Tokens are random, so a fast hash is enough.
func digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// derive makes from a secret a token for one purpose, which reveals neither the secret nor its other tokens.
func derive(secret, purpose string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil))
}
