package tosca

import (
	"slices"
	"strings"

	"stackwright/server/problem"
)

const (
	// entityRoot is what the Simple Profile's own root types derive from. Nothing defines it.
	entityRoot = "tosca.entity.Root"
	// alienNormativeTypes starts the name under which Alien4Cloud imports the normative types.
	alienNormativeTypes = "tosca-normative-types:"
)

var yamlTypeNames = map[string]string{"str": "string", "int": "integer", "bool": "boolean"}

// builtinNamed also knows the qualified names and the URIs that the Simple Profile gives to the built-in types.
func (r *standardReader) builtinNamed(name string) *typeDef {
	if !r.strict() {
		name = strings.TrimPrefix(name, "tosca:")
		if tag, isURI := strings.CutPrefix(name, "tag:yaml.org,2002:"); isURI {
			if name = yamlTypeNames[tag]; name == "" {
				name = tag
			}
		}
	}
	if builtinSpans[name].first > r.document().grammar {
		return nil
	}
	return builtinTypes[name]
}

// looselyNamed finds the one imported type that a name means although it lacks its namespace prefix, as Winery
// writes it, or has it before a dot, as tosca-parser does.
func (r *standardReader) looselyNamed(kind typeKind, name string) (found *typeDef) {
	r.charge(r.main.root.Range.Start, len(r.visible)/8, 0, 0)
	for _, space := range r.visible {
		t := space.doc.types[kind].get(name)
		if rest, dotted := strings.CutPrefix(name, strings.ReplaceAll(space.prefix, ":", ".")); t == nil && dotted {
			t = space.doc.types[kind].get(rest)
		}
		if t == nil || space.doc.normative {
			continue
		}
		if found != nil {
			return nil
		}
		found = t
	}
	if found != nil && !slices.Contains(found.looseNames, name) {
		found.looseNames = append(found.looseNames, name)
	}
	return found
}

// isExample reports whether a type is one that the Simple Profile defines only for its examples.
func (t *typeDef) isExample() bool {
	return t.doc.isNormative() && t.entry.Value.At("metadata.example") != nil
}

// checkSpelling warns of a name that is understood here, but that other tools need not know.
func (r *standardReader) checkSpelling(t *typeDef, name *Value) {
	switch {
	case t.doc == nil && !builtinSpans[t.name].has(r.document().grammar):
		r.warn(name.Range, r.say("standard.type.dropped", "name", name.Text), problem.Say("standard.hint.define_type"))
	case r.loose[typeQuery{r.document(), t.kind, name.Text}]:
		message := r.say("standard.type.prefix", "name", clip(name.Text))
		r.warn(name.Range, message, problem.Say("tosca.hint.usage", "usage", clip(r.spelling(t))))
	case t.isExample() && !r.document().normative:
		r.examples.put(t.name, t)
		r.warn(name.Range, r.say("standard.type.example", "name", t.name), problem.Say("standard.hint.define_example", "section", typeSections[t.kind]))
	}
}

// firstVersionWith is the later version of the Simple Profile that brought a normative type, or 0.
func (r *standardReader) firstVersionWith(kind typeKind, name string) grammar {
	for g := r.main.grammar + 1; g <= simple13; g++ {
		if normativeTypes(g).aliases[kind][strings.TrimPrefix(name, "tosca:")] != nil {
			return g
		}
	}
	return 0
}
