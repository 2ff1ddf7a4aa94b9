package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const anotherID = "00000000-0000-4000-8000-000000000000"

// askSDK calls one of the SDK's methods. Its request is written as JSON, which is far shorter than the SDK's pointers and enums.
func askSDK[Request, Response any](method func(*Request) (*Response, error), format string, arguments ...any) (*Response, error) {
	request := new(Request)
	if err := json.Unmarshal(fmt.Appendf(nil, format, arguments...), request); err != nil {
		panic(err)
	}
	return method(request)
}

// assertDecoded compares all that the SDK made of a reply with JSON. Times are only checked for their form.
func assertDecoded(t *testing.T, decoded any, format string, arguments ...any) {
	t.Helper()
	var fields map[string]any
	require.NoError(t, json.Unmarshal(must(json.Marshal(decoded)), &fields))
	require.Contains(t, fields, "create_time")
	maps.DeleteFunc(fields, func(name string, value any) bool {
		return (name == "create_time" || name == "update_time") && assert.Regexp(t, `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$`, value)
	})
	assert.JSONEq(t, fmt.Sprintf(format, arguments...), string(must(json.Marshal(fields))))
}

// columnOf lists one field of each item that the SDK decoded.
func columnOf[Item any](items *[]Item, name string) (values []string) {
	for _, item := range *items {
		values = append(values, reply{body: must(json.Marshal(item))}.get(name).(string))
	}
	return values
}

// requireGuarded checks that each call was refused for naming anotherID.
func requireGuarded(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		assert.Contains(t, requireRefused(t, err, 400, "RF.10011000"), "ID")
	}
}

// publish serves files on loopback, lets the server fetch them, and returns their folder's address.
func (w *world) publish(files map[string]string) string {
	host := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		content, found := files[request.URL.Path[1:]]
		if !found {
			response.WriteHeader(http.StatusNotFound)
		}
		_, _ = response.Write([]byte(content))
	}))
	w.t.Cleanup(host.Close)
	require.NoError(w.t, w.Fetch.SetAllowedHosts(w.t.Context(), w.Admin, host.Listener.Addr().String()))
	return host.URL
}
