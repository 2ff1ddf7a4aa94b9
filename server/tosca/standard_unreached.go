package tosca

import (
	"slices"

	"stackwright/server/problem"
)

// A rehearsal evaluates only what nodes use. What is here looks at the rest of a 2.0 file: types that have no node,
// filters that meet no candidate, and workflows.

// lastly puts off a check until the rehearsal has found no error, which it might otherwise repeat.
func (r *standardReader) lastly(check func()) {
	if r.strict() {
		r.later(&r.unreached, check)
	}
}

// tryCondition evaluates a clause as far as that needs no node. The schema, if there is one, describes $value.
func (r *standardReader) tryCondition(clause *Value, subject *valueSchema) {
	inTopology := r.inTopology
	r.lastly(func() {
		r.checker.frame = frame{checked: awaited(clause.Range, subject), checkedAs: subject}
		r.checker.truthOf(r.checker.evaluate(clause))
		r.checker.frame = frame{}
		clause.Contains(func(part *Value) bool {
			if attribute := part.Text == "get_attribute"; inTopology && part.Is(Call) && (attribute || part.Text == "get_property") {
				r.checkNamed(problem.Warning, part.Items, attribute)
			}
			return false
		})
	})
}

// tryValue evaluates a value as far as that needs no node, and holds it to a definition.
func (r *standardReader) tryValue(v *Value, f *field) {
	r.lastly(func() { r.checker.fitOwn(r.checker.evaluate(v), f) })
}

// tryMapping checks the attribute that an input of the blueprint, or a parameter of a workflow, is mapped onto.
func (r *standardReader) tryMapping(f *field) {
	if f.mapping == nil {
		return
	}
	r.lastly(func() {
		if path := f.mapping.Items; path[0].Text == "SELF" || r.blueprint.standard.knowsEntity(r.reporter, path[0]) {
			r.checkNamed(problem.Error, path, true)
		}
	})
}

// checkNamed looks at a path that starts with a node and one of its own properties or attributes.
func (r *standardReader) checkNamed(severity problem.Severity, path []*Value, attribute bool) {
	t := r.blueprint.standard.byName[path[0].Text]
	if t == nil || t.of == nil || t.of.broken || len(path) < 2 || !path[1].Is(String) {
		return
	}
	if name := path[1]; t.of.slotOf(name.Text, attribute) < 0 && !slices.Contains([]string{"ALL", "CAPABILITY", "RELATIONSHIP"}, name.Text) {
		message, hint := r.lacking(&t.of.features, t.node.Name, name.Text, attribute)
		r.add(problem.Problem{Severity: severity, Range: name.Range, Message: message, Hint: hint})
	}
}
