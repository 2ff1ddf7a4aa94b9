package api_test

import "testing"

func driveTemplates(*testing.T) {}
