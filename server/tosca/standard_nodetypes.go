package tosca

import (
	"cmp"
	"slices"

	"stackwright/server/problem"
)

// capabilityDef is a capability of a node type.
type capabilityDef struct {
	name string
	of   *typeDef
	features
	allowed
	most int
}

// requirementDef is a requirement of a node type.
type requirementDef struct {
	name                           string
	capability, node, relationship *typeDef
	// capabilityName is set when the definition names a capability of its node type, and not a type.
	capabilityName string
	// features are the relationship's.
	features
	filters []*filter
	count   interval
	// link is set for a property of a catalog type that refers to another node.
	link *LinkType
}

// hosts reports whether a relationship of the type puts its source on its target.
func (t *typeDef) hosts() bool { return t.isCalled("HostedOn") }

func (r *standardReader) readCapabilityDefinitions(t *typeDef, body *Value) {
	if written := body.entry("capabilities"); written.Value != nil {
		t.capabilities.detach(r, written.Range)
	}
	r.each(body, "capabilities", func(entry Entry) {
		c, v := &capabilityDef{name: entry.Key, most: unbounded}, entry.Value
		inherited := t.capabilities.get(entry.Key)
		if inherited != nil {
			*c = *inherited
		}
		name := v
		if !v.IsScalar() {
			if name = v.entry("type").Value; r.body(v, capabilityDefinitionKeys) && inherited == nil && !r.echoes {
				r.mandatory(entry, "type")
			}
		}
		if to := r.narrowed(capabilityKind, name, c.of); to != c.of {
			from := cmp.Or(c.of, unknownType)
			c.features, c.of = r.retype(c.features, c.of, to, entry.Range), to
			c.sources = keptOr(c.sources, from.sources, to.sources)
			c.relationshipTypes = keptOr(c.relationshipTypes, from.relationshipTypes, to.relationshipTypes)
		}
		echoes := r.echoes
		r.echoes = c.of == nil || c.of.broken
		r.refineFeatures(&c.features, v, false)
		r.echoes = echoes
		// In 2.0 these lists narrow those of the capability's type, and not those of the parent's definition.
		if c.of != nil && v.Get("valid_source_node_types") != nil {
			c.sources = c.of.sources
		}
		if c.of != nil && v.Get("valid_relationship_types") != nil {
			c.relationshipTypes = c.of.relationshipTypes
		}
		r.restrictCapability(&c.allowed, v)
		c.most = r.capabilityOccurrences(v, c.most)
		t.capabilities.put(entry.Key, c)
	})
}

// keptOr is a definition's own list, or that of its new type if it only had its old type's.
func keptOr(own, ofOld, ofNew []*typeDef) []*typeDef {
	if slices.Equal(own, ofOld) {
		return ofNew
	}
	return own
}

func (r *standardReader) capabilityOccurrences(body *Value, most int) int {
	written := body.entry("occurrences")
	if written.Value != nil && r.strict() {
		r.warn(written.Range, r.say("standard.capability.occurrences"), noHint)
		return most
	}
	if written.Value.Is(Integer) {
		n, _ := wholeOf(written.Value)
		return int(min(max(n, 0), unbounded))
	}
	return r.intervalAt(body, "occurrences", interval{most: most}).most
}

func (r *standardReader) readRequirementDefinitions(t *typeDef, body *Value) {
	r.under(body, "requirements", func(v *Value) {
		t.requirements.detach(r, v.Range)
		var own table[Entry]
		r.visitAll(r.sequenced(v), func(entry Entry) {
			if first := own.get(entry.Key); first.Value != nil {
				r.bend(entry.Range, repeat{first: first, last: entry}.say("tosca.repeated_key"), problem.Say("tosca.hint.keep_one"))
				return
			}
			own.put(entry.Key, entry)
			t.requirements.put(entry.Key, r.readRequirementDefinition(entry, t.requirements.get(entry.Key)))
		})
	})
}

func (r *standardReader) readRequirementDefinition(entry Entry, inherited *requirementDef) *requirementDef {
	d, body := &requirementDef{name: entry.Key, count: interval{1, 1}}, entry.Value
	if r.strict() {
		d.count = interval{0, unbounded}
	}
	if inherited != nil {
		*d = *inherited
	}
	if body.IsScalar() && !r.strict() && r.findType(capabilityKind, body.Text) == nil && r.findType(nodeKind, body.Text) != nil {
		// tosca-parser takes a node type in place of the capability's.
		r.warn(entry.Range, r.say("tosca.missing_key", "name", "capability"), noHint)
		d.node = r.narrowed(nodeKind, body, d.node)
		return d
	}
	if body.IsScalar() {
		if d.capability = r.narrowed(capabilityKind, body, d.capability); r.strict() && inherited == nil {
			r.warn(entry.Range, r.say("tosca.missing_key", "name", "relationship"), problem.Say("standard.hint.plain_relationship"))
		}
		return d
	}
	if !r.body(body, requirementDefinitionKeys) {
		return d
	}
	if inherited == nil && !r.echoes {
		if body.Get("capability") == nil {
			r.bend(entry.Range, r.say("tosca.missing_key", "name", "capability"), noHint)
		}
		if r.strict() {
			r.mandatory(entry, "relationship")
		}
	}
	r.under(body, "node", func(name *Value) { d.node = r.narrowed(nodeKind, name, d.node) })
	r.under(body, "relationship", func(v *Value) { r.readRelationshipDefinition(d, v) })
	r.under(body, "node_filter", func(v *Value) { d.filters = append(slices.Clip(d.filters), r.readFilter(v)) })
	r.under(body, "capability", func(name *Value) { r.readRequiredCapability(d, name) })
	for _, key := range []string{"occurrences", "count_range"} {
		count := r.intervalAt(body, key, d.count)
		if inherited != nil && r.strict() && (count.least < d.count.least || count.most > d.count.most) {
			r.fail(body.Get(key).Range, r.say("standard.refine.range", d.count.blanks()...), noHint)
		}
		d.count = count
	}
	r.later(&r.afterTypes, func() { r.checkRequirementDefinition(d, entry) })
	return d
}

