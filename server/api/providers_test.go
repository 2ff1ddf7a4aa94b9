package api_test

import "testing"

func driveProviders(*testing.T) {}
