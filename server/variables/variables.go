// Package variables names the environment variables of a script's inputs and outputs.
package variables

import (
	"regexp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

var (
	variablePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	separators      = strings.NewReplacer("-", "_", ".", "_", " ", "_")
	// reserved are the variables that decide what a shell runs, or that it overwrites.
	reserved = []string{
		"PATH", "IFS", "CDPATH", "PS4", "SHELLOPTS", "BASHOPTS", "BASH", "BASHPID", "LD_PRELOAD", "LD_AUDIT",
		"UID", "EUID", "PPID", "GROUPS", "PWD", "OLDPWD", "SHLVL", "RANDOM", "SECONDS", "LINENO", "OPTIND", "_",
	}
	reservedPrefixes = []string{"STACKWRIGHT_", "BASH_", "DYLD_"}
)

// Of gives the variable of an input or an output: hyphens, dots and spaces become underscores.
func Of(name string) string { return separators.Replace(name) }

// Check refuses a script's inputs, or its outputs, unless each has a variable of its own.
func Check(names []string) error {
	owners := map[string]string{}
	for _, name := range slices.Sorted(slices.Values(names)) {
		variable := Of(name)
		switch other, taken := owners[variable]; {
		case !variablePattern.MatchString(variable):
			return problem.Refuse(problem.Invalid, "scripts.name_invalid", "name", name)
		case slices.Contains(reserved, variable),
			slices.ContainsFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) }):
			return problem.Refuse(problem.Invalid, "scripts.name_reserved", "name", name)
		case taken && other != name:
			return problem.Refuse(problem.Invalid, "scripts.name_clash", "name", name, "other", other, "variable", variable)
		}
		owners[variable] = name
	}
	return nil
}
