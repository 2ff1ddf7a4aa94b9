package store

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"
)

// limitUnacknowledged ends a connection whose data goes unanswered. Keep-alives only probe one that has sent none.
func limitUnacknowledged(network, _ string, socket syscall.RawConn) (err error) {
	if network == "unix" {
		return nil
	}
	failed := socket.Control(func(fd uintptr) {
		err = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(silenceLimit.Milliseconds()))
	})
	return errors.Join(failed, err)
}
