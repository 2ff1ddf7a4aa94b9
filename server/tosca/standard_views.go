package tosca

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// typeViews describes the types of standard TOSCA as NodeTypes, in the spelling of one blueprint.
type typeViews struct {
	// speller knows only the namespaces, so that the blueprint does not keep all that its reader had.
	speller    *standardReader
	types      map[*typeDef]*NodeType
	properties map[*field]*Property
	objects    map[*typeDef]objectView
	// hosting holds the capability types that something can be hosted on.
	hosting  map[*typeDef]bool
	examples []*typeDef
	sizes    map[*Property]int
}

// objectView is the fields of a data type, and how many there are at any depth.
type objectView struct {
	fields []*Property
	size   int
}

// A data type with more fields than this, or one inside itself, is shown as a free-form map.
const mostFieldsShown = 500

func newTypeViews(r *standardReader) *typeViews {
	v := &typeViews{
		speller: &standardReader{loader: &loader{reporter: &reporter{main: r.main}}, prefixes: r.prefixes, catalog: r.catalog, visible: r.visible},
		types:   map[*typeDef]*NodeType{}, properties: map[*field]*Property{}, objects: map[*typeDef]objectView{}, hosting: map[*typeDef]bool{},
		examples: r.examples.list, sizes: map[*Property]int{},
	}
	for _, space := range r.visible {
		for _, t := range space.doc.types[nodeKind].list {
			for _, d := range t.requirements.list {
				v.hosting[d.capability] = v.hosting[d.capability] || d.relationship.hosts()
			}
		}
	}
	for _, name := range []string{"Node", "Root"} {
		delete(v.hosting, r.normative.aliases[capabilityKind][name])
	}
	return v
}

func (v *typeViews) all() map[string][]*NodeType {
	sections := map[string][]*NodeType{}
	for kind, section := range typeSections {
		sections[section] = []*NodeType{}
		for _, space := range v.speller.visible {
			for _, t := range space.doc.types[kind].list {
				sections[section] = append(sections[section], v.of(t))
			}
		}
	}
	for _, t := range v.examples {
		sections[typeSections[t.kind]] = append(sections[typeSections[t.kind]], v.of(t))
	}
	return sections
}

// A description takes about so many bytes for each thing that it lists, beside that thing's own text.
const listedSize = 32

// size is roughly that of a type's description when it is written out.
func (v *typeViews) size(t *typeDef) int {
	view := v.of(t)
	size := textSize(view.Ancestors...) + textSize(view.AppliesTo...) + v.propertiesSize(view.Properties...)
	for _, a := range view.Attributes {
		size += textSize(a.Name, a.Help.En)
	}
	for _, c := range view.Capabilities {
		size += textSize(c.Name) + textSize(c.Types...) + textSize(c.ValidSources...) + v.propertiesSize(c.Properties...)
	}
	for _, link := range view.Links {
		size += textSize(link.Property, link.Capability, link.Relationship) + textSize(link.Targets...)
	}
	for _, face := range view.Interfaces {
		size += textSize(face.Name)
		for _, op := range face.Operations {
			size += textSize(op.Name, op.Help.En+op.Implementation)
		}
	}
	return size
}

func (v *typeViews) propertiesSize(properties ...*Property) (size int) {
	for _, p := range properties {
		if p != nil && v.sizes[p] == 0 {
			own := textSize(p.Name, p.Help.En+p.Default.Display()) + textSize(p.Units...) + v.propertiesSize(p.Item) + v.propertiesSize(p.Properties...)
			for _, c := range p.Constraints {
				own += textSize(namesOf(c.Operands, (*Value).Display)...)
			}
			v.sizes[p] = own
		}
		size += v.sizes[p]
	}
	return size
}

func textSize(texts ...string) (size int) {
	for _, text := range texts {
		size += listedSize + len(text)
	}
	return size
}

func (v *typeViews) lineage(t *typeDef) (names []string) {
	for ; t != nil; t = t.parent {
		names = append(names, v.speller.spelling(t))
	}
	return names
}

var notInStem = regexp.MustCompile(`[^a-z0-9]+`)

func (v *typeViews) of(t *typeDef) *NodeType {
	if t.doc == v.speller.catalog {
		return t.element
	}
	if view := v.types[t]; view != nil {
		return view
	}
	title := lastPart(t.name)
	view := &NodeType{
		Name: v.speller.spelling(t), Source: t.doc.label, Service: t.doc.label, Ancestors: v.lineage(t.parent), Policy: t.kind == policyKind,
		Title: problem.Text{En: title, Zh: title}, Help: proseOf(t.entry.Value.Get("description")),
		Stem:       cmp.Or(strings.Trim(notInStem.ReplaceAllString(strings.ToLower(title), "_"), "_"), "node"),
		Properties: v.fields(&t.properties), Attributes: []*Attribute{}, Links: []*LinkType{}, Starter: &Value{Kind: Map},
	}
	v.types[t], view.Aliases = view, slices.Clone(t.looseNames)
	v.dress(view, t)
	if t.kind >= groupKind {
		view.AppliesTo = v.speller.spellings(t.targets)
	}
	for _, f := range t.attributes.list {
		view.Attributes = append(view.Attributes, &Attribute{Name: f.name, Help: f.help})
	}
	for _, c := range t.capabilities.list {
		view.Capabilities = append(view.Capabilities, &Capability{
			Name: c.name, Types: v.lineage(c.of), ValidSources: v.speller.spellings(c.sources), Properties: v.fields(&c.properties), Most: c.most % unbounded,
		})
		for of := c.of; of != nil && t.element == nil; of = of.parent {
			view.Container = view.Container || v.hosting[of]
		}
	}
	for _, d := range t.requirements.list {
		view.Links = append(view.Links, v.link(d))
	}
	slices.SortStableFunc(view.Links, func(a, b *LinkType) int { return strings.Compare(Bool(b.Contained).Text, Bool(a.Contained).Text) })
	for i, face := range t.interfaces.list {
		view.Interfaces = append(view.Interfaces, interfaceView(t.interfaces.names[i], face))
	}
	if t.face != nil {
		view.Interfaces = []*Interface{interfaceView(view.Name, t.face)}
	}
	return view
}

