package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// need is a requirement assignment, or the one that a mandatory requirement implies.
type need struct {
	*requirementDef
	// at covers the requirement's name, and targetAt what it asks for. Both are zero when it is implied.
	at, targetAt problem.Range
	// target is the node template that it names, and offers are the capabilities of that which would do.
	target *template
	offers []*capabilityDef
	index  *Value
	wanted
	relation           *relation
	filters            []*filter
	times, allocation  *Value
	optional, external bool
	// signature is equal for needs that choose alike among the same candidates, and empty when that depends on the source.
	signature string
}

// wanted is what a need asks of its target.
type wanted struct {
	source, nodeType, capabilityType, relationshipType *typeDef
	named                                              string
}

func (n *need) implied() bool { return n.at == problem.Range{} }

// relation is a relationship as a template or a requirement assignment describes it.
type relation struct {
	entry Entry
	// of is nil for a relationship of no type.
	of *typeDef
	features
	given assignment
	// template is the relationship template that this is a use of.
	template *relation
}

type relationUse struct {
	requirement *requirementDef
	template    *relation
}

func (r *standardReader) readRelationshipTemplates(body *Value) {
	originals := &mapBuilder{Value: cmp.Or(body.Get("relationship_templates"), &Value{})}
	for _, rel := range r.blueprint.standard.relations.list {
		r.inSection("relationship_templates", rel.entry.Key)
		if !r.body(rel.entry.Value, relationshipAssignmentKeys) {
			continue
		}
		var whole bool
		if rel.entry.Value, whole = r.copied(rel.entry.Value, originals); whole && r.mandatory(rel.entry, "type") {
			rel.of = r.typeNamed(relationshipKind, rel.entry.Value.Get("type"))
		}
		if rel.given.at = rel.entry.Range; rel.of != nil {
			rel.features = rel.of.features
			r.assignRelation(rel, rel.entry.Value)
		}
	}
}

func (r *standardReader) assignRelation(rel *relation, body *Value) {
	echoes := r.echoes
	r.echoes = rel.of != nil && rel.of.broken
	r.assign(&rel.given, &rel.features, body)
	r.readInterfaces(&rel.interfaces, body, inTemplate, false)
	r.echoes = echoes
}

// relationFor gives the relationship of a requirement whose assignment says nothing of it, or names a template.
func (r *standardReader) relationFor(d *requirementDef, template *relation) *relation {
	rel := r.relations[relationUse{d, template}]
	if rel != nil {
		return rel
	}
	rel = &relation{of: d.relationship, features: d.features, template: template}
	if r.relations[relationUse{d, template}] = rel; template != nil && template.of != nil {
		here := r.place
		r.inSection("relationship_templates", template.entry.Key)
		rel.of, rel.features, rel.given.at = template.of, r.retype(d.features, d.relationship, template.of, template.entry.Range), template.entry.Range
		r.assignRelation(rel, template.entry.Value)
		r.place = here
	}
	return rel
}

func (r *standardReader) readRelation(d *requirementDef, v *Value) *relation {
	name := v
	if v.Is(Map) {
		r.body(v, relationshipKeys)
		name = v.Get("type")
	}
	rel := *r.relationFor(d, nil)
	if name != nil && r.word(name) {
		if template := r.blueprint.standard.relations.get(name.Text); template != nil && r.findType(relationshipKind, name.Text) == nil {
			r.checkDerives(template.of, d.relationship, name)
			rel = *r.relationFor(d, template)
			rel.given.values = slices.Clone(rel.given.values)
		} else if to := r.typeNamed(relationshipKind, name); to != nil {
			r.checkDerives(to, d.relationship, name)
			rel.of, rel.features = to, r.retype(d.features, d.relationship, to, name.Range)
		} else {
			rel.of = &typeDef{broken: true}
		}
	}
	if rel.of == nil && v.Get("interfaces") != nil && !r.strict() {
		rel.of = r.normative.aliases[relationshipKind]["Root"]
		rel.features = rel.of.features
	}
	r.assignRelation(&rel, v)
	return &rel
}

func (r *standardReader) readNeed(t *template, of *typeDef, entry Entry) {
	d, body := of.requirements.get(entry.Key), entry.Value
	if d == nil {
		// The Simple Profile's own examples define a requirement by assigning it in full.
		if !of.broken {
			found := problem.Problem{Severity: severity(body.Is(Map) && !r.strict()), Range: entry.Range, Message: r.say("standard.requirement.unknown")}
			found.Hint = r.suggestFew(entry.Key, of.requirements.names)
			r.add(found)
		}
		d = &requirementDef{name: entry.Key, count: interval{most: unbounded}}
	}
	n := r.newNeed(t, d)
	n.at, n.targetAt = entry.Range, entry.Range
	target := body
	if body.Is(Map) || !r.filled(body) {
		r.body(body, requirementAssignmentKeys)
		target = body.Get("node")
		r.readNeedDetails(n, body)
	}
	if target != nil && !r.readTarget(n, target) {
		return
	}
	if capability := r.wordAt(body, "capability"); capability != nil && !r.readWantedCapability(n, capability) {
		return
	}
	if n.relationshipType = n.relation.of; n.target != nil && n.target.of != nil {
		r.checkTarget(n)
	} else if n.target == nil && n.link == nil && r.strict() {
		r.checkWanted(n, target != nil || body.Get("capability") != nil)
	}
	n.sign(body.Get("allocation"))
	t.needs = append(t.needs, n)
}

