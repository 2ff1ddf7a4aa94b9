package script

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"
)

// grace is how long a script has between SIGTERM and SIGKILL.
const grace = 3 * time.Second

// shell is a started launcher, on any host.
type shell struct {
	stdin          io.WriteCloser
	stdout, stderr io.Reader
	// close ends every read and write, and leaves alone what the script has started.
	close func()
}

var errCutOff = errors.New("the shell ended without a result")

// converse runs a program and closes the shell. It passes on each line that is printed, and none once it has returned.
// When ctx ends it stops the script, and returns ctx's error beside whatever result there is.
func (s *shell) converse(ctx context.Context, program []byte, mark string, printed func(line string)) (result, error) {
	var (
		workers          sync.WaitGroup
		got              result
		marked, reported bool
	)
	stop, ended, drained, heard := make(chan struct{}), make(chan struct{}), make(chan struct{}), make(chan struct{})
	workers.Go(func() {
		_, _ = s.stdin.Write(program) // a failure shows as a missing result
		<-stop
		_, _ = io.WriteString(s.stdin, "stop\n")
		_ = s.stdin.Close()
	})
	workers.Go(func() {
		marked = readLines(s.stdout, mark, printed)
		close(ended)
		_, _ = io.Copy(io.Discard, s.stdout)
		close(drained)
	})
	workers.Go(func() {
		got, reported = readResult(s.stderr, mark)
		close(heard)
	})

	var err error
	if await(ctx, ended, heard) {
		s.close()
		close(stop)
	} else {
		err = ctx.Err()
		close(stop)
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace+2*time.Second)
		await(patience, drained, heard)
		cancel()
		s.close()
	}
	workers.Wait()
	if err == nil && (!marked || !reported) {
		_ = readLines(got.complaints(), mark, printed)
		err = errCutOff
	}
	return got, err
}

// await reports whether all of the channels closed before ctx ended.
func await(ctx context.Context, channels ...chan struct{}) bool {
	for _, channel := range channels {
		select {
		case <-channel:
		case <-ctx.Done():
			return false
		}
	}
	return true
}
