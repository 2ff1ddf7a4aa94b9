package api_test

import "testing"

func driveStackSets(*testing.T) {}
