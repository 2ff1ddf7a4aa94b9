package console_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/views"
)

func TestChangingAUserClosesTheirWebsockets(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	user := s.AddUser(t, "bo", map[string]model.Role{s.Sandbox.ID: model.Deployer, s.Local.ID: model.Deployer})
	admin, bo, page := newAdmin(t, s), newVisitor(t, s, "bo"), views.UserURL(user.ID)
	closedBy := func(address string, form ...string) {
		socket := bo.follow("/stacks/live")
		socket.until(func(f frame) bool { return f.Type == "changed" })
		admin.submit(address, form...)
		_, err := socket.ending()
		assert.True(t, websocket.IsCloseError(err, closeReload), "%v", err)
	}
	sandbox, local := views.RolePrefix+s.Sandbox.ID, views.RolePrefix+s.Local.ID
	closedBy(page+"/access", local, "", views.ShownPrefix+local, "deployer")
	closedBy(page+"/access", sandbox, "viewer", views.ShownPrefix+sandbox, "deployer", local, "deployer", views.ShownPrefix+local, "deployer")
	assert.Equal(t, map[string]model.Role{s.Sandbox.ID: model.Viewer}, must(s.Auth.Actor(t.Context(), user.ID)).Roles, "an old page gives nothing back")
	closedBy(page + "/disable")
	assert.True(t, bo.get("/").sendsToSignIn())
}

func TestSigningInThroughAnIssuer(t *testing.T) {
	t.Parallel()
	s, issuer := servertest.Start(t), must(mockoidc.Run())
	defer issuer.Server.Close()
	admin, jane := newAdmin(t, s), newStranger(t, s)
	assert.NotContains(t, jane.page("/signin"), "Continue with")
	admin.submit(views.SingleSignOnURL, "issuer", issuer.Issuer(), "clientId", issuer.ClientID, "clientSecret", issuer.ClientSecret, "label", "Staff")
	assert.NotContains(t, admin.page(views.SingleSignOnURL), issuer.ClientSecret)
	assert.Contains(t, jane.page("/signin"), "Continue with Staff")

	toCallback := func(next string) string {
		atIssuer := newStranger(t, s)
		atIssuer.base = ""
		back := atIssuer.get(jane.get("/signin/oidc?next=" + url.QueryEscape(next)).location()).location()
		require.True(t, strings.HasPrefix(back, s.URL+"/signin/oidc/callback?"), back)
		return strings.TrimPrefix(back, s.URL)
	}
	callback := toCallback("/templates?q=a;b")
	assert.Equal(t, http.StatusUnauthorized, newStranger(t, s).get(callback).status, "another browser")
	assert.Equal(t, "/templates?q=a;b", jane.get(callback).location())
	home := jane.page("/")
	assert.Contains(t, home, "Ask an admin (admin) to give jane.doe a role")
	assert.NotContains(t, home, "/account/password")
	assert.Equal(t, "/", jane.get(toCallback("//elsewhere.invalid")).location())
}
