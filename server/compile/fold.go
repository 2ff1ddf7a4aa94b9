package compile

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// Nodes implements catalog.Host.
func (x *expansion) Nodes(references []*tosca.Value, typeName string) (nodes []*tosca.Value) {
	for _, reference := range references {
		if reference.Origin != nil {
			nodes = x.fold(nodes, reference.Origin.Node, typeName)
		}
	}
	return nodes
}

// Linked implements catalog.Host.
func (x *expansion) Linked(typeName string) (nodes []*tosca.Value) {
	seen := map[string]bool{}
	for _, link := range x.node.Links {
		if target := x.compiler.Blueprint.Node(link.Target); !seen[link.Target] && x.follows(link, target) {
			seen[link.Target] = true
			nodes = x.fold(nodes, target, typeName)
		}
	}
	return nodes
}

// Referrers implements catalog.Host. They come later in the order than this node, whose parts they may read,
// so they are expanded ahead of their turn.
func (x *expansion) Referrers(typeName, property string) (nodes []*tosca.Value) {
	c, seen := x.compiler, map[*tosca.Node]bool{}
	for _, from := range c.linksTo(x.node) {
		if seen[from.node] || from.node.Type.Name != typeName || property != "" && from.link.Property != property {
			continue
		}
		if c.expandEarly(from.node); c.expansions[from.node] != nil && c.expansions[from.node].follows(from.link, x.node) {
			seen[from.node] = true
			x.adopt(from.node)
			nodes = x.fold(nodes, from.node, typeName)
		}
	}
	return nodes
}

// follows tells a link that is in force from one in a branch that the inputs did not choose,
// and from one that only orders a nested stack.
func (x *expansion) follows(link tosca.Link, target *tosca.Node) bool {
	if link.Implied && link.Property == "" {
		return false
	}
	property, _, _ := strings.Cut(link.Property, ".")
	return x.node.Properties.Get(property) == nil ||
		x.scope.Properties.Get(property).Contains(func(v *tosca.Value) bool { return v != nil && v.Origin != nil && v.Origin.Node == target })
}

// fold adds what expressions see of a node, if it is created and of the type.
func (x *expansion) fold(nodes []*tosca.Value, node *tosca.Node, typeName string) []*tosca.Value {
	other := x.compiler.expansions[node]
	if other == nil || typeName != "" && node.Type.Name != typeName {
		return nodes
	}
	x.readsNodes = true
	if last := len(other.hosts) - 1; len(other.scope.Mapping.Resources) == 0 && (last < 0 || other.hosts[last] != x) {
		other.hosts = append(other.hosts, x)
	}
	return append(nodes, &tosca.Value{Kind: tosca.Map, Entries: append([]tosca.Entry{
		{Key: "GeneratedName", Value: tosca.Text(other.scope.GeneratedName)},
		{Key: "NodeName", Value: tosca.Text(node.Name)},
	}, other.scope.Properties.Entries...)})
}

