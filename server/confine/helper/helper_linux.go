package helper

import "syscall"

const (
	rulesetFile = 3
	// Package syscall lacks these, and golang.org/x/sys would bring in time.
	setNoNewPrivileges   = 38
	landlockRestrictSelf = 446
)

// Initialisers run on the main thread, which is the one that carries the parent-death signal through an exec.
func init() {
	if _, isHelper := syscall.Getenv(Variable); !isHelper {
		return
	}
	_ = syscall.Unsetenv(Variable)
	err := become(syscall.Environ())
	_, _ = syscall.Write(syscall.Stderr, []byte("fatal error: start a program under Landlock: "+err.Error()+"\n"))
	syscall.Exit(1)
}

// become returns only when it fails. Restricting this thread is enough, as the exec ends the others.
func become(env []string) error {
	args, err := arguments()
	if err != nil {
		return err
	}
	if len(args) < 2 {
		return syscall.EINVAL
	}
	if _, _, failed := syscall.Syscall6(syscall.SYS_PRCTL, setNoNewPrivileges, 1, 0, 0, 0, 0); failed != 0 {
		return failed
	}
	if _, _, failed := syscall.Syscall(landlockRestrictSelf, rulesetFile, 0, 0); failed != 0 {
		return failed
	}
	syscall.CloseOnExec(rulesetFile)
	for attempt := int64(1); ; attempt++ {
		// A program that was just installed is busy while a fork of the server still holds it open for writing.
		err := syscall.Exec(args[1], args[1:], env)
		if err != syscall.ETXTBSY || attempt == 20 { //nolint:errorlint // it is a bare number
			return err
		}
		pause := syscall.NsecToTimespec(attempt * 10e6)
		_ = syscall.Nanosleep(&pause, nil)
	}
}

// arguments is os.Args.
func arguments() (args []string, err error) {
	file, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	var arg []byte
	chunk := make([]byte, 4096)
	for {
		length, err := syscall.Read(file, chunk)
		if length <= 0 {
			return args, err
		}
		for _, b := range chunk[:length] {
			if b == 0 {
				args, arg = append(args, string(arg)), nil
			} else {
				arg = append(arg, b)
			}
		}
	}
}
