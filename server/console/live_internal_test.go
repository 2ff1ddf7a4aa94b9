package console

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"stackwright/server/stacks"
)

func TestAFirstSnapshotIsNoOlderThanItsViewersMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Console
		var got [3]renderedSnapshot
		finish := make(chan struct{})
		for i, lastEvent := range []int64{9, 9, 10} {
			go func() {
				got[i], _ = c.firstSnapshot("stack", &stacks.Moment{LastEvent: lastEvent}, audience{}, func() (renderedSnapshot, error) {
					<-finish
					return renderedSnapshot{sharedFrame{lastEvent: lastEvent}, []string{"first", "second", "third"}[i]}, nil
				})
			}()
			synctest.Wait()
		}
		close(finish)
		synctest.Wait()
		assert.Equal(t, "first", got[1].picture, "viewers of one moment share")
		assert.EqualValues(t, 10, got[2].lastEvent)
	})
}
