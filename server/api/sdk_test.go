package api_test

import (
	"flag"
	"reflect"
	"strings"
	"testing"

	aos "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestEveryOperation drives RFS's operations through the official SDK, and ours with a bearer token.
func TestEveryOperation(t *testing.T) {
	t.Parallel()
	t.Run("of", func(t *testing.T) {
		for name, drive := range map[string]func(*testing.T){
			"templates": driveTemplates, "stacks": driveStacks, "plans": drivePlans, "stack sets": driveStackSets,
			"hooks": driveHooks, "providers": driveProviders, "modules": driveModules, "extensions": driveExtensions,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				drive(t)
			})
		}
	})
	if strings.Contains(flag.Lookup("test.run").Value.String(), "/") {
		return // only a part was asked for
	}

	client := reflect.TypeFor[*aos.AosClient]()
	require.NotZero(t, client.NumMethod())
	for method := range client.Methods() {
		_, ok := answered.Load("sdk " + strings.TrimSuffix(method.Name, "Invoker"))
		assert.True(t, ok, "no test has had the SDK's %s succeed", method.Name)
	}
	document := newWorld(t).document
	require.NoError(t, document.Validate(t.Context()))
	for _, item := range document.Paths.Map() {
		for _, operation := range item.Operations() {
			_, bySDK := answered.Load("sdk " + operation.OperationID)
			_, byHTTP := answered.Load("http " + operation.OperationID)
			assert.True(t, bySDK || byHTTP, "no reply of %s has been checked against the document", operation.OperationID)
		}
	}
}
