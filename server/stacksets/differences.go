package stacksets

import (
	"cmp"
	"slices"

	"stackwright/server/model"
)

// spot is an input (no address), a resource's action (no path) or one of its attributes.
type spot struct{ address, nodeName, path string }

// planned has, beside its text, the form in which it is compared: without what is particular to its target.
type planned struct {
	text    *string
	general string
}

// explainOdd fills in what sets each odd group apart from the usual one, which is the last.
func explainOdd(groups []model.PlanGroup) {
	if len(groups) < 2 || groups[len(groups)-1].Odd || groups[len(groups)-1].Plan == nil {
		return
	}
	usual := plannedBy(groups[len(groups)-1])
	for i, group := range groups {
		if group.Odd && group.Plan != nil && group.Failure.IsZero() {
			groups[i].Differences = differences(usual, plannedBy(group))
		}
	}
}

func plannedBy(group model.PlanGroup) map[spot]planned {
	cell := group.Targets[0].Cell
	values := map[spot]planned{}
	for _, input := range group.Plan.Inputs {
		if !input.Secret {
			values[spot{path: input.Name}] = planned{&input.Text, input.Text}
		}
	}
	for _, change := range group.Plan.Changes {
		values[spot{change.Address, change.NodeName, ""}] = planned{new(string(change.Action)), string(change.Action)}
		for _, attribute := range change.Attributes {
			if after := attribute.After; after != nil && !attribute.Unknown && !attribute.Secret {
				values[spot{change.Address, change.NodeName, attribute.Path}] = planned{after, generalized(*after, cell)}
			}
		}
	}
	return values
}

// differences lists the attributes of a resource only where both plans do the same to it.
func differences(usual, own map[spot]planned) (found []model.PlanDifference) {
	compare := func(at spot) {
		action := spot{at.address, at.nodeName, ""}
		if usual[at].general != own[at].general && (at == action || usual[action].general == own[action].general) {
			found = append(found, model.PlanDifference{Address: at.address, NodeName: at.nodeName, Path: at.path, Usual: usual[at].text, Own: own[at].text})
		}
	}
	for at := range own {
		compare(at)
	}
	for at := range usual {
		if _, compared := own[at]; !compared {
			compare(at)
		}
	}
	slices.SortFunc(found, func(a, b model.PlanDifference) int {
		return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(a.Path, b.Path))
	})
	return found
}
