package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// serverAddresses are the attributes of a catalog's server that stand behind a Compute's addresses.
var serverAddresses = map[string]string{"public_address": "publicIps", "private_address": "privateIps"}

// elementType gives a type of the catalog as one of standard TOSCA, in which each link is a requirement.
// A server is a Compute, so that software can be hosted on it.
func (r *standardReader) elementType(kind typeKind, name string) *typeDef {
	if kind != nodeKind && kind != policyKind {
		return nil
	}
	element := r.family.types.NodeType(name)
	if element == nil || element.IsPolicy() != (kind == policyKind) {
		return nil
	}
	if t := r.elements[element]; t != nil {
		return t
	}
	parent, attributes := r.normative.aliases[kind]["Root"], element.attributeNames()
	if slices.Contains(attributes, serverAddresses["public_address"]) && slices.Contains(attributes, serverAddresses["private_address"]) {
		parent = r.normative.aliases[kind]["Compute"]
	}
	t := &typeDef{
		kind: kind, name: element.Name, doc: r.catalog, parent: parent, depth: parent.depth + 1, stage: complete, element: element,
		features: features{interfaces: parent.interfaces}, capabilities: parent.capabilities,
	}
	r.elements[element] = t
	for _, p := range element.Properties {
		t.properties.put(p.Name, &field{name: p.Name, help: p.Help, element: p})
	}
	for _, inherited := range parent.attributes.list {
		if inherited.is(stringBase) {
			t.attributes.put(inherited.name, inherited)
		}
	}
	for _, attribute := range element.Attributes {
		t.attributes.put(attribute.Name, &field{name: attribute.Name, help: attribute.Help, element: anything})
	}
	t.requirements.put("dependency", &requirementDef{name: "dependency", count: interval{most: unbounded}})
	for _, link := range element.Links {
		d := &requirementDef{name: link.Property, link: link, count: interval{most: 1}}
		if strings.Contains(link.Slot, "[]") {
			d.count.most = unbounded
		}
		t.requirements.put(link.Property, d)
	}
	return t
}

func (r *standardReader) checkElement(t *template, name *Value) {
	if t.of == nil || t.of.element == nil {
		return
	}
	switch element := t.of.element; {
	case element.Name == StackType || element.Name == BatchType:
		r.fail(name.Range, r.say("standard.catalog.composite", "name", element.Name), problem.Say("standard.hint.composite"))
		t.of, t.node.TypeName = nil, strings.TrimPrefix(element.Name, aosPrefix)
	case element.Unrealised != problem.Text{}:
		r.warn(name.Range, r.say("tosca.unrealised", "en", element.Unrealised.En, "zh", element.Unrealised.Zh), noHint)
	}
}

// elementProperties gives those of a node's properties that its catalog type has, checked as they are in AOS.
func (e *Evaluator) elementProperties(i *instance) *Value {
	node, element := i.node, i.of.element
	properties := &Value{Kind: Map, Range: node.NameRange}
	for slot, f := range i.properties.list {
		if f.element == nil || i.given.get(slot) == nil && f.value == nil {
			continue
		}
		if v := e.valueAt(&i.entity, slot); v != nil {
			properties.Entries = append(properties.Entries, Entry{Key: f.name, Value: v, Range: cmp.Or(node.Properties.entry(f.name).Range, node.NameRange)})
		}
	}
	e.inNode(node)
	for _, relationship := range node.Relationships {
		if link := relationship.need.link; link != nil && relationship.Target.Element != nil {
			at, target := relationship.need.targetAt, relationship.Target
			reference := e.elementAttribute(target, cmp.Or(link.Attribute, referenceAttribute(target.Element, link.Property)), &Value{Range: at})
			if !refersTo(properties, strings.Split(link.Property, "."), target) {
				properties = withReference(properties, strings.Split(link.Slot, "."), reference)
			}
		}
	}
	if e.graph.rehearsing {
		e.linkProperties(node, properties, "", false)
	}
	return e.conformObject(properties, element.root())
}

