package tosca

import (
	"cmp"
	"slices"
	"strconv"

	"stackwright/server/problem"
)

// graph is what a standard blueprint's templates become for one set of inputs: so many nodes of each, and their relationships.
type graph struct {
	all       []*instance
	instances map[*template][]*instance
	// named holds a use of each relationship template.
	named   map[*relation]*entity
	linked  map[nodeLink]int
	outputs OperationOutputs
	// While rehearsing, what the deployment will tell is only a placeholder. While matching, relationships are incomplete.
	rehearsing, matching bool
	stopped              bool
}

type nodeLink struct {
	from             *Node
	target, property string
}

// entity is a node, a capability or a relationship: anything with properties and attributes.
type entity struct {
	kind typeKind
	name string
	of   *typeDef
	*features
	given *assignment
	// owner is the node itself, that of a capability, or the source of a relationship. A relationship template alone has none.
	owner        *instance
	relationship *Relationship
	// values are evaluated as they are asked for, by slot.
	values assignment
	// results lists, by slot, the outputs of operations that are mapped onto an attribute.
	results map[int][]result
	// incoming are the relationships that lead to a capability, and allocated what they take of its properties.
	incoming  []*Relationship
	allocated map[string]float64
}

func (x *entity) open() bool { return x.of != nil && x.of.broken }

// instance is one of the nodes that a template stands for.
type instance struct {
	entity
	template     *template
	node         *Node
	index, place int
	capabilities []*entity
	// borrowed are the artifacts, its own or other nodes', that it asks for by get_artifact.
	borrowed []*Artifact
	// guessed says that the count is unknown or 0 without input values. The one node then shows the faults of all.
	guessed bool
}

var unknownType = &typeDef{broken: true}

// written is the node as the text has it, which several of an evaluator's may stand for.
func (n *Node) written() *Node {
	if n.template != nil {
		return n.template.node
	}
	return n
}

func newInstance(t *template, index int) *instance {
	node, of := *t.node, cmp.Or(t.of, unknownType)
	if node.Links = nil; node.Element != nil {
		node.Type, node.TypeName = node.Element, node.Element.Name
	}
	if index > 0 {
		node.ID = NodeID(node.ID + "#" + strconv.Itoa(index))
	}
	i := &instance{template: t, node: &node, index: index}
	i.entity, node.instance = entity{kind: nodeKind, name: t.node.Name, of: of, features: &of.features, given: &t.given, owner: i}, i
	return i
}

// capability is nil for a name that the node's type lacks.
func (i *instance) capability(name string) *entity {
	all := &i.of.capabilities
	at := all.position(name)
	if at < 0 {
		return nil
	}
	if i.capabilities == nil {
		i.capabilities = make([]*entity, len(all.list))
	}
	if c := all.list[at]; i.capabilities[at] == nil {
		i.capabilities[at] = &entity{
			kind: capabilityKind, name: name, of: cmp.Or(c.of, unknownType), features: &c.features, given: i.template.capabilities.get(name), owner: i,
		}
	}
	return i.capabilities[at]
}

// rehearse evaluates a blueprint with its defaults, which finds every fault that needs no input value, and the links.
func rehearse(b *Blueprint, report *reporter) {
	e := newEvaluator(b, report, nil)
	e.root.inputs = make(map[string]*Value, len(b.Inputs))
	for _, input := range b.Inputs {
		if f := input.field; f.value != nil {
			// Null stands for a default that is worked out where it is read.
			e.root.inputs[input.Name] = cmp.Or(f.constant, &Value{})
		}
	}
	if e.instantiate(); e.graph.stopped {
		b.order = b.Nodes
		return
	}
	for _, i := range e.graph.all {
		written := i.template.node
		if written.Hosts = written.Hosts || i.node.Hosts; i.index == 0 {
			written.Detail = e.writtenDetail(i)
		}
		for _, link := range i.node.Links {
			link.Target = e.blueprint.nodes[link.Target].written().Name
			e.link(written, link)
		}
	}
	for _, t := range b.standard.templates {
		for _, n := range t.needs {
			if n.target != nil {
				e.link(t.node, n.linkTo(n.target.node))
			}
		}
		sortLinks(t.node)
	}
	b.order = order(b, newReporter(""))
	e.Finish(func(node *Node) Size {
		if node.Policy && node.Element == nil || node.instance.guessed {
			return Size{}
		}
		return Size{Instances: e.Count(node), Blocks: 1}
	})
}

func sortLinks(node *Node) {
	slices.SortStableFunc(node.Links, func(a, b Link) int { return node.rank(a) - node.rank(b) })
}

func (e *Evaluator) writtenDetail(i *instance) string {
	if count := len(e.graph.instances[i.template]); count > 1 {
		return "× " + strconv.Itoa(count)
	}
	if i.node.Element == nil {
		return e.addressDetail(i)
	}
	return e.Detail(i.node)
}

