package tosca

import (
	"slices"
	"strings"

	"stackwright/server/problem"
)

// interfaceDef is an interface as a type defines it, or as a template completes it.
type interfaceDef struct {
	of                        *typeDef
	inputs                    table[*field]
	operations, notifications table[*operationDef]
	// refined is set once it is more than its type.
	refined bool
}

// operationDef is an operation or a notification.
type operationDef struct {
	help            problem.Text
	inputs, outputs table[*field]
	implementation  *implementation
}

type implementation struct {
	primary      *Artifact
	dependencies []*Artifact
	timeout      int
	host         *Value
}

// interfaceSite is where an interface is written.
type interfaceSite uint8

const (
	inInterfaceType interfaceSite = iota
	inTypeDefinition
	inTemplate
)

func (r *standardReader) readInterfaces(all *table[*interfaceDef], body *Value, site interfaceSite, mayAdd bool) {
	if written := body.entry("interfaces"); written.Value != nil {
		all.detach(r, written.Range)
	}
	r.each(body, "interfaces", func(entry Entry) {
		name, typeName := r.interfaceName(all, entry.Key), entry.Value.entry("type").Value
		face := all.get(name)
		switch {
		case face != nil, r.echoes, !r.strict() && typeName != nil:
		case !r.strict() && r.addsByTypeName(entry.Key, mayAdd):
			if typeName = (&Value{Kind: String, Text: entry.Key, Range: entry.Range}); !mayAdd {
				r.warn(entry.Range, r.say("standard.interface.unknown"), r.suggestFew(entry.Key, all.names))
			}
		case !mayAdd:
			r.fail(entry.Range, r.say("standard.interface.unknown"), r.suggestFew(entry.Key, all.names))
			return
		case typeName == nil:
			r.bend(entry.Range, r.say("tosca.missing_key", "name", "type"), r.suggest(entry.Key, func() []string { return all.names }, noHint))
		}
		if typeName != nil && (site != inTemplate || !r.strict()) {
			face = r.retypeInterface(face, typeName)
		}
		all.put(name, r.refineInterface(face, entry.Value, site))
	})
}

// addsByTypeName lets the Simple Profile add an interface under the name of its type. Only a type can add a normative one,
// since Configure on a node, or Standard on a relationship, is a slip.
func (r *standardReader) addsByTypeName(name string, inType bool) bool {
	t := r.findType(interfaceKind, name)
	return t != nil && (inType || !t.doc.isNormative())
}

// interfaceName lets the Simple Profile call an interface by the name of its type.
func (r *standardReader) interfaceName(all *table[*interfaceDef], written string) string {
	if all.get(written) == nil && !r.strict() {
		t := r.findType(interfaceKind, written)
		if i := slices.IndexFunc(all.list, func(face *interfaceDef) bool { return t != nil && face.of == t }); i >= 0 {
			return all.names[i]
		}
	}
	return written
}

func (r *standardReader) retypeInterface(inherited *interfaceDef, name *Value) *interfaceDef {
	var from *typeDef
	if inherited != nil {
		from = inherited.of
	}
	to := r.narrowed(interfaceKind, name, from)
	// Only a type that can have no interfaces, and is reported for it, is read before interface types are complete.
	if to == from || to.face == nil {
		return inherited
	}
	face := *to.face
	if face.of = to; from != nil && inherited.refined {
		face.inputs = rebased(r, name.Range, face.inputs, from.face.inputs, inherited.inputs)
		face.operations = rebased(r, name.Range, face.operations, from.face.operations, inherited.operations)
		face.notifications = rebased(r, name.Range, face.notifications, from.face.notifications, inherited.notifications)
	}
	return &face
}

