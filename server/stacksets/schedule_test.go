package stacksets

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/store"
)

// world is a made-up rollout, with each region's limits worked out apart from the schedule.
type world struct {
	preferences            model.SetPreferences
	targets                []store.SetTarget
	order                  []string
	tolerance, concurrency map[string]int
}

func newWorld(random *rand.Rand) world {
	w := world{tolerance: map[string]int{}, concurrency: map[string]int{}}
	p := &w.preferences
	if random.IntN(2) == 0 {
		p.ToleranceCount = new(random.IntN(4))
	} else {
		p.TolerancePercent = new(random.IntN(101))
	}
	if random.IntN(2) == 0 {
		p.Mode = model.SoftTolerance
	}
	switch {
	case random.IntN(2) == 0:
		p.ConcurrentPercent = new(1 + random.IntN(100))
	case p.Mode == model.SoftTolerance || p.ToleranceCount == nil:
		p.ConcurrentCount = new(1 + random.IntN(6))
	default:
		p.ConcurrentCount = new(1 + random.IntN(*p.ToleranceCount+1))
	}
	for _, number := range random.Perm(1 + random.IntN(4)) {
		region, size := fmt.Sprint("region-", number), 1+random.IntN(12)
		w.order = append(w.order, region)
		w.tolerance[region] = orZero(p.ToleranceCount) + orZero(p.TolerancePercent)*size/100
		w.concurrency[region] = max(1, orZero(p.ConcurrentCount)+orZero(p.ConcurrentPercent)*size/100)
		for account := range size {
			w.targets = append(w.targets, store.SetTarget{
				EnvironmentID: fmt.Sprint(region, "/", account), Region: region, Account: fmt.Sprint(account), Status: string(model.InstanceWaiting),
			})
		}
	}
	if random.IntN(2) == 0 {
		p.RegionConcurrency = model.RegionsInParallel
	} else {
		p.RegionOrder = w.order
	}
	if random.IntN(3) == 0 {
		p.CanaryID = w.targets[random.IntN(len(w.targets))].EnvironmentID
	}
	return w
}

// count counts the targets of one region, or of all, that have one of the statuses.
func (w world) count(region string, statuses ...model.InstanceStatus) int {
	return len(filtered(w.targets, func(target store.SetTarget) bool {
		return (region == "" || target.Region == region) && is(&target, statuses...)
	}))
}

func (w world) exceeded(region string) bool {
	return w.count(region, model.InstanceFailed) > w.tolerance[region]
}

func (w world) canaryIs(statuses ...model.InstanceStatus) bool {
	return slices.ContainsFunc(w.targets, func(target store.SetTarget) bool {
		return target.EnvironmentID == w.preferences.CanaryID && is(&target, statuses...)
	})
}

func (w world) halted(region string) bool {
	return w.canaryIs(model.InstanceFailed) || w.exceeded(region) || (w.preferences.RegionOrder != nil && slices.ContainsFunc(w.order, w.exceeded))
}

// open reports whether the rules let a region start anything but the canary.
func (w world) open(region string) bool {
	earlier := w.preferences.RegionOrder[:max(0, slices.Index(w.preferences.RegionOrder, region))]
	return !w.halted(region) && !w.canaryIs(model.InstanceWaiting, model.InstanceRunning) &&
		!slices.ContainsFunc(earlier, func(before string) bool { return w.count(before, model.InstanceWaiting, model.InstanceRunning) > 0 })
}

func (w world) limit(region string) int {
	if w.preferences.Mode == model.SoftTolerance {
		return w.concurrency[region]
	}
	return min(w.concurrency[region], w.tolerance[region]+1-w.count(region, model.InstanceFailed))
}

func TestARolloutKeepsToItsConcurrencyAndTolerance(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 6))
		w, failing := newWorld(random), random.Float64()*random.Float64()
		require.NoError(t, arrange(w.targets, w.preferences), "seed %d", seed)
		holds := func(condition bool, rule string) {
			if !condition {
				t.Fatalf("seed %d: %s", seed, rule)
			}
		}
		for {
			next := schedule(w.preferences, w.targets)
			for _, i := range next.cancel {
				holds(is(&w.targets[i], model.InstanceWaiting) && w.halted(w.targets[i].Region), "only waiting targets are cancelled, and only past the tolerance")
				w.targets[i].Status = string(model.InstanceCancelled)
			}
			for _, i := range next.start {
				target := &w.targets[i]
				holds(is(target, model.InstanceWaiting), "a target starts once")
				holds(w.open(target.Region) || (target.Canary && w.count("", model.InstanceWaiting) == len(w.targets)), "a target waits for the canary and for earlier regions")
				target.Status = string(model.InstanceRunning)
				holds(w.count(target.Region, model.InstanceRunning) <= w.limit(target.Region), "no more run than are allowed")
			}
			for _, region := range w.order {
				waiting := w.count(region, model.InstanceWaiting)
				holds(waiting == 0 || !w.halted(region), "nothing waits past the tolerance")
				holds(waiting == 0 || !w.open(region) || w.count(region, model.InstanceRunning) >= w.limit(region), "no allowed place stays empty")
				holds(w.preferences.Mode == model.SoftTolerance || w.count(region, model.InstanceFailed) <= w.tolerance[region]+1, "strict failures pass the tolerance by one at most")
			}
			if w.count("", model.InstanceRunning) == 0 {
				holds(w.count("", model.InstanceWaiting) == 0, "the rollout ends")
				holds(next.failure.IsZero() != slices.ContainsFunc(w.order, w.halted), "it fails exactly when it was halted")
				break
			}
			for i := range w.targets {
				if is(&w.targets[i], model.InstanceRunning) && random.IntN(2) == 0 {
					if w.targets[i].Status = string(model.InstanceComplete); random.Float64() < failing {
						w.targets[i].Status = string(model.InstanceFailed)
					}
				}
			}
		}
	}
}
