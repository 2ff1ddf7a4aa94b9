package client_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/client"
)

func follow(t *testing.T, patience time.Duration, answer func(w http.ResponseWriter, r *http.Request)) (numbers []int64, err error) {
	var turn sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		turn.Lock()
		defer turn.Unlock()
		w.Header().Set("Content-Type", "text/event-stream")
		answer(w, r)
	}))
	defer server.Close()
	c := &client.Client{Server: server.URL, Token: "a.b", Patience: patience, Silence: 300 * time.Millisecond}
	_, err = c.Follow(t.Context(), wire.StreamQuery{}, client.Follower{
		Event: func(event wire.Event) { numbers = append(numbers, event.Number) },
		Stack: func(wire.StackSummary) bool { return true },
	})
	return numbers, err
}

func frames(from, to int) (text string) {
	for number := from; number <= to; number++ {
		text += fmt.Sprintf("id: %d\r\nevent: event\r\ndata: {\"number\": %[1]d}\r\n\r\n: heartbeat\n\n", number)
	}
	return text
}

func TestAStreamResumesWithNoGapOrRepeatWhereverItIsCut(t *testing.T) {
	const last = 30
	random, attempt := rand.New(rand.NewPCG(1, 2)), 0
	numbers, err := follow(t, time.Minute, func(w http.ResponseWriter, r *http.Request) {
		after, _ := strconv.Atoi(r.URL.Query().Get("after"))
		text := frames(max(after-1, 1), last) + "event: end\ndata: {}\n\n"
		switch attempt++; attempt {
		case 2:
			w.WriteHeader(http.StatusBadGateway)
		case 3:
			fmt.Fprint(w, frames(after+2, last))
		case 4:
			<-r.Context().Done()
		default:
			fmt.Fprint(w, text[:min(len(text), 200+random.IntN(400))])
		}
	})
	require.NoError(t, err)
	require.Len(t, numbers, last)
	for i, number := range numbers {
		assert.EqualValues(t, i+1, number)
	}
}

func TestAStreamEndsOnARefusalOrALongOutage(t *testing.T) {
	_, err := follow(t, time.Minute, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "event: error\ndata: {\"error_msg\": \"revoked\"}\n\n")
	})
	assert.EqualError(t, err, "revoked")
	_, err = follow(t, 0, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	assert.ErrorIs(t, err, client.ErrUnreachable)
	_, err = follow(t, time.Minute, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/sign-in", http.StatusFound) })
	assert.ErrorContains(t, err, "redirects to /sign-in")
}
