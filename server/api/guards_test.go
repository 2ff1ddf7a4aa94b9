package api_test

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/auth/basic"
	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/config"
	aos "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1"
	sdk "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/auth"
	"stackwright/server/model"
)

const emptyTemplate = `output "greeting" { value = "hello" }`

// altered changes each request after the SDK has signed it.
type altered func(*http.Request)

func (alter altered) RoundTrip(request *http.Request) (*http.Response, error) {
	alter(request)
	return http.DefaultTransport.RoundTrip(request)
}

func (w *world) clientThrough(alter altered) *aos.AosClient {
	credentials := must(basic.NewCredentialsBuilder().WithAk(w.key.ID).WithSk(w.key.Secret).WithProjectId(w.Sandbox.ProjectID).SafeBuild())
	return aos.NewAosClient(must(aos.AosClientBuilder().WithEndpoints([]string{w.URL}).WithCredential(credentials).
		WithHttpConfig(config.DefaultHttpConfig().WithHttpRoundTripper(alter)).SafeBuild()))
}

func createNamed(client *aos.AosClient, name string) error {
	return errorOf(client.CreateTemplate(&sdk.CreateTemplateRequest{Body: &sdk.CreateTemplateRequestBody{TemplateName: name, TemplateBody: new(emptyTemplate)}}))
}

func TestOnlyWhatWasSignedIsAccepted(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for name, alter := range map[string]altered{
		"body": func(r *http.Request) {
			r.Body = io.NopCloser(bytes.NewReader(bytes.Replace(must(io.ReadAll(r.Body)), []byte("signed"), []byte("forged"), 1)))
		},
		"project": func(r *http.Request) {
			r.URL.Path = strings.Replace(r.URL.Path, w.Sandbox.ProjectID, w.Local.ProjectID, 1)
		},
		"query":  func(r *http.Request) { r.URL.RawQuery = "added=1" },
		"header": func(r *http.Request) { r.Header.Set("X-Project-Id", "another") },
		"date": func(r *http.Request) {
			r.Header.Set("X-Sdk-Date", time.Now().UTC().Add(time.Minute).Format("20060102T150405Z"))
		},
	} {
		assert.Contains(t, requireRefused(t, createNamed(w.clientThrough(alter), "signed"), 401, "RF.10012001"), "signature does not match", name)
	}
	require.NoError(t, createNamed(w.clientThrough(func(r *http.Request) { r.Header.Del("Client-Request-Id") }), "签名"))

	signedAt := func(skew time.Duration) error {
		date := map[string]string{"X-Sdk-Date": time.Now().UTC().Add(skew).Format("20060102T150405Z")}
		return errorOf(w.sdk.ListTemplatesInvoker(&sdk.ListTemplatesRequest{}).AddHeaders(date).Invoke())
	}
	require.NoError(t, signedAt(-14*time.Minute))
	for _, skew := range []time.Duration{-16 * time.Minute, 16 * time.Minute} {
		assert.Contains(t, requireRefused(t, signedAt(skew), 401, "RF.10012001"), "within 15 minutes")
	}
}

func TestAKeyHasItsUsersRolesUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	user := w.AddUser(t, "deployer", map[string]model.Role{w.Sandbox.ID: model.Deployer})
	key := w.keyOf(user)
	list := func(key model.NewKey, environment model.Environment) error {
		return errorOf(w.client(key, environment).ListStacks(&sdk.ListStacksRequest{}))
	}
	require.NoError(t, list(key, w.Sandbox))
	requireRefused(t, list(key, w.Local), 403, "RF.10012507")
	requireRefused(t, list(w.key, model.Environment{ProjectID: "abc123"}), 403, "RF.10012507")
	requireRefused(t, list(w.key, model.Environment{ProjectID: "Sandbox"}), 400, "RF.10011057")
	requireRefused(t, list(model.NewKey{AccessKey: key.AccessKey, Secret: "wrong"}, w.Sandbox), 401, "RF.10012001")
	w.fetch(w.URL+"/v1/"+w.Sandbox.ProjectID+"/stacks").requireRefused(t, 401, "RF.10012001")
	w.curl("GET", "$P/nothing", "").requireRefused(t, 404, "RF.10013000")
	require.Equal(t, 200, w.curlAs(key, "GET", "$P/stacks", "").status)

	require.NoError(t, w.Auth.RevokeKey(t.Context(), user, key.ID))
	requireRefused(t, list(key, w.Sandbox), 401, "RF.10012001")
	w.curlAs(key, "GET", "$P/stacks", "").requireRefused(t, 401, "RF.10012001")
}

func TestALinkIsShortLived(t *testing.T) {
	t.Parallel()
	var later atomic.Int64
	w := newWorld(t, func(config *server.Config) {
		config.KeyClock = func() time.Time { return time.Now().Add(time.Duration(later.Load())) }
	})
	require.NoError(t, createNamed(w.sdk, "linked"))
	const content = "$P/templates/linked/versions/V1"
	linkOf := func(key model.NewKey, query string) string {
		redirect := w.curlAs(key, "GET", content+query, "")
		require.Equal(t, []any{307, ""}, []any{redirect.status, string(redirect.body)})
		return redirect.header.Get("Location")
	}
	link := linkOf(w.key, "")
	require.Equal(t, emptyTemplate, string(w.fetch(link).body))
	require.Equal(t, "api.link_invalid", w.fetch(strings.Replace(link, "token=A", "token=B", 1)+"AAAA").get("reason"))

	require.Equal(t, 200, w.fetch(linkOf(w.key, "?access_control_source_ips="+url.QueryEscape("127.0.0.0/8"))).status)
	require.Equal(t, "api.link_elsewhere", w.fetch(linkOf(w.key, "?access_control_source_ips="+url.QueryEscape("192.0.2.0/24"))).get("reason"))
	require.Equal(t, "api.link_vpc", w.curl("GET", content+"?access_control_source_vpc_ids=vpc", "").get("reason"))

	revoked := w.keyOf(w.Admin)
	orphan := linkOf(revoked, "")
	require.NoError(t, w.Auth.RevokeKey(t.Context(), w.Admin, revoked.ID))
	w.fetch(orphan).requireRefused(t, 401, "RF.10012001")

	later.Store(int64(auth.LinkLifetime + time.Second))
	expired := w.fetch(link)
	expired.requireRefused(t, 403, "RF.10012507")
	require.Equal(t, "api.link_expired", expired.get("reason"))
}
