package api_test

import "testing"

func driveExtensions(*testing.T) {}
