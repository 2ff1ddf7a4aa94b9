package console_test

import (
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/servertest"
)

// applyPlan waits for the plan at an address, applies it and waits for the deployment.
func applyPlan(t *testing.T, s *servertest.Server, v *visitor, planURL string, fields ...string) model.Snapshot {
	t.Helper()
	plan, err := s.Stacks.AwaitPlan(t.Context(), s.Admin, path.Base(planURL))
	require.NoError(t, err)
	require.Equal(t, "/stacks/"+plan.StackID, v.submit(planURL+"/apply", fields...))
	return s.Settle(t, plan.StackID)
}

var (
	pageLink     = regexp.MustCompile(`<a [^>]*href="(/[^"#]*)`)
	inlineCode   = regexp.MustCompile(`<[a-z][^<>]* (style|on[a-z]+)="|<style|<script>|(src|href)="(https?:)?//`)
	untranslated = regexp.MustCompile(`[>"]\s*(console|operations|stacks|templates|environments|auth)\.[a-z_]+[.a-z_0-9]*\s*[<"]|no value&gt;`)
)

// crawl returns every page that links lead to from the given ones.
func crawl(v *visitor, queue ...string) map[string]reply {
	pages := map[string]reply{}
	for len(queue) > 0 {
		address := queue[0]
		queue = queue[1:]
		if _, seen := pages[address]; seen || strings.Contains(address, "/download") {
			continue
		}
		pages[address] = v.get(address)
		for _, match := range pageLink.FindAllStringSubmatch(pages[address].body, -1) {
			queue = append(queue, html.UnescapeString(match[1]))
		}
	}
	return pages
}

func TestEveryPageKeepsTextAsTextAndSecretsSecret(t *testing.T) {
	t.Parallel()
	const markup, secret, newSecret = `"></script><b id="injected">`, "Marker-secret-4711", "Marker-secret-0815"
	s := servertest.Start(t)
	admin := newAdmin(t, s)
	text := "# " + markup + "\n" + strings.ReplaceAll(networkBlueprint, "inputs:\n", "description: '"+markup+"'\ninputs:\n")
	templateURL := admin.upload("/templates/upload", "net.yaml", text, "description", markup).location()
	admin.upload(templateURL+"/upload", "net.yaml", text+"# "+markup+"\n", "note", markup)
	admin.submit("/environments/"+s.Sandbox.ID+"/edit", "name", "sandbox", "description", markup)

	deploy := "/deploy?template=" + path.Base(templateURL)
	stack := applyPlan(t, s, admin, admin.submit(deploy,
		"name", "web", "description", markup, "environment", s.Sandbox.ID, "input.label", markup, "input.password", secret)).Stack
	require.Equal(t, model.DeploymentComplete, stack.Status, "%v", stack.StatusMessage)
	admin.submit("/environments/"+s.Sandbox.ID+"/simulation", "pace", "0", "match", "settings", "operation", "", "message", markup)
	failed := applyPlan(t, s, admin, admin.submit(deploy+"&stack="+stack.ID, "input.label", markup, "input.password", newSecret))
	require.Equal(t, model.DeploymentFailed, failed.Stack.Status)

	start := []string{"/", "/stacks?q=%22%3E%3Cb+id%3D%22injected%22%3E"}
	for _, tab := range []string{"resources", "outputs", "inputs", "template", "drift", "plans", "history", "state", "settings"} {
		start = append(start, "/stacks/"+stack.ID+"?tab="+tab)
	}
	for _, language := range []string{"en", "zh"} {
		admin.header.Set("Accept-Language", language)
		pages := crawl(admin, start...)
		assert.Contains(t, pages["/stacks/"+stack.ID+"?tab=outputs"].body, html.EscapeString(markup))
		for address, page := range pages {
			require.Equal(t, http.StatusOK, page.status, address)
			assert.Contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", address)
			assert.Equal(t, "no-store", page.header.Get("Cache-Control"), address)
			assert.False(t, strings.Contains(page.body, "<b id="), "markup in %s", address)
			assert.False(t, strings.Contains(page.body, "Marker-secret"), "a secret in %s", address)
			assert.Empty(t, inlineCode.FindString(page.body), address)
			assert.Empty(t, untranslated.FindString(page.body), address)
		}
	}

	viewer := admin.follow("/stacks/" + stack.ID + "/live")
	viewer.eventsUpTo(failed.LastEvent)
	viewer.until(func(f frame) bool { return f.Type == "snapshot" })
	assert.NotContains(t, viewer.received.String(), "Marker-secret")
	assert.NotContains(t, viewer.received.String(), `\u003cb id=`)
	assert.NotContains(t, s.Log(), "Marker-secret")
}

