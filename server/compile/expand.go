package compile

import (
	"cmp"
	"strconv"
	"strings"

	"stackwright/server/catalog"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// expansion is what one node becomes. It is the Host of that node's mapping.
type expansion struct {
	compiler   *compiler
	node       *tosca.Node
	label      string
	scope      catalog.Scope
	blocks     []*block
	lookUps    []*block
	attributes map[string]*tosca.Value
	// outlivesUsers is set when every part of the node, and of all that it depends on, may be created first.
	outlivesUsers bool
	// hosts have folded this node into their resources, and readsNodes says that this one has read others.
	hosts      []*expansion
	readsNodes bool
	// alsoNeeds are the needs of the adopted referrers. behind remembers which nodes wait for this one.
	alsoNeeds       []*tosca.Node
	adopted, behind map[*tosca.Node]bool
}

// block is one resource, data source or module call of the configuration.
type block struct {
	part                *catalog.Resource
	resourceType, label string
	counted             bool
	item                *tosca.Value
	arguments           *tosca.Value
	replaceWith         *tosca.Value
}

func (b *block) address() string {
	if b.isModule() {
		return "module." + b.label
	}
	if b.isData() {
		return "data." + b.resourceType + "." + b.label
	}
	return b.resourceType + "." + b.label
}

// isData holds for a look-up, and for a part that is a data source.
func (b *block) isData() bool { return b.part == nil || b.part.DataSource }

func (c *compiler) expand(node *tosca.Node) {
	if !c.start(node) {
		return
	}
	if node.Scripted() {
		if !node.Policy {
			c.layChain(node)
		}
		return
	}
	properties := c.evaluator.Properties(node)
	if properties == nil || properties.Contains(func(v *tosca.Value) bool { return v.Kind == tosca.Unknown }) {
		return
	}
	binding, mapping := c.bindings[node.ID], c.Catalog.Mapping(node.TypeName)
	x := &expansion{compiler: c, node: node, label: binding.Label}
	x.scope = catalog.Scope{
		Catalog: c.Catalog, Mapping: mapping, Host: x, Properties: properties,
		Stack: c.stackOf(node), GeneratedName: binding.Name, Count: c.evaluator.Count(node),
	}
	c.expansions[node], x.outlivesUsers = x, c.mayOutliveUsers(node, mapping)
	// Every part has its address before any has arguments, as the nodes folded into them read this node's attributes.
	for _, part := range mapping.Resources {
		if x.scope.Count == 0 || part.When != nil && !x.scope.Holds(part.When) {
			continue
		}
		if part.Each == nil {
			x.add(part, x.partLabel(part, ""), nil)
		} else {
			x.addEach(part)
		}
	}
	for _, refusal := range mapping.Refusals {
		if x.scope.Holds(refusal.When) {
			message := problem.Say("compile.refused", "en", refusal.Reason.En, "zh", refusal.Reason.Zh)
			c.evaluator.Refuse(node, refusal.At, properties.At(refusal.At), message, problem.Message{})
		}
	}
	x.fill()
}

func (x *expansion) addEach(part *catalog.Resource) {
	labels, scope := newLabelSet(), x.scope
	for i, item := range x.scope.Items(part.Each) {
		scope.Item = item
		key := cmp.Or(x.key(scope.Evaluate(part.Key)), strconv.Itoa(i+1))
		if x.add(part, labels.claim(x.partLabel(part, key)), item); x.compiler.stopped {
			return
		}
	}
}

func (x *expansion) fill() {
	c, scope := x.compiler, x.scope
	for _, b := range x.blocks {
		if c.stopped {
			return
		}
		scope.Item = b.item
		b.arguments, b.replaceWith = scope.Evaluate(b.part.Arguments), scope.Evaluate(b.part.ReplaceWith)
		if (b.part.Each != nil || x.readsNodes) && !c.evaluator.Afford(x.node, b.arguments) {
			c.stopped = true
		} else if x.adopted != nil {
			x.refuseCycle(b)
		}
	}
	// Whether an attribute is secret depends on the arguments.
	clear(x.attributes)
}

// key names an item by what it is and not by where it stands, when that can be told before the deployment.
func (x *expansion) key(v *tosca.Value) string {
	switch {
	case v != nil && v.Origin != nil:
		return x.compiler.bindings[v.Origin.Node.ID].Label + "-" + strconv.Itoa(v.Origin.Instance)
	case v.IsScalar() && !v.Secret:
		return slug(v.Text)
	}
	return ""
}

func (x *expansion) partLabel(part *catalog.Resource, key string) string {
	label := x.label
	if part.Name != catalog.MainPart {
		label += "__" + part.Name
	}
	if key != "" {
		label += "__" + key
	}
	return label
}

func (x *expansion) add(part *catalog.Resource, label string, item *tosca.Value) {
	added := &block{part: part, resourceType: part.Type, label: label, counted: part.Counted, item: item}
	x.blocks = append(x.blocks, added)
	x.compiler.count(x.node, x.instances(added))
}

func (x *expansion) instances(b *block) int {
	if b.counted {
		return x.scope.Count
	}
	return 1
}

func (x *expansion) size() (size tosca.Size) {
	if x != nil {
		for _, block := range x.blocks {
			size.Instances, size.Blocks = size.Instances+x.instances(block), size.Blocks+1
		}
	}
	return size
}

func (x *expansion) attribute(name string) *tosca.Value {
	value, known := x.attributes[name]
	if !known {
		if x.attributes == nil {
			x.attributes = map[string]*tosca.Value{}
		}
		value = x.scope.Evaluate(x.scope.Mapping.Attributes[name])
		x.attributes[name] = value
	}
	return value
}

// Read spells out one value for each instance. Counts are known, so the length of such a list is too,
// and it can be indexed, measured and repeated over before the deployment.
func (x *expansion) Read(partName, path string, own bool) *tosca.Value {
	list := &tosca.Value{Kind: tosca.List}
	for _, b := range x.blocks {
		if b.part.Name != partName {
			continue
		}
		switch {
		case !b.counted && b.part.Each == nil:
			return x.read(b, b.address(), path, 0)
		case b.counted && own:
			return x.read(b, b.address()+"[count.index]", path, 0)
		case !b.counted:
			list.Items = append(list.Items, x.read(b, b.address(), path, len(list.Items)))
		default:
			for i := range x.scope.Count {
				list.Items = append(list.Items, x.read(b, b.address()+"["+strconv.Itoa(i)+"]", path, len(list.Items)))
			}
		}
	}
	if list.Items == nil {
		return nil
	}
	return list
}

// read marks an attribute as secret when the engine will: by its schema, or by what it was set to.
func (x *expansion) read(b *block, address, path string, instance int) *tosca.Value {
	described := x.compiler.Catalog.Describe(b.resourceType, b.isData(), path)
	return &tosca.Value{
		Kind: tosca.Deferred, Text: address + traversal(path), Yields: described.Kind,
		Secret: described.Sensitive || b.arguments.At(path).HoldsSecret(),
		Origin: &tosca.Origin{Node: x.node, Instance: instance},
	}
}

// traversal writes network.0.uuid as .network[0].uuid.
func traversal(path string) string {
	var out strings.Builder
	for step := range strings.SplitSeq(path, ".") {
		if _, err := strconv.Atoi(step); err == nil {
			out.WriteString("[" + step + "]")
		} else {
			out.WriteString("." + step)
		}
	}
	return out.String()
}

// Related implements catalog.Host.
func (x *expansion) Related(v *tosca.Value, attribute string) *tosca.Value {
	if v == nil || v.Origin == nil || x.compiler.expansions[v.Origin.Node] == nil {
		return nil
	}
	related := x.compiler.expansions[v.Origin.Node].attribute(attribute)
	if related.Is(tosca.List) {
		return related.Get(strconv.Itoa(v.Origin.Instance))
	}
	return related
}

// OfTargets implements catalog.Host.
func (x *expansion) OfTargets(attributes []string) (values []*tosca.Value) {
	for _, name := range x.node.Targets() {
		target := x.compiler.expansions[x.compiler.Blueprint.Node(name)]
		for i := 0; target != nil && i < len(attributes); i++ {
			if value := target.attribute(attributes[i]); value != nil {
				values = append(values, value)
				break
			}
		}
	}
	return values
}

// LookUp implements catalog.Host.
func (x *expansion) LookUp(dataSource string, arguments *tosca.Value, path string) *tosca.Value {
	b := &block{resourceType: dataSource, label: x.label + "__" + strconv.Itoa(len(x.lookUps)+1), arguments: arguments}
	x.lookUps = append(x.lookUps, b)
	return x.read(b, b.address(), path, 0)
}

// NeedKnown implements catalog.Host.
func (x *expansion) NeedKnown(v *tosca.Value) {
	property := ""
	for _, entry := range x.scope.Properties.Entries {
		if entry.Value.Contains(func(part *tosca.Value) bool { return part == v }) {
			property = entry.Key
		}
	}
	x.compiler.evaluator.Refuse(x.node, property, v, problem.Say("compile.deferred"), problem.Say("tosca.hint.known_early"))
}