// foldedInto lists the IDs of the nodes whose resources hold this one, which has none of its own.
func (x *expansion) foldedInto() []string {
	var ids []string
	for _, host := range x.hosts {
		if len(host.blocks) > 0 {
			ids = append(ids, host.node.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// unheld warns of each node that can only be deployed as part of another, and that no other uses.
func (c *compiler) unheld() (found problem.List) {
	for _, node := range c.Blueprint.Nodes {
		x := c.expansions[node]
		if x == nil || len(x.scope.Mapping.Resources) > 0 || len(x.hosts) > 0 {
			continue
		}
		if t := node.Type; !t.Container && t.Category != "composition" && t.Unrealised == (problem.Text{}) {
			found = append(found, problem.Problem{
				Severity: problem.Warning, File: cmp.Or(node.File, c.Blueprint.File), Range: node.NameRange, Node: node.Name,
				Message: problem.Say("compile.unheld", "name", node.Name),
			})
		}
	}
	return found
}

type incomingLink struct {
	node *tosca.Node
	link tosca.Link
}

// start reports whether the node is yet to be expanded, and notes that it now is.
func (c *compiler) start(node *tosca.Node) bool {
	_, started := c.expansions[node]
	if !started {
		c.expansions[node] = nil
	}
	return !started
}

func (c *compiler) linksTo(node *tosca.Node) []incomingLink {
	if c.incoming == nil {
		c.incoming = map[string][]incomingLink{}
		for _, from := range c.Blueprint.Nodes {
			for _, link := range from.Links {
				c.incoming[link.Target] = append(c.incoming[link.Target], incomingLink{from, link})
			}
		}
	}
	return c.incoming[node.Name]
}

func (c *compiler) expandEarly(node *tosca.Node) {
	if _, started := c.expansions[node]; started || c.stopped {
		return
	}
	for _, link := range node.Links {
		c.expandEarly(c.Blueprint.Node(link.Target))
	}
	c.expand(node)
}

// adopt makes this node wait for what a referrer that is folded into it waits for, unless that waits for this node.
func (x *expansion) adopt(referrer *tosca.Node) {
	c := x.compiler
	if x.adopted == nil {
		x.adopted, x.behind = map[*tosca.Node]bool{}, map[*tosca.Node]bool{x.node: true}
	}
	if x.adopted[referrer] || len(c.expansions[referrer].scope.Mapping.Resources) > 0 {
		return
	}
	x.adopted[referrer] = true
	for _, needed := range c.needs(referrer) {
		if !x.isAheadOf(needed) {
			x.alsoNeeds = append(x.alsoNeeds, needed)
		}
	}
}

// isAheadOf reports whether a node is this one or waits for it.
func (x *expansion) isAheadOf(node *tosca.Node) bool {
	behind, known := x.behind[node]
	if !known {
		behind = slices.ContainsFunc(x.compiler.needs(node), x.isAheadOf)
		x.behind[node] = behind
	}
	return behind
}

// refuseCycle finds a value that a folded referrer took from the very resource that it is to be part of,
// or from a node that waits for it.
func (x *expansion) refuseCycle(b *block) {
	b.arguments.Contains(func(v *tosca.Value) bool {
		if !v.Is(tosca.Deferred) || v.Origin == nil || !x.isAheadOf(v.Origin.Node) ||
			v.Origin.Node == x.node && !strings.HasPrefix(v.Text, b.address()+".") {
			return false
		}
		message := problem.Say("fold.cycle", "name", v.Origin.Node.Name)
		x.compiler.evaluator.Refuse(x.node, "", v, message, problem.Say("tosca.hint.break_cycle"))
		return true
	})
}

func (c *compiler) needs(node *tosca.Node) []*tosca.Node {
	var needed []*tosca.Node
	if x := c.expansions[node]; x != nil {
		needed = slices.Clone(x.alsoNeeds)
	} else if c.chains[node] == nil {
		return nil
	}
	for _, link := range node.Links {
		needed = append(needed, c.Blueprint.Node(link.Target))
	}
	return needed
}

// needsToRead leaves out the order that nesting only implies. OpenTofu puts off reading a data source while
// anything that it waits for changes, and then replaces whatever is built on the unknown result.
func (c *compiler) needsToRead(node *tosca.Node) []*tosca.Node {
	needed := slices.Clone(c.expansions[node].alsoNeeds)
	for holder := node; holder != nil; holder = holder.Parent {
		for _, link := range holder.Links {
			stated, read := !link.Implied && link.Property == "", holder == node && link.Property != ""
			if stated || read {
				needed = append(needed, c.Blueprint.Node(link.Target))
			}
		}
	}
	return needed
}

// awaited lists the addresses at which the needed nodes are complete. One that has none, being folded or only named,
// passes on its own needs.
func (c *compiler) awaited(needed []*tosca.Node) (addresses []string) {
	seen := map[*tosca.Node]bool{}
	for queue := needed; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		switch x, ch := c.expansions[node], c.chains[node]; {
		case seen[node]:
		case ch != nil && len(ch.steps) > 0:
			addresses = append(addresses, ch.steps[len(ch.steps)-1].address())
		case x != nil && len(x.scope.Mapping.Resources) > 0:
			for _, block := range x.blocks {
				addresses = append(addresses, block.address())
			}
		default:
			queue = append(queue, c.needs(node)...)
		}
		seen[node] = true
	}
	return addresses
}
