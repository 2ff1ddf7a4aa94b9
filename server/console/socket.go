package console

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"stackwright/server/auth"
	"stackwright/server/problem"
	"stackwright/views"
)

const (
	// heartbeat must stay well under the silence after which web/src/console/live.ts gives up a connection.
	heartbeat    = 5 * time.Second
	pongTimeout  = 6 * heartbeat
	writeTimeout = 10 * time.Second
	// closeReload tells the page to load itself again: what it shows, or its session, is no more.
	closeReload = 4000
)

var (
	errViewerGone = errors.New("the viewer is gone")
	errPageStale  = errors.New("the page is out of date")
)

// socket sends JSON frames to one page. Its methods may be called concurrently.
type socket struct {
	conn    *websocket.Conn
	visit   views.Visit
	guard   *auth.Guard
	writing sync.Mutex
}

// signal is a frame that carries nothing but its type.
type signal struct {
	Type string `json:"type"`
}

// stream turns the request into a websocket and runs the feeds on it, until one fails, the viewer leaves
// or the request's context ends, which is how a server that shuts down closes it.
func (c *Console) stream(e echo.Context, feeds ...func(context.Context, *socket) error) error {
	s, session := &socket{visit: c.visit(e)}, sessionOf(e)
	s.guard = c.services.Auth.GuardSession(session)
	defer s.guard.Close()
	// With no CheckOrigin, the upgrader refuses an Origin whose host and port are not the request's own.
	upgrader := websocket.Upgrader{HandshakeTimeout: writeTimeout}
	var err error
	if s.conn, err = upgrader.Upgrade(e.Response(), e.Request(), nil); err != nil {
		return nil //nolint:nilerr // Upgrade has answered the request.
	}
	defer s.conn.Close()
	ctx, cancel := context.WithCancel(e.Request().Context())
	defer cancel()
	go func() {
		s.drain()
		cancel()
	}()
	defer context.AfterFunc(ctx, func() { _ = s.conn.Close() })()

	group, feedCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.services.Auth.AwaitChange(feedCtx, session) })
	for _, feed := range append(feeds, keepAlive) {
		group.Go(func() error { return feed(feedCtx, s) })
	}
	switch err := group.Wait(); {
	case ctx.Err() != nil || errors.Is(err, errViewerGone):
	case errors.Is(err, errPageStale) || problem.AsRefusal(err) != nil:
		_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(closeReload, ""), time.Now().Add(writeTimeout))
	default:
		c.logFailure(e, err)
	}
	return nil
}

// drain reads until the viewer leaves or stops answering pings. Pages send nothing else.
func (s *socket) drain() {
	extend := func(string) error { return s.conn.SetReadDeadline(time.Now().Add(pongTimeout)) }
	s.conn.SetReadLimit(1024)
	s.conn.SetPongHandler(extend)
	for err := extend(""); err == nil; {
		_, _, err = s.conn.NextReader()
	}
}

// keepAlive sends a frame beside each ping, because a page's script cannot see pings.
func keepAlive(ctx context.Context, s *socket) error {
	for {
		if err := s.send(ctx, signal{"beat"}); err != nil {
			return err
		}
		if s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout)) != nil {
			return errViewerGone
		}
		if err := pause(ctx, heartbeat); err != nil {
			return err
		}
	}
}

func (s *socket) send(ctx context.Context, frame any) error {
	return s.write(ctx, func() error { return s.conn.WriteJSON(frame) })
}

// write sends one frame, unless the session has ended or its user's roles have changed.
func (s *socket) write(ctx context.Context, send func() error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.guard.Check(ctx); err != nil {
		return err
	}
	if s.conn.SetWriteDeadline(time.Now().Add(writeTimeout)) != nil || send() != nil {
		return errViewerGone
	}
	return nil
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
