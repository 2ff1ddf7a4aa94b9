package fetch_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/fetch"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store/storetest"
	"stackwright/views/i18n"
)

const (
	limit  = 4096
	secret = "s3cr3t"
)

var admin = model.Actor{ID: "1", Name: "admin", Admin: true}

func serveFiles(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/full.tf":
		_, _ = w.Write(make([]byte, limit))
	case "/over.tf":
		_, _ = w.Write(make([]byte, limit+1))
	case "/packed.tf":
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		_, _ = packer.Write(make([]byte, 100*limit))
		_ = packer.Close()
	case "/cut.tf":
		w.Header().Set("Content-Length", "10")
	case "/stalled.tf":
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	case "/loop.tf":
		http.Redirect(w, r, r.URL.RequestURI(), http.StatusFound)
	case "/moved.tf":
		http.Redirect(w, r, r.URL.Query().Get("to"), http.StatusFound)
	case "/我的 App.TF":
		_, password, _ := r.BasicAuth()
		_, _ = io.WriteString(w, password+" "+r.URL.RawQuery)
	default:
		http.NotFound(w, r)
	}
}

func TestFetching(t *testing.T) {
	for _, offline := range []bool{false, true} {
		t.Run(fmt.Sprint("offline ", offline), func(t *testing.T) { testFetching(t, offline) })
	}
}

func testFetching(t *testing.T, offline bool) {
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visits.Add(1)
		_, _ = io.WriteString(w, "other"+r.Referer()+r.Header.Get("Authorization"))
	}))
	files, untrusted := httptest.NewServer(http.HandlerFunc(serveFiles)), httptest.NewTLSServer(http.NotFoundHandler())
	t.Cleanup(func() { other.Close(); files.Close(); untrusted.Close() })
	db, hostOf := storetest.Open(t), func(server *httptest.Server) string { return server.Listener.Addr().String() }
	service, site := fetch.New(db, fetch.Options{Offline: offline}), "http://me:"+secret+"@"+hostOf(files)
	get := func(actor model.Actor, address string) (model.File, error) {
		return service.Get(t.Context(), actor, fetch.Request{Field: "uri", URL: address, MaxBytes: limit, Extensions: []string{".tf"}})
	}
	refused := func(address, code string) {
		t.Helper()
		_, err := get(admin, address)
		refusal := problem.AsRefusal(err)
		require.NotNil(t, refusal, address)
		assert.Equal(t, []string{code, "uri"}, []string{refusal.Message.Code, refusal.Field}, address)
		assert.NotContains(t, err.Error(), secret)
		assert.NotContains(t, i18n.English.Error(err), code)
	}
	guarded := map[bool]string{false: "fetch.address_refused", true: "fetch.offline"}[offline]
	movedTo := func(address string) string {
		return site + "/moved.tf?key=" + secret + "&to=" + url.QueryEscape(address)
	}

	refused(other.URL+"/a.tf", guarded)
	require.NoError(t, service.SetAllowedHosts(t.Context(), admin, hostOf(files)+"\r", "", hostOf(untrusted), hostOf(files)))
	hosts, err := service.AllowedHosts(t.Context(), admin)
	require.NoError(t, err)
	assert.Equal(t, []string{hostOf(files), hostOf(untrusted)}, hosts)

	file, err := get(admin, site+"/我的%20App.TF?a=b#c")
	require.NoError(t, err)
	assert.Equal(t, model.File{Name: "我的 App.TF", Content: []byte(secret + " a=b")}, file)
	file, err = get(admin, movedTo("/full.tf"))
	require.NoError(t, err)
	assert.Equal(t, model.File{Name: "moved.tf", Content: make([]byte, limit)}, file)

	for path, code := range map[string]string{
		"/over.tf": "too_large", "/packed.tf": "too_large", "/cut.tf": "unreachable", "/loop.tf": "redirects", "/gone.tf": "status",
		"/a.txt": "extension", "/%zz.tf": "url_invalid", "/" + strings.Repeat("a", 9000): "url_too_long",
	} {
		refused(site+path+"?key="+secret, "fetch."+code)
	}
	refused("ftp://"+hostOf(files)+"/a.tf", "fetch.url_invalid")
	refused(movedTo("ftp://"+hostOf(files)+"/a.tf"), "fetch.bad_redirect")
	refused(untrusted.URL+"/a.tf", "fetch.certificate")
	refused(movedTo(other.URL+"/a.tf"), guarded)
	refused(movedTo(strings.Replace(other.URL, "127.0.0.1", "[::ffff:127.0.0.1]", 1)), guarded)
	assert.Zero(t, visits.Load())

	require.NoError(t, service.SetAllowedHosts(t.Context(), admin, "127.0.0.1"))
	file, err = get(admin, movedTo(other.URL))
	require.NoError(t, err)
	assert.Equal(t, "other", string(file.Content), "neither the query nor the password follows a redirect")

	viewer := model.Actor{ID: "2", Name: "viewer"}
	_, err = get(viewer, other.URL+"/a.tf")
	assert.True(t, problem.Is(err, problem.Forbidden))
	assert.True(t, problem.Is(service.SetAllowedHosts(t.Context(), viewer), problem.Forbidden))
	assert.EqualValues(t, 1, visits.Load())

	service = fetch.New(db, fetch.Options{Offline: offline, TimeLimit: 50 * time.Millisecond})
	refused(site+"/stalled.tf", "fetch.timeout")
}
