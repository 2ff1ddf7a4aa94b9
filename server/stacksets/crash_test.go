package stacksets_test

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
)

var rolloutSize = flag.Int("rollout.size", 8, "how many instances TestAKilledRolloutFinishes deploys, in twos")

const victimVariable = "STACKWRIGHT_TEST_VICTIM"

// victim tells a copy of the test program which operation to start, and when it is midway.
type victim struct {
	Config  server.Config
	Actor   model.Actor
	Request model.SetRequest
	// Hanging is the environment whose resource is made and never answers.
	Hanging string
}

// serveUntilKilled prints the operation's ID once the hanging resource exists.
func serveUntilKilled(orders string) {
	var v victim
	must(0, json.Unmarshal([]byte(orders), &v))
	ctx := context.Background()
	s := must(server.Start(ctx, v.Config))
	operation := must(s.StackSets.Operate(ctx, v.Actor, v.Request))
	for range time.Tick(10 * time.Millisecond) {
		if must(s.Environments.Resources(ctx, v.Actor, v.Hanging, model.Paging{})).Total > 0 {
			fmt.Println(operation.ID)
		} else if now := must(s.StackSets.Operation(ctx, v.Actor, operation.ID)); !now.Status.Live() {
			panic(fmt.Sprintf("it ended early: %v", causes(now)))
		}
	}
}

func TestAKilledRolloutFinishes(t *testing.T) {
	accounts := *rolloutSize / 2
	f := startFleet(t, accounts, "cn-east-3", "cn-north-4")
	hanging := accounts / 2 * 2
	f.simulate(hanging, model.FailureRule{Match: "base", Operation: "create", Hang: true})
	orders := victim{f.Config, f.Admin, model.SetRequest{SetID: f.set.ID, Action: model.CreateInstances, Targets: f.at(), Preferences: model.SetPreferences{
		RegionConcurrency: model.RegionsInParallel, ConcurrentCount: new(max(2, accounts/20)), Mode: model.SoftTolerance,
	}}, f.grid[hanging].ID}
	orders.Config.Log = nil
	f.Stop(t)
	command := exec.CommandContext(t.Context(), must(os.Executable()))
	command.Env, command.Stderr = append(os.Environ(), victimVariable+"="+string(must(json.Marshal(orders)))), t.Output()
	command.WaitDelay = time.Second
	lines := bufio.NewScanner(must(command.StdoutPipe()))
	require.NoError(t, command.Start())
	require.True(t, lines.Scan())
	require.NoError(t, command.Process.Kill())
	_ = command.Wait()

	f.Restart(t)
	t.Logf("after the kill: %+v", must(f.StackSets.Operation(t.Context(), f.Admin, lines.Text())).Counts)
	f.requireComplete(f.settle(lines.Text()))

	var interrupted []int
	for i := range f.grid {
		assert.Len(t, f.held(i), 1, "%s holds its resource once", f.grid[i].Name)
		deployments := f.deployments(i)
		assert.Equal(t, "succeeded", deployments[0].Status)
		if len(deployments) > 1 {
			interrupted = append(interrupted, i)
			require.Len(t, deployments, 2)
			assert.Equal(t, "interrupted", deployments[1].Status, "only a deployment that was cut off is followed by another")
		}
	}
	assert.True(t, slices.Contains(interrupted, hanging))
	assert.Equal(t, len(f.grid), must(f.Stacks.List(t.Context(), f.Admin, model.StackQuery{})).Total)
	t.Logf("%d instances, of which %d were cut off and finished", len(f.grid), len(interrupted))
}
