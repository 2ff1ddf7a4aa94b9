package console_test

import (
	"bytes"
	"io"
	"log/slog"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"

	"stackwright/server/console"
	"stackwright/server/servertest"
)

// visitor is a browser without scripts: it keeps cookies and the last page's CSRF token, and follows no redirect.
type visitor struct {
	t      *testing.T
	base   string
	client *http.Client
	csrf   string
	// name is who has signed in.
	name string
	// header is added to each request.
	header http.Header
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (r reply) location() string { return r.header.Get("Location") }

func newStranger(t *testing.T, server *servertest.Server) *visitor {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &visitor{t: t, base: server.URL, client: &http.Client{Jar: jar, CheckRedirect: stay}, header: http.Header{}}
}

func newAdmin(t *testing.T, server *servertest.Server) *visitor {
	return newVisitor(t, server, servertest.AdminName)
}

// newVisitor signs in as a user whom AddUser made.
func newVisitor(t *testing.T, server *servertest.Server, name string) *visitor {
	v := newStranger(t, server)
	v.page("/signin")
	v.name = name
	v.submit("/signin", "name", name, "password", servertest.AdminPassword)
	v.page("/account/password")
	return v
}

func (v *visitor) signIn(address, password string) reply {
	v.page("/signin")
	return v.post(address, "name", servertest.AdminName, "password", password)
}

var csrfMeta = regexp.MustCompile(`name="csrf-token" content="([^"]+)"`)

func (v *visitor) send(method, address, contentType string, body io.Reader) reply {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.base+address, body)
	require.NoError(v.t, err)
	maps.Copy(request.Header, v.header)
	request.Header.Set("Content-Type", contentType)
	response, err := v.client.Do(request)
	require.NoError(v.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	require.NoError(v.t, err)
	if match := csrfMeta.FindSubmatch(content); match != nil {
		v.csrf = string(match[1])
	}
	return reply{response.StatusCode, response.Header, string(content)}
}

func (v *visitor) get(address string) reply {
	v.t.Helper()
	return v.send(http.MethodGet, address, "", nil)
}

// page gets a page that must exist.
func (v *visitor) page(address string) string {
	v.t.Helper()
	got := v.get(address)
	require.Equal(v.t, http.StatusOK, got.status, "%s: %s", address, got.body)
	return got.body
}

func (v *visitor) form(namesAndValues []string) url.Values {
	values := url.Values{}
	for i := 0; i < len(namesAndValues); i += 2 {
		values.Add(namesAndValues[i], namesAndValues[i+1])
	}
	if !values.Has("_csrf") {
		values.Set("_csrf", v.csrf)
	}
	return values
}

func (v *visitor) post(address string, namesAndValues ...string) reply {
	v.t.Helper()
	return v.send(http.MethodPost, address, echo.MIMEApplicationForm, strings.NewReader(v.form(namesAndValues).Encode()))
}

// submit posts a form that must be accepted, and returns where it leads.
func (v *visitor) submit(address string, namesAndValues ...string) string {
	v.t.Helper()
	got := v.post(address, namesAndValues...)
	require.Equal(v.t, http.StatusSeeOther, got.status, "%s: %s", address, got.body)
	return got.location()
}

func (v *visitor) upload(address, fileName, content string, namesAndValues ...string) reply {
	v.t.Helper()
	return v.postFile(address, "file", fileName, content, namesAndValues...)
}

func (v *visitor) postFile(address, field, fileName, content string, namesAndValues ...string) reply {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, values := range v.form(namesAndValues) {
		require.NoError(v.t, form.WriteField(name, values[0]))
	}
	file, err := form.CreateFormFile(field, fileName)
	require.NoError(v.t, err)
	_, err = io.WriteString(file, content)
	require.NoError(v.t, err)
	require.NoError(v.t, form.Close())
	return v.send(http.MethodPost, address, form.FormDataContentType(), &body)
}

// controlOf returns the opening tag of the form control with the given name.
func controlOf(t *testing.T, page, name string) string {
	t.Helper()
	tag := regexp.MustCompile(`<(?:input|select|textarea)[^>]* name="` + regexp.QuoteMeta(name) + `"[^>]*>`).FindString(page)
	require.NotEmpty(t, tag, "no control is named %s", name)
	return tag
}

// secondConsole mounts another console on a server's services.
func secondConsole(server *servertest.Server, log io.Writer) *echo.Echo {
	e := echo.New()
	console.New(console.Services{
		Auth: server.Auth, Templates: server.Templates, Environments: server.Environments, Stacks: server.Stacks,
		Engine: server.Engine, Log: slog.New(slog.NewTextHandler(log, nil)),
	}).Register(e)
	return e
}

const networkBlueprint = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  label:
    type: string
    default: plain
  size:
    type: integer
    default: 1
    constraints:
      in_range: [1, 5]
  password:
    type: password
    default: Default-secret-1
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: 10.0.0.0/16
  subnet:
    type: HuaweiCloud.VPC.Subnet
    properties:
      cidr: 10.0.1.0/24
      gateway: 10.0.1.1
      vpcId: {get_reference: network}
  settings:
    type: HuaweiCloud.CCE.ConfigMap
    properties:
      k8sManifest:
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: settings}
        data:
          label: {get_input: label}
          password: {get_input: password}
outputs:
  label:
    value: {get_input: label}
  password:
    value: {get_input: password}
`
