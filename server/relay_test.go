package server_test

import (
	"bytes"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// relay stands between a process and its database, as a network does.
type relay struct {
	// URL is the database's, by way of the relay.
	URL string
	// While flaky, every other commit loses its connection: in turn before it arrives, and before its answer does.
	flaky   atomic.Bool
	commits atomic.Int64
	// passage is locked while nothing passes.
	passage sync.RWMutex
}

func startRelay(t *testing.T, database string) *relay {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	address := must(url.Parse(database))
	target := address.Host
	address.Host = listener.Addr().String()
	r := &relay{URL: address.String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.connect(client, target)
		}
	}()
	return r
}

// cut holds back every byte and closes nothing, until mend is called.
func (r *relay) cut() (mend func()) {
	r.passage.Lock()
	return sync.OnceFunc(r.passage.Unlock)
}

func (r *relay) connect(client net.Conn, target string) {
	defer client.Close()
	database, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var unanswered atomic.Bool
	go r.carry(client, database, func(sent []byte) bool {
		if !r.flaky.Load() || !bytes.HasSuffix(sent, []byte("commit\x00")) {
			return true
		}
		turn := r.commits.Add(1) % 4
		unanswered.Store(turn == 0)
		return turn != 2
	})
	r.carry(database, client, func([]byte) bool { return !unanswered.Load() })
}

// carry copies until something may not pass, and then hangs up.
func (r *relay) carry(from, to net.Conn, mayPass func([]byte) bool) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		size, err := from.Read(buffer)
		r.passage.RLock()
		passes := err == nil && mayPass(buffer[:size])
		r.passage.RUnlock()
		if !passes {
			return
		}
		if _, err := to.Write(buffer[:size]); err != nil {
			return
		}
	}
}
