package auth

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
)

const callback = "http://127.0.0.1/callback"

func (f *fixture) issuer(t *testing.T, admin Session) *mockoidc.MockOIDC {
	issuer, err := mockoidc.Run()
	require.NoError(t, err)
	t.Cleanup(func() { _ = issuer.Server.Close() })
	require.NoError(t, f.SetIdentityProvider(t.Context(), admin.Actor, model.IdentityProvider{Issuer: issuer.Issuer(), ClientID: issuer.ClientID}, issuer.ClientSecret))
	return issuer
}

// visit plays the browser as far as the issuer's redirect. tamper changes what the issuer is asked.
func (f *fixture) visit(t *testing.T, tamper ...string) (secret string, reply url.Values) {
	address, secret, err := f.BeginSingleSignOn(t.Context(), callback)
	require.NoError(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	if query := request.URL.Query(); len(tamper) > 0 {
		query.Set(tamper[0], tamper[1])
		request.URL.RawQuery = query.Encode()
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	back, err := response.Location()
	require.NoError(t, err)
	return secret, back.Query()
}

func (f *fixture) singleSignOn(t *testing.T, tamper ...string) (Session, error) {
	secret, reply := f.visit(t, tamper...)
	return f.FinishSingleSignOn(t.Context(), from(""), callback, secret, reply)
}

func TestSingleSignOnGoesByIssuerAndSubject(t *testing.T) {
	f, ctx := setup(t), t.Context()
	admin := f.admin(t)
	issuer := f.issuer(t, admin)
	enter := func(subject, name string) Session {
		issuer.QueueUser(&mockoidc.MockUser{Subject: subject, PreferredUsername: name})
		session, err := f.singleSignOn(t)
		require.NoError(t, err)
		return session
	}
	namesake := enter("1", "ADMIN")
	assert.Equal(t, model.Actor{ID: namesake.Actor.ID, Name: "ADMIN-sso"}, namesake.Actor)
	assert.Equal(t, namesake.Actor, enter("1", "renamed").Actor)
	assert.Regexp(t, `^admin-\w{8}$`, enter("2", "admin").Actor.Name)
	for name, want := range map[string]string{"李 雷": "李-雷", OperatorName: "command-line", "<>": "user", strings.Repeat("a", 99): strings.Repeat("a", 55)} {
		assert.Equal(t, want, enter(name, name).Actor.Name)
	}
	refused(t, errorOf(f.SignIn(ctx, from(""), "admin-sso", "")), "auth.wrong_name_or_password")
	refused(t, f.ResetPassword(ctx, admin.Actor, namesake.Actor.ID, password), "people.no_password")
	require.NoError(t, f.SetAccess(ctx, admin.Actor, namesake.Actor.ID, model.Access{Admin: new(true)}))
	refused(t, f.Disable(ctx, admin.Actor, admin.Actor.ID), "people.last_admin")

	issuer = f.issuer(t, admin)
	refused(t, f.Unchanged(ctx, namesake), "auth.session_ended")
	other := enter("1", "other")
	assert.NotEqual(t, namesake.Actor.ID, other.Actor.ID, "the same subject at another issuer")
	require.NoError(t, f.Disable(ctx, admin.Actor, other.Actor.ID))
	issuer.QueueUser(&mockoidc.MockUser{Subject: "1"})
	refused(t, errorOf(f.singleSignOn(t)), "people.disabled_account")

	last := enter("3", "last")
	require.NoError(t, f.RemoveIdentityProvider(ctx, admin.Actor))
	refused(t, f.Unchanged(ctx, last), "auth.session_ended")
	require.NoError(t, f.Unchanged(ctx, admin))
}

func TestSingleSignOnRefusesAnAnswerThatIsNotThisBrowsers(t *testing.T) {
	f, ctx := setup(t), t.Context()
	issuer := f.issuer(t, f.admin(t))
	for parameter, code := range map[string]string{"state": "people.sso.expired", "nonce": "people.sso.unverified", "code_challenge": "people.sso.unverified"} {
		refused(t, errorOf(f.singleSignOn(t, parameter, "another")), code)
	}
	secret, reply := f.visit(t)
	finish := func(secret string, reply url.Values) error {
		return errorOf(f.FinishSingleSignOn(ctx, from(""), callback, secret, reply))
	}
	refused(t, finish("", url.Values{"state": {derive("", "state")}, "code": reply["code"]}), "people.sso.expired")
	refused(t, finish(secret, url.Values{"state": reply["state"], "error": {"access_denied"}}), "people.sso.denied")
	require.NoError(t, finish(secret, reply))
	refused(t, finish(secret, reply), "people.sso.unverified")
	issuer.FastForward(-time.Hour)
	refused(t, errorOf(f.singleSignOn(t)), "people.sso.unverified")
	assert.Len(t, f.traces(t, "login"), 8)
	assert.Equal(t, []string{"jane.doe"}, f.traces(t, "createUser"))
}

func TestTheSettingsOfSingleSignOn(t *testing.T) {
	f, ctx := setup(t), t.Context()
	admin := f.admin(t)
	issuer := f.issuer(t, admin)
	set := func(address, client string) error {
		return f.SetIdentityProvider(ctx, admin.Actor, model.IdentityProvider{Issuer: address, ClientID: client}, "")
	}
	refused(t, set("id.example.com", "c"), "people.sso.issuer_invalid")
	refused(t, set(issuer.Issuer()+"/", "c"), "people.sso.issuer_differs")
	refused(t, set(issuer.Addr()+"/nothing", "c"), "people.sso.unreachable")
	require.NoError(t, set(" "+issuer.DiscoveryEndpoint(), issuer.ClientID))
	require.NoError(t, errorOf(f.singleSignOn(t)), "the secret was kept")
	require.NoError(t, set(issuer.Issuer(), "another client"))
	stored, err := f.IdentityProvider(ctx, admin.Actor)
	require.NoError(t, err)
	assert.Equal(t, model.IdentityProvider{Label: "127.0.0.1", Issuer: issuer.Issuer(), ClientID: "another client"}, stored)
}

func TestWhichIssuersAreAdmitted(t *testing.T) {
	for address, want := range map[string][2]string{
		"http://127.0.0.1:9000":         {},
		"http://[::1]":                  {},
		"https://LOCALHOST/realm":       {},
		"https://id.example.com":        {"", "people.sso.offline"},
		"https://localhost.example.com": {"", "people.sso.offline"},
		"http://id.example.com":         {"people.sso.https_required", "people.sso.offline"},
		"ftp://localhost":               {"people.sso.https_required", "people.sso.https_required"},
	} {
		parsed, err := url.Parse(address)
		require.NoError(t, err)
		var got [2]string
		for i, offline := range []bool{false, true} {
			if refusal := (issuerTransport{offline}).admit(parsed); refusal != nil {
				got[i] = refusal.Message.Code
			}
		}
		assert.Equal(t, want, got, address)
	}
}
