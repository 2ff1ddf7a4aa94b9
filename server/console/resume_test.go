package console_test

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func TestLongLogIsWholeAcrossACutSocketAndARestart(t *testing.T) {
	t.Parallel()
	const lines, cutAfter = 10_000, 1234
	s, admin, plan := plannedNetwork(t)
	stack := "/stacks/" + plan.StackID
	s.Stop(t)
	db, err := store.OpenAt(t.Context(), s.Config.Location())
	require.NoError(t, err)
	events := make([]store.Event, lines)
	for i := range events {
		events[i] = store.Event{Type: string(model.EventLog), Message: store.Message(problem.Say("stacks.engine_failed", "text", "line-"+strconv.Itoa(i)))}
	}
	require.NoError(t, db.AppendEvents(t.Context(), plan.StackID, events...))
	require.NoError(t, db.Close())
	before := events[0].Number - 1

	numbered := regexp.MustCompile(`line-(\d+)`)
	requireLines := func(text string, from, to int) {
		found := numbered.FindAllStringSubmatch(text, -1)
		require.GreaterOrEqual(t, len(found), to-from)
		for i, match := range found {
			require.Equal(t, strconv.Itoa(from+i), match[1])
		}
	}
	for _, part := range [][2]int{{0, cutAfter}, {cutAfter, lines}} {
		s.Restart(t)
		admin.base = s.URL
		watching := admin.follow(stack + "/live?after=" + strconv.FormatInt(before+int64(part[0]), 10))
		watching.eventsUpTo(before + int64(part[1]))
		require.NoError(t, watching.conn.NetConn().Close())
		requireLines(watching.received.String(), part[0], part[1])
	}
	requireLines(admin.page(stack+"/timeline/download"), 0, lines)
}