func (e *Evaluator) addressDetail(i *instance) string {
	for _, name := range addressNames {
		if slot := i.slotOf(name, true); slot >= 0 && i.given.get(slot) != nil {
			if address := e.valueAt(&i.entity, slot); address.IsScalar() && !address.Secret {
				return clip(address.Text)
			}
		}
	}
	return ""
}

// instantiate decides which nodes and relationships there are, and evaluates all of them once with placeholders.
// That finds their faults, and what each must wait for.
func (e *Evaluator) instantiate() {
	own := e.blueprint
	flat := *own
	flat.Nodes, flat.nodes = nil, make(map[string]*Node, len(own.Nodes))
	g := &graph{instances: make(map[*template][]*instance, len(own.Nodes)), named: map[*relation]*entity{}, linked: map[nodeLink]int{}, rehearsing: true, matching: true}
	e.blueprint, e.graph = &flat, g
	for _, phase := range []func(){e.populate, e.fulfilAll, e.forget, e.prepareOperations, e.examineAll} {
		if phase(); g.stopped || e.exhausted() {
			e.blueprint, g.stopped = own, true
			return
		}
	}
	cycles := newReporter(e.file)
	flat.order = order(&flat, cycles)
	for _, found := range cycles.problems {
		e.inNode(own.standard.byName[found.Node].node)
		e.cannot(found.Range, found.Message, found.Hint)
	}
	if e.given {
		e.forget()
		g.rehearsing, e.values, e.text = false, 0, 0
	}
}

// forget drops the values that were worked out while less was known.
func (e *Evaluator) forget() {
	e.graph.matching = false
	clear(e.states)
	for _, i := range e.graph.all {
		i.values.values = nil
		for _, c := range i.capabilities {
			if c != nil {
				c.values.values = nil
			}
		}
		for _, relationship := range i.node.Relationships {
			relationship.values.values = nil
		}
	}
	for _, x := range e.graph.named {
		x.values.values = nil
	}
}

func (e *Evaluator) populate() {
	g, flat := e.graph, e.blueprint
	for _, t := range flat.standard.templates {
		g.instances[t] = []*instance{newInstance(t, 0)}
	}
	counts := make([]int, len(flat.standard.templates))
	for n, t := range flat.standard.templates {
		first := g.instances[t][0]
		count, decided := e.countOf(first)
		if first.guessed = !decided || count == 0 && !e.given; first.guessed {
			count = 1
		}
		counts[n] = count
	}
	for n, t := range flat.standard.templates {
		if len(g.all)+counts[n] > flat.Limits.Resources {
			e.TooManyResources(t.node)
			g.stopped = true
			return
		}
		all := g.instances[t][:min(counts[n], 1)]
		for index := 1; index < counts[n]; index++ {
			all = append(all, newInstance(t, index))
		}
		g.instances[t] = all
		for _, i := range all {
			e.admit(i, len(all) > 1)
		}
	}
}

func (e *Evaluator) admit(i *instance, numbered bool) {
	g, flat, node := e.graph, e.blueprint, i.node
	if numbered {
		node.Name += "[" + strconv.Itoa(i.index) + "]"
	}
	i.place, i.values.values, i.capabilities = len(g.all), nil, nil
	g.all, flat.Nodes = append(g.all, i), append(flat.Nodes, node)
	e.charge(node.NameRange, 1+len(i.of.capabilities.list)/8, 0)
	if flat.standard.byName[i.name] != i.template {
		return
	}
	if flat.nodes[node.Name] != nil {
		e.inNode(node)
		e.fail(node.NameRange, problem.Say("standard.count.same_name", "name", clip(node.Name)), problem.Say("tosca.hint.rename"))
		g.stopped = true
	}
	flat.nodes[node.Name] = node
}

// countOf is how many nodes a template stands for: its count, or else what its scalable capability says.
func (e *Evaluator) countOf(i *instance) (count int, decided bool) {
	t := i.template
	defer e.enterEntity(&i.entity).restore(e)
	if t.count != nil {
		e.pushKey("count")
		if count, decided = e.wholeNumber(t.count); decided && (count < t.bounds.least || count > t.bounds.most) {
			e.fail(t.count.Range, e.say("standard.count.bounds", append(t.bounds.blanks(), "value", strconv.Itoa(count))...), noHint)
		}
		return count, decided
	}
	for n, name := range t.capabilities.names {
		if c := i.capability(name); c.of.isCalled("Scalable") && len(t.capabilities.list[n].values) > 0 {
			return e.scaledCount(c)
		}
	}
	return 1, true
}

