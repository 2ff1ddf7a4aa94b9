// Package release names the running build.
package release

import "runtime/debug"

// version is set by `make dist`, through the linker.
var version string

// Version is the release's name or, for any other build, the one that Go derived from the commit.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
