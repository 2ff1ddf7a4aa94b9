package script

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

// inherited are the only variables of the server's that a script gets, in either case. Others hold keys and passwords.
var inherited = []string{
	"PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR",
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR",
}

// localShell starts the launcher in a session of its own, as sshd does, so that no signal to the server reaches
// what it starts. A script still ends with the server, as its standard input does.
func localShell() (*shell, error) {
	command := exec.Command("/bin/sh", "-c", launcher)
	command.Dir, command.SysProcAttr = "/", &syscall.SysProcAttr{Setsid: true}
	command.Env = append([]string{}, slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(inherited, strings.ToUpper(name))
	})...)
	// With exec's own pipes, reaping the shell would close them before they are read.
	theirIn, stdin, inErr := os.Pipe()
	stdout, theirOut, outErr := os.Pipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	command.Stdin, command.Stdout, command.Stderr = theirIn, theirOut, theirErr
	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	go func() { _ = command.Wait() }()
	return &shell{stdin: stdin, stdout: stdout, stderr: stderr, close: func() { closeAll(stdin, stdout, stderr) }}, nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
