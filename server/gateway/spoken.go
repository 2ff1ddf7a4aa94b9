package gateway

import "sync"

// spoken holds the protocol of each executable that started properly the last time, by its path.
var spoken sync.Map

func knownProtocol(launcher Launcher) (protocol, bool) {
	program, _ := launcher.(external)
	found, _ := spoken.Load(program.path)
	last, known := found.(protocol)
	return last, known
}

func rememberProtocol(launcher Launcher, last protocol) {
	if program, ok := launcher.(external); ok {
		spoken.Store(program.path, last)
	}
}

func forgetProtocol(launcher Launcher) {
	if program, ok := launcher.(external); ok {
		spoken.Delete(program.path)
	}
}
