package monitor

import (
	"bufio"
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
)

// The ways in which a viewer follows a stack.
const (
	byWebsocket = "websocket"
	byEvents    = "sse"
)

const maxLoggedPath = 256

var knownMethods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
}

type observed struct{}

// Observe gives each request an id, and counts and logs it when it ends. The id is always ours: it goes into the
// audit trail, where a caller must not choose it.
func (m *Monitor) Observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request, response := c.Request(), c.Response()
		if request.Context().Value(observed{}) != nil { // a download link makes its request again, within its own
			return next(c)
		}
		c.SetRequest(request.WithContext(context.WithValue(request.Context(), observed{}, true)))
		response.Header().Set(echo.HeaderXRequestID, uuid.NewString())

		began, transport := time.Now(), ""
		watch := func(by string) {
			transport = by
			m.viewers.WithLabelValues(by).Inc()
		}
		if websocket.IsWebSocketUpgrade(request) {
			response.Writer = upgrading{response.Writer, func() {
				response.Status = http.StatusSwitchingProtocols
				watch(byWebsocket)
			}}
		}
		response.Before(func() {
			if response.Header().Get(echo.HeaderContentType) == "text/event-stream" {
				watch(byEvents)
			}
		})
		defer func() { m.ended(c, transport, time.Since(began)) }()
		if err := next(c); err != nil {
			c.Error(err) // which decides the status
		}
		return nil
	}
}

func (m *Monitor) ended(c echo.Context, transport string, took time.Duration) {
	request, status := c.Request(), c.Response().Status
	method, route := request.Method, cmp.Or(c.Path(), "/*")
	if !slices.Contains(knownMethods, method) {
		method = "OTHER"
	}
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	if transport == "" {
		m.requestTime.WithLabelValues(method, route).Observe(took.Seconds())
	} else {
		m.viewers.WithLabelValues(transport).Dec()
	}

	level := slog.LevelInfo
	if status < http.StatusBadRequest && (method == http.MethodGet || method == http.MethodHead) {
		level = slog.LevelDebug
	}
	// A query may hold a token, also where a mail program has escaped its question mark.
	path, _, _ := strings.Cut(request.URL.Path, "?")
	m.log.Log(request.Context(), level, "request", "request_id", c.Response().Header().Get(echo.HeaderXRequestID),
		"method", method, "path", path[:min(len(path), maxLoggedPath)], "route", route, "status", status,
		"seconds", seconds(took), "source_ip", c.RealIP())
}

// upgrading tells when a connection becomes a websocket, which Echo does not see.
type upgrading struct {
	http.ResponseWriter
	upgraded func()
}

func (u upgrading) Unwrap() http.ResponseWriter { return u.ResponseWriter }

func (u upgrading) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(u.ResponseWriter).Hijack()
	if err == nil {
		u.upgraded()
	}
	return conn, buffered, err
}
