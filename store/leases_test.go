package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestNoLeaseLapsesUntilTheDatabaseHasBeenBackForALifetime(t *testing.T) {
	vigil, now := new(Store).NewVigil(time.Minute, 15*time.Second), Now()
	look := func(times int) {
		for range times {
			now = now.Add(15 * time.Second)
			vigil.saw(now)
		}
	}
	until := now
	for _, silence := range []string{"a start", "an outage"} {
		look(4)
		assert.False(t, vigil.Lapsed(until), "45 s after %s", silence)
		look(1)
		assert.True(t, vigil.Lapsed(until), "a minute after %s", silence)
		assert.False(t, vigil.Lapsed(now.Add(time.Second)), "it has been renewed")
		now = now.Add(30 * time.Second)
	}
}
