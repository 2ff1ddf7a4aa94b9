package console_test

import (
	"html"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// probe is one line of the rules, with its objects filled in.
type probe struct {
	who                         audience
	line, method, address, body string
	// status is what someone entitled must get. Zero stands for any sign of having been let in.
	status int
	// hidden says that the others are told that there is no such thing.
	hidden bool
}

func (w *world) probes(t *testing.T) (probes []probe) {
	for _, group := range slices.Concat(apiRules, rules) {
		for line := range strings.Lines(strings.TrimSpace(group.requests)) {
			p := probe{who: group.who, line: strings.TrimSpace(line)}
			line, p.hidden = strings.CutSuffix(p.line, " else 404")
			request, status, _ := strings.Cut(os.Expand(line, func(name string) string {
				require.NotEmpty(t, w.objects[name], "%s: the world has no $%s", p.line, name)
				return w.objects[name]
			}), " => ")
			p.status, _ = strconv.Atoi(status)
			p.method, request, _ = strings.Cut(request, " ")
			p.address, p.body, _ = strings.Cut(request, " ")
			probes = append(probes, p)
		}
	}
	return probes
}

// ask sends a probe. The body of a websocket's reply is its first frames.
func (v *visitor) ask(p probe) reply {
	switch {
	case p.isAPI():
		return v.call(p)
	case p.method == "WS":
		socket, status := v.dial(websocket.Dialer{}, p.address, v.base)
		if socket == nil {
			return reply{status: status}
		}
		defer socket.conn.Close()
		for {
			_, content, err := socket.conn.ReadMessage()
			if websocket.IsCloseError(err, closeReload) {
				return reply{status: http.StatusForbidden}
			}
			require.NoError(v.t, err, p.line)
			// Someone entitled may hear only beats; anyone else must be hung up on.
			if !strings.Contains(string(content), `"beat"`) || slices.Contains(p.who, v.name) {
				return reply{status: status, body: string(content)}
			}
		}
	case strings.HasPrefix(p.body, "{"):
		return v.send(p.method, p.address, echo.MIMEApplicationJSON, strings.NewReader(p.body))
	case strings.HasPrefix(p.body, "@"):
		field, content, _ := strings.Cut(p.body[1:], "=")
		return v.postFile(p.address, field, "upload.yaml", content)
	}
	return v.send(p.method, p.address, echo.MIMEApplicationForm, strings.NewReader(p.body))
}

func (r reply) sendsToSignIn() bool { return strings.HasPrefix(r.location(), "/signin?next=") }

// routeFinder returns what names the route that a request takes.
func routeFinder(routes []*echo.Route) func(method, address string) string {
	e := echo.New()
	for _, route := range routes {
		e.Add(route.Method, route.Path, echo.NotFoundHandler)
	}
	return func(method, address string) string {
		method = strings.Replace(method, "WS", http.MethodGet, 1)
		parsed, _ := url.Parse(address)
		found := e.NewContext(nil, nil)
		e.Router().Find(method, parsed.EscapedPath(), found)
		return method + " " + found.Path()
	}
}

var (
	linkOffered   = regexp.MustCompile(`(?:<a [^>]*href|hx-get)="(/[^"]*)"`)
	disabledForm  = regexp.MustCompile(`<form[^>]*>\s*<input[^>]*>\s*<fieldset[^>]* disabled`)
	changeOffered = regexp.MustCompile(`(?:method="post" action|hx-post|formaction)="(/[^"]*)"`)
)

func TestEveryRouteKeepsToItsRule(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	probes, routeOf := w.probes(t), routeFinder(w.Routes)
	admitted := map[string]audience{}
	for _, p := range probes {
		route := routeOf(p.method, p.address)
		admitted[route] = append(admitted[route], p.who...)
	}
	registered := map[string]bool{}
	for _, route := range w.Routes {
		if name := route.Method + " " + route.Path; route.Method != echo.RouteNotFound {
			registered[name] = true
			assert.True(t, admitted[name] != nil, "%s has no rule", name)
		}
	}

	ask := func(name string, p probe) reply {
		asker := w.visitors[name]
		if p.isAPI() {
			asker = w.programs[name]
		}
		got := asker.ask(p)
		if !slices.Contains(viewers, name) {
			assert.Empty(t, hiddenName.FindString(got.body), "%s is told too much by %s", name, p.line)
		}
		askedToSee := name == "admin" && p.method == http.MethodPost && got.header.Get("Content-Disposition") != ""
		assert.True(t, askedToSee || !strings.Contains(got.body, hiddenSecret), "%s is shown a secret by %s", name, p.line)
		return got
	}
	mustAdmit := func(name string, p probe) reply {
		got := ask(name, p)
		// A change may yet fail on its content, or on the object's state.
		letIn := got.status < http.StatusBadRequest && !got.sendsToSignIn() ||
			p.method != http.MethodGet && (got.status == http.StatusConflict || got.status == http.StatusUnprocessableEntity)
		assert.True(t, got.status == p.status || p.status == 0 && letIn, "%s gets %d from %s: %.200s", name, got.status, p.line, got.body)
		return got
	}

	before := w.changes(t)
	for _, p := range probes {
		assert.True(t, registered[routeOf(p.method, p.address)], "no route answers %s", p.line)
		for _, name := range anyone {
			if slices.Contains(p.who, name) {
				continue
			}
			got := ask(name, p)
			refused := got.status == http.StatusForbidden && !strings.Contains(got.body, "out of date")
			if name == "stranger" {
				refused = got.status == http.StatusUnauthorized || got.sendsToSignIn()
			} else if p.hidden {
				refused = got.status == http.StatusNotFound
			}
			assert.True(t, refused, "%s gets %d, and no refusal, from %s: %.200s", name, got.status, p.line, got.body)
		}
	}
	assert.Equal(t, before, w.changes(t), "a refused request changed something")

	reads := func(p probe) bool {
		return p.method == http.MethodGet || p.method == http.MethodHead || p.method == "WS"
	}
	inVain := map[string]string{}
	for _, p := range probes {
		for i := 0; i < len(p.who) && reads(p); i++ {
			page := disabledForm.ReplaceAllString(mustAdmit(p.who[i], p).body, "")
			// The outsider's pages lead to their own objects, of which the rules say nothing.
			name := strings.Replace(p.who[i], "outsider", "deployer", 1)
			for method, offered := range map[string]*regexp.Regexp{http.MethodGet: linkOffered, http.MethodPost: changeOffered} {
				for _, match := range offered.FindAllStringSubmatch(page, -1) {
					route := routeOf(method, html.UnescapeString(match[1]))
					if admitted[route] != nil && name != "stranger" && !slices.Contains(admitted[route], name) {
						inVain[name+": "+route] = p.line
					}
				}
			}
		}
	}
	for offer, page := range inVain {
		t.Errorf("%s offers what would be refused to %s", page, offer)
	}
	for _, p := range probes {
		if !reads(p) {
			mustAdmit(p.who[0], p)
		}
	}
}
