package console_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"stackwright/server/model"
	"stackwright/server/stacks"
)

func TestViewersShareWorkButNotRightsLanguagesOrTokens(t *testing.T) {
	t.Parallel()
	s, admin, plan := plannedNetwork(t)
	reader := s.AddUser(t, "reader", map[string]model.Role{s.Sandbox.ID: model.Viewer})
	twin, chinese, looking, leaving := newAdmin(t, s), newAdmin(t, s), newVisitor(t, s, "reader"), newAdmin(t, s)
	chinese.submit("/preferences", "lang", "zh")
	outsider := s.AddUser(t, "outsider", map[string]model.Role{s.Local.ID: model.Deployer})
	sockets := map[*visitor]*viewer{}
	for _, v := range []*visitor{admin, twin, chinese, looking, leaving} {
		sockets[v] = v.follow("/stacks/" + plan.StackID + "/live")
		sockets[v].until(func(f frame) bool { return f.Type == "snapshot" })
	}

	// The sockets keep the stack's reader alive, so these observers meet at one moment.
	var runs atomic.Int64
	var observers errgroup.Group
	seen := errors.New("seen")
	for range 20 {
		observers.Go(func() error {
			return s.Stacks.Observe(t.Context(), reader, plan.StackID, func(m *stacks.Moment) error {
				_, err := stacks.Shared(m, "work", func(context.Context) (int64, error) { return runs.Add(1), seen })
				return err
			})
		})
	}
	require.ErrorIs(t, observers.Wait(), seen)
	assert.EqualValues(t, 1, runs.Load())
	assert.Error(t, s.Stacks.Observe(t.Context(), outsider, plan.StackID, func(*stacks.Moment) error {
		t.Error("someone with no role there saw the stack")
		return seen
	}))

	leaving.submit("/signout")
	last := s.Apply(t, plan).LastEvent
	rest, err := sockets[leaving].ending()
	assert.True(t, websocket.IsCloseError(err, closeReload), "%v", err)
	assert.NotContains(t, rest, "Deploy")
	delete(sockets, leaving)

	headers := map[*visitor]string{}
	for v, socket := range sockets {
		numbers := socket.eventsUpTo(last)
		require.Len(t, numbers, int(last))
		assert.IsIncreasing(t, numbers)
		headers[v] = socket.until(func(f frame) bool {
			return strings.Contains(f.Header, "Deployed") || strings.Contains(f.Header, "已部署")
		}).Header
		for other := range sockets {
			assert.Equal(t, v == other && v != looking, strings.Contains(socket.received.String(), other.csrf))
		}
	}
	assert.Contains(t, headers[admin], "/delete")
	assert.NotContains(t, headers[looking], "/delete")
	assert.NotContains(t, headers[twin], "已部署")
	assert.Contains(t, headers[chinese], "已部署")
}
