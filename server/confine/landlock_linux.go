package confine

import (
	"os"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

// ABI returns the kernel's version of Landlock, or why there is none.
func ABI() (int, error) { return ll.LandlockGetABIVersion() }

var versions = []landlock.Config{
	landlock.V1, landlock.V2, landlock.V3, landlock.V4, landlock.V5, landlock.V6, landlock.V7, landlock.V8, landlock.V9,
}

const (
	readFile  = ll.AccessFSReadFile | ll.AccessFSExecute
	writeFile = ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate
	readDir   = readFile | ll.AccessFSReadDir
	// No links can be made, as the server would follow them, and nothing that was written can be run.
	writeDir = writeFile | ll.AccessFSReadDir | ll.AccessFSMakeDir | ll.AccessFSMakeReg | ll.AccessFSMakeSock |
		ll.AccessFSRemoveDir | ll.AccessFSRemoveFile | ll.AccessFSRefer
)

// ruleset gives the rules to the kernel, for a helper to take on.
func (allowed rules) ruleset() (*os.File, error) {
	abi, err := ABI()
	if err != nil {
		return nil, err
	}
	// Signals are not scoped: the engine signals the server's process to see that its providers are alive.
	supported := versions[min(abi, len(versions))-1]
	config := landlock.Config{HandledAccessFS: supported.HandledAccessFS}
	if allowed.NoTCP {
		config.HandledAccessNet = supported.HandledAccessNet
	}
	var granted []landlock.Rule
	grant := func(paths []string, onFile, onDir landlock.AccessFSSet) {
		for _, path := range paths {
			access := onFile
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				access = onDir
			}
			granted = append(granted, landlock.PathAccess(access&config.HandledAccessFS, path).IgnoreIfMissing())
		}
	}
	grant(allowed.Read, readFile, readDir)
	grant(allowed.Write, writeFile, writeDir)
	grant(allowed.Sockets, 0, ll.AccessFSResolveUnix)
	descriptor, _, err := config.NewRulesetFD(granted...)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), "ruleset"), nil
}
