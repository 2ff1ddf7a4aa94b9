package cli_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/cli"
)

// TestMain is the real command when it is started under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "stackwright" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	m.Run()
}

func putOnPath(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.Symlink(self, filepath.Join(dir, "stackwright")))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// process is the command, running, with all that it has printed.
type process struct {
	*exec.Cmd
	t *testing.T
	// end is ours of its terminal or pipe.
	end     *os.File
	drained chan struct{}
	mu      sync.Mutex
	printed strings.Builder
}

func startOnTerminal(t *testing.T, args ...string) *process {
	command := exec.CommandContext(t.Context(), "stackwright", args...)
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: 100})
	require.NoError(t, err)
	return watch(t, command, terminal)
}

func startOnPipe(t *testing.T, args ...string) *process {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	command := exec.CommandContext(t.Context(), "stackwright", args...)
	command.Stdout, command.Stderr = writer, writer
	require.NoError(t, command.Start())
	return watch(t, command, reader)
}

func watch(t *testing.T, command *exec.Cmd, end *os.File) *process {
	p := &process{Cmd: command, t: t, end: end, drained: make(chan struct{})}
	go func() {
		defer close(p.drained)
		defer end.Close()
		_, _ = io.Copy(p, end) // a terminal ends with an error
	}()
	return p
}

func (p *process) Write(content []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.Write(content)
}

func (p *process) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.printed.String()
}

func (p *process) await(text string) {
	p.t.Helper()
	require.EventuallyWithT(p.t, func(c *assert.CollectT) { assert.Contains(c, p.text(), text) }, time.Minute, 10*time.Millisecond)
}

func (p *process) answer(question, answer string) {
	p.t.Helper()
	p.await(question)
	_, err := p.end.WriteString(answer)
	require.NoError(p.t, err)
}

func (p *process) exits(status int) string {
	p.t.Helper()
	<-p.drained
	_ = p.Wait()
	require.Equal(p.t, status, p.ProcessState.ExitCode(), p.text())
	p.t.Log(p.text())
	return p.text()
}
