//go:build !linux

package confine

import (
	"errors"
	"os"
	"runtime"
)

// ABI returns the kernel's version of Landlock, or why there is none.
func ABI() (int, error) { return 0, errors.New(runtime.GOOS) }

func (rules) ruleset() (*os.File, error) { return nil, errors.ErrUnsupported }
