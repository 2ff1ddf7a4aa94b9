package tosca

import (
	"cmp"
	"slices"

	"stackwright/server/problem"
)

// template is what a standard blueprint says of a node, a group or a policy.
type template struct {
	node *Node
	body *Value
	// of is nil for an unknown type.
	of           *typeDef
	given        assignment
	capabilities table[*assignment]
	interfaces   table[*interfaceDef]
	artifacts    table[*Artifact]
	needs        []*need
	// count, if there is one, says how many nodes there are. It must be within bounds.
	count  *Value
	bounds interval
	// selected says that the node exists elsewhere, so that it need not be complete.
	selected bool
	// mapped are the requirements that a substitution mapping hands to the outside.
	mapped []string
	// members are a group's, or a policy's targets.
	members []member
	// runs says that a deployment runs a script for the node or for one of its relationships.
	runs bool
}

type member struct {
	*template
	at problem.Range
}

func (r *standardReader) inTopologySection(name string) { r.place = place{section: name} }

func (r *standardReader) readTopology(body *Value) {
	if body == nil {
		return
	}
	written := cmp.Or(r.main.root.entry("topology_template"), r.main.root.entry("service_template"))
	r.inTopologySection(written.Key)
	if r.filled(body); !r.body(body, topologyKeys) {
		return
	}
	if r.strict() {
		r.mandatory(written, "node_templates")
	}
	r.inTopologySection("")
	r.each(body, "functions", func(entry Entry) {
		f := &functionDef{entry: entry}
		r.readFunction(f, r.findFunction(entry.Key))
		r.main.functions.put(entry.Key, f)
	})
	r.each(body, "inputs", r.readInput)
	r.declareTemplates(body)
	r.inTopology = true
	r.readRelationshipTemplates(body)
	for _, t := range r.blueprint.standard.templates {
		if r.inNode(t.node); !r.stopped {
			r.readTemplate(t)
		}
	}
	r.echoes = false
	r.inTopologySection("")
	r.each(body, "outputs", r.readOutput)
	r.readWorkflows(body)
	r.readSubstitution(body)
	for _, t := range r.blueprint.standard.templates {
		if r.inNode(t.node); t.of != nil && !r.stopped {
			r.addImplicitNeeds(t)
			r.judge(t)
		}
	}
}

func (r *standardReader) readInput(entry Entry) {
	f := r.readField(entry, nil, inputRole)
	input := &Input{Name: entry.Key, Range: entry.Range, Description: f.help, field: f}
	r.blueprint.Inputs, r.blueprint.inputs[entry.Key] = append(r.blueprint.Inputs, input), input
	if f.holdsSecret() {
		f.secret = true
	}
	if r.tryMapping(f); f.mapping != nil {
		r.cannot(f.mapping.Range, r.say("standard.undeployable.mapping"), problem.Say("standard.hint.assign_input"))
	}
}

// completeInputs waits until the defaults are checked, and the secrets known.
func (r *standardReader) completeInputs() {
	for _, input := range r.blueprint.Inputs {
		f := input.field
		kind := f.kindOf()
		switch {
		case f.value != nil && known(f.value):
			if input.Default = f.value; kind == Null {
				kind = f.value.Kind
			}
		case f.value != nil || !f.required:
			input.Default = &Value{Kind: String, Range: input.Range}
		}
		input.Type, input.Secret, input.Constraints = typeOfKind[cmp.Or(kind, String)], f.secret, f.constraints()
	}
}

func (r *standardReader) readOutput(entry Entry) {
	// A map with a description is a definition with a slip in it, and not a value in the short form.
	if body := entry.Value; !r.strict() && body.Get("description") != nil && !parameterKeys.cover(body) {
		r.body(body, parameterKeys)
		return
	}
	f := r.readField(entry, nil, parameterRole)
	if f.mapping != nil {
		f.value = r.readCall(f.mapping, Entry{Key: "$get_attribute", Value: f.mapping})
	}
	if f.value == nil {
		r.warn(entry.Range, r.say("tosca.missing_key", "name", "value"), problem.Say("tosca.hint.output_value"))
		return
	}
	r.blueprint.Outputs = append(r.blueprint.Outputs, &Output{Name: entry.Key, Description: f.help, Value: f.value, Range: entry.Range, field: f})
}

