package compile

import (
	"slices"
	"strings"

	"stackwright/server/catalog"
	"stackwright/server/tosca"
)

// mayOutliveUsers looks at a node's dependencies too, because OpenTofu passes create_before_destroy on to them,
// and a subnet or a bucket cannot exist beside its replacement.
func (c *compiler) mayOutliveUsers(node *tosca.Node, mapping *catalog.Mapping) bool {
	return !slices.ContainsFunc(mapping.Resources, func(part *catalog.Resource) bool { return !part.OutlivesUsers }) &&
		!slices.ContainsFunc(node.Links, func(link tosca.Link) bool {
			target := c.Blueprint.Node(link.Target)
			return c.chains[target] != nil || c.expansions[target] != nil && !c.expansions[target].outlivesUsers
		})
}

// lifecycle corrects OpenTofu's usual order, which deletes a resource before it updates those that use it.
func (x *expansion) lifecycle(b *block) body {
	lifecycle := body{}
	if x.outlivesUsers {
		lifecycle["create_before_destroy"] = true
	}
	// A trigger on the id ignores a parent that is updated in place, and one that is new.
	var triggers []string
	b.replaceWith.Contains(func(v *tosca.Value) bool {
		if v.Is(tosca.Deferred) && strings.HasSuffix(v.Text, ".id") && isManaged(v.Text) {
			triggers = append(triggers, v.Text)
		}
		return false
	})
	if slices.Sort(triggers); len(triggers) > 0 {
		lifecycle["replace_triggered_by"] = slices.Compact(triggers)
	}
	return lifecycle
}

func isManaged(reference string) bool {
	return !strings.HasPrefix(reference, "data.") && !strings.HasPrefix(reference, "module.")
}