func (r *standardReader) readRelationshipDefinition(d *requirementDef, v *Value) {
	name := v
	if v.Is(Map) {
		if name = v.Get("type"); r.body(v, relationshipKeys) && d.relationship == nil && !r.echoes {
			r.mandatory(Entry{Value: v, Range: v.Range}, "type")
		}
	}
	to := r.narrowed(relationshipKind, name, d.relationship)
	d.features, d.relationship = r.retype(d.features, d.relationship, to, v.Range), to
	echoes := r.echoes
	r.echoes = to == nil || to.broken
	r.refineFeatures(&d.features, v, false)
	r.echoes = echoes
}

func (r *standardReader) readRequiredCapability(d *requirementDef, name *Value) {
	switch {
	case !r.word(name):
	case d.capabilityName != "" && d.capabilityName != name.Text:
		r.bend(name.Range, r.say("standard.refine.fixed"), noHint)
	case d.node == nil || r.findType(capabilityKind, name.Text) != nil:
		d.capability = r.narrowed(capabilityKind, name, d.capability)
	default:
		d.capabilityName = name.Text
	}
}

// checkRequirementDefinition waits until the node type that it asks for is complete.
func (r *standardReader) checkRequirementDefinition(d *requirementDef, entry Entry) {
	written := entry.Value.Get("capability")
	at := cmp.Or(written, entry.Value).Range
	if d.node != nil && !d.node.broken && d.capabilityName != "" {
		if c := d.node.capabilities.get(d.capabilityName); c != nil {
			r.checkDerives(c.of, d.capability, cmp.Or(written, entry.Value))
			d.capability = c.of
		} else if written != nil {
			r.unknownType(capabilityKind, written)
		}
	}
	if d.capability == nil || !r.strict() {
		return
	}
	offers := func(t *typeDef) bool {
		return slices.ContainsFunc(t.capabilities.list, func(c *capabilityDef) bool { return c.of == nil || c.of.isA(d.capability) })
	}
	if d.node != nil && !d.node.broken && !offers(d.node) {
		message := r.say("standard.requirement.no_capability", "name", clip(r.spelling(d.node)), "capability", clip(r.spelling(d.capability)))
		// An abstract type may leave the capability to those that derive from it.
		r.add(problem.Problem{Severity: severity(r.someType(d.node, at, offers)), Range: at, Message: message})
	}
	if valid := cmp.Or(d.relationship, &typeDef{}).capabilityTypes; !d.capability.isAmong(valid) &&
		!slices.ContainsFunc(valid, func(t *typeDef) bool { return t.isA(d.capability) }) {
		r.fail(at, r.say("standard.requirement.relationship", "name", clip(r.spelling(d.relationship)), "names", r.listed(valid)), noHint)
	}
}

// filter narrows the targets of a requirement. It is a clause in 2.0, and tests of properties before.
type filter struct {
	doc    *document
	clause *Value
	tests  []propertyTest
	// text is the filter as it was written: equal ones choose alike, unless they are relative to their source.
	text     string
	relative bool
}

// propertyTest is about a property of the node, or else of the capability with a name or a type.
type propertyTest struct {
	capabilityName string
	capability     *typeDef
	property       string
	checks         []*check
}

func (r *standardReader) readFilter(v *Value) *filter {
	f := &filter{doc: r.document(), text: r.document().source.File + v.Display()}
	f.relative = v.Contains(func(part *Value) bool {
		return slices.Contains([]string{"SOURCE", "HOST", "INDEX", "$node_index", "$relationship_index", "RELATIONSHIP"}, part.Text) ||
			part.Text == "SELF" && !r.strict() || part.entry("$node_index").Value != nil || part.entry("$relationship_index").Value != nil
	})
	if r.strict() {
		f.clause = r.condition(v)
		return f
	}
	if r.body(v, nodeFilterKeys) {
		r.readPropertyTests(f, v, propertyTest{})
		r.under(v, "capabilities", func(list *Value) {
			r.visitAll(r.sequenced(list), func(entry Entry) {
				if r.body(entry.Value, nodeFilterKeys) {
					r.readPropertyTests(f, entry.Value, propertyTest{capabilityName: entry.Key, capability: r.findType(capabilityKind, entry.Key)})
				}
			})
		})
	}
	return f
}

func (r *standardReader) readPropertyTests(f *filter, body *Value, about propertyTest) {
	r.under(body, "properties", func(list *Value) {
		r.visitAll(r.sequenced(list), func(entry Entry) {
			test, clauses := about, []*Value{entry.Value}
			if test.property = entry.Key; entry.Value.Is(List) {
				clauses = entry.Value.Items
			}
			for _, clause := range clauses {
				if clause.Is(Map) && !r.isCall(clause) {
					test.checks = append(test.checks, r.readConstraintClause(clause)...)
				} else if c := r.newCheck("equal", r.expression(clause)); c != nil {
					test.checks = append(test.checks, c)
				}
			}
			f.tests = append(f.tests, test)
		})
	})
}
