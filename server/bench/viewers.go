package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"stackwright/server/api/wire"
	"stackwright/server/auth"
	"stackwright/server/client"
	"stackwright/server/model"
)

const (
	watchedRounds    = 3
	watchedResources = 200
	watchedPace      = 500 * time.Millisecond
	sessionsPerUser  = 10
	// One viewer in so many is stalled.
	stalledEvery = 20
	// catchUpLimit is how long viewers may take to get the rest once a deployment has ended.
	catchUpLimit = time.Minute
)

var viewerFigures = []figure{{"viewers-1000", measureViewers}}

// theatre is a server with plans to apply, and sessions to watch with.
type theatre struct {
	*console
	admin    auth.Session
	sessions []auth.Session
	plans    []model.PlanDetail
	// used tells the processor time of the last deployment, by its number of viewers.
	used map[int]string
}

func measureViewers(ctx context.Context, b *bench) (float64, string, error) {
	dataDir, t := filepath.Join(b.dir, "data"), &theatre{used: map[int]string{}}
	err := b.install(ctx, dataDir, func(in *installation) error { return t.prepare(ctx, b, in) })
	if err != nil {
		return 0, "", err
	}
	if t.console, err = b.serve(ctx, dataDir); err != nil {
		return 0, "", err
	}
	defer t.stop()
	delays := map[int][]time.Duration{}
	watchedBy := func(viewers int) func() (time.Duration, error) {
		warm := false
		return func() (time.Duration, error) {
			took, late, err := t.watch(ctx, viewers)
			if warm {
				delays[viewers] = append(delays[viewers], late...)
			}
			warm = true
			return took, err
		}
	}
	many := len(t.sessions)
	took, err := medians(b, watchedRounds, watchedBy(many), watchedBy(1))
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[1]), fmt.Sprintf("%s with %d viewers, %d stalled, %s with one; nothing lost; 99th-percentile delay %s, with one %s; "+
		"processor time: %s, with one %s",
		brief(took[0]), many, many/stalledEvery, brief(took[1]), brief(percentile(delays[many], 99)), brief(percentile(delays[1], 99)),
		t.used[many], t.used[1]), nil
}

func (t *theatre) prepare(ctx context.Context, b *bench, in *installation) error {
	t.admin = in.admin
	for i := range b.size(1000, 40) / sessionsPerUser {
		role := []model.Role{model.Deployer, model.Viewer}[i%2]
		sessions, err := in.addUser(ctx, fmt.Sprint("user-", i), map[string]model.Role{in.sandbox.ID: role}, sessionsPerUser)
		if err != nil {
			return err
		}
		t.sessions = append(t.sessions, sessions...)
	}
	if _, err := in.Environments.SetSimulation(ctx, in.admin.Actor, in.sandbox.ID, model.Simulation{Pace: watchedPace}); err != nil {
		return err
	}
	for i := range 2 * (1 + b.size(watchedRounds, 1)) {
		size := b.size(watchedResources, 20)
		if i < 2 {
			size = 1 // the round that warms up
		}
		plan, err := in.planNetworks(ctx, fmt.Sprint("watched-", i), size)
		if err != nil {
			return err
		}
		t.plans = append(t.plans, plan)
	}
	return nil
}

// watch applies the next plan before an audience. It returns the time from the request to the deployment's end, and
// the delay of each event at each viewer who was not stalled. It fails unless all get every event once and in order.
func (t *theatre) watch(ctx context.Context, count int) (took time.Duration, delays []time.Duration, err error) {
	plan := t.plans[0]
	t.plans = t.plans[1:]
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	show := &show{address: "ws" + strings.TrimPrefix(t.Server, "http") + "/stacks/" + plan.StackID + "/live", over: make(chan struct{})}
	viewers := make([]*viewer, count)
	var arriving, watching errgroup.Group
	arriving.SetLimit(100)
	for i := range viewers {
		v := &viewer{show: show, header: headerOf(t.sessions[i]), stalls: i%stalledEvery == stalledEvery-1, reconnects: i/stalledEvery%2 == 0}
		v.header.Set("Accept-Language", []string{"en", "zh"}[i%2])
		viewers[i] = v
		arriving.Go(func() error { return v.arrive(ctx) })
	}
	if err := arriving.Wait(); err != nil {
		return 0, nil, err
	}
	for _, v := range viewers {
		watching.Go(func() error { return v.watch(ctx) })
	}

	began, before := time.Now(), t.processorTimes()
	if _, err := t.browse(ctx, t.admin, http.MethodPost, "/plans/"+plan.ID+"/apply"); err != nil {
		return 0, nil, err
	}
	var events []wire.Event
	ref := wire.StackRef{EnvironmentRef: wire.EnvironmentRef{Environment: plan.Stack.EnvironmentName}, StackName: plan.Stack.Name}
	stack, err := t.Follow(ctx, wire.StreamQuery{StackRef: ref, UntilSettled: true}, client.Follower{
		Event: func(event wire.Event) { events = append(events, event) },
		Stack: func(wire.StackSummary) bool { return true },
	})
	took = time.Since(began)
	after := t.processorTimes()
	t.used[count] = fmt.Sprintf("server %.1fs, clients %.1fs", after[0]-before[0], after[1]-before[1])
	if err != nil || stack.Status != string(model.DeploymentComplete) {
		return 0, nil, errors.Join(err, fmt.Errorf("%s is %s: %s", plan.Stack.Name, stack.Status, stack.StatusMessage))
	}

	show.lastEvent = stack.LastEvent
	close(show.over)
	for _, v := range viewers {
		if !v.stalls && v.hasAll() {
			_ = v.conn.Close() // or they would wait for another frame
		}
	}
	defer time.AfterFunc(catchUpLimit, func() { cancel(errors.New("a viewer never got the last event")) }).Stop()
	if err := watching.Wait(); err != nil {
		return 0, nil, errors.Join(err, context.Cause(ctx))
	}
	for _, v := range viewers {
		for _, event := range events {
			if !v.stalls && event.Time.After(began) {
				delays = append(delays, v.arrivals[event.Number-1].Sub(event.Time))
			}
		}
	}
	return took, delays, nil
}

// processorTimes returns the seconds that the server and the viewers have used so far, or 0 where there is no /proc.
func (t *theatre) processorTimes() (seconds [2]float64) {
	for i, pid := range []int{t.process.Process.Pid, os.Getpid()} {
		if process, err := procfs.NewProc(pid); err == nil {
			stat, _ := process.Stat()
			seconds[i] = stat.CPUTime()
		}
	}
	return seconds
}
