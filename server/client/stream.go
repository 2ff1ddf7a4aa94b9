package client

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"stackwright/server/api/wire"
)

// Follower hears of what happens to a stack.
type Follower struct {
	// Event gets each event once, and in order.
	Event func(wire.Event)
	// Stack gets the stack after the events that changed it, and returns whether to go on.
	Stack func(wire.StackSummary) bool
}

// Follow streams a stack's events until the server or the follower ends it, and returns the stack as it then stood.
// A stream that is cut is resumed after the last event that arrived whole.
func (c *Client) Follow(ctx context.Context, query wire.StreamQuery, follower Follower) (wire.StackSummary, error) {
	s := &stream{query: query, follower: follower}
	err := c.persist(ctx, func(reached func()) error { return s.read(ctx, c, reached) })
	return s.stack, err
}

type stream struct {
	query    wire.StreamQuery
	follower Follower
	stack    wire.StackSummary
}

var errCut = fmt.Errorf("%w: the event stream was cut", ErrUnreachable)

func (s *stream) read(ctx context.Context, c *Client, reached func()) error {
	ctx, cut := context.WithCancel(ctx)
	defer cut()
	watchdog := time.AfterFunc(c.Silence, cut)
	defer watchdog.Stop()
	response, err := c.send(ctx, "GET "+stackPath+"/events/stream", s.query)
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Status >= http.StatusInternalServerError {
		return fmt.Errorf("%w: %s", ErrUnreachable, refusal.Body.Message)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return c.stranger(response)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxReply)
	var kind, data string
	for lines.Scan() {
		watchdog.Stop() // a follower that is held up, as by a pager, is no silence of the server
		switch field, value, _ := strings.Cut(lines.Text(), ":"); {
		case field == "event":
			kind = strings.TrimSpace(value)
		case field == "data":
			data = value
		case lines.Text() == "":
			if ended, err := s.take(kind, []byte(data)); ended || err != nil {
				return err
			}
			kind, data = "", ""
			reached()
		}
		watchdog.Reset(c.Silence)
	}
	return errCut
}

func (s *stream) take(kind string, data []byte) (ended bool, err error) {
	switch kind {
	case wire.StreamEvent:
		var event wire.Event
		if err := json.Unmarshal(data, &event); err != nil || event.Number <= s.query.After {
			return false, err
		}
		if event.Number > s.query.After+1 {
			return false, errCut
		}
		s.query.After = event.Number
		s.follower.Event(event)
	case wire.StreamStack, wire.StreamEnd:
		s.stack = wire.StackSummary{}
		if err := json.Unmarshal(data, &s.stack); err != nil {
			return false, err
		}
		return !s.follower.Stack(s.stack) || kind == wire.StreamEnd, nil
	case wire.StreamError:
		refusal := &Refusal{}
		if err := json.Unmarshal(data, &refusal.Body); err != nil {
			return false, err
		}
		return true, refusal
	}
	return false, nil
}