func (r *standardReader) refineInterface(inherited *interfaceDef, body *Value, site interfaceSite) *interfaceDef {
	face := &interfaceDef{}
	if inherited != nil {
		*face = *inherited
	}
	if !body.Is(Map) {
		r.body(body, operationKeys)
		return face
	}
	keys := [...]*keynames{typeKeys[interfaceKind], interfaceDefinitionKeys, interfaceAssignmentKeys}[site]
	var inline []Entry
	for _, entry := range body.Entries {
		// Before 1.3 operations stood among the keynames, which 1.3 still allows.
		if _, isKeyname := keys.spans[entry.Key]; isKeyname || r.strict() {
			r.keyname(entry, keys)
		} else {
			inline = append(inline, entry)
		}
	}
	face.refined = face.refined || site != inInterfaceType && (len(body.Entries) > 1 || body.Get("type") == nil)
	closed := site != inInterfaceType && face.of != nil && !face.of.broken
	r.readParameters(&face.inputs, body, site)
	if len(inline) > 0 || body.Get("operations") != nil {
		face.operations.detach(r, body.Range)
	}
	if body.Get("notifications") != nil {
		face.notifications.detach(r, body.Range)
	}
	r.visitAll(inline, func(entry Entry) { r.readOperation(&face.operations, entry, site, closed) })
	r.each(body, "operations", func(entry Entry) { r.readOperation(&face.operations, entry, site, closed) })
	r.each(body, "notifications", func(entry Entry) { r.readOperation(&face.notifications, entry, site, closed) })
	return face
}

func (r *standardReader) readOperation(all *table[*operationDef], entry Entry, site interfaceSite, closed bool) {
	op, body := &operationDef{}, entry.Value
	if inherited := all.get(entry.Key); inherited != nil {
		*op = *inherited
	} else if message := r.say("standard.operation.unknown"); closed && site == inTemplate {
		r.fail(entry.Range, message, r.suggestFew(entry.Key, all.names))
		return
	} else if closed {
		r.bend(entry.Range, message, r.suggestFew(entry.Key, all.names))
	}
	all.put(entry.Key, op)
	written := body
	if !body.IsScalar() {
		if written = body.entry("implementation").Value; !r.body(body, operationKeys) {
			return
		}
	}
	if !written.IsEmpty() {
		if op.implementation = r.readImplementation(written); site == inInterfaceType {
			r.bend(written.Range, r.say("standard.operation.in_type", "name", "implementation"), noHint)
		}
	}
	if help := proseOf(body.Get("description")); help != (problem.Text{}) {
		op.help = help
	}
	r.readParameters(&op.inputs, body, site)
	r.readFields(&op.outputs, body, "outputs", resultRole, true)
	for _, output := range op.outputs.list {
		if output.mapping != nil && site == inInterfaceType && r.strict() && output.doc == r.document() {
			r.fail(output.mapping.Range, r.say("standard.operation.in_type", "name", "mapping"), noHint)
		}
	}
}

// readParameters reads inputs: definitions in a type, and values in a template. The Simple Profile mixes the two.
func (r *standardReader) readParameters(inputs *table[*field], body *Value, site interfaceSite) {
	if site != inTemplate {
		r.readFields(inputs, body, "inputs", parameterRole, true)
		if site == inInterfaceType && r.strict() {
			r.refuseQueries(inputs, body.Get("inputs").keys())
		}
		return
	}
	if written := body.entry("inputs"); written.Value != nil {
		inputs.detach(r, written.Range)
	}
	r.each(body, "inputs", func(entry Entry) {
		inherited, v := inputs.get(entry.Key), entry.Value
		f := &field{name: entry.Key}
		if !r.strict() && v.Is(Map) && parameterKeys.cover(v) && (v.Get("value") != nil || r.findType(dataKind, v.Get("type").Display()) != nil) {
			f = r.readField(entry, inherited, parameterRole)
		} else {
			if inherited != nil {
				if *f = *inherited; f.fixed {
					r.fail(entry.Range, r.say("standard.refine.fixed"), noHint)
				}
			}
			f.value, f.doc, f.constant, f.at = r.expression(v), r.document(), nil, entry.Range
			r.noteSecrets(f.value, f)
		}
		f.assigned = true
		inputs.put(entry.Key, f)
	})
}

// refuseQueries finds fixed inputs that read a property or an attribute, of which an interface type knows none.
func (r *standardReader) refuseQueries(inputs *table[*field], names []string) {
	for _, name := range names {
		if f := inputs.get(name); f != nil && f.fixed {
			f.value.Contains(func(part *Value) bool {
				if part.Is(Call) && (part.Text == "get_property" || part.Text == "get_attribute") {
					r.fail(part.Range, r.say("standard.operation.in_type", "name", "$"+part.Text), noHint)
				}
				return false
			})
		}
	}
}

