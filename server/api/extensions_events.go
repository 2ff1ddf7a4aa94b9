package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"stackwright/server/api/wire"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
)

const (
	eventStreamType = "text/event-stream"
	heartbeat       = 5 * time.Second
	writeTimeout    = 30 * time.Second
)

// errStreamOver ends a stream that has nothing more to say, or nobody to say it to.
var errStreamOver = errors.New("the stream is over")

func registerEvents(in section) {
	route(in, operation{id: "GetEvents", route: "GET " + ownStackPath + "/events", status: 200, summary: "List a stack's events, newest first"}, readEvents)
	route(in, operation{
		id: "StreamEvents", route: "GET " + ownStackPath + "/events/stream", status: 200, contentTypes: []string{eventStreamType},
		summary: "Follow a stack as server-sent events: event (as in GetEvents), stack and end (as in GetStackSummary), and error",
	}, streamEvents)
}

func readEvents(c *call, request wire.EventQuery) (wire.Events, error) {
	stack, err := c.stackAt(request.StackRef)
	if err != nil {
		return wire.Events{}, err
	}
	before, limit, err := stretchOf(request.Paging)
	if err != nil {
		return wire.Events{}, err
	}
	events, err := c.Stacks.Events(c.ctx, c.actor, stack.ID, model.EventQuery{Before: before, Limit: limit, DeploymentID: request.DeploymentID})
	reply := wire.Events{Events: each(events, c.wireEvent)}
	if len(events) == limit && events[limit-1].Number > 1 {
		reply.More = moreBefore(events[limit-1].Number)
	}
	return reply, err
}

func (c *call) wireEvent(event model.Event) wire.Event {
	return wire.Event{
		Number: event.Number, Type: string(event.Type), Time: event.Time.UTC(), Message: c.say(event.Message), DeploymentID: event.DeploymentID,
		Node: event.NodeName, Address: event.Address, ResourceType: event.ResourceType, PhysicalID: event.PhysicalID, ElapsedSeconds: event.Elapsed.Seconds(),
	}
}

func streamEvents(c *call, request wire.StreamQuery) (stream, error) {
	stack, err := c.stackAt(request.StackRef)
	if err != nil {
		return nil, err
	}
	if last := c.echo.Request().Header.Get("Last-Event-ID"); last != "" {
		if request.After, err = strconv.ParseInt(last, 10, 64); err != nil || request.After < 0 {
			return nil, problem.Refuse(problem.Invalid, "api.not_integer", "name", "Last-Event-ID")
		}
	}
	return func(response *echo.Response) error {
		response.Header().Set(echo.HeaderContentType, eventStreamType)
		response.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the events back
		response.WriteHeader(http.StatusOK)
		s := &eventStream{call: c, response: response, untilSettled: request.UntilSettled, guard: c.Auth.GuardKey(c.actor, c.environment.ID)}
		defer s.guard.Close()
		group, ctx := errgroup.WithContext(c.ctx)
		group.Go(func() error { return s.beat(ctx) })
		group.Go(func() error {
			return c.Stacks.Track(ctx, c.actor, stack.ID, request.After, s.sendEvents, s.sendSummary)
		})
		switch err := group.Wait(); {
		case errors.Is(err, errStreamOver):
			return nil
		case problem.AsRefusal(err) != nil:
			return s.write(appendFrame(nil, wire.StreamError, c.refusalBody(err)))
		default:
			return err
		}
	}, nil
}

// eventStream writes server-sent events to one caller. Its methods may be called concurrently.
type eventStream struct {
	*call
	response     *echo.Response
	untilSettled bool
	guard        *auth.Guard
	writing      sync.Mutex
}

func (s *eventStream) beat(ctx context.Context) error {
	for ticks := time.Tick(heartbeat); ; {
		if err := s.tell([]byte(": heartbeat\n\n")); err != nil {
			return err
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *eventStream) sendEvents(events []model.Event) error {
	var frames []byte
	for _, event := range events {
		frames = appendFrame(fmt.Appendf(frames, "id: %d\n", event.Number), wire.StreamEvent, s.wireEvent(event))
	}
	return s.tell(frames)
}

func (s *eventStream) sendSummary(snapshot model.Snapshot) error {
	summary, err := s.wireSummary(snapshot)
	if err != nil {
		return err
	}
	// A failure and the start of its automatic rollback are stored together, so the stack is busy throughout.
	if status := snapshot.Stack.Status; status == model.DeletionComplete || s.untilSettled && !status.Busy() {
		if err := s.tell(appendFrame(nil, wire.StreamEnd, summary)); err != nil {
			return err
		}
		return errStreamOver
	}
	return s.tell(appendFrame(nil, wire.StreamStack, summary))
}

// tell writes frames, unless the key has been revoked or its holder has lost their role.
func (s *eventStream) tell(frames []byte) error {
	err := s.guard.Check(s.ctx)
	if err == nil && s.write(frames) != nil {
		return errStreamOver
	}
	return err
}

func (s *eventStream) write(frames []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	connection := http.NewResponseController(s.response.Writer)
	deadlineErr := connection.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, err := s.response.Write(frames)
	return errors.Join(deadlineErr, err, connection.Flush())
}

// appendFrame relies on JSON having no line breaks, so that no text of a user's can begin a frame.
func appendFrame(frames []byte, kind string, data any) []byte {
	encoded, _ := json.Marshal(data) // the wire types always marshal
	return fmt.Appendf(frames, "event: %s\ndata: %s\n\n", kind, encoded)
}
