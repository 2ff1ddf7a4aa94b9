// Package process starts the programs of a run: the engine and providers. Each gets only the environment that it
// is given and a process group of its own. On Linux it also dies with the server.
package process

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Command describes a program to start.
type Command struct {
	Path string
	Args []string
	Dir  string
	// Env is the whole environment: nothing is inherited.
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Handed, if set, becomes the program's file 3. Start closes it.
	Handed *os.File
	// Readable and Writable list the folders that the program needs, and NoNetwork says that it needs no network.
	// They are for a Confiner to enforce.
	Readable, Writable []string
	NoNetwork          bool
	// RunDir, if set, is the run folder in which the process is recorded under Role while it runs, for Reap.
	RunDir, Role string
}

// Confiner turns a command into one that restricts itself and then executes the original, keeping its process id.
// Every engine and provider process of a run passes through it. A nil Confiner confines nothing.
type Confiner func(Command) (Command, error)

// Process is a started program.
type Process struct {
	process   *os.Process
	interrupt sync.Once
	done      chan struct{}
	state     *os.ProcessState
}

// Start starts the command under confine.
func Start(command Command, confine Confiner) (*Process, error) {
	if confine != nil {
		var err error
		if command, err = confine(command); err != nil {
			return nil, fmt.Errorf("confine the process: %w", err)
		}
	}
	if command.Handed != nil {
		defer command.Handed.Close()
	}
	mark := rand.Text()
	if command.RunDir != "" {
		command.Env = append(slices.Clip(command.Env), markVariable+"="+mark)
	}
	p := &Process{done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The parent-death signal follows the thread that forked, so that thread is kept until the child ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cmd, err := spawn(command)
		if err != nil {
			started <- err
			return
		}
		p.process = cmd.Process
		if command.RunDir != "" {
			if err = writeRecord(command, cmd.Process.Pid, mark); err != nil {
				p.Kill()
			}
		}
		started <- err
		_ = cmd.Wait() // the outcome is in ProcessState
		p.Kill()       // whatever it left behind in its group
		if command.RunDir != "" {
			_ = os.Remove(recordPath(command.RunDir, cmd.Process.Pid)) // a stale record proves nothing
		}
		p.state = cmd.ProcessState
		close(p.done)
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

func spawn(command Command) (*exec.Cmd, error) {
	for attempt := 1; ; attempt++ {
		cmd := exec.Command(command.Path, command.Args...)
		cmd.Dir = command.Dir
		cmd.Env = append([]string{}, command.Env...) // a nil Env would inherit ours
		cmd.Stdin, cmd.Stdout, cmd.Stderr = command.Stdin, command.Stdout, command.Stderr
		if command.Handed != nil {
			cmd.ExtraFiles = []*os.File{command.Handed}
		}
		cmd.SysProcAttr = attributes()
		cmd.WaitDelay = time.Second // a grandchild may hold an output pipe open
		err := cmd.Start()
		// A program that was just installed is busy while another goroutine's fork still holds it open for writing.
		if !errors.Is(err, syscall.ETXTBSY) || attempt == 20 {
			return cmd, err
		}
		time.Sleep(time.Duration(attempt) * 10 * time.Millisecond)
	}
}

// Interrupt sends SIGINT, the first time only: a second one makes the engine abandon its work.
func (p *Process) Interrupt() {
	p.interrupt.Do(func() { _ = p.process.Signal(os.Interrupt) })
}

// Kill ends the process and its group at once.
func (p *Process) Kill() {
	select {
	case <-p.done:
	default:
		_ = syscall.Kill(-p.process.Pid, syscall.SIGKILL)
	}
}

// Done is closed once the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait returns the exit code, which is -1 when a signal ended the process.
func (p *Process) Wait() int {
	<-p.done
	return p.state.ExitCode()
}