// declareTemplates gives everything its name and its type, so that templates can refer to later ones.
func (r *standardReader) declareTemplates(body *Value) {
	s := r.blueprint.standard
	var nodes, groups, policies []Entry
	if written := body.Get("node_templates"); written != nil {
		size := len(written.Entries)
		nodes, s.byName, r.blueprint.nodes = make([]Entry, 0, size), make(map[string]*template, size), make(map[string]*Node, size)
	}
	r.each(body, "node_templates", func(entry Entry) { nodes = append(nodes, entry) })
	r.each(body, "groups", func(entry Entry) { groups = append(groups, entry) })
	r.under(body, "policies", func(v *Value) {
		var seen table[Entry]
		r.visitAll(r.sequenced(v), func(entry Entry) {
			if first := seen.get(entry.Key); first.Value != nil {
				r.fail(entry.Range, repeat{first: first, last: entry}.say("tosca.repeated_key"), problem.Say("tosca.hint.rename"))
				return
			}
			seen.put(entry.Key, entry)
			policies = append(policies, entry)
		})
	})
	r.each(body, "relationship_templates", func(entry Entry) { s.relations.put(entry.Key, &relation{entry: entry}) })
	originals := &mapBuilder{Value: &Value{Entries: nodes}}
	for i, entries := range [][]Entry{nodes, groups, policies} {
		kind := nodeKind + typeKind(i)
		for _, entry := range entries {
			t := r.declareTemplate(entry, kind, originals)
			if s.templates = append(s.templates, t); kind != policyKind && s.byName[entry.Key] == nil {
				s.byName[entry.Key] = t
			}
		}
	}
}

func (r *standardReader) declareTemplate(entry Entry, kind typeKind, originals *mapBuilder) *template {
	node := &Node{
		Name: entry.Key, NameRange: entry.Range, Range: problem.Range{Start: entry.Range.Start, End: entry.Value.Range.End},
		Properties: &Value{Kind: Map, Range: entry.Range}, Policy: kind != nodeKind, Group: kind == groupKind, File: r.file,
		metadata: entry.Value.entry("metadata").Value,
	}
	t := &template{node: node, body: entry.Value, given: assignment{at: entry.Range}, bounds: interval{most: unbounded}}
	node.template, r.blueprint.Nodes = t, append(r.blueprint.Nodes, node)
	r.inNode(node)
	if !r.body(entry.Value, [...]*keynames{nodeTemplateKeys, groupKeys, policyUseKeys}[kind-nodeKind]) {
		t.body = &Value{}
	}
	whole := t.body == entry.Value
	if kind == nodeKind {
		r.blueprint.nodes[node.Name] = node
		t.body, whole = r.copied(t.body, originals)
	}
	if name := t.body.Get("type"); name != nil {
		node.TypeName, t.of = name.Text, r.typeNamed(kind, name)
		r.checkElement(t, name)
	} else if whole {
		r.mandatory(entry, "type")
	}
	return t
}

// copied fills a template in from the one that it copies, and reports whether it could.
// The standard forbids a copy of a copy, which tools of the Simple Profile allow.
func (r *standardReader) copied(body *Value, originals *mapBuilder) (*Value, bool) {
	if body.entry("copy").Value == nil {
		return body, true
	}
	first := r.wordAt(body, "copy")
	var chain []int
	for name := first; name.IsScalar(); {
		i, found := originals.find(name.Text)
		if !found {
			if chain == nil {
				r.fail(name.Range, r.say("standard.copy.unknown", "name", clip(name.Text)), r.suggest(name.Text, originals.keys, noHint))
			}
			break
		}
		original := originals.Entries[i].Value
		if name = original.Get("copy"); name != nil && (r.strict() || slices.Contains(chain, i) || len(chain) >= r.limits.Depth) {
			r.fail(first.Range, r.say("standard.copy.of_copy", "name", clip(first.Text)), noHint)
			break
		}
		original.Contains(func(part *Value) bool {
			r.charge(first.Range.Start, 1, len(part.Text), 0)
			return r.stopped
		})
		if body, chain = r.merged(original, body), append(chain, i); name == nil {
			if len(chain) > 1 {
				r.warn(first.Range, r.say("standard.copy.of_copy", "name", clip(first.Text)), noHint)
			}
			return body, true
		}
	}
	return body, false
}