// refersTo reports whether a property already holds something of a node's, as AOS writes a link both ways.
func refersTo(v *Value, path []string, target *Node) bool {
	switch {
	case len(path) == 0:
		return v.Contains(func(part *Value) bool { return part.Origin != nil && part.Origin.Node == target })
	case v.Is(List):
		return slices.ContainsFunc(v.Items, func(item *Value) bool { return refersTo(item, path, target) })
	}
	return v != nil && refersTo(v.Get(path[0]), path[1:], target)
}

// withReference fills a link's slot. In a list it takes the first item that lacks it, or adds one.
// A value that is written out stays.
func withReference(v *Value, slot []string, reference *Value) *Value {
	if len(slot) == 0 || !v.Is(Null) && !v.Is(Map) {
		if v.IsEmpty() {
			return reference
		}
		return v
	}
	name, isList := strings.CutSuffix(slot[0], "[]")
	inner := v.Get(name)
	if !isList {
		inner = withReference(inner, slot[1:], reference)
	} else if inner.Is(Null) || inner.Is(List) {
		items := slices.Clone(cmp.Or(inner, &Value{}).Items)
		i := slices.IndexFunc(items, func(item *Value) bool { return len(slot) > 1 && item.At(strings.Join(slot[1:], ".")).IsEmpty() })
		if i < 0 {
			i, items = len(items), append(items, nil)
		}
		items[i] = withReference(items[i], slot[1:], reference)
		inner = &Value{Kind: List, Items: items, Range: reference.Range}
	}
	return withEntry(v, name, inner)
}

// withEntry is a map with one key set. Anything but a map counts as an empty one.
func withEntry(v *Value, key string, value *Value) *Value {
	next := &Value{Kind: Map, Range: value.Range}
	if v.Is(Map) {
		next.Range, next.Entries = v.Range, slices.Clone(v.Entries)
	}
	if i := slices.IndexFunc(next.Entries, func(entry Entry) bool { return entry.Key == key }); i >= 0 {
		next.Entries[i].Value = value
	} else {
		next.Entries = append(next.Entries, Entry{Key: key, Value: value, Range: value.Range})
	}
	return next
}

// linkProperties gives a catalog node the links that AOS would for the attributes that its properties read.
func (e *Evaluator) linkProperties(node *Node, v *Value, path string, operand bool) {
	if v.Is(Deferred) && v.Origin != nil {
		target, declared := v.Origin.Node, node.Element.link(path)
		fits := declared != nil && target.Element != nil && slices.Contains(declared.Targets, target.Element.Name)
		if declared != nil && !fits && !operand && !declared.Suggested && v.Text == "refID" && !slices.ContainsFunc(node.Links, func(link Link) bool { return link.Range == v.Range }) {
			e.pushKey(path)
			message := e.say("tosca.link.wrong_target", "name", clip(target.written().Name), "type", target.written().TypeName)
			e.fail(v.Range, message, problem.Say("tosca.hint.targets", "names", strings.Join(declared.Targets, ", ")))
			e.pop()
		}
		e.link(node, Link{Target: target.Name, Property: path, Contained: fits && !operand && declared.Contained, Range: v.Range})
	}
	for _, item := range v.Items {
		e.linkProperties(node, item, path, operand || v.Kind == Call)
	}
	for _, entry := range v.Entries {
		e.linkProperties(node, entry.Value, strings.TrimPrefix(path+"."+entry.Key, "."), operand)
	}
}

func (e *Evaluator) elementAttribute(node *Node, name string, call *Value) *Value {
	origin := &Origin{Node: node}
	if e.graph.rehearsing {
		return &Value{Kind: Deferred, Text: name, Range: call.Range, Origin: origin}
	}
	var v *Value
	e.elsewhere(func() { v = e.attribute(node, name) })
	return e.fetch(v, call, func(part *Value) {
		if part.Origin == nil && part.Kind != Null {
			part.Origin = origin
		}
	})
}

// serverAddress is null for a server that has no such address.
func (e *Evaluator) serverAddress(node *Node, name string, call *Value) *Value {
	switch all := e.elementAttribute(node, serverAddresses[name], call); {
	case all.Kind == List:
		return cmp.Or(all.Get("0"), &Value{Range: call.Range})
	case all.IsDeferred():
		return &Value{Kind: Call, Text: "descend", Items: []*Value{Int(0), all}, Yields: String, Range: call.Range}
	default:
		return all
	}
}
