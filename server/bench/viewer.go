package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// show is one deployment, as its viewers know it.
type show struct {
	address string
	// over is closed when the deployment has ended, and lastEvent is set.
	over      chan struct{}
	lastEvent int64
}

// viewer is one page's websocket.
type viewer struct {
	*show
	header http.Header
	// One who stalls reads nothing until the show is over. Then they read on, or else reconnect.
	stalls, reconnects bool

	conn  *websocket.Conn
	frame bytes.Buffer
	// arrivals holds when each event came, from the first on.
	arrivals []time.Time
	// received is their number, for other goroutines.
	received atomic.Int64
}

// arrive connects, asking for the events that the viewer lacks, and reads until the first snapshot.
func (v *viewer) arrive(ctx context.Context) error {
	conn, response, err := websocket.DefaultDialer.DialContext(ctx, v.address+"?after="+strconv.Itoa(len(v.arrivals)), v.header)
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	v.conn = conn
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if v.stalls { // so that the kernel takes less on the viewer's behalf
		if err := conn.NetConn().(*net.TCPConn).SetReadBuffer(64 << 10); err != nil {
			return err
		}
	}
	for v.frame.Reset(); err == nil && !bytes.HasPrefix(v.frame.Bytes(), []byte(`{"type":"snapshot"`)); {
		if err = v.read(); err == nil {
			err = v.count()
		}
	}
	return err
}

// watch reads until it has the show's last event.
func (v *viewer) watch(ctx context.Context) error {
	if v.stalls {
		select {
		case <-v.over:
		case <-ctx.Done():
			return ctx.Err()
		}
		if v.reconnects {
			_ = v.conn.Close()
		}
	}
	for !v.hasAll() {
		err := v.read()
		if err == nil {
			err = v.count()
		} else if v.hasAll() {
			return nil
		} else if v.stalls { // they have hung up, or the server has given up on them
			err = v.arrive(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *viewer) hasAll() bool {
	select {
	case <-v.over:
		return v.received.Load() >= v.lastEvent
	default:
		return false
	}
}

func (v *viewer) read() error {
	_, content, err := v.conn.NextReader()
	if v.frame.Reset(); err == nil {
		_, err = v.frame.ReadFrom(content)
	}
	return err
}

// count checks the numbers of a frame's events. It scans for them, as decoding would take the server's processor time.
func (v *viewer) count() error {
	now := time.Now()
	rows, isEvents := bytes.CutPrefix(v.frame.Bytes(), []byte(`{"type":"events","events":[{"number":`))
	if !isEvents {
		return nil
	}
	for row := range bytes.SplitSeq(rows, []byte(`{"number":`)) {
		v.arrivals = append(v.arrivals, now)
		if number, _, _ := bytes.Cut(row, []byte(",")); string(number) != strconv.Itoa(len(v.arrivals)) {
			return fmt.Errorf("a viewer got event %s in place of %d", number, len(v.arrivals))
		}
	}
	v.received.Store(int64(len(v.arrivals)))
	return nil
}