// dress gives a type the looks of its nearest ancestor that has any.
func (v *typeViews) dress(view *NodeType, t *typeDef) {
	view.Icon, view.Category = "box", "provider"
	switch t.kind {
	case groupKind:
		view.Icon, view.Category = "group", "composition"
	case policyKind:
		view.Icon, view.Category = "scroll-text", "security"
	}
	if element := t.element; element != nil {
		view.Icon, view.Category, view.Container, view.Starter = element.Icon, element.Category, element.Container, element.Starter
		return
	}
	for ancestor := t; ancestor != nil && ancestor.doc != nil; ancestor = ancestor.parent {
		if looks := ancestor.entry.Value.Get("metadata"); ancestor.doc.normative && looks.Get("icon") != nil {
			view.Icon, view.Category = looks.Get("icon").Text, looks.Get("category").Text
			break
		}
	}
	if !t.doc.normative {
		return
	}
	if title := t.entry.Value.At("metadata.title"); title != nil {
		view.Title = proseOf(title)
	}
	prefix, imported := v.speller.prefixes[t.doc]
	for _, name := range t.otherNames() {
		if !imported || v.speller.main.grammar < tosca20 {
			view.Aliases = append(view.Aliases, "tosca:"+name)
		}
		if prefix+name != view.Name {
			view.Aliases = append(view.Aliases, prefix+name)
		}
	}
}

func (v *typeViews) link(d *requirementDef) *LinkType {
	if d.link != nil {
		return d.link
	}
	link := &LinkType{Property: d.name, Targets: []string{}, Contained: d.relationship.hosts(), Least: d.count.least, Most: d.count.most % unbounded}
	if d.node != nil {
		link.Targets = append(link.Targets, v.speller.spelling(d.node))
	}
	if d.capability != nil {
		link.Capability = v.speller.spelling(d.capability)
	}
	if d.relationship != nil {
		link.Relationship = v.speller.spelling(d.relationship)
	}
	return link
}

func interfaceView(name string, face *interfaceDef) *Interface {
	view := &Interface{Name: name, Operations: []*OperationType{}}
	for i, op := range face.operations.list {
		described := &OperationType{Name: face.operations.names[i], Help: op.help}
		if op.implemented() {
			described.Implementation = op.implementation.primary.file.Text
		}
		view.Operations = append(view.Operations, described)
	}
	return view
}

// fields leaves out those with a fixed value, which nothing can be given to.
func (v *typeViews) fields(all *table[*field]) []*Property {
	properties := make([]*Property, 0, len(all.list))
	for _, f := range all.list {
		if !f.fixed {
			properties = append(properties, v.property(f))
		}
	}
	return properties
}

func (v *typeViews) property(f *field) *Property {
	if p := v.properties[f]; p != nil {
		return p
	}
	p := v.value(&f.valueSchema)
	if f.element != nil {
		*p = *f.element
	}
	p.Name, p.Help, p.Secret = f.name, f.help, p.Secret || f.secret
	p.Required, p.Expected = (p.Required || f.required && !f.expected) && f.value == nil, p.Expected || f.required && f.expected
	if f.value != nil && known(f.value) && !p.holdsSecret() && !f.constant.HoldsSecret() {
		p.Default = f.value
	}
	if f.secret {
		p.Choices, p.Constraints = nil, slices.DeleteFunc(slices.Clone(p.Constraints), Constraint.NamesValues)
	}
	v.properties[f] = p
	return p
}

func (v *typeViews) value(s *valueSchema) *Property {
	p := &Property{Type: typeOfKind[s.kindOf()], Constraints: s.constraints()}
	if p.Choices = p.Constraints.Choices(); s.open() {
		return p
	}
	if t := s.of; t.doc != nil || s.is(timestampBase, versionBase, scalarBase, rangeBase, bytesBase) {
		p.DataType = v.speller.spelling(t)
	}
	if s.of.units != nil {
		p.Units = s.of.units.all.names
	}
	inner := v.object(s.of)
	switch {
	case s.entry != nil:
		p.Item = v.value(s.entry)
	case s.is(listBase, mapBase) && len(inner.fields) > 0:
		p.Item = inner.fields[0]
	case len(inner.fields) > 0:
		p.Type, p.Properties = ObjectType, inner.fields
	}
	return p
}

// object describes the inside of a data type: its fields, or the one entry of its list or map.
func (v *typeViews) object(t *typeDef) objectView {
	view, started := v.objects[t]
	if started {
		return view
	}
	v.objects[t] = objectView{}
	if view.fields = v.fields(&t.properties); t.schema.entry != nil {
		view.fields = []*Property{v.value(t.schema.entry)}
	}
	var count func(*Property)
	count = func(p *Property) {
		if view.size++; p != nil && view.size <= mostFieldsShown {
			for _, inner := range append(slices.Clip(p.Properties), p.Item) {
				count(inner)
			}
		}
	}
	for _, p := range view.fields {
		count(p)
	}
	if view.size > mostFieldsShown {
		view = objectView{}
	}
	v.objects[t] = view
	return view
}
