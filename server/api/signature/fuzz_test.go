package signature_test

import (
	"bufio"
	"bytes"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"stackwright/server/api/signature"
	"stackwright/server/problem"
)

const secret = "the secret"

var signedAt = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

// FuzzSignature signs a request, sends it, and writes over part of it on the way. It must be accepted as it was
// sent, and afterwards only if it still means the same.
func FuzzSignature(f *testing.F) {
	f.Add("POST", "/v1/abc/stacks", `{"stack_name":"a"}`, uint(0), uint(4), "PUT")
	f.Add("GET", "/v1/abc/stacks/网%2F络/?b=2&a=1&a=%20+~&c", "", uint(20), uint(1), "/")
	f.Add("GET", "/a?x=1&y=2", "", uint(10), uint(1), "%26")
	f.Add("DELETE", "/a?x=1", "", uint(13), uint(0), ";y=2")
	f.Add("GET", "/", "body", uint(155), uint(5), "")
	f.Add("GET", "/", "", uint(16), uint(0), "X-Sdk-Date: 20260102T030406Z\r\n")
	f.Fuzz(func(t *testing.T, method, target, body string, at, cut uint, patch string) {
		request, err := http.NewRequest(method, "http://console.test/"+strings.TrimPrefix(target, "/"), strings.NewReader(body))
		if err != nil {
			t.Skip()
		}
		if _, err := url.ParseQuery(request.URL.RawQuery); err != nil {
			t.Skip()
		}
		signature.Sign(request, []byte(body), "KEY", secret, signedAt)
		var wire bytes.Buffer
		if request.Write(&wire) != nil {
			t.Skip()
		}
		head, _, _ := strings.Cut(wire.String(), "\r\n\r\n")
		sent := receive(head)
		if sent == nil {
			t.Skip()
		}
		require.NoError(t, verify(sent, body, secret, signedAt))
		require.Error(t, verify(sent, body+"\n", secret, signedAt))
		require.Error(t, verify(sent, body, secret+"!", signedAt))
		require.Error(t, verify(sent, body, secret, signedAt.Add(signature.MaxSkew+time.Second)))

		at = min(at, uint(len(head)))
		changed := receive(head[:at] + patch + head[at+min(cut, uint(len(head))-at):])
		if changed == nil {
			return
		}
		if err := verify(changed, body, secret, signedAt); err != nil {
			require.NotNil(t, problem.AsRefusal(err), "%v", err)
		} else {
			require.True(t, reflect.DeepEqual(meaning(sent), meaning(changed)), "%q passes for %q", meaning(changed), meaning(sent))
		}
	})
}

// receive is nil for a request that the web server would turn away.
func receive(head string) *http.Request {
	request, _ := http.ReadRequest(bufio.NewReader(strings.NewReader(head + "\r\n\r\n")))
	return request
}

func verify(request *http.Request, body, secret string, now time.Time) error {
	claim, err := signature.Parse(strings.TrimPrefix(request.Header.Get("Authorization"), signature.Algorithm+" "))
	if err != nil {
		return err
	}
	return claim.Verify(request, []byte(body), secret, now)
}

// meaning leaves out what the algorithm does: a last slash, the spelling of escapes and the order of the query.
func meaning(request *http.Request) []any {
	query := request.URL.Query()
	for _, values := range query {
		slices.Sort(values)
	}
	return []any{request.Method, strings.TrimSpace(request.Host), strings.TrimSuffix(request.URL.Path, "/"), query, request.Header.Values("X-Sdk-Date")}
}