func (r *standardReader) newNeed(t *template, d *requirementDef) *need {
	return &need{
		requirementDef: d, relation: r.relationFor(d, nil), filters: d.filters,
		wanted: wanted{source: t.of, nodeType: d.node, capabilityType: d.capability, relationshipType: d.relationship, named: d.capabilityName},
	}
}

func (n *need) sign(allocation *Value) {
	n.signature = " " + allocation.Display()
	relative := strings.Contains(n.signature, "$")
	for _, f := range n.filters {
		n.signature, relative = n.signature+f.text, relative || f.relative
	}
	if relative {
		n.signature = ""
	}
}

func (r *standardReader) readNeedDetails(n *need, body *Value) {
	r.under(body, "relationship", func(v *Value) { n.relation = r.readRelation(n.requirementDef, v) })
	r.under(body, "node_filter", func(v *Value) { n.filters = append(slices.Clip(n.filters), r.readFilter(v)) })
	r.under(body, "count", func(v *Value) { n.times = r.expression(v) })
	n.optional = r.flagAt(body, "optional", false)
	if v := body.Get("occurrences"); v.Is(Integer) {
		n.times = v
	} else if v != nil {
		least := r.intervalAt(body, "occurrences", interval{1, 1}).least
		n.times, n.optional = v.With(Integer, Int(max(least, 1)).Text), least == 0
	}
	r.under(body, "allocation", func(v *Value) {
		n.allocation = &Value{Kind: Map, Range: v.Range, Entries: slices.Clone(r.entries(v))}
		for i, entry := range n.allocation.Entries {
			n.allocation.Entries[i].Value = r.expression(entry.Value)
		}
	})
	internal := false
	r.eachItem(body, "directives", func(v *Value) {
		r.oneOf(v, "internal", "external")
		internal = internal || v.Text == "internal"
		n.external = !internal
	})
}

// readTarget takes a node template, one with an index, or a node type.
func (r *standardReader) readTarget(n *need, name *Value) bool {
	if name.Is(List) && len(name.Items) == 2 && r.strict() {
		name, n.index = name.Items[0], r.expression(name.Items[1])
	}
	if !r.word(name) {
		return false
	}
	n.targetAt = name.Range
	if target := r.blueprint.standard.byName[name.Text]; target != nil && !target.node.Policy {
		n.target = target
		return true
	}
	t := r.findType(nodeKind, name.Text)
	if t == nil || n.index != nil {
		r.blueprint.standard.unknownNode(r.reporter, name)
		return false
	}
	r.checkDerives(t, n.nodeType, name)
	n.nodeType = t
	return true
}

func (r *standardReader) readWantedCapability(n *need, name *Value) bool {
	holder := n.nodeType
	if n.target != nil {
		holder = n.target.of
	}
	t := r.findType(capabilityKind, name.Text)
	switch {
	case n.named != "" && n.named != name.Text:
		r.bend(name.Range, r.say("standard.requirement.capability_fixed", "name", clip(n.named)), noHint)
	case holder != nil && holder.capabilities.get(name.Text) != nil:
		n.named = name.Text
	case t != nil:
		if !n.capabilityType.isA(t) {
			r.checkDerives(t, n.capabilityType, name)
			n.capabilityType = t
		}
	case n.target == nil || holder == nil || holder.broken:
		n.named = name.Text
	default:
		message := r.say("standard.requirement.no_capability", "name", clip(n.target.node.Name), "capability", clip(name.Text))
		r.bend(name.Range, message, r.suggestFew(name.Text, holder.capabilities.names))
		return !r.strict()
	}
	return true
}

// mismatch says why a node cannot fulfil a need.
type mismatch uint8

const (
	matching mismatch = iota
	wrongNode
	noCapability
	wrongSource
	wrongRelationship
)

// offeredBy lists the capabilities of a node type that would do. A need that asks for none takes nil, the node itself.
func (w wanted) offeredBy(t *typeDef) (offers []*capabilityDef, why mismatch) {
	related := cmp.Or(w.relationshipType, &typeDef{})
	switch {
	case !t.isA(w.nodeType) || !t.isAmong(related.targets):
		return nil, wrongNode
	case w.source != nil && !w.source.isAmong(related.sources):
		return nil, wrongRelationship
	case t.broken || w.capabilityType == nil && w.named == "" && len(related.capabilityTypes) == 0:
		return []*capabilityDef{nil}, matching
	}
	why = noCapability
	for _, c := range t.capabilities.list {
		switch {
		case w.named != "" && c.name != w.named || c.of != nil && !c.of.isA(w.capabilityType):
		case c.of != nil && !c.of.isAmong(related.capabilityTypes) || w.relationshipType != nil && !w.relationshipType.isAmong(c.relationshipTypes):
			why = wrongRelationship
		case w.source != nil && !w.source.isAmong(c.sources):
			why = wrongSource
		default:
			offers = append(offers, c)
		}
	}
	if offers != nil {
		why = matching
	}
	return offers, why
}

