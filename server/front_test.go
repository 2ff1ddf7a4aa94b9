package server_test

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/api/signature"
	"stackwright/server/model"
	"stackwright/server/monitor"
	"stackwright/server/servertest"
	"stackwright/store"
)

const oneNetwork = "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n  classified-net: {type: HuaweiCloud.VPC.VPC}\n"

// caller is a browser or a program, which follows no redirect.
type caller struct {
	t         *testing.T
	base      string
	transport *http.Transport
	jar       http.CookieJar
}

type answer struct {
	status int
	header http.Header
	body   string
}

func newCaller(t *testing.T, base string, trust *tls.Config) caller {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	transport := &http.Transport{TLSClientConfig: trust.Clone(), ForceAttemptHTTP2: true}
	t.Cleanup(transport.CloseIdleConnections)
	return caller{t, base, transport, jar}
}

func (c caller) request(method, address, body string, headers ...string) *http.Request {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+address, strings.NewReader(body))
	require.NoError(c.t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return request
}

func (c caller) open(request *http.Request) *http.Response {
	client := http.Client{Transport: c.transport, Jar: c.jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	require.NoError(c.t, err)
	return response
}

func (c caller) send(request *http.Request) answer {
	response := c.open(request)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(c.t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

func (c caller) get(address string, headers ...string) answer {
	return c.send(c.request(http.MethodGet, address, "", headers...))
}

func (c caller) signIn(origin string, headers ...string) answer {
	token := regexp.MustCompile(`name="_csrf" value="([^"]+)"`).FindStringSubmatch(c.get("/signin").body)
	require.NotNil(c.t, token)
	form := url.Values{"_csrf": token[1:], "name": {servertest.AdminName}, "password": {servertest.AdminPassword}}
	return c.send(c.request(http.MethodPost, "/signin", form.Encode(), append(headers, "Content-Type", "application/x-www-form-urlencoded", "Origin", origin)...))
}

// watch opens a websocket, and reads its first frame.
func (c caller) watch(address, origin string) (*websocket.Conn, error) {
	trust := c.transport.TLSClientConfig.Clone()
	trust.NextProtos = nil
	dialer := websocket.Dialer{TLSClientConfig: trust, Jar: c.jar}
	conn, response, err := dialer.DialContext(c.t.Context(), "ws"+strings.TrimPrefix(c.base, "http")+address, http.Header{"Origin": {origin}})
	require.NotNil(c.t, response, "%v", err)
	defer response.Body.Close()
	if err == nil {
		c.t.Cleanup(func() { _ = conn.Close() })
		_, _, err = conn.ReadMessage()
	}
	return conn, err
}

func (c caller) awaitText(address, wanted string) {
	c.t.Helper()
	require.EventuallyWithT(c.t, func(t *assert.CollectT) { assert.Contains(t, c.get(address).body, wanted) }, time.Minute, 10*time.Millisecond)
}

func traceOf(t *testing.T, s *servertest.Server, reply answer) model.Trace {
	id := reply.header.Get("X-Request-Id")
	require.Len(t, id, 36)
	found, err := s.Trail.Search(t.Context(), s.Admin, model.TraceFilter{Text: id}, 0, 10)
	require.NoError(t, err)
	require.Len(t, found.Items, 1)
	return found.Items[0]
}

func keyOf(t *testing.T, s *servertest.Server, actor model.Actor) model.NewKey {
	key, err := s.Auth.CreateKey(t.Context(), actor, "")
	require.NoError(t, err)
	return key
}

func TestAConsoleBehindAProxyIsWatchedByItsOperator(t *testing.T) {
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = logFile.Close() })
	s := servertest.Start(t, func(config *server.Config) {
		config.MetricsAddr, config.TrustedProxies = "127.0.0.1:0", []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
		config.Log = slog.New(slog.NewJSONHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	upstream, err := url.Parse(s.URL)
	require.NoError(t, err)
	front := httptest.NewTLSServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(upstream) // which replaces Host
		r.SetXForwarded()
		r.Out.Header.Set("X-Forwarded-For", "203.0.113.9, 198.51.100.7") // the client's own claim, then the client
	}})
	t.Cleanup(front.Close)
	trust := front.Client().Transport.(*http.Transport).TLSClientConfig
	user, operator := newCaller(t, front.URL, trust), newCaller(t, s.MetricsURL, nil)
	key := keyOf(t, s, s.Admin)
	bearer := []string{"Authorization", "Bearer " + key.BearerToken()}

	assert.Equal(t, http.StatusForbidden, user.signIn(s.URL).status, "the upstream's own address is another origin")
	signedIn := user.signIn(front.URL, "X-Request-Id", "chosen-by-the-caller")
	require.Equal(t, http.StatusSeeOther, signedIn.status)
	assert.Contains(t, signedIn.header.Get("Set-Cookie"), "; Secure")
	assert.Equal(t, "198.51.100.7", traceOf(t, s, signedIn).Origin.SourceIP)

	plan := s.Plan(t, model.Proposal{Name: "classified", TemplateID: s.Upload(t, "classified.yaml", oneNetwork).ID})
	_, err = user.watch("/stacks/live", s.URL)
	require.Error(t, err)
	socket, err := user.watch("/stacks/live", front.URL)
	require.NoError(t, err)
	stream := user.open(user.request(http.MethodGet, "/api/environments/sandbox/stacks/classified/events/stream", "", bearer...))
	defer stream.Body.Close()
	operator.awaitText("/metrics", "stackwright_viewers{transport=\"sse\"} 1\nstackwright_viewers{transport=\"websocket\"} 1\n")
	s.Apply(t, plan)
	for lines := bufio.NewScanner(stream.Body); !strings.Contains(lines.Text(), "DEPLOYMENT_COMPLETE"); {
		require.True(t, lines.Scan(), "the stream ended early")
	}
	require.NoError(t, socket.Close())
	require.NoError(t, stream.Body.Close())
	operator.awaitText("/metrics", "stackwright_viewers{transport=\"sse\"} 0\nstackwright_viewers{transport=\"websocket\"} 0\n")

	signed := user.request(http.MethodGet, "/v1/"+s.Sandbox.ProjectID+"/stacks/classified/templates?access_control_source_ips=198.51.100.7/32", "")
	signature.Sign(signed, nil, key.ID, key.Secret, time.Now())
	linked := user.send(signed)
	link, ours := strings.CutPrefix(linked.header.Get("Location"), front.URL)
	require.True(t, ours, "%+v", linked)
	assert.Equal(t, oneNetwork, user.get(link).body)

	user.get("/classified-page%3Ftoken=" + key.Secret)
	user.send(user.request("CLASSIFIED", "/stacks", ""))
	assert.Equal(t, http.StatusUnauthorized, user.get("/metrics").status, "a session is not enough")
	assert.Equal(t, http.StatusForbidden, user.get("/metrics", "Authorization", "Bearer "+keyOf(t, s, s.AddUser(t, "classified-user", nil)).BearerToken()).status)
	operator.awaitText("/metrics", `stackwright_run_duration_seconds_count{kind="deploy"} 1`)
	metrics := user.get("/metrics", bearer...).body
	for _, line := range []string{
		`stackwright_runs_total{kind="plan",outcome="succeeded"} 1`,
		`stackwright_runs_total{kind="deploy",outcome="succeeded"} 1`,
		`stackwright_http_requests_total{method="POST",route="/signin",status="403"} 1`,
		`stackwright_http_requests_total{method="GET",route="/stacks/live",status="101"} 1`,
		`stackwright_http_requests_total{method="GET",route="/api/downloads/:name",status="200"} 1`,
		`stackwright_runs_queued{queue="deployments"} 0`, "stackwright_database_up 1", "go_goroutines ",
	} {
		assert.Contains(t, metrics, "\n"+line)
	}
	assert.NotContains(t, strings.ToLower(metrics), "classified")

	log, err := os.ReadFile(logFile.Name())
	require.NoError(t, err)
	assert.Contains(t, string(log), `"request_id":"`+signedIn.header.Get("X-Request-Id")+`","method":"POST","path":"/signin","route":"/signin","status":303`)
	for _, private := range []string{key.Secret, "token=", "access_control", url.QueryEscape(servertest.AdminPassword), servertest.AdminPassword} {
		assert.NotContains(t, string(log), private)
	}
}

func TestADrainingServerIsAliveAndNotReady(t *testing.T) {
	s := servertest.Start(t, func(config *server.Config) { config.Workers, config.MetricsAddr = 1, "127.0.0.1:0" })
	balancer, operator := newCaller(t, s.URL, nil), newCaller(t, s.MetricsURL, nil)
	assert.Equal(t, http.StatusOK, balancer.get("/readyz").status)

	s.Simulate(t, model.Simulation{Pace: 30 * time.Second})
	template := s.Upload(t, "net.yaml", oneNetwork)
	for _, name := range []string{"first", "second"} {
		s.Begin(t, s.Plan(t, model.Proposal{Name: name, TemplateID: template.ID}))
	}
	operator.awaitText("/metrics", `stackwright_runs_running{queue="deployments"} 1`)
	operator.awaitText("/metrics", `stackwright_runs_queued{queue="deployments"} 1`)

	patience, interrupt := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- s.Shutdown(patience) }()
	defer func() { interrupt(); assert.NoError(t, <-stopped) }()
	balancer.awaitText("/readyz", "draining")
	for _, probe := range []caller{balancer, operator} {
		assert.Equal(t, http.StatusServiceUnavailable, probe.get("/readyz").status)
		assert.Equal(t, http.StatusOK, probe.get("/healthz").status)
	}
}