func (e *Evaluator) scaledCount(c *entity) (count int, decided bool) {
	decided = true
	read := func(name string, absent int) (int, *Value) {
		slot := c.slotOf(name, false)
		if slot < 0 || c.given.get(slot) == nil && name == "default_instances" {
			return absent, nil
		}
		v := e.valueAt(c, slot)
		if v == nil {
			return absent, nil
		}
		n, ok := e.wholeNumber(v)
		decided = decided && ok
		return n, v
	}
	least, _ := read("min_instances", 1)
	most, _ := read("max_instances", unbounded)
	count, written := read("default_instances", max(least, min(most, 1)))
	if decided && (count < least || count > most) {
		e.pushKey(c.name)
		message := e.say("standard.count.bounds", append(interval{least, most}.blanks(), "value", strconv.Itoa(count))...)
		e.blame(severity(written == nil), cmp.Or(written, &Value{Range: c.given.at}), message, problem.Say("standard.hint.scalable"))
	}
	return count, decided
}

// wholeNumber evaluates a count or an index, which decides what there is and so cannot wait for the deployment.
func (e *Evaluator) wholeNumber(written *Value) (int, bool) {
	v := e.evaluate(written)
	if v.IsDeferred() || v.Kind == Unknown && e.given && !e.problems.HasErrors() {
		e.reject(v, e.say("tosca.deferred.shape"), problem.Say("tosca.hint.known_early"))
	}
	if !known(v) {
		if v.Kind == Unknown {
			e.shaped(v, &valueSchema{of: builtinTypes["integer"]})
		}
		return 0, false
	}
	if v.Input != "" {
		v = cmp.Or(v.convert(IntegerType), v)
	}
	n, whole := wholeOf(v)
	if !whole || n < 0 {
		e.reject(v, e.say("standard.value.count", "value", shown(v)), noHint)
	}
	return int(min(n, unbounded)), whole && n >= 0
}

// link adds a link to a node, unless it is there.
func (e *Evaluator) link(node *Node, link Link) {
	if link.Implied && link.Target == node.Name {
		return
	}
	if at, found := e.graph.findLink(node, link); found {
		known := &node.Links[at]
		known.Contained, known.Implied, known.Matched = known.Contained || link.Contained, known.Implied && link.Implied, known.Matched && link.Matched
		return
	}
	if node.Links = append(node.Links, link); len(node.Links) == scannedLinks+1 {
		for at, earlier := range node.Links {
			e.graph.linked[nodeLink{node, earlier.Target, earlier.Property}] = at
		}
	} else if len(node.Links) > scannedLinks {
		e.graph.linked[nodeLink{node, link.Target, link.Property}] = len(node.Links) - 1
	}
}

// scannedLinks is the most that a node has before they are indexed. An index of all would outgrow the processor's cache.
const scannedLinks = 8

func (g *graph) findLink(node *Node, link Link) (at int, found bool) {
	if len(node.Links) > scannedLinks {
		at, found = g.linked[nodeLink{node, link.Target, link.Property}]
		return at, found
	}
	at = slices.IndexFunc(node.Links, func(known Link) bool { return known.Target == link.Target && known.Property == link.Property })
	return at, at >= 0
}

// await makes a node wait for those whose deployment a value comes from.
func (e *Evaluator) await(node *Node, v *Value) {
	v.Contains(func(part *Value) bool {
		if part.Is(Deferred) && part.Origin != nil {
			e.link(node, Link{Target: part.Origin.Node.Name, Implied: true, Range: node.NameRange})
		}
		return false
	})
}

func (e *Evaluator) examineAll() {
	for _, i := range e.graph.all {
		if e.exhausted() {
			return
		}
		e.examineNode(i)
	}
	for _, rel := range e.blueprint.standard.relations.list {
		if x := e.namedRelationship(rel); x.owner == nil {
			e.examine(x)
			e.examineInterfaces(x, &rel.interfaces)
		}
	}
	for _, output := range e.blueprint.Outputs {
		e.Output(output)
	}
}

func (e *Evaluator) examineNode(i *instance) {
	node := i.node
	if node.Element != nil {
		e.Properties(node)
	}
	e.examine(&i.entity)
	for _, c := range i.of.capabilities.list {
		if i.template.capabilities.get(c.name) != nil || slices.ContainsFunc(c.properties.list, (*field).varies) {
			e.examine(i.capability(c.name))
		}
	}
	e.examineInterfaces(&i.entity, &i.template.interfaces)
	for _, relationship := range node.Relationships {
		e.examine(&relationship.entity)
		e.examineInterfaces(&relationship.entity, &relationship.need.relation.interfaces)
	}
	e.examineOperations(node)
	for _, m := range i.template.members {
		targets := []member{m}
		if node.Element != nil && m.node.Group {
			targets = m.members
		}
		for _, target := range targets {
			for _, other := range e.graph.instances[target.template] {
				e.charge(m.at, 1, 0)
				e.link(node, Link{Target: other.node.Name, Property: TargetsProperty, Range: m.at})
			}
		}
	}
	sortLinks(node)
}

// varies reports whether a property that is not assigned can be at fault in one node and not in another.
func (f *field) varies() bool { return f.constant == nil && (f.required || f.value != nil) }