func TestDeployFormFromCreationToDeletion(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	admin := newAdmin(t, s)
	deploy := "/deploy?template=" + s.Upload(t, "net.yaml", networkBlueprint).ID
	assert.NotContains(t, admin.page(deploy), "Default-secret-1")

	refused := admin.post(deploy, "name", "web", "environment", s.Sandbox.ID, "input.label", "typed", "input.size", "9", "input.password", "Typed-secret-1")
	assert.Equal(t, http.StatusUnprocessableEntity, refused.status)
	assert.Contains(t, controlOf(t, refused.body, "input.size"), `aria-invalid="true"`)
	assert.Contains(t, controlOf(t, refused.body, "input.label"), `value="typed"`)
	assert.Contains(t, controlOf(t, refused.body, "input.password"), "required", "a secret that was dropped must be typed again")
	assert.NotContains(t, refused.body, "Typed-secret-1")

	stack := applyPlan(t, s, admin, admin.submit(deploy, "name", "web", "environment", s.Sandbox.ID,
		"input.label", "two\r\nlines", "input.size", "", "input.password", "Typed-secret-1")).Stack
	inputs, err := s.Stacks.Inputs(t.Context(), s.Admin, stack.ID)
	require.NoError(t, err)
	assert.Equal(t, []model.Value{{Name: "label", Text: "two\nlines"}, {Name: "size", Text: "1"}, {Name: "password", Secret: true}}, inputs)

	update := "/deploy?stack=" + stack.ID
	assert.Contains(t, admin.page(update), ">\ntwo\nlines</textarea>")
	untouched := admin.submit(update, "input.label", "two\r\nlines", "input.size", "1", "input.password", "")
	plan, err := s.Stacks.AwaitPlan(t.Context(), s.Admin, path.Base(untouched))
	require.NoError(t, err)
	assert.Zero(t, plan.Summary, "a blank secret keeps its value")

	deletion := admin.submit("/stacks/" + stack.ID + "/delete")
	_, err = s.Stacks.AwaitPlan(t.Context(), s.Admin, path.Base(deletion))
	require.NoError(t, err)
	assert.Equal(t, http.StatusUnprocessableEntity, admin.post(deletion+"/apply").status, "not confirmed")
	assert.Equal(t, model.DeletionComplete, applyPlan(t, s, admin, deletion, "confirm", "true").Stack.Status)
	assert.Contains(t, admin.page("/stacks/"+stack.ID), "This stack was deleted")
	assert.Contains(t, admin.page(untouched), "can no longer be applied")
	assert.Equal(t, http.StatusConflict, admin.post(untouched+"/apply").status)
}

func TestMissingEngineIsExplainedAtOnce(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, func(config *server.Config) { config.Engine.Tofu = path.Join(t.TempDir(), "no-tofu-here") })
	_, err := s.Engine.Wait(t.Context())
	require.Error(t, err)
	admin := newAdmin(t, s)
	deploy := "/deploy?template=" + s.Upload(t, "net.yaml", networkBlueprint).ID
	assert.Contains(t, admin.page("/"), "You can design, but not deploy yet")
	assert.Contains(t, admin.page(deploy), "Deploying needs OpenTofu")
	refused := admin.post(deploy, "name", "web", "environment", s.Sandbox.ID)
	assert.Equal(t, http.StatusServiceUnavailable, refused.status)
	assert.Contains(t, refused.body, "no-tofu-here")
}

