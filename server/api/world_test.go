package api_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/auth/basic"
	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/config"
	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/sdkerr"
	aos "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/servertest"
)

// world is a running server. Every reply that its clients get is checked against the OpenAPI document that it serves.
type world struct {
	*servertest.Server
	t *testing.T
	// sdk is the official client and key its key: the admin's, in the sandbox.
	sdk      *aos.AosClient
	key      model.NewKey
	document *openapi3.T
	finder   *echo.Echo
}

// answered holds the IDs of the operations that have succeeded in any world, under "sdk " or "http " for their client.
var answered sync.Map

func newWorld(t *testing.T, adjust ...func(*server.Config)) *world {
	w := &world{Server: servertest.Start(t, adjust...), t: t, finder: echo.New()}
	w.document = must(openapi3.NewLoader().LoadFromData(w.fetch(w.URL + "/api/openapi.json").body))
	for path, item := range w.document.Paths.Map() {
		for method, operation := range item.Operations() {
			pattern := strings.NewReplacer("{stack_instance_addr}", "*", "{", ":", "}", "").Replace(path)
			w.finder.Add(method, pattern, func(e echo.Context) error {
				e.Set("route", &routers.Route{Spec: w.document, Path: path, PathItem: item, Method: method, Operation: operation})
				return nil
			})
		}
	}
	w.key = w.keyOf(w.Admin)
	w.sdk = w.client(w.key, w.Sandbox)
	return w
}

func (w *world) keyOf(actor model.Actor) model.NewKey {
	return must(w.Auth.CreateKey(w.t.Context(), actor, ""))
}

func (w *world) client(key model.NewKey, environment model.Environment) *aos.AosClient {
	credentials := must(basic.NewCredentialsBuilder().WithAk(key.ID).WithSk(key.Secret).WithProjectId(environment.ProjectID).SafeBuild())
	return aos.NewAosClient(must(aos.AosClientBuilder().WithEndpoints([]string{w.URL}).WithCredential(credentials).
		WithHttpConfig(config.DefaultHttpConfig().WithHttpRoundTripper(checked{w, "sdk"})).SafeBuild()))
}

// checked passes requests and replies on unchanged.
type checked struct {
	*world
	client string
}

func (c checked) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	found := c.finder.NewContext(nil, nil)
	c.finder.Router().Find(request.Method, request.URL.EscapedPath(), found)
	if err != nil || found.Path() == "" || !strings.HasPrefix(c.URL, "http://"+request.URL.Host) || found.Handler()(found) != nil {
		return response, err
	}
	route := found.Get("route").(*routers.Route)
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 response.StatusCode, Header: response.Header, Body: http.NoBody,
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	}
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/") {
		body := must(io.ReadAll(response.Body))
		assert.NoError(c.t, response.Body.Close())
		response.Body, input.Body = io.NopCloser(bytes.NewReader(body)), io.NopCloser(bytes.NewReader(body))
	}
	assert.NoError(c.t, openapi3filter.ValidateResponse(context.Background(), input), route.Operation.OperationID)
	if response.StatusCode < http.StatusBadRequest {
		assert.NotNil(c.t, route.Operation.Responses.Status(response.StatusCode), "%s answers %d", route.Operation.OperationID, response.StatusCode)
		answered.Store(c.client+" "+route.Operation.OperationID, true)
	}
	return response, nil
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// get reads a JSON reply's field, by keys and indices.
func (r reply) get(path ...any) (value any) {
	_ = json.Unmarshal(r.body, &value)
	for _, step := range path {
		if index, ok := step.(int); ok {
			value = value.([]any)[index]
		} else {
			value = value.(map[string]any)[step.(string)]
		}
	}
	return value
}

// curl sends a request with the admin's bearer token. In the address, $P is the sandbox's /v1/PROJECT_ID.
func (w *world) curl(method, address, body string) reply {
	return w.curlAs(w.key, method, address, body)
}

func (w *world) curlAs(key model.NewKey, method, address, body string) reply {
	request := must(http.NewRequest(method, w.URL+strings.Replace(address, "$P", "/v1/"+w.Sandbox.ProjectID, 1), strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+key.BearerToken())
	return w.send(request)
}

// fetch follows a link, with no credentials.
func (w *world) fetch(link string) reply {
	return w.send(must(http.NewRequest(http.MethodGet, link, nil)))
}

func (w *world) send(request *http.Request) reply {
	response, err := checked{w, "http"}.RoundTrip(request)
	require.NoError(w.t, err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[Value any](_ Value, err error) error { return err }

// requireRefused checks the error that the SDK made of a reply, and returns its text.
func requireRefused(t *testing.T, err error, status int, code string) string {
	t.Helper()
	refusal, ok := errors.AsType[*sdkerr.ServiceResponseError](err)
	require.True(t, ok, "%v", err)
	require.Equal(t, []any{status, code}, []any{refusal.StatusCode, refusal.ErrorCode}, refusal.ErrorMessage)
	require.NotEmpty(t, refusal.RequestId)
	return refusal.ErrorMessage
}

func (r reply) requireRefused(t *testing.T, status int, code string) {
	t.Helper()
	require.Equal(t, []any{status, code}, []any{r.status, r.get("error_code")}, string(r.body))
}
