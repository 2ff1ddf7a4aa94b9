package api

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/problem"
)

type sampleRequest struct {
	Name  string `json:"name"`
	ID    string `json:"id" in:"query"`
	Title string `json:"title" required:"true" max:"5"`
	Mode  *struct {
		Kind string `json:"kind" enum:"A,B"`
	} `json:"mode"`
	Tags  []string `json:"tags" max:"2"`
	Count int      `json:"count" min:"1"`
	Flag  *bool    `json:"flag"`
}

func TestARequestIsGatheredAndChecked(t *testing.T) {
	e := echo.New()
	routes := &router{echo: e, services: &Services{Log: slog.Default()}}
	route(routes.tagged("test"), operation{route: "POST /things/{name...}"}, func(*call, sampleRequest) (nothing, error) { return nothing{}, nil })
	decode := func(address, body string) (request sampleRequest, err error) {
		e.POST("/things/*", routes.answering(func(c *call) error {
			err = c.decode(routes.operations[0], &request)
			return nil
		}))
		e.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, address, strings.NewReader(body)))
		return request, err
	}

	request, err := decode("/things/%E7%BD%91%2Fb?id=7&title=ignored", "\uFEFF"+`{"title": "五个汉字哦", "mode": {"kind": null}, "flag": null, "tags": ["longer than two"], "count": 2}`)
	require.NoError(t, err)
	assert.Equal(t, []any{"网/b", "7", "五个汉字哦", 2, (*bool)(nil)}, []any{request.Name, request.ID, request.Title, request.Count, request.Flag})

	for body, want := range map[string]string{
		``:                                        "api.no_body ",
		`{"title": null}`:                         "api.missing title",
		`{"title": ""}`:                           "api.empty title",
		`{"title": "secret"}`:                     "api.too_long title",
		`{"title": 1}`:                            "api.wrong_type title",
		`{"title": "a", "titel": "a"}`:            "api.unknown titel",
		`{"title": "a", "mode": {"kind": "C"}}`:   "api.bad_enum mode.kind",
		`{"title": "a", "mode": {"sort": "A"}}`:   "api.unknown mode.sort",
		`{"title": "a", "tags": ["a", "b", "c"]}`: "api.too_many tags",
		`{"title": "a", "tags": [null]}`:          "api.wrong_type tags.0",
		`{"title": "a", "count": 1.5}`:            "api.not_integer count",
		`{"title": "a", "count": 1e40}`:           "api.not_integer count",
		`{"title": "a", "count": 0}`:              "api.too_small count",
		`{"title": "a"} {}`:                       "api.bad_json ",
		`{"title": `:                              "api.bad_json ",
		`[]`:                                      "api.bad_json ",
	} {
		_, err := decode("/things/a", body)
		refusal := problem.AsRefusal(err)
		if assert.NotNil(t, refusal, "%s: %v", body, err) {
			assert.Equal(t, want, refusal.Message.Code+" "+refusal.Message.Args["name"], body)
			assert.NotContains(t, refusal.Error(), "secret")
		}
	}
}

func TestAMarkerKeepsItsPlaceWhileTheListChanges(t *testing.T) {
	same := func(item string) string { return item }
	first, info, err := page([]string{"d", "c", "b", "a"}, paging{Limit: 2}, same)
	require.NoError(t, err)
	assert.Equal(t, []string{"d", "c"}, first)

	second, last, err := page([]string{"e", "d", "c", "b", "a"}, paging{Limit: 2, Marker: info.NextMarker}, same)
	require.NoError(t, err)
	assert.Equal(t, []string{"b", "a"}, second)
	assert.Empty(t, last.NextMarker)
	again, _, _ := page([]string{"e", "d", "c", "b", "a"}, paging{Limit: 2, Marker: last.PreviousMarker}, same)
	assert.Equal(t, first, again)
	afterDeletion, _, _ := page([]string{"d", "c", "a"}, paging{Limit: 2, Marker: info.NextMarker}, same)
	assert.Equal(t, []string{"a"}, afterDeletion)

	_, _, err = page(first, paging{Marker: "made-up"}, same)
	assert.True(t, problem.Is(err, problem.Invalid))
	assert.Error(t, sortByCreation(first, sorting{SortKey: []string{"create_time"}}, func(string) time.Time { return time.Time{} }))
}

func TestFilters(t *testing.T) {
	parsed, err := filtering{"region==cn-north-4|region==cn-east-3,status==IDLE"}.parse("region", "status")
	require.NoError(t, err)
	assert.Equal(t, filter{"region": {"cn-north-4", "cn-east-3"}, "status": {"IDLE"}}, parsed)
	assert.Equal(t, []bool{true, false, true}, []bool{parsed.allows("status", "IDLE"), parsed.allows("region", "x"), parsed.allows("other", "x")})
	for text, code := range map[string]string{
		"region=a": "api.filter_operator", "zone==a": "api.filter_name", "region==": "api.filter_value",
		"region==a,region==b": "api.filter_repeated", "region==a|status==b": "api.filter_repeated",
	} {
		_, err := filtering{text}.parse("region", "status")
		assert.Equal(t, code, problem.AsRefusal(err).Message.Code, text)
	}
	parsed, err = filtering{"zone==a;"}.parse("region")
	require.NoError(t, err)
	assert.Empty(t, parsed)
}
