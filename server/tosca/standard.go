package tosca

import (
	"cmp"
	"slices"
	"sync"

	"stackwright/server/problem"
)

// service is what a standard blueprint has beside the common model. It is not changed after Parse.
type service struct {
	main *document
	// templates are the nodes, the groups and the policies. byName has those that a function can name.
	templates []*template
	byName    map[string]*template
	relations table[*relation]
	// scalars are the types that give a unit its meaning.
	scalars     []*typeDef
	customHints map[string]problem.Message
}

// standardReader fills the model from a document of OASIS TOSCA, and from those that it imports.
type standardReader struct {
	*loader
	blueprint *Blueprint
	family    *family
	// checker evaluates what needs no node and no input, such as a default.
	checker *Evaluator

	normative, catalog *document
	documents          []*document
	opened, profiles   map[string]*document
	visible            []imported
	prefixes           map[*document]string
	found              map[typeQuery]*typeDef
	elements           map[*NodeType]*typeDef
	lineage            []*typeDef
	// loose holds the names that were found without their prefix, and examples the non-normative types in use.
	loose    map[typeQuery]bool
	examples table[*typeDef]
	// afterTypes waits until all types are complete, and afterValues until the templates are read too.
	afterTypes, afterValues []func()
	// unreached waits for the rehearsal.
	unreached []func()

	// incomplete says that an import failed, and echoes that the current type has lost an ancestor.
	incomplete, echoes     bool
	inTopology, validating bool
	workflowInputs         table[*field]

	artifacts     []*Artifact
	artifactNames map[string]bool
	files         map[string]nestable
	uncalled      table[bool]
	firstUncalled *Node

	secretUses  []func()
	followed    map[*Value]bool
	secretNames table[bool]

	relations map[relationUse]*relation
}

func newStandardReader(l *loader, b *Blueprint, main *document) *standardReader {
	l.main, b.standard = main, &service{main: main, byName: map[string]*template{}, customHints: map[string]problem.Message{}}
	return &standardReader{
		loader: l, blueprint: b, checker: newEvaluator(b, l.reporter, nil), catalog: &document{label: CatalogProfile},
		opened: map[string]*document{}, profiles: map[string]*document{}, prefixes: map[*document]string{},
		found: map[typeQuery]*typeDef{}, loose: map[typeQuery]bool{}, elements: map[*NodeType]*typeDef{},
		artifactNames: map[string]bool{}, files: map[string]nestable{}, followed: map[*Value]bool{},
		relations: map[relationUse]*relation{},
	}
}

// readStandard does all of Parse that follows loading. It reports false when the blueprint is past a limit.
func (f *family) readStandard(b *Blueprint, l *loader, root *Value) bool {
	main := &document{source: b.source, grammar: grammarOf(b.Version), root: root, oddKeys: l.oddKeys, label: OwnSource}
	r := newStandardReader(l, b, main)
	r.family, r.normative, b.importedAt = f, normativeTypes(main.grammar), map[string]problem.Range{}
	b.Description = proseOf(cmp.Or(root.Get("description"), main.topology().Get("description")))
	b.metadata, b.profile = root.Get("metadata"), cmp.Or(root.Get("profile"), root.Get("namespace")).Display()

	r.readFile(main, l.repeats)
	r.listNamespaces()
	r.readTypes()
	b.standard.scalars = append(b.standard.scalars, simpleScalars()...)
	r.readTopology(main.topology())
	for _, queue := range []*[]func(){&r.afterTypes, &r.secretUses, &r.afterValues, &r.secretUses} {
		r.runAll(queue)
	}
	r.reportUncalled()
	r.reportUnusedArtifacts()
	if l.stopped || r.checker.exhausted() {
		return false
	}
	r.completeInputs()
	r.identify()
	if r.describeTypes(); l.stopped {
		return false
	}
	if rehearse(b, l.reporter); !l.problems.HasErrors() {
		r.runAll(&r.unreached)
	}
	l.undeployable.Sort()
	b.undeployable = l.undeployable
	return true
}

func (doc *document) topology() *Value {
	return cmp.Or(doc.root.Get("topology_template"), doc.root.Get("service_template"))
}

func simpleScalars() []*typeDef {
	return []*typeDef{
		builtinTypes["scalar-unit.size"], builtinTypes["scalar-unit.time"], builtinTypes["scalar-unit.frequency"], builtinTypes["scalar-unit.bitrate"],
	}
}

func (r *standardReader) listNamespaces() {
	r.visible = r.namespaces()
	for _, space := range r.visible {
		r.prefixes[space.doc] = space.prefix
	}
	if _, listed := r.prefixes[r.normative]; !listed && r.main.grammar < tosca20 {
		r.visible = append(r.visible, imported{doc: r.normative})
	}
	r.blueprint.catalogPrefix, r.blueprint.importsCatalog = r.prefixes[r.catalog]
	r.checkNamesAreUnique()
}

// savedPlace is the current place, to come back to.
func (r *reporter) savedPlace() place {
	saved := r.place
	saved.doc, saved.path = r.document(), slices.Clone(r.path)
	return saved
}

// later puts off work, which then runs at the current place.
func (r *standardReader) later(queue *[]func(), work func()) {
	saved := r.savedPlace()
	*queue = append(*queue, func() {
		r.place = saved
		work()
	})
}

func (r *standardReader) runAll(queue *[]func()) {
	for i := 0; i < len(*queue) && !r.stopped; i++ {
		(*queue)[i]()
	}
	*queue = nil
}

// identify gives each node its ID, and only then lets links lead to groups, which have names of their own.
func (r *standardReader) identify() {
	b := r.blueprint
	(&aosReader{loader: r.loader, blueprint: b}).readFlatLayout()
	for _, node := range b.Nodes {
		if node.Group && b.standard.byName[node.Name] == node.template {
			b.nodes[node.Name] = node
		}
	}
}

// describeTypes gives the nodes their types as the designer sees them. Unused normative ones wait until they are asked for.
// Each description repeats all that its type inherits, and so counts against the limit on text.
func (r *standardReader) describeTypes() {
	b, views := r.blueprint, newTypeViews(r)
	for _, doc := range r.documents {
		for kind := range kindCount {
			for _, t := range doc.types[kind].list {
				if r.inType(t); r.stopped {
					return
				}
				r.charge(t.entry.Range.Start, 0, views.size(t), 0)
			}
		}
	}
	for _, t := range b.standard.templates {
		if t.of != nil {
			t.node.Type, t.node.Element = views.of(t.of), t.of.element
			t.node.TypeName = t.node.Type.Name
		}
	}
	b.definitions = sync.OnceValue(views.all)
}