func TestUploads(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	admin := newAdmin(t, s)

	saved := "\ufeff# 网络\r\n" + strings.ReplaceAll(networkBlueprint, "\n", "\r\n")
	download := admin.get(admin.upload("/templates/upload", "网络.YAML", saved).location() + "/download")
	assert.Equal(t, saved, download.body)
	assert.Contains(t, download.header.Get("Content-Disposition"), "attachment; filename*=utf-8''%E7%BD%91%E7%BB%9C")

	broken := admin.upload("/templates/upload", "broken.yaml", "a: 1\nb: c: d\n", "name", "kept-name")
	assert.Equal(t, http.StatusUnprocessableEntity, broken.status)
	assert.Contains(t, broken.body, "line 2:")
	assert.Equal(t, 1, strings.Count(broken.body, "cannot be read"))
	assert.Contains(t, controlOf(t, broken.body, "name"), `value="kept-name"`)

	oversized := admin.upload("/templates/upload", "big.yaml", strings.Repeat("#", limits.FileBytes.Value()+1))
	assert.Equal(t, http.StatusRequestEntityTooLarge, oversized.status)
	assert.Contains(t, oversized.body, "16 MB")

	// A body that announces its size is refused before any of it is read.
	huge, recorder := httptest.NewRequest(http.MethodPost, s.URL+"/templates/upload", iotest.ErrReader(io.ErrNoProgress)), httptest.NewRecorder()
	huge.ContentLength = 1 << 30
	huge.Header.Set("Content-Type", "multipart/form-data; boundary=x")
	for _, cookie := range admin.client.Jar.Cookies(huge.URL) {
		huge.AddCookie(cookie)
	}
	secondConsole(s, io.Discard).ServeHTTP(recorder, huge)
	assert.Equal(t, http.StatusRequestEntityTooLarge, recorder.Code)
	assert.Contains(t, recorder.Body.String(), "16 MB")

	assert.Contains(t, controlOf(t, admin.post("/templates/upload").body, "file"), `aria-invalid="true"`)
}

func TestCredentialsAreNeverShownAgain(t *testing.T) {
	t.Parallel()
	const kubeconfig = `apiVersion: v1
kind: Config
current-context: first
clusters: [{name: here, cluster: {server: "https://127.0.0.1:1"}}]
users: [{name: me, user: {token: marker-token}}]
contexts:
- {name: first, context: {cluster: here, user: me}}
- {name: second, context: {cluster: here, user: me}}
`
	s := servertest.Start(t)
	admin := newAdmin(t, s)
	address := admin.submit("/environments/new", "kind", "real", "name", "prod", "region", "cn-north-4")

	refused := admin.post(address+"/kubernetes", "kubeconfig", kubeconfig, "context", "third")
	assert.Equal(t, http.StatusUnprocessableEntity, refused.status)
	assert.NotContains(t, refused.body, "marker-token")
	require.Equal(t, address, admin.upload(address+"/kubernetes", "config", kubeconfig).location())
	admin.submit(address+"/kubernetes", "context", "second")
	admin.submit(address+"/huawei", "accessKey", "MARKERACCESSKEY1234", "secretKey", "marker-secret-key")

	page := admin.page(address)
	assert.Contains(t, page, `<option value="second" selected>`)
	assert.Contains(t, page, "••••1234")
	assert.NotContains(t, strings.ToLower(page), "marker")

	admin.submit(address + "/huawei/remove")
	assert.NotContains(t, admin.page(address), "••••1234")
	for _, pace := range []string{"NaN", "-1", "1e300", "soon"} {
		got := admin.post("/environments/"+s.Sandbox.ID+"/simulation", "pace", pace)
		assert.Contains(t, controlOf(t, got.body, "pace"), `aria-invalid="true"`, pace)
	}
}