func TestForwardedHeadersOfAStrangerAreIgnored(t *testing.T) {
	s := servertest.Start(t, func(config *server.Config) {
		config.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
		config.PublicURL = "https://console.example"
	})
	claims := []string{"X-Forwarded-For", "203.0.113.9", "X-Forwarded-Proto", "https", "X-Forwarded-Ssl", "on", "X-Forwarded-Host", "console.example"}
	user := newCaller(t, s.URL, nil)
	assert.Equal(t, http.StatusForbidden, user.signIn("https://console.example", claims...).status)
	signedIn := user.signIn(s.URL, claims...)
	assert.NotContains(t, signedIn.header.Get("Set-Cookie"), "Secure")
	assert.Equal(t, "127.0.0.1", traceOf(t, s, signedIn).Origin.SourceIP)

	public := user.request(http.MethodGet, "/signin", "")
	public.Host = "console.example"
	assert.Contains(t, newCaller(t, s.URL, nil).send(public).header.Get("Set-Cookie"), "; Secure", "--public-url says that this host has TLS")
}

// issue makes a certificate for loopback, and a client's settings that trust it alone.
func issue(t *testing.T) (cert, key []byte, trust *tls.Config) {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	cert, err = x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err = x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	cert, key = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	trust = &tls.Config{RootCAs: x509.NewCertPool()}
	require.True(t, trust.RootCAs.AppendCertsFromPEM(cert))
	return cert, key, trust
}

