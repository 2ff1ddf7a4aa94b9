package tosca

import (
	"embed"
	"fmt"
	"slices"
	"sync"
)

// normative/types.yaml has the types of 1.3. The file of each earlier version holds what differs from the next:
// keynames to put in place of a type's, its earlier `name`, or null for a type that it lacks.
//
//go:embed normative/*.yaml
var normativeFiles embed.FS

var normativeDocuments [simple13 + 1]struct {
	once sync.Once
	doc  *document
}

// normativeTypes are those of a version of the Simple Profile. TOSCA 2.0 can import those of 1.3.
func normativeTypes(g grammar) *document {
	cached := &normativeDocuments[min(g, simple13)]
	cached.once.Do(func() { cached.doc = readNormative(min(g, simple13)) })
	return cached.doc
}

func readNormative(g grammar) *document {
	l := &loader{reporter: newReporter("normative"), limits: DefaultLimits()}
	load := func(name string) *Value {
		content, _ := normativeFiles.ReadFile("normative/" + name + ".yaml")
		return l.loadFile(content)
	}
	doc := &document{grammar: simple13, root: load("types"), label: NormativeSource, normative: true}
	for earlier := simple12; earlier >= g; earlier-- {
		for _, section := range load(grammarNumbers[earlier]).Entries {
			amend(doc.root.Get(section.Key), section.Value)
		}
	}
	r := newStandardReader(l, &Blueprint{Limits: l.limits}, doc)
	r.normative = doc
	r.readFile(doc, l.repeats)
	for kind := range kindCount {
		doc.aliases[kind] = map[string]*typeDef{}
		for _, t := range doc.types[kind].list {
			if name := t.entry.Value.Get("name"); name != nil {
				doc.aliases[kind][t.shortName()], t.name = t, name.Text
			}
			for _, name := range t.otherNames() {
				doc.aliases[kind][name] = t
			}
		}
	}
	for kind := range kindCount {
		for _, t := range doc.types[kind].list {
			t.entry.Value.Entries = slices.DeleteFunc(t.entry.Value.Entries, func(entry Entry) bool { return entry.Key == "name" })
		}
	}
	r.readTypes()
	if r.runAll(&r.afterValues); len(l.problems) > 0 {
		panic(fmt.Sprintf("embedded normative types: %+v", l.problems[0]))
	}
	for kind := range kindCount {
		all := doc.types[kind]
		doc.types[kind] = table[*typeDef]{}
		for i, t := range all.list {
			if !t.isExample() {
				doc.types[kind].put(all.names[i], t)
			}
		}
	}
	return doc
}

func amend(types, differences *Value) {
	for _, changed := range differences.Entries {
		if changed.Value.Is(Null) {
			types.Entries = slices.DeleteFunc(types.Entries, func(entry Entry) bool { return entry.Key == changed.Key })
			continue
		}
		body := types.Get(changed.Key)
		body.Entries = slices.DeleteFunc(body.Entries, func(entry Entry) bool { return changed.Value.Get(entry.Key) != nil })
		body.Entries = append(body.Entries, changed.Value.Entries...)
	}
}

// otherNames are those of a normative type: its full and short names, and what other versions and tools call it.
func (t *typeDef) otherNames() []string {
	names := []string{t.name, t.shortName()}
	if also := t.entry.Value.At("metadata.also"); also != nil {
		names = append(names, namesOf(also.Items, (*Value).Display)...)
	}
	return names
}
