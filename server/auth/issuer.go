package auth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coreos/go-oidc/v3/oidc"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	issuerResource = "identityProvider"
	issuerTimeout  = 10 * time.Second
	maxIssuerReply = 1 << 20
	maxIssuerLabel = 40
)

// SingleSignOnLabel names the identity provider for the sign-in page. It is empty while there is none.
func (s *Service) SingleSignOnLabel(ctx context.Context) (string, error) {
	row, err := s.storedProvider(ctx)
	return row.Label, err
}

// IdentityProvider returns the settings of single sign-on, for an admin.
func (s *Service) IdentityProvider(ctx context.Context, actor model.Actor) (model.IdentityProvider, error) {
	if err := MustBeAdmin(actor); err != nil {
		return model.IdentityProvider{}, err
	}
	row, err := s.storedProvider(ctx)
	return model.IdentityProvider{Label: row.Label, Issuer: row.Issuer, ClientID: row.ClientID, HasSecret: len(row.ClientSecret) > 0}, err
}

func (s *Service) storedProvider(ctx context.Context) (store.IdentityProvider, error) {
	row, err := s.store.IdentityProvider(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return store.IdentityProvider{}, nil
	}
	return row, err
}

// SetIdentityProvider switches single sign-on on, once the issuer has answered. An empty secret keeps the stored one,
// but only for the same issuer and client. Refusals name the field "label", "issuer" or "clientId".
func (s *Service) SetIdentityProvider(ctx context.Context, actor model.Actor, settings model.IdentityProvider, secret string) (err error) {
	trace := audit.Begin(ctx, s.store, actor, issuerResource, "updateIdentityProvider")
	defer trace.End(&err)
	if err := MustBeAdmin(actor); err != nil {
		return err
	}
	row := store.IdentityProvider{
		Label: strings.TrimSpace(settings.Label), ClientID: strings.TrimSpace(settings.ClientID), ClientSecret: []byte(strings.TrimSpace(secret)),
		Issuer: strings.TrimSuffix(strings.TrimSpace(settings.Issuer), "/.well-known/openid-configuration"),
	}
	address, err := url.Parse(row.Issuer)
	switch {
	case err != nil || address.Hostname() == "" || address.User != nil || strings.ContainsAny(row.Issuer, "?#"):
		return problem.Refuse(problem.Invalid, "people.sso.issuer_invalid").At("issuer")
	case row.ClientID == "":
		return problem.Refuse(problem.Invalid, "people.sso.client_required").At("clientId")
	case utf8.RuneCountInString(row.Label) > maxIssuerLabel:
		return problem.Refuse(problem.Invalid, "people.sso.label_long", "max", strconv.Itoa(maxIssuerLabel)).At("label")
	}
	row.Label = cmp.Or(row.Label, address.Hostname())
	trace.About("", row.Issuer).With("client_id", row.ClientID)
	if _, refusal := s.discover(ctx, row.Issuer); refusal != nil {
		return refusal.At("issuer")
	}
	stored, err := s.storedProvider(ctx)
	if err != nil {
		return err
	}
	if len(row.ClientSecret) == 0 && stored.Issuer == row.Issuer && stored.ClientID == row.ClientID {
		row.ClientSecret = stored.ClientSecret
	}
	return s.store.SaveIdentityProvider(ctx, row)
}

// RemoveIdentityProvider switches single sign-on off and signs its users out. Their accounts stay.
func (s *Service) RemoveIdentityProvider(ctx context.Context, actor model.Actor) (err error) {
	defer audit.Begin(ctx, s.store, actor, issuerResource, "deleteIdentityProvider").End(&err)
	if err := MustBeAdmin(actor); err != nil {
		return err
	}
	return s.store.DeleteIdentityProvider(ctx)
}

func (s *Service) discover(ctx context.Context, issuer string) (*oidc.Provider, *problem.Refusal) {
	provider, err := oidc.NewProvider(s.withIssuerClient(ctx), issuer)
	if refusal := problem.AsRefusal(err); refusal != nil {
		return nil, refusal
	}
	if mismatch, ok := errors.AsType[*oidc.IssuerMismatchError](err); ok {
		return nil, problem.Refuse(problem.Invalid, "people.sso.issuer_differs", "issuer", mismatch.Discovered)
	} else if err != nil {
		s.log.Warn("the identity provider gave no settings", "issuer", issuer, "error", err)
		return nil, problem.Refuse(problem.Unavailable, "people.sso.unreachable")
	}
	signInPage, err := url.Parse(provider.Endpoint().AuthURL)
	if err != nil || signInPage.Host == "" {
		return nil, problem.Refuse(problem.Unavailable, "people.sso.unreachable")
	}
	return provider, s.issuers.admit(signInPage)
}

func (s *Service) withIssuerClient(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Transport: s.issuers, Timeout: issuerTimeout})
}

// issuerTransport checks every request, so its rules hold for redirects and for the endpoints that an issuer names.
type issuerTransport struct{ offline bool }

func (t issuerTransport) admit(address *url.URL) *problem.Refusal {
	ip, _ := netip.ParseAddr(address.Hostname())
	loopback := ip.IsLoopback() || strings.EqualFold(address.Hostname(), "localhost")
	switch {
	case t.offline && !loopback:
		return problem.Refuse(problem.Invalid, "people.sso.offline")
	case address.Scheme != "https" && (address.Scheme != "http" || !loopback):
		return problem.Refuse(problem.Invalid, "people.sso.https_required")
	}
	return nil
}

func (t issuerTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if refusal := t.admit(request.URL); refusal != nil {
		return nil, refusal
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxIssuerReply)
	}
	return response, err
}
