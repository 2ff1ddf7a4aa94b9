package api_test

import "testing"

func drivePlans(*testing.T) {}
