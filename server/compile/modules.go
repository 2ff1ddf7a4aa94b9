package compile

import (
	"stackwright/server/model"
	"stackwright/server/tosca"
)

// ModuleCall is a node that calls a private module. The configuration expects the module's files in its Folder.
type ModuleCall struct {
	model.ModuleRef
	Label string
	Node  *tosca.Node
	// Known has the arguments as the configuration writes them, but nil for one that is secret or deferred.
	Known map[string]any
}

func (b *block) isModule() bool { return b.part != nil && b.part.Module != nil }

func (c *compiler) writeModule(d *document, x *expansion, b *block, result *Result) {
	call := ModuleCall{ModuleRef: b.part.Module.ModuleRef, Label: b.label, Node: x.node, Known: map[string]any{}}
	written := body{"source": "./" + call.Folder()}
	for _, argument := range b.arguments.Entries {
		written[argument.Key], call.Known[argument.Key] = c.emitter.json(argument.Value), nil
		if !argument.Value.Contains(func(v *tosca.Value) bool { return v.Secret || v.IsDeferred() }) {
			call.Known[argument.Key] = written[argument.Key]
		}
	}
	if awaited := c.dependencies(c.statedNeeds(x.node)); len(awaited) > 0 {
		written["depends_on"] = awaited
	}
	d.Modules[b.label], result.Modules = written, append(result.Modules, call)
}

// statedNeeds leaves out the order that a reference or nesting implies. While anything that a module waits for
// changes, OpenTofu puts off reading all its data sources, and then replaces whatever is built on them.
func (c *compiler) statedNeeds(node *tosca.Node) (needed []*tosca.Node) {
	for holder := node; holder != nil; holder = holder.Parent {
		for _, link := range holder.Links {
			if !link.Implied && link.Property == "" {
				needed = append(needed, c.Blueprint.Node(link.Target))
			}
		}
	}
	return needed
}
