// Package limits holds the limits that an admin can raise. They are the whole process's, and are raised as it starts.
package limits

import (
	"fmt"
	"strings"
	"sync/atomic"
)

// mostTimes keeps a raised limit, and what is multiplied from it, far from an overflow or the end of the stack.
const mostTimes = 16

const megabyte = 1 << 20

// The limits, under the names that an admin gives.
var (
	FileBytes      = define("file-mb", 16, megabyte)
	Depth          = define("depth", 100, 1)
	Values         = define("values", 2_000_000, 1)
	ArchiveBytes   = define("archive-mb", 64, megabyte)
	ArchiveFiles   = define("archive-files", 2000, 1)
	Resources      = define("resources", 20_000, 1)
	Pairs          = define("pairs", 1_000_000, 1)
	NestedStacks   = define("nested-stacks", 8, 1)
	SignInFailures = define("sign-in-failures", 10, 1)
)

var all []*Limit

// Limit is one bound on input.
type Limit struct {
	name           string
	standard, unit int
	raised         atomic.Int64
}

func define(name string, standard, unit int) *Limit {
	limit := &Limit{name: name, standard: standard, unit: unit}
	all = append(all, limit)
	return limit
}

// Value is the limit in force. One on a size is in bytes.
func (l *Limit) Value() int { return max(l.standard, int(l.raised.Load())) * l.unit }

// Names lists what Raise takes.
func Names() []string {
	names := make([]string, len(all))
	for i, limit := range all {
		names[i] = limit.name
	}
	return names
}

// Raise sets the limit of that name. It lowers none, as what was stored within the standard limits must go on opening.
func Raise(name string, value int) error {
	for _, limit := range all {
		if limit.name != name {
			continue
		}
		if value < limit.standard || value > mostTimes*limit.standard {
			return fmt.Errorf("%s must be from %d to %d", name, limit.standard, mostTimes*limit.standard)
		}
		limit.raised.Store(int64(value))
		return nil
	}
	return fmt.Errorf("%q is none of %s", name, strings.Join(Names(), ", "))
}
