package server_test

import (
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/execution"
	"stackwright/server/model"
)

var clusterSoak = flag.Bool("cluster.soak", false, "run the failures of several processes that take a minute more")

func TestAClusterOutlastsLongFailures(t *testing.T) {
	if !*clusterSoak {
		t.Skip("make soak runs this")
	}
	c := launchCluster(t)
	c.setUp(t)
	c.outlastTheLease(t)
	c.killARollout(t)
}

func (c *cluster) outlastTheLease(t *testing.T) {
	c.Simulate(t, model.Simulation{Pace: time.Second})
	plan := c.planChain(t, "patient")
	c.Begin(t, plan)
	running := c.await(t, plan, underWay)
	worker := c.workerOf(t, running)
	enginePID := execution.EnginePID(worker.runFolder(running.Deployment.ID))
	require.NotZero(t, enginePID)
	c.postgres.Stop(t)
	require.Eventually(t, func() bool { return syscall.Kill(enginePID, 0) != nil }, time.Minute, 50*time.Millisecond)
	// The run's worker is kept away until its lease has lapsed, and the other has had every chance to see that.
	mend := worker.relay.cut()
	defer mend()
	c.postgres.Resume(t)
	require.Never(t, func() bool {
		now, err := c.Stacks.Snapshot(t.Context(), c.Admin, plan.StackID)
		return err == nil && settled(now)
	}, clusterLease/2, 100*time.Millisecond)
	mend()

	assert.Equal(t, "stacks.cut_off", c.await(t, plan, settled).Stack.StatusMessage.Code, "its own worker ends the run")
	found := c.accountOf(t, plan)
	assert.Subset(t, slices.Concat(found.InState, found.InFlight), found.Held)
}

func (c *cluster) killARollout(t *testing.T) {
	ctx := t.Context()
	var mu sync.Mutex
	var notices []string
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		notices = append(notices, string(must(io.ReadAll(request.Body))))
	}))
	defer receiver.Close()
	_, _, err := c.Webhooks.Create(ctx, c.Admin, model.WebhookSettings{Name: "runs", URL: receiver.URL, Kinds: []string{model.NoticeRunFinished}})
	require.NoError(t, err)

	var targets model.SetTargets
	for _, environment := range must(c.Environments.CreateSimulatedGrid(ctx, c.Admin, model.Grid{Prefix: "team", Accounts: 3, Regions: []string{"cn-north-4"}})) {
		must(c.Environments.SetSimulation(ctx, c.Admin, environment.ID, model.Simulation{Pace: 200 * time.Millisecond}))
		targets.EnvironmentIDs = append(targets.EnvironmentIDs, environment.ID)
	}
	set := must(c.StackSets.Create(ctx, c.Admin, model.NewStackSet{
		Name: "fleet", Template: model.SetTemplate{Source: &model.Source{FileName: "fleet.tf", Content: []byte(chain("fleet"))}},
	}))
	id := must(c.StackSets.Operate(ctx, c.Admin, model.SetRequest{SetID: set.ID, Action: model.CreateInstances, Targets: targets})).ID
	until := func(condition func(model.OperationDetail) bool) (operation model.OperationDetail) {
		require.Eventually(t, func() bool {
			operation = must(c.StackSets.Operation(ctx, c.Admin, id))
			return condition(operation)
		}, 2*time.Minute, 20*time.Millisecond)
		return operation
	}
	until(func(operation model.OperationDetail) bool { return operation.Counts.Running > 0 })
	// Any process may hold the rollout, so all of them go.
	members := slices.Concat(c.consoles[:], c.workers[:])
	for _, m := range members {
		_, _ = m.command.Process.Kill(), m.command.Wait()
	}
	c.Restart(t)
	for _, m := range members {
		m.launch(t)
	}

	finished := until(func(operation model.OperationDetail) bool { return !operation.Status.Live() })
	assert.Equal(t, 3, finished.Counts.Complete)
	runs := 0
	for _, environment := range targets.EnvironmentIDs {
		held := must(c.Environments.Resources(ctx, c.Admin, environment, model.Paging{Size: 100})).Items
		require.Len(t, held, chainLength)
		runs += must(c.Stacks.Deployments(ctx, c.Admin, held[0].StackID, model.Paging{})).Total
	}
	require.Eventually(t, func() bool {
		mu.Lock()
		defer mu.Unlock()
		return len(slices.Compact(slices.Sorted(slices.Values(notices)))) == runs
	}, time.Minute, 50*time.Millisecond)
	assert.Len(t, notices, runs, "three consoles send each notice once")
}
