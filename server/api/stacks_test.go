package api_test

import "testing"

func driveStacks(*testing.T) {}