func (r *standardReader) merged(original, own *Value) *Value {
	if !original.Is(Map) || !own.Is(Map) || r.isCall(original) || r.isCall(own) || r.stopped {
		return own
	}
	all := mapBuilder{Value: &Value{Kind: Map, Range: own.Range, Entries: slices.Clone(original.Entries)}}
	for _, entry := range own.Entries {
		if i, found := all.find(entry.Key); found {
			entry.Value = r.merged(all.Entries[i].Value, entry.Value)
			all.Entries[i] = entry
		} else {
			all.Entries = append(all.Entries, entry)
		}
	}
	return all.Value
}

func (r *standardReader) readTemplate(t *template) {
	body, of := t.body, t.of
	if of == nil {
		of = &typeDef{broken: true}
	}
	r.echoes = of.broken
	t.interfaces, t.artifacts = of.interfaces, of.artifacts
	r.assign(&t.given, &of.features, body)
	if properties := body.Get("properties"); properties.Is(Map) {
		t.node.Properties.Entries = properties.Entries
	}
	r.readInterfaces(&t.interfaces, body, inTemplate, false)
	if t.node.Policy {
		r.readMembers(t, of)
		r.each(body, "triggers", r.readTrigger)
		return
	}
	r.each(body, "capabilities", func(entry Entry) { r.assignCapability(t, of, entry) })
	r.readArtifacts(&t.artifacts, body)
	r.under(body, "requirements", func(v *Value) {
		r.visitAll(r.sequenced(v), func(entry Entry) { r.readNeed(t, of, entry) })
	})
	r.eachItem(body, "directives", func(v *Value) {
		if r.strict() {
			r.oneOf(v, "create", "select", "substitute")
		} else {
			r.oneOf(v, "select", "substitute", "selectable", "substitutable")
		}
		t.selected = t.selected || v.Text == "select" || v.Text == "selectable"
	})
	r.under(body, "node_filter", func(v *Value) {
		r.readFilter(v)
		if t.selected = t.selected || !r.strict(); !t.selected {
			r.warn(body.entry("node_filter").Range, r.say("standard.node.filter"), noHint)
		}
	})
	r.readCount(t)
}

func (r *standardReader) readCount(t *template) {
	if r.under(t.body, "occurrences", func(v *Value) { t.count = v }); t.count != nil {
		t.bounds = r.intervalAt(t.body, "occurrences", t.bounds)
		t.count = t.count.With(Integer, Int(t.bounds.least).Text)
	}
	for _, key := range [...]string{"count", "instance_count"} {
		r.under(t.body, key, func(v *Value) { t.count = r.expression(v) })
	}
}

func (r *standardReader) assignCapability(t *template, of *typeDef, entry Entry) {
	c := of.capabilities.get(entry.Key)
	if c == nil {
		if !of.broken {
			r.fail(entry.Range, r.say("standard.capability.unknown"), r.suggestFew(entry.Key, of.capabilities.names))
		}
		return
	}
	if r.filled(entry.Value); !r.body(entry.Value, capabilityAssignmentKeys) {
		return
	}
	given := &assignment{at: entry.Range}
	t.capabilities.put(entry.Key, given)
	r.echoes = c.of == nil || c.of.broken
	r.assign(given, &c.features, entry.Value)
	r.echoes = of.broken
	r.capabilityOccurrences(entry.Value, unbounded)
	r.eachItem(entry.Value, "directives", func(v *Value) { r.oneOf(v, "internal", "external") })
	if of.element != nil && len(given.values) > 0 && r.elements[of.element].capabilities.get(entry.Key) != nil && !c.of.isCalled("Scalable") {
		r.warn(entry.Range, r.say("tosca.unmapped"), problem.Say("standard.hint.element_properties"))
	}
}

