package api_test

import "testing"

func driveHooks(*testing.T) {}
