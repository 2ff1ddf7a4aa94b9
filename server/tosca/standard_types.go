package tosca

import (
	"cmp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// typeKind is a type of types. Each may rely on the kinds before it being complete.
type typeKind uint8

const (
	dataKind typeKind = iota
	artifactKind
	capabilityKind
	interfaceKind
	relationshipKind
	nodeKind
	groupKind
	policyKind
	kindCount
)

var typeSections = [kindCount]string{
	"data_types", "artifact_types", "capability_types", "interface_types", "relationship_types", "node_types", "group_types", "policy_types",
}

// typeDef is a type of standard TOSCA, with all that it inherits. Normative ones are shared between blueprints.
type typeDef struct {
	kind typeKind
	name string
	// doc is nil for a built-in data type.
	doc    *document
	entry  Entry
	parent *typeDef
	depth  int
	stage  typeStage
	// broken says that an ancestor is missing, so that what the type seems to lack is not worth reporting.
	broken bool
	features
	allowed

	// base, schema, units and partlySecret describe a data type.
	partlySecret bool
	base         base
	schema       valueSchema
	units        *units
	// face is what an interface type defines.
	face         *interfaceDef
	capabilities table[*capabilityDef]
	requirements table[*requirementDef]
	artifacts    table[*Artifact]
	triggers     table[*Value]
	// element is the catalog's type that this one is, or derives from.
	element *NodeType
	// looseNames are those by which files have found the type without its prefix.
	looseNames []string
}

type typeStage uint8

const (
	declared typeStage = iota
	linking
	linked
	complete
)

// features are what types have in common with the capabilities and relationships that refine them.
type features struct {
	properties, attributes table[*field]
	interfaces             table[*interfaceDef]
}

// allowed lists the types that may take part in something. An empty list allows all.
// Targets are also the members of a group.
type allowed struct {
	sources, targets, capabilityTypes, relationshipTypes []*typeDef
}

func (t *typeDef) isA(other *typeDef) bool {
	for ; t != nil; t = t.parent {
		if t == other || t.broken {
			return true
		}
	}
	return other == nil
}

func (t *typeDef) isAmong(types []*typeDef) bool {
	return len(types) == 0 || slices.ContainsFunc(types, t.isA)
}

// isCalled reports whether the name of the type, or of an ancestor, ends with a word.
// TOSCA 2.0 has no normative types, so there a profile's HostedOn or Standard is known only by that.
func (t *typeDef) isCalled(word string) bool {
	for ; t != nil; t = t.parent {
		if strings.EqualFold(lastPart(t.name), word) {
			return true
		}
	}
	return false
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// shortName is a normative type's name without tosca.nodes. or the like.
func (t *typeDef) shortName() string {
	if t.doc == nil || !t.doc.normative {
		return t.name
	}
	return strings.SplitN(t.name, ".", 3)[2]
}

// spelling is the name of a type as the main file would write it.
func (r *standardReader) spelling(t *typeDef) string {
	if prefix, imported := r.prefixes[t.doc]; imported && (r.main.grammar == tosca20 || !t.doc.normative) && t.doc != r.catalog {
		return prefix + t.shortName()
	}
	return t.name
}

func (r *standardReader) spellings(types []*typeDef) []string { return namesOf(types, r.spelling) }

func (r *standardReader) declareTypes(doc *document) {
	for kind, section := range typeSections {
		r.each(doc.root, section, func(entry Entry) {
			if builtin := builtinTypes[entry.Key]; typeKind(kind) == dataKind && builtin != nil && builtinSpans[builtin.name].has(doc.grammar) {
				r.fail(entry.Range, r.say("standard.type.reserved"), problem.Say("standard.hint.other_name"))
				return
			}
			doc.types[kind].put(entry.Key, &typeDef{kind: typeKind(kind), name: entry.Key, doc: doc, entry: entry})
		})
	}
	r.each(doc.root, "functions", func(entry Entry) { doc.functions.put(entry.Key, &functionDef{entry: entry}) })
}

type typeQuery struct {
	doc  *document
	kind typeKind
	name string
}

// findType returns nil for a name that the current document cannot see.
func (r *standardReader) findType(kind typeKind, name string) *typeDef {
	query := typeQuery{r.document(), kind, name}
	found, known := r.found[query]
	if known {
		return found
	}
	own := func(doc *document, name string) *typeDef {
		if doc == r.catalog {
			return r.elementType(kind, name)
		}
		return cmp.Or(doc.types[kind].get(name), doc.aliases[kind][name])
	}
	found = search(r, query.doc, name, own)
	if found == nil && !r.strict() {
		// Files of the Simple Profile commonly rely on what the file that imports them has imported.
		found = cmp.Or(search(r, r.main, name, own), own(r.normative, strings.TrimPrefix(name, "tosca:")))
	}
	if found == nil && kind == dataKind {
		found = r.builtinNamed(name)
	}
	if found == nil && !r.strict() {
		found = r.looselyNamed(kind, name)
		r.loose[query] = found != nil
	}
	r.found[query] = found
	return found
}

// typeNamed finds the type that a value names, and reports an unknown one.
func (r *standardReader) typeNamed(kind typeKind, name *Value) *typeDef {
	if name == nil || !r.word(name) {
		return nil
	}
	t := r.findType(kind, name.Text)
	if t == nil {
		r.unknownType(kind, name)
	} else {
		r.checkSpelling(t, name)
	}
	return t
}

func (r *standardReader) unknownType(kind typeKind, name *Value) {
	if r.incomplete {
		return // it is likely to be in the file that could not be imported
	}
	if g := r.firstVersionWith(kind, name.Text); g != 0 {
		r.fail(name.Range, r.say("standard.type.later", "name", name.Text, "version", grammarNumbers[g]), problem.Say("standard.hint.raise_version"))
		return
	}
	hint := problem.Say("tosca.hint.declare", "section", typeSections[kind])
	_, importsNormative := r.prefixes[r.normative]
	_, importsCatalog := r.prefixes[r.catalog]
	switch bare := strings.TrimPrefix(name.Text, "tosca:"); {
	case r.strict() && !importsNormative && r.normative.aliases[kind][bare] != nil:
		hint = problem.Say("standard.hint.import_profile", "name", SimpleProfile)
	case !importsCatalog && (kind == nodeKind || kind == policyKind) && r.family.types.NodeType(name.Text) != nil:
		hint = problem.Say("standard.hint.import_profile", "name", CatalogProfile)
	default:
		for other := range kindCount {
			if r.findType(other, name.Text) != nil {
				hint = problem.Say("standard.hint.other_kind", "found", typeSections[other], "wanted", typeSections[kind])
			}
		}
		hint = r.suggest(name.Text, func() []string { return r.typeNames(kind) }, hint)
	}
	r.fail(name.Range, r.say("tosca.unknown_type", "name", clip(name.Text)), hint)
}

func (r *standardReader) typeNames(kind typeKind) (names []string) {
	for _, space := range r.visible {
		names = append(names, r.spellings(space.doc.types[kind].list)...)
		if space.doc == r.catalog && (kind == nodeKind || kind == policyKind) {
			names = append(names, namesOf(r.family.types.NodeTypeNames(), func(name string) string { return space.prefix + name })...)
		}
	}
	if kind == dataKind {
		names = append(names, builtinNames(r.document().grammar)...)
	}
	return names
}

// someType reports whether a type, or any that derives from it, passes a test.
func (r *standardReader) someType(ancestor *typeDef, at problem.Range, test func(*typeDef) bool) bool {
	passes := func(t *typeDef) bool { return t.broken || t.isA(ancestor) && test(t) }
	return r.incomplete || passes(ancestor) || slices.ContainsFunc(r.visible, func(space imported) bool {
		all := space.doc.types[ancestor.kind].list
		r.charge(at.Start, 1+len(all)/8, 0, 0)
		return r.stopped || slices.ContainsFunc(all, passes)
	})
}

func (r *standardReader) inType(t *typeDef) {
	r.place = place{doc: t.doc, section: typeSections[t.kind] + "." + clip(t.name)}
}

// readTypes first gives every type its parent, so that a definition can ask what derives from what.
func (r *standardReader) readTypes() {
	all := func(visit func(*typeDef)) {
		for kind := range kindCount {
			for _, doc := range r.documents {
				for _, t := range doc.types[kind].list {
					visit(t)
				}
			}
		}
	}
	all(r.linkType)
	all(r.completeType)
	r.markSecretTypes()
	for _, doc := range r.documents {
		for _, function := range doc.functions.list {
			r.place = place{doc: doc, section: "functions." + clip(function.entry.Key)}
			r.readFunction(function, nil)
		}
	}
	r.runAll(&r.afterTypes)
}

// parentName is nil for a type that derives from nothing. For tosca-parser a data type may name its parent by type.
func (r *standardReader) parentName(t *typeDef) *Value {
	name := t.entry.Value.entry("derived_from").Value
	switch {
	case r.strict():
	case name == nil && t.kind == dataKind:
		return t.entry.Value.entry("type").Value
	case name.Display() == entityRoot && r.findType(t.kind, entityRoot) == nil:
		return nil
	}
	return name
}

func (r *standardReader) linkType(t *typeDef) {
	if t.stage != declared {
		return
	}
	t.stage = linking
	defer func() { t.stage = linked }()
	r.inType(t)
	name := r.parentName(t)
	parent := r.typeNamed(t.kind, name)
	if name == nil && !r.strict() && !t.doc.normative && t.kind >= relationshipKind {
		parent = r.normative.aliases[t.kind]["Root"]
	}
	if parent == nil {
		t.broken = name != nil
		return
	}
	if r.lineage = append(r.lineage, t); len(r.lineage) <= r.limits.Depth {
		r.linkType(parent)
	}
	switch r.inType(t); {
	case parent.stage == linking:
		cycle := r.lineage[slices.Index(r.lineage, parent):]
		path := cyclePath(len(cycle), func(i int) string { return cycle[i].name })
		r.fail(name.Range, problem.Say("standard.type.cycle", "path", path), problem.Say("tosca.hint.break_cycle"))
		t.broken = true
	case name != nil && (parent.stage == declared || parent.depth >= r.limits.Depth):
		r.stop(name.Range, problem.Say("standard.limit.derivation", "limit", grouped(r.limits.Depth)), noHint)
		t.broken = true
	default:
		t.parent, t.depth, t.broken, t.base, t.element = parent, parent.depth+1, parent.broken, parent.base, parent.element
	}
	r.lineage = r.lineage[:len(r.lineage)-1]
}

func (r *standardReader) completeType(t *typeDef) {
	if t.stage == complete {
		return
	}
	t.stage = complete
	if p := t.parent; p != nil {
		r.completeType(p)
		t.features, t.allowed, t.schema, t.units, t.face = p.features, p.allowed, p.schema, p.units, p.face
		t.capabilities, t.requirements, t.artifacts, t.triggers = p.capabilities, p.requirements, p.artifacts, p.triggers
	}
	r.inType(t)
	body := t.entry.Value
	r.under(body, "version", r.checkVersion)
	if t.kind == interfaceKind {
		t.face = r.refineInterface(t.face, body, inInterfaceType)
		return
	}
	if !r.body(body, typeKeys[t.kind]) {
		t.broken = true
		return
	}
	r.echoes = t.broken
	r.refineFeatures(&t.features, body, true)
	switch t.kind {
	case dataKind:
		r.readDataType(t)
	case artifactKind:
		r.wordAt(body, "mime_type")
		r.eachItem(body, "file_ext", func(v *Value) { r.word(v) })
	case capabilityKind:
		r.restrictCapability(&t.allowed, body)
	case relationshipKind:
		r.restrict(&t.capabilityTypes, body, "valid_target_types", capabilityKind, nodeKind)
		r.restrict(&t.capabilityTypes, body, "valid_capability_types", capabilityKind)
		r.restrict(&t.targets, body, "valid_target_node_types", nodeKind)
		r.restrict(&t.sources, body, "valid_source_node_types", nodeKind)
	case nodeKind, groupKind:
		if r.strict() {
			r.restrict(&t.targets, body, "members", nodeKind)
		} else {
			r.restrict(&t.targets, body, "members", nodeKind, groupKind)
		}
		r.readCapabilityDefinitions(t, body)
		r.readRequirementDefinitions(t, body)
		r.readArtifacts(&t.artifacts, body)
	case policyKind:
		r.restrict(&t.targets, body, "targets", nodeKind, groupKind)
		r.readTypeTriggers(t, body)
	}
	r.echoes = false
}

func (r *standardReader) checkVersion(v *Value) {
	r.later(&r.afterValues, func() { r.checker.fit(v, &valueSchema{of: builtinTypes["version"]}) })
}

// checkFreeVersion is for a version that may be any string.
func (r *standardReader) checkFreeVersion(v *Value) {
	if !r.numberedVersion(v) {
		r.word(v)
	}
}

func (r *standardReader) restrictCapability(a *allowed, body *Value) {
	r.restrict(&a.sources, body, "valid_source_types", nodeKind)
	r.restrict(&a.sources, body, "valid_source_node_types", nodeKind)
	r.restrict(&a.relationshipTypes, body, "valid_relationship_types", relationshipKind)
}

// restrict reads a list of type names, each of the first kind that has it. It may only narrow an inherited list.
func (r *standardReader) restrict(list *[]*typeDef, body *Value, key string, kinds ...typeKind) {
	var narrowed []*typeDef
	r.eachItem(body, key, func(name *Value) {
		i := slices.IndexFunc(kinds, func(kind typeKind) bool { return r.findType(kind, name.Text) != nil })
		t := r.typeNamed(kinds[max(i, 0)], name)
		if t == nil {
			return
		}
		if r.charge(name.Range.Start, len(*list)/8, 0, 0); !r.stopped && !t.isAmong(*list) {
			r.bend(name.Range, r.say("standard.refine.widens", "name", clip(name.Text), "names", r.listed(*list)), noHint)
		}
		narrowed = append(narrowed, t)
	})
	if narrowed != nil {
		*list = narrowed
	}
}

func (r *standardReader) listed(types []*typeDef) string {
	const mostListed = 10
	return strings.Join(namesOf(r.spellings(types[:min(len(types), mostListed)]), clip), ", ")
}

// narrowed returns the type that a refinement names, which must derive from the inherited one, or else the inherited one.
func (r *standardReader) narrowed(kind typeKind, name *Value, inherited *typeDef) *typeDef {
	t := r.typeNamed(kind, name)
	r.checkDerives(t, inherited, name)
	return cmp.Or(t, inherited)
}

func (r *standardReader) checkDerives(t, ancestor *typeDef, name *Value) {
	if t != nil && !t.isA(ancestor) {
		r.bend(name.Range, r.say("standard.refine.type", "name", clip(r.spelling(t)), "other", clip(r.spelling(ancestor))), noHint)
	}
}