func (r *standardReader) readImplementation(v *Value) *implementation {
	if !v.Is(Map) {
		return &implementation{primary: r.readArtifact(Entry{Value: v, Range: v.Range})}
	}
	r.body(v, implementationKeys)
	made := &implementation{}
	artifact := func(v *Value) *Artifact {
		// The Simple Profile may also give an inline artifact a name.
		if len(v.Entries) == 1 && !artifactKeys.cover(v) && !r.strict() {
			return r.readArtifact(v.Entries[0])
		}
		return r.readArtifact(Entry{Value: v, Range: v.Range})
	}
	r.under(v, "primary", func(v *Value) { made.primary = artifact(v) })
	r.eachItem(v, "dependencies", func(v *Value) {
		if dependency := artifact(v); dependency != nil {
			made.dependencies = append(made.dependencies, dependency)
		}
	})
	r.under(v, "timeout", func(v *Value) {
		if seconds, whole := wholeOf(v); whole && seconds >= 0 {
			made.timeout = int(min(seconds, unbounded))
		} else {
			r.fail(v.Range, r.say("standard.value.count", "value", shown(v)), noHint)
		}
	})
	r.under(v, "operation_host", func(v *Value) {
		if r.oneOf(v, "SELF", "HOST", "SOURCE", "TARGET", "ORCHESTRATOR") {
			made.host = v
		}
	})
	return made
}

// A deployment calls these, in this order. An operation that undoes another has the same step.
var lifecycleSteps = map[string]struct {
	step            int
	related, undoes bool
}{
	"create": {1, false, false}, "delete": {1, false, true},
	"pre_configure_source": {2, true, false}, "pre_configure_target": {3, true, false},
	"configure":             {4, false, false},
	"post_configure_source": {5, true, false}, "post_configure_target": {6, true, false},
	"start": {7, false, false}, "stop": {7, false, true},
	"add_target": {8, true, false}, "remove_target": {8, true, true},
	"add_source": {9, true, false}, "remove_source": {9, true, true},
}

// lifecycleName is an operation's name among lifecycleSteps, or "" when a deployment never calls it.
func lifecycleName(interfaceName string, face *interfaceDef, operation string, related bool) string {
	word := "Standard"
	if related {
		word = "Configure"
	}
	name := strings.ReplaceAll(operation, "-", "_")
	if step, called := lifecycleSteps[name]; called && step.related == related && (strings.EqualFold(interfaceName, word) || face.of.isCalled(word)) {
		return name
	}
	return ""
}

func (op *operationDef) implemented() bool {
	return op.implementation != nil && op.implementation.primary != nil
}

// useOperations looks at the scripts of the current node or of one of its relationships, and reports whether a deployment runs any.
func (r *standardReader) useOperations(t *template, interfaces *table[*interfaceDef], related bool) (runs bool) {
	for i, face := range interfaces.list {
		if !face.refined {
			continue
		}
		r.charge(t.node.NameRange.Start, len(face.operations.list)/8, 0, 0)
		for _, operations := range []*table[*operationDef]{&face.operations, &face.notifications} {
			for j, op := range operations.list {
				switch name := operations.names[j]; {
				case !op.implemented():
				case operations == &face.notifications || lifecycleName(interfaces.names[i], face, name, related) == "":
					r.noteUncalled(t.node, interfaces.names[i]+"."+name)
				default:
					runs = true
					r.useArtifact(t.artifact(op.implementation.primary), true)
					for _, dependency := range op.implementation.dependencies {
						r.useArtifact(t.artifact(dependency), false)
					}
				}
			}
		}
	}
	return runs
}

func (r *standardReader) noteUncalled(node *Node, operation string) {
	if r.uncalled.put(operation, true); r.firstUncalled == nil {
		r.firstUncalled = node
	}
}

func (r *standardReader) reportUncalled() {
	const mostListed = 10
	if names := r.uncalled.names; len(names) > 0 {
		r.inNode(r.firstUncalled)
		listed := strings.Join(namesOf(names[:min(len(names), mostListed)], clip), ", ")
		r.warn(r.firstUncalled.NameRange, problem.Say("standard.operation.uncalled", "names", listed), problem.Say("standard.hint.called"))
	}
}
