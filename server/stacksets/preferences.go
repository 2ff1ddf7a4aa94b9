package stacksets

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func checkPreferences(p model.SetPreferences) error {
	outside := func(count, percent *int, least int) bool {
		return (count != nil && *count < least) || (percent != nil && (*percent < least || *percent > 100))
	}
	switch {
	case !slices.Contains([]model.RegionConcurrency{"", model.RegionsInSequence, model.RegionsInParallel}, p.RegionConcurrency):
		return invalid("stacksets.bad_region_concurrency").At("regionConcurrency")
	case !slices.Contains([]model.ToleranceMode{"", model.StrictTolerance, model.SoftTolerance}, p.Mode):
		return invalid("stacksets.bad_mode").At("mode")
	case p.RegionConcurrency == model.RegionsInParallel && len(p.RegionOrder) > 0:
		return invalid("stacksets.order_in_parallel").At("regionOrder")
	case p.ToleranceCount != nil && p.TolerancePercent != nil:
		return invalid("stacksets.two_tolerances").At("tolerance")
	case p.ConcurrentCount != nil && p.ConcurrentPercent != nil:
		return invalid("stacksets.two_concurrencies").At("concurrency")
	case outside(p.ToleranceCount, p.TolerancePercent, 0):
		return invalid("stacksets.bad_tolerance").At("tolerance")
	case outside(p.ConcurrentCount, p.ConcurrentPercent, 1):
		return invalid("stacksets.bad_concurrency").At("concurrency")
	case p.Mode != model.SoftTolerance && p.ConcurrentCount != nil && p.TolerancePercent == nil && *p.ConcurrentCount-1 > orZero(p.ToleranceCount):
		return invalid("stacksets.concurrency_above_tolerance").At("concurrency")
	}
	return nil
}

// arrange puts targets in the order of the rollout, and marks the canary.
func arrange(targets []store.SetTarget, preferences model.SetPreferences) error {
	if err := checkPreferences(preferences); err != nil {
		return err
	}
	regions := distinct(targets, func(target store.SetTarget) string { return target.Region })
	if order := preferences.RegionOrder; len(order) > 0 {
		if !slices.Equal(regions, slices.Sorted(slices.Values(order))) {
			return invalid("stacksets.bad_region_order", "regions", strings.Join(regions, ", ")).At("regionOrder")
		}
		regions = order
	}
	slices.SortFunc(targets, func(a, b store.SetTarget) int {
		return cmp.Or(cmp.Compare(slices.Index(regions, a.Region), slices.Index(regions, b.Region)), cmp.Compare(a.Account, b.Account))
	})
	canary := -1
	if preferences.CanaryID != "" {
		if canary = slices.IndexFunc(targets, func(target store.SetTarget) bool { return target.EnvironmentID == preferences.CanaryID }); canary < 0 {
			return invalid("stacksets.bad_canary").At("canary")
		}
	} else if preferences.Canary {
		canary = slices.IndexFunc(targets, func(target store.SetTarget) bool { return is(&target, model.InstanceWaiting) })
	}
	for i := range targets {
		targets[i].Position, targets[i].Canary = i, i == canary
	}
	return nil
}

func invalid(code string, namesAndValues ...string) *problem.Refusal {
	return problem.Refuse(problem.Invalid, code, namesAndValues...)
}

// distinct lists the values of one of the items' fields, sorted.
func distinct[Item any](items []Item, field func(Item) string) []string {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = field(item)
	}
	slices.Sort(values)
	return slices.Compact(values)
}
