package server_test

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/client"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/testkit/pgtest"
)

func TestTwoConsolesAndTwoWorkers(t *testing.T) {
	if pgtest.Wanted() {
		t.Skip("the first pass ran this")
	}
	t.Parallel()
	c := launchCluster(t)
	for _, console := range c.consoles {
		assert.Equal(t, http.StatusOK, statusOf(console.setupURL), "no start spoils another console's link")
		assert.Equal(t, http.StatusForbidden, statusOf(console.setupURL+"X"))
	}
	c.setUp(t)
	require.Len(t, must(c.Environments.List(t.Context(), c.Admin)), 2)

	// The steps share the test, as the processes that one starts serve the next.
	for _, step := range []func(*testing.T){c.raceAndWatch, c.restartTheDatabase, c.killAWorker, c.freezeAndCutOff} {
		if step(t); t.Failed() {
			return
		}
	}
}

func statusOf(address string) int {
	response := must(http.Get(address)) //nolint:bodyclose // closed below
	defer response.Body.Close()
	return response.StatusCode
}

// watch streams a stack's events from a console. The result returns them once the stack has settled.
func (c *cluster) watch(t *testing.T, console int, plan model.PlanDetail) func() []wire.Event {
	var events []wire.Event
	var viewer sync.WaitGroup
	viewer.Go(func() {
		_, err := c.client(console).Follow(t.Context(), wire.StreamQuery{StackRef: refOf(plan), UntilSettled: true}, client.Follower{
			Event: func(event wire.Event) { events = append(events, event) },
			Stack: func(wire.StackSummary) bool { return true },
		})
		assert.NoError(t, err)
	})
	t.Cleanup(viewer.Wait)
	return func() []wire.Event {
		viewer.Wait()
		return events
	}
}

// assertWhole checks that a chain was deployed with nothing lost or repeated, in the sandbox or in what viewers saw.
func (c *cluster) assertWhole(t *testing.T, plan model.PlanDetail, viewers ...func() []wire.Event) {
	after := c.await(t, plan, settled)
	require.Equal(t, model.DeploymentComplete, after.Stack.Status, "%v", after.Stack.StatusMessage)
	for _, seen := range viewers {
		events, counts := seen(), map[string]int{}
		assert.Len(t, events, int(after.LastEvent))
		for i, event := range events {
			assert.EqualValues(t, i+1, event.Number)
			if event.Address != "" {
				counts[event.Type]++
			}
		}
		assert.Equal(t, map[string]int{"CREATION_IN_PROGRESS": chainLength, "CREATION_COMPLETE": chainLength}, counts)
	}
	found := c.accountOf(t, plan)
	assert.Len(t, found.Held, chainLength)
	assert.ElementsMatch(t, found.Held, found.InState)
	assert.Equal(t, 1, found.States)
}

func (c *cluster) raceAndWatch(t *testing.T) {
	c.Simulate(t, model.Simulation{Pace: 100 * time.Millisecond})
	plan := c.planChain(t, "raced")
	rival := c.Plan(t, model.Proposal{StackID: plan.StackID, TemplateID: plan.TemplateID})
	var accepted atomic.Int32
	var racers sync.WaitGroup
	for i := range 8 {
		racers.Go(func() {
			_, err := c.client(i%2).Apply(t.Context(), wire.Application{PlanRef: wire.PlanRef{PlanID: []string{plan.ID, rival.ID}[i/4]}})
			if err == nil {
				accepted.Add(1)
			} else if refusal := new(*client.Refusal); assert.ErrorAs(t, err, refusal) {
				assert.Less(t, (*refusal).Status, http.StatusInternalServerError)
			}
		})
	}
	racers.Wait()
	assert.EqualValues(t, 1, accepted.Load())
	c.assertWhole(t, plan, c.watch(t, 0, plan), c.watch(t, 1, plan))
}

// restartTheDatabase also has the workers lose commits, and the answers to commits.
func (c *cluster) restartTheDatabase(t *testing.T) {
	plans := []model.PlanDetail{c.planChain(t, "steady"), c.planChain(t, "stable")}
	var viewers []func() []wire.Event
	for _, worker := range c.workers {
		worker.relay.flaky.Store(true)
		defer worker.relay.flaky.Store(false)
	}
	for i, plan := range plans {
		c.Begin(t, plan)
		viewers = append(viewers, c.watch(t, i, plan))
	}
	require.False(t, settled(c.await(t, plans[0], underWay)))
	c.postgres.Restart(t)
	for i, plan := range plans {
		c.assertWhole(t, plan, viewers[i])
	}
}