func (r *standardReader) readMembers(t *template, of *typeDef) {
	key := TargetsProperty
	if t.node.Group {
		key = "members"
	}
	r.eachItem(t.body, key, func(name *Value) {
		other := r.templateNamed(name)
		if other == nil {
			return
		}
		t.members = append(t.members, member{other, name.Range})
		if of.element != nil && !other.node.Group && other.of != nil && !slices.Contains(of.element.AppliesTo, cmp.Or(other.of.element, &NodeType{}).Name) {
			r.warn(name.Range, r.say("tosca.policy.wrong_target", "name", clip(name.Text), "type", r.spelling(other.of)), noHint)
		} else if other.of != nil && !other.of.isAmong(of.targets) && (r.strict() && !t.node.Group || !other.node.Group) {
			message := r.say("tosca.link.wrong_target", "name", clip(name.Text), "type", clip(r.spelling(other.of)))
			r.bend(name.Range, message, problem.Say("tosca.hint.targets", "names", r.listed(of.targets)))
		}
	})
}

// templateNamed finds a node or a group, and reports an unknown one.
func (r *standardReader) templateNamed(name *Value) *template {
	if name == nil || !r.word(name) {
		return nil
	}
	t := r.blueprint.standard.byName[name.Text]
	if t == nil {
		r.blueprint.standard.unknownNode(r.reporter, name)
	}
	return t
}

func (s *service) knowsEntity(r *reporter, name *Value) bool {
	found := s.byName[name.Text] != nil || s.relations.get(name.Text) != nil
	if !found {
		s.unknownNode(r, name)
	}
	return found
}

func (s *service) unknownNode(r *reporter, name *Value) {
	names := func() []string { return namesOf(s.templates, func(t *template) string { return t.node.Name }) }
	hint := r.suggest(name.Text, names, problem.Say("tosca.hint.declare", "section", "node_templates"))
	r.fail(name.Range, r.say("tosca.unknown_node", "name", clip(name.Text)), hint)
}

var addressNames = [...]string{"public_address", "private_address"}

// hasAddress reports whether the text says where the node is, which makes it a machine that exists.
func (t *template) hasAddress() bool {
	return slices.ContainsFunc(addressNames[:], func(name string) bool {
		slot := t.of.slotOf(name, true)
		return slot >= 0 && (t.given.get(slot) != nil || t.of.fieldAt(slot).value != nil) ||
			t.of.slotOf(name, false) >= 0 && t.given.get(t.of.slotOf(name, false)) != nil
	})
}

// judge reports why a node, a group or a policy cannot be deployed, if it cannot.
func (r *standardReader) judge(t *template) {
	node, name := t.node, clip(t.node.Name)
	if node.Policy {
		if r.useOperations(t, &t.interfaces, false) {
			r.cannot(node.NameRange, problem.Say("standard.undeployable.group", "name", name), problem.Say("standard.hint.move_operations"))
		}
		if !node.Group && (t.of.element == nil || t.body.Get("triggers") != nil || len(t.of.triggers.list) > 0) {
			r.cannot(node.NameRange, problem.Say("standard.undeployable.policy", "name", name), problem.Say("standard.hint.remove_to_deploy"))
		}
		return
	}
	directives := cmp.Or(t.body.Get("directives"), &Value{}).Items
	if creates := slices.ContainsFunc(directives, func(v *Value) bool { return v.Text == "create" }); !creates && (len(directives) > 0 || t.selected) {
		directive := "node_filter"
		if len(directives) > 0 {
			directive = clip(directives[0].Text)
		}
		r.cannot(node.NameRange, problem.Say("standard.undeployable.directive", "name", name, "directive", directive), problem.Say("standard.hint.define_node"))
		return
	}
	own := r.useOperations(t, &t.interfaces, false)
	t.runs = own
	for _, n := range t.needs {
		t.runs = r.useOperations(t, &n.relation.interfaces, true) || t.runs
	}
	for _, a := range t.artifacts.list {
		r.useArtifact(a, false)
	}
	switch {
	case t.of.broken:
	case t.of.element != nil && t.runs:
		r.cannot(node.NameRange, problem.Say("standard.undeployable.element", "name", name), problem.Say("standard.hint.move_operations"))
	case t.of.element != nil, own, t.hasAddress():
	case t.of.slotOf(addressNames[0], true) >= 0:
		r.cannot(node.NameRange, problem.Say("standard.undeployable.machine", "name", name), problem.Say("standard.hint.give_address"))
	default:
		r.cannot(node.NameRange, problem.Say("standard.undeployable.abstract", "name", name), problem.Say("standard.hint.implement"))
	}
}
