// Package confine keeps the programs of an untrusted run to that run's own files, with Landlock.
//
// A confined command starts as a second copy of the running program, which restricts itself and then executes the
// real one under the same process id. Package helper's initialiser does that, so it works in any program that imports
// this package, a test included. A restriction that cannot be applied stops the command: nothing is best effort.
//
// Starting the command from a restricted thread of the server would spare that copy. But Landlock lets a process
// trace any thread under the same restriction, and that thread has all of the server's memory.
package confine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stackwright/server/confine/helper"
	"stackwright/server/engine/process"
)

// rules are what a command may reach. All else is denied.
type rules struct {
	Read  []string
	Write []string
	// Sockets are the folders whose sockets it may connect to.
	Sockets []string
	NoTCP   bool
}

// systemPaths let a program load libraries, resolve names, check certificates and tell the time.
// There is no shell among them, and nothing of /proc.
var systemPaths = []string{
	"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache",
	"/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/host.conf", "/etc/gai.conf", "/etc/services",
	"/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ssl/ca-bundle.pem", "/etc/pki/tls/certs", "/etc/pki/ca-trust/extracted",
	"/etc/ca-certificates", "/usr/share/ca-certificates", "/usr/local/share/ca-certificates",
	"/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom",
}

// Confiner lets a command reach its own program, the folders that it declares and a few system files.
// The private folders stay closed even where they lie under one of those. Use it only where ABI succeeds.
func Confiner(private ...string) process.Confiner {
	return func(command process.Command) (process.Command, error) {
		readable := slices.Concat(systemPaths, certificatePaths(), command.Readable, []string{command.Path})
		allowed := rules{
			Write:   resolve(append([]string{os.DevNull}, command.Writable...)),
			Sockets: resolve(command.Readable),
			NoTCP:   command.NoNetwork,
		}
		closed := resolve(private)
		for _, path := range resolve(readable) {
			allowed.Read = append(allowed.Read, around(path, closed)...)
		}
		ruleset, err := allowed.ruleset()
		command.Handed, command.Env = ruleset, append(slices.Clip(command.Env), helper.Variable+"=1")
		command.Args = append([]string{command.Path}, command.Args...)
		command.Path = "/proc/self/exe" // still right after the file has been replaced or removed
		return command, err
	}
}

func certificatePaths() []string {
	return append(filepath.SplitList(os.Getenv("SSL_CERT_DIR")), os.Getenv("SSL_CERT_FILE"))
}

// resolve follows links, as the kernel judges a file by where it really is. It leaves out what does not exist.
func resolve(paths []string) (resolved []string) {
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if path == "" || err != nil {
			continue
		}
		if target, err := filepath.EvalSymlinks(absolute); err == nil {
			resolved = append(resolved, target)
		}
	}
	return resolved
}

// around covers all of path but the closed folders in it. Landlock has no rule that denies, so a folder on the way
// to a closed one is replaced by its entries.
func around(path string, closed []string) (open []string) {
	if slices.Contains(closed, path) {
		return nil
	}
	prefix := strings.TrimSuffix(path, "/") + "/"
	if !slices.ContainsFunc(closed, func(folder string) bool { return strings.HasPrefix(folder, prefix) }) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path) // what cannot be listed stays closed
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 { // a rule on a link would open its target
			open = append(open, around(prefix+entry.Name(), closed)...)
		}
	}
	return open
}
