package api_test

import "testing"

func driveModules(*testing.T) {}
