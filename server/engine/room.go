package engine

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"syscall"
)

// probeSize is more than the engine frees by removing its temporary files on its way out.
const probeSize = 1 << 20

// lackOfRoom is the error of writing to the run folder, if its disk is full. The engine cannot be relied on to
// say so, as its output goes to that disk too.
func (w *Workspace) lackOfRoom() error {
	probe, err := os.CreateTemp(w.options.Dir, "probe-*")
	if err == nil {
		defer os.Remove(probe.Name())
		_, err = io.CopyN(probe, rand.Reader, probeSize) // zeros would be compressed away
		err = errors.Join(err, probe.Close())
	}
	if isFull(err) {
		return err
	}
	return nil
}

func isFull(err error) bool { return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) }
