package script

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOfflineAllowsOnlyLoopbackAddresses(t *testing.T) {
	offline := newDialer(Options{Offline: true, SSH: &SSH{User: "deploy"}})
	for address, allowed := range map[string]bool{"127.0.0.1": true, "[::1]": true, "192.0.2.1": false, "web.invalid": false, "127.0.0.1.invalid": false} {
		assert.Equal(t, allowed, offline.canReach(&host{Address: address}) == nil, address)
	}
}