// checkTarget looks at a target that is named. In the Simple Profile one that does not fit is linked all the same.
func (r *standardReader) checkTarget(n *need) {
	of, name := n.target.of, clip(n.target.node.Name)
	if n.link != nil {
		if n.offers = []*capabilityDef{nil}; of.element == nil || !n.link.Suggested && !slices.Contains(n.link.Targets, of.element.Name) {
			r.fail(n.targetAt, r.wrongTarget(name, of), problem.Say("tosca.hint.targets", "names", strings.Join(n.link.Targets, ", ")))
		}
		return
	}
	var why mismatch
	r.charge(n.targetAt.Start, len(of.capabilities.list)/8, 0, 0)
	if n.offers, why = n.offeredBy(of); why == matching {
		r.checkAllocation(n)
		return
	}
	r.reportMismatch(n, name, of, why)
	n.offers = []*capabilityDef{of.capabilities.get(n.named)}
}

// checkWanted finds a need with no named target that no node of any known type could fulfil.
func (r *standardReader) checkWanted(n *need, narrowed bool) {
	offers := func(t *typeDef) bool { _, why := n.offeredBy(t); return why == matching }
	if narrowed && n.nodeType != nil && !r.someType(n.nodeType, n.targetAt, offers) {
		_, why := n.offeredBy(n.nodeType)
		r.reportMismatch(n, clip(r.spelling(n.nodeType)), n.nodeType, why)
	}
	if n.allocation == nil || n.capabilityType == nil {
		return
	}
	for _, entry := range n.allocation.Entries {
		if !r.someType(n.capabilityType, entry.Range, func(t *typeDef) bool { return t.properties.get(entry.Key).allocatable() }) {
			r.cannotAllocate(entry, &n.capabilityType.properties)
		}
	}
}

func (r *standardReader) wrongTarget(name string, of *typeDef) problem.Message {
	return r.say("tosca.link.wrong_target", "name", name, "type", clip(r.spelling(of)))
}

func (r *standardReader) reportMismatch(n *need, name string, of *typeDef, why mismatch) {
	switch why {
	case wrongNode:
		types := []*typeDef{n.nodeType}
		if of.isA(n.nodeType) {
			types = n.relationshipType.targets
		}
		r.bend(n.targetAt, r.wrongTarget(name, of), problem.Say("tosca.hint.targets", "names", r.listed(types)))
	case noCapability:
		capability := n.named
		if n.capabilityType != nil && (capability == "" || of.capabilities.get(capability) != nil) {
			capability = strings.TrimPrefix(capability+": "+r.spelling(n.capabilityType), ": ")
		}
		r.bend(n.targetAt, r.say("standard.requirement.no_capability", "name", name, "capability", clip(capability)), noHint)
	case wrongSource:
		r.bend(n.targetAt, r.say("standard.requirement.source", "name", name, "type", clip(r.spelling(n.source))), noHint)
	case wrongRelationship:
		r.bend(n.targetAt, r.say("standard.requirement.not_related", "name", name, "type", clip(r.spelling(cmp.Or(n.relationshipType, n.source)))), noHint)
	}
}

func (r *standardReader) checkAllocation(n *need) {
	if n.allocation == nil || n.offers[0] == nil {
		return
	}
	for _, entry := range n.allocation.Entries {
		if !slices.ContainsFunc(n.offers, func(c *capabilityDef) bool { return c.allocates(entry.Key) }) {
			r.cannotAllocate(entry, &n.offers[0].properties)
		}
	}
}

func (r *standardReader) cannotAllocate(entry Entry, properties *table[*field]) {
	r.charge(entry.Range.Start, len(properties.list)/8, 0, 0)
	if !r.stopped {
		names := slices.DeleteFunc(slices.Clone(properties.names), func(name string) bool { return !properties.get(name).allocatable() })
		r.misspelt(entry.Range, "standard.requirement.allocation", entry.Key, names)
	}
}

func (c *capabilityDef) allocates(property string) bool {
	return c != nil && c.properties.get(property).allocatable()
}

func (f *field) allocatable() bool { return f != nil && f.is(integerBase, floatBase, scalarBase) }

// addImplicitNeeds stands in for each mandatory requirement that a node does not assign.
func (r *standardReader) addImplicitNeeds(t *template) {
	if t.selected || t.node.Policy {
		return
	}
	r.charge(t.node.NameRange.Start, len(t.of.requirements.list)*(1+len(t.needs))/8, 0, 0)
	for _, d := range t.of.requirements.list {
		if d.count.least > 0 && !slices.Contains(t.mapped, d.name) && !slices.ContainsFunc(t.needs, func(n *need) bool { return n.requirementDef == d }) {
			n := r.newNeed(t, d)
			n.times = Int(d.count.least)
			n.sign(nil)
			t.needs = append(t.needs, n)
		}
	}
}
