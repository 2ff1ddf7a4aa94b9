package stacksets

import (
	"cmp"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// pace is one region's limits, and how its targets stand.
type pace struct {
	model.InstanceCounts
	tolerance, concurrency int
}

func (p *pace) exceeded() bool { return p.Failed > p.tolerance }

// room is how many more targets may start. In strict mode, all that run could fail and still pass the tolerance by one at most.
func (p *pace) room(mode model.ToleranceMode) int {
	if mode == model.SoftTolerance {
		return p.concurrency - p.Running
	}
	return min(p.concurrency, p.tolerance+1-p.Failed) - p.Running
}

// decision is what to do next, by index into the targets.
type decision struct {
	start, cancel []int
	// failure says why the operation cannot succeed any more. It is zero while it can.
	failure problem.Message
}

// schedule decides which waiting targets start and which are cancelled. The targets are in the order of the rollout.
// It remembers nothing, so it gives the same answer after a restart.
func schedule(preferences model.SetPreferences, targets []store.SetTarget) (next decision) {
	paces := pacesOf(preferences, targets)
	inParallel := preferences.RegionConcurrency == model.RegionsInParallel
	canary := slices.IndexFunc(targets, func(target store.SetTarget) bool { return target.Canary })
	canaryFailed := canary >= 0 && is(&targets[canary], model.InstanceFailed)
	var turn string
	for _, target := range targets {
		region := paces[target.Region]
		if turn == "" && region.Waiting+region.Running > 0 {
			turn = target.Region
		}
		if next.failure.IsZero() && region.exceeded() {
			next.failure = problem.Say("stacksets.tolerance_exceeded", "region", target.Region)
		}
	}
	if canaryFailed {
		next.failure = problem.Say("stacksets.canary_failed")
	}
	for i, target := range targets {
		region := paces[target.Region]
		switch {
		case !is(&target, model.InstanceWaiting):
		case canaryFailed || region.exceeded() || (!inParallel && !next.failure.IsZero()):
			next.cancel = append(next.cancel, i)
		case canary >= 0 && !is(&targets[canary], model.InstanceComplete):
			if i == canary {
				next.start = append(next.start, i)
			} else if is(&targets[canary], model.InstanceCancelled) {
				next.cancel = append(next.cancel, i)
			}
		case (inParallel || target.Region == turn) && region.room(preferences.Mode) > 0:
			region.Running++
			next.start = append(next.start, i)
		}
	}
	return next
}

func pacesOf(preferences model.SetPreferences, targets []store.SetTarget) map[string]*pace {
	paces := map[string]*pace{}
	for _, target := range targets {
		paces[target.Region] = cmp.Or(paces[target.Region], &pace{})
		paces[target.Region].Add(model.InstanceStatus(target.Status))
	}
	for _, region := range paces {
		region.tolerance = share(preferences.ToleranceCount, preferences.TolerancePercent, region.Total)
		region.concurrency = max(1, share(preferences.ConcurrentCount, preferences.ConcurrentPercent, region.Total))
	}
	return paces
}

// share is a count, or a percentage rounded down, and never more than the total.
func share(count, percent *int, total int) int {
	switch {
	case count != nil:
		return min(*count, total)
	case percent != nil:
		return *percent * total / 100
	}
	return 0
}

func is(target *store.SetTarget, statuses ...model.InstanceStatus) bool {
	return slices.Contains(statuses, model.InstanceStatus(target.Status))
}
