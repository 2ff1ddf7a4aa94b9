package webhooks_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"
)

const patience = time.Minute

type received struct {
	header http.Header
	body   []byte
}

// receiver is a server on loopback. Its URL holds a token.
type receiver struct {
	url      string
	requests chan received
}

func newReceiver(t *testing.T, answer http.HandlerFunc) *receiver {
	r := &receiver{requests: make(chan received, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.requests <- received{request.Header, body}
		answer(w, request)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL + "/in/marker-token"
	return r
}

func accept(http.ResponseWriter, *http.Request) {}

func hang(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }

func (r *receiver) next(t *testing.T) received {
	t.Helper()
	select {
	case request := <-r.requests:
		return request
	case <-time.After(patience):
		require.FailNow(t, "nothing was delivered")
		return received{}
	}
}

func (r received) id() string { return r.header.Get("webhook-id") }

func (r received) signedWith(secret string) bool {
	return must(standard.NewWebhook(secret)).Verify(r.body, r.header) == nil
}

type notice struct {
	Type, Text, URL string
	Data            map[string]map[string]any
}

func (r received) notice(t *testing.T) (n notice) {
	require.NoError(t, json.Unmarshal(r.body, &n))
	return n
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