func TestARenewedCertificateNeedsNoRestart(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	cert, key, old := issue(t)
	require.NoError(t, os.WriteFile(certFile, cert, 0o600))
	require.NoError(t, os.WriteFile(keyFile, key, 0o600))
	s := servertest.Start(t, func(config *server.Config) { config.TLSCert, config.TLSKey = certFile, keyFile })
	user := newCaller(t, s.URL, old)
	assert.Contains(t, user.signIn(s.URL).header.Get("Set-Cookie"), "; Secure")
	_, err := user.watch("/stacks/live", s.URL)
	require.NoError(t, err)

	cert, key, renewed := issue(t)
	require.NoError(t, os.WriteFile(certFile, cert, 0o600))
	for range 2 {
		assert.Equal(t, http.StatusOK, newCaller(t, s.URL, old).get("/healthz").status, "half a renewal changes nothing")
	}
	assert.Equal(t, 1, strings.Count(s.Log(), "the TLS files are unusable"))
	mismatched := s.Config
	mismatched.DataDir = t.TempDir()
	_, err = server.Start(t.Context(), mismatched)
	require.ErrorContains(t, err, "--tls-cert and --tls-key: tls: private key does not match")

	require.NoError(t, os.WriteFile(keyFile, key, 0o600))
	assert.Equal(t, http.StatusOK, newCaller(t, s.URL, renewed).get("/healthz").status)
}

func TestAServerWithoutItsDatabaseIsNotReady(t *testing.T) {
	db, err := store.Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	watcher := monitor.New(db, slog.New(slog.DiscardHandler))
	watcher.SetReady(true)
	probes := watcher.Handler().ServeHTTP
	assert.HTTPSuccess(t, probes, http.MethodGet, "/readyz", nil)

	require.NoError(t, db.Close())
	assert.HTTPStatusCode(t, probes, http.MethodGet, "/readyz", nil, http.StatusServiceUnavailable)
	assert.HTTPSuccess(t, probes, http.MethodGet, "/healthz", nil)
	assert.HTTPBodyContains(t, probes, http.MethodGet, "/metrics", nil, "stackwright_database_up 0")
}
