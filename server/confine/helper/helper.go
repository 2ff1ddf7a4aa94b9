// Package helper turns a second copy of the running program into a confined one: it takes on a Landlock ruleset and
// executes the real program under the same process id.
//
// It imports only syscall. Go then initialises it ahead of all that needs os or time, and a confined start costs a
// few milliseconds, where the whole server's initialisers take fifty.
package helper

// Variable makes the program a helper when it is in the environment. Its arguments are then the real program's
// path and arguments, and its file 3 is the ruleset.
const Variable = "STACKWRIGHT_CONFINE_HELPER"