func (c *cluster) killAWorker(t *testing.T) {
	c.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "-3", Operation: "create", Hang: true}}})
	doomed, spared := c.planChain(t, "doomed"), c.planChain(t, "spared")
	c.Begin(t, doomed)
	c.Begin(t, spared)
	for _, plan := range []model.PlanDetail{doomed, spared} {
		require.Eventually(t, func() bool { return len(c.accountOf(t, plan).Held) == 3 }, time.Minute, 50*time.Millisecond)
	}
	victim := c.workerOf(t, c.await(t, doomed, underWay))
	require.NoError(t, victim.command.Process.Kill())
	_ = victim.command.Wait()

	assert.Equal(t, "interrupted", c.await(t, doomed, settled).Deployment.Status)
	found := c.accountOf(t, doomed)
	assert.Len(t, found.InState, 2)
	assert.Len(t, found.InFlight, 1)
	assert.ElementsMatch(t, found.Held, slices.Concat(found.InState, found.InFlight))

	victim.launch(t)
	victim.awaitStart(t)
	assert.NoDirExists(t, victim.runFolder(""), "the secrets of the killed run are swept away")
	require.False(t, settled(c.await(t, spared, underWay)), "neither a start nor a run longer than the lease costs a live worker its run")
	for console := range 2 {
		require.NoError(t, c.client(console).Cancel(t.Context(), wire.Cancellation{StackRef: refOf(spared), Force: console == 1}))
	}
	assert.Equal(t, "cancelled", c.await(t, spared, settled).Deployment.Status)
}

func (c *cluster) freezeAndCutOff(t *testing.T) {
	// With both workers gone, it falls to a console to recover.
	c.Config.Tick = time.Second
	c.Restart(t)
	// Each worker is caught while the sandbox dwells on a change, which it is then ready to make the moment it returns.
	c.Simulate(t, model.Simulation{Pace: 2 * time.Second})
	plans := []model.PlanDetail{c.planChain(t, "frozen"), c.planChain(t, "severed")}
	later := c.planChain(t, "later")
	for _, plan := range plans {
		c.Begin(t, plan)
	}
	first, second := c.await(t, plans[0], underWay), c.await(t, plans[1], underWay)
	frozen, severed := c.workerOf(t, first), c.workerOf(t, second)
	enginePID := execution.EnginePID(severed.runFolder(second.Deployment.ID))
	require.NotZero(t, enginePID)
	require.NoError(t, frozen.command.Process.Signal(syscall.SIGSTOP))
	mend := severed.relay.cut()
	defer mend()

	var recovered []account
	for _, plan := range plans {
		assert.Equal(t, "interrupted", c.await(t, plan, settled).Deployment.Status)
		found := c.accountOf(t, plan)
		assert.NotEmpty(t, found.InState)
		assert.Subset(t, slices.Concat(found.InState, found.InFlight), found.Held)
		recovered = append(recovered, found)
	}
	assert.ErrorIs(t, syscall.Kill(enginePID, 0), syscall.ESRCH, "the worker that was cut off has stopped its own engine")

	require.NoError(t, frozen.command.Process.Signal(syscall.SIGCONT))
	mend()
	for _, worker := range c.workers {
		worker.drain(t)
	}
	for i, plan := range plans {
		assert.Equal(t, recovered[i], c.accountOf(t, plan), "a worker that returns changes nothing")
	}

	c.Begin(t, later)
	c.await(t, later, func(snapshot model.Snapshot) bool { return snapshot.Deployment.Waiting.Code == "stacks.no_worker" })
	unmade := must(c.Stacks.Propose(t.Context(), c.Admin, model.Proposal{Name: "unmade", EnvironmentID: c.Sandbox.ID, TemplateID: later.TemplateID}))
	assert.Equal(t, "stacks.no_worker", must(c.Stacks.Plan(t.Context(), c.Admin, unmade.ID)).Waiting.Code)
}
