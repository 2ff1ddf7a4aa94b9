package api_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

// frame is one server-sent event, or a comment.
type frame struct{ id, kind, data, comment string }

func decodedAs[Data any](f frame) (data Data) {
	return *must(&data, json.Unmarshal([]byte(f.data), &data))
}

type follower struct {
	caller
	lines *bufio.Scanner
}

func (c caller) follow(address, lastEventID string) follower {
	request := must(http.NewRequestWithContext(c.t.Context(), http.MethodGet, c.URL+address, nil))
	request.Header.Set("Authorization", "Bearer "+c.key.BearerToken())
	request.Header.Set("Last-Event-ID", lastEventID)
	response, err := checked{c.world, "http"}.RoundTrip(request) //nolint:bodyclose // It is closed when the test ends.
	require.NoError(c.t, err)
	c.t.Cleanup(func() { _ = response.Body.Close() })
	require.Equal(c.t, "text/event-stream", response.Header.Get("Content-Type"))
	return follower{c, bufio.NewScanner(response.Body)}
}

// until returns the frames up to the first that is wanted.
func (f follower) until(wanted func(frame) bool) (frames []frame) {
	fields := map[string]string{}
	for f.lines.Scan() {
		assert.NotContains(f.t, f.lines.Text(), ownSecret)
		if name, value, found := strings.Cut(f.lines.Text(), ": "); found {
			fields[name] = value
			continue
		}
		frames = append(frames, frame{fields["id"], fields["event"], fields["data"], fields[""]})
		if clear(fields); wanted(frames[len(frames)-1]) {
			return frames
		}
	}
	require.FailNow(f.t, "the stream closed early", "%v", frames)
	return nil
}

func (f follower) toEnd() (events []wire.Event, end wire.StackSummary) {
	for _, got := range f.until(func(got frame) bool { return got.kind == wire.StreamEnd }) {
		switch got.kind {
		case wire.StreamEvent:
			event := decodedAs[wire.Event](got)
			assert.Equal(f.t, strconv.FormatInt(event.Number, 10), got.id)
			assert.NotEmpty(f.t, event.Message)
			events = append(events, event)
		case wire.StreamStack, wire.StreamEnd:
			if end = decodedAs[wire.StackSummary](got); len(events) > 0 {
				assert.Equal(f.t, events[len(events)-1].Number, end.LastEvent)
			}
		}
	}
	return events, end
}

// begin applies a plan, confirmed, and follows its deployment.
func (c caller) begin(plan wire.Plan) follower {
	applied := answer[wire.Applied](c, "POST", "/api/plans/"+plan.ID+"/apply", wire.Application{ConfirmDestructive: plan.Destructive})
	const address = "/api/environments/%s/stacks/%s/events/stream?until_settled=true&stack_id=%s&after=%d"
	return c.follow(fmt.Sprintf(address, plan.Stack.Environment, plan.Stack.Name, plan.Stack.ID, applied.EventsAfter), "")
}

func (c caller) deploy(plan wire.Plan) ([]wire.Event, wire.StackSummary) {
	return c.begin(plan).toEnd()
}

// requireSameHistory has the paged list and a resumed stream tell the same as the live one did.
func (c caller) requireSameHistory(live []wire.Event) {
	var listed []wire.Event
	for marker, more := "", true; more; more = marker != "" {
		page := answer[wire.Events](c, "GET", ownStack+"/events?limit=3&marker="+marker, nil)
		listed, marker = append(listed, page.Events...), page.NextMarker
	}
	slices.Reverse(listed)
	require.Equal(c.t, live, listed[live[0].Number-1:])

	for _, seen := range []int{2, len(listed), len(listed) + 9} {
		resumed, _ := c.follow(ownStack+"/events/stream?until_settled=true&after=1", strconv.Itoa(seen)).toEnd()
		require.True(c.t, slices.Equal(listed[min(seen, len(listed)):], resumed), "after %d: %v", seen, resumed)
	}
}

func driveOwnLostAccess(c caller) {
	t, ctx := c.t, c.t.Context()
	stack := c.Deploy(t, model.Proposal{Name: "watched", TemplateID: c.Upload(t, "watched.tf", `output "a" { value = 1 }`).ID}).Stack
	user := c.AddUser(t, "walt", map[string]model.Role{c.Sandbox.ID: model.Viewer})
	for _, loss := range []struct {
		reason string
		cause  func(model.NewKey) error
	}{
		{"people.key.revoked", func(key model.NewKey) error { return c.Auth.RevokeKey(ctx, c.Admin, key.ID) }},
		{"auth.viewer_required", func(model.NewKey) error {
			return c.Auth.SetAccess(ctx, c.Admin, user.ID, model.Access{Roles: map[string]model.Role{c.Sandbox.ID: ""}})
		}},
	} {
		key := c.keyOf(user)
		following := c.as(key).follow("/api/environments/sandbox/stacks/watched/events/stream", "")
		var beaten, summedUp bool
		following.until(func(got frame) bool {
			beaten, summedUp = beaten || got.comment == "heartbeat", summedUp || got.kind == wire.StreamStack
			return beaten && summedUp
		})
		require.NoError(t, loss.cause(key))
		must(c.Stacks.RevealOutput(ctx, c.Admin, stack.ID, "a"))
		rest := following.until(func(got frame) bool { return got.kind != "" })
		assert.Equal(t, wire.StreamError, rest[len(rest)-1].kind)
		assert.Equal(t, loss.reason, decodedAs[wire.Error](rest[len(rest)-1]).Reason)
		assert.False(t, following.lines.Scan())
	}
}
