package views

import (
	"regexp"
	"slices"

	"stackwright/server/diagram"
	"stackwright/server/model"
)

// stepAddress is that of a step of a node's lifecycle: the node's label comes first, and the operation last.
var stepAddress = regexp.MustCompile(`^` + scriptOperation + `\.([\w-]+?)__(?:[\w-]+__)?([a-z]+(?:_[a-z]+)*)$`)

var stepOrder = []string{
	"create", "delete", "pre_configure_source", "pre_configure_target", "configure", "post_configure_source", "post_configure_target",
	"start", "stop", "add_target", "remove_target", "add_source", "remove_source",
}

// stepAt gives nothing for an address that is no step's.
func stepAt(address string) (node, operation string) {
	if match := stepAddress.FindStringSubmatch(address); match != nil && slices.Contains(stepOrder, match[2]) {
		return match[1], match[2]
	}
	return "", ""
}

// kindAt is kindOf for a resource with an address. A step is called by its operation.
func kindAt(address, resourceType, id string) string {
	if _, operation := stepAt(address); operation != "" {
		return operation
	}
	return kindOf(resourceType, id)
}

// inStepOrder takes resources by address, and puts each node's steps in the order that they run or are undone.
func inStepOrder[T any](all []T, describe func(T) (address string, undone bool)) []T {
	place := func(item T) (node string, rank int) {
		address, undone := describe(item)
		node, operation := stepAt(address)
		if rank = 1 + slices.Index(stepOrder, operation); undone {
			rank = -rank
		}
		return node, rank
	}
	all = slices.Clone(all)
	for start, end := 0, 0; start < len(all); start = end {
		node, _ := place(all[start])
		for end = start + 1; node != "" && end < len(all); end++ {
			if next, _ := place(all[end]); next != node {
				break
			}
		}
		slices.SortStableFunc(all[start:end], func(a, b T) int {
			_, first := place(a)
			_, second := place(b)
			return first - second
		})
	}
	return all
}

// ResourcesInStepOrder lists the steps of each node as they run.
func ResourcesInStepOrder(resources []model.Resource) []model.Resource {
	return inStepOrder(resources, func(resource model.Resource) (string, bool) { return resource.Address, false })
}

// ChangesInStepOrder lists the steps of each node as they run, or as they are undone.
func ChangesInStepOrder(changes []model.Change) []model.Change {
	return inStepOrder(changes, func(change model.Change) (string, bool) { return change.Address, change.Action == diagram.Remove })
}
