package compile

import (
	"cmp"
	"regexp"
	"slices"

	"stackwright/server/tosca"
)

// The built-in provider that runs scripts, and its one resource.
const (
	scriptProvider = "script"
	scriptSource   = "stackwright.internal/builtin/script"
	scriptResource = "script_operation"
)

// Script is an operation of the configuration, with what its provider must accept.
type Script struct {
	*tosca.Operation
	// Inputs are names. Files maps paths to contents in base64.
	Inputs []string
	Files  map[string]string
}

// call is an operation with its values.
type call struct {
	*tosca.Operation
	inputs, address, files *tosca.Value
	// fromOutputs holds those of an undo's inputs that read its own step's outputs, as lists of parts.
	fromOutputs []tosca.Entry
}

func (c *compiler) callOf(operation *tosca.Operation) *call {
	e := c.evaluator
	return &call{Operation: operation, inputs: e.Inputs(operation), address: e.Address(operation), files: e.Files(operation)}
}

func reads(v *tosca.Value, operation *tosca.Operation) bool {
	return v.Contains(func(part *tosca.Value) bool { return part.Origin != nil && part.Origin.Operation == operation })
}

// joins readies an undo to share its run's resource, where it also cleans up after a run that failed. It reports false
// when that cannot be: the undo has another host, or does more with the run's outputs than join them to text.
func (undo *call) joins(run *call) bool {
	if reads(undo.address, run.Operation) { // a machine is removed from where it was made
		undo.address = run.address
	}
	if undo.End() != run.End() || !alike(undo.address, run.address) {
		return false
	}
	var plain, joined []tosca.Entry
	for _, input := range undo.inputs.Entries {
		if !reads(input.Value, run.Operation) {
			plain = append(plain, input)
			continue
		}
		parts, ok := partsOf(input.Value, run.Operation)
		if !ok {
			return false
		}
		joined = append(joined, tosca.Entry{Key: input.Key, Value: &tosca.Value{Kind: tosca.List, Items: parts}})
	}
	undo.inputs, undo.fromOutputs = &tosca.Value{Kind: tosca.Map, Entries: plain}, joined
	return true
}

// partsOf spells a value as text and an operation's outputs, if it can.
func partsOf(v *tosca.Value, operation *tosca.Operation) (parts []*tosca.Value, ok bool) {
	part := func(key string, value *tosca.Value) []*tosca.Value {
		return []*tosca.Value{{Kind: tosca.Map, Entries: []tosca.Entry{{Key: key, Value: value}}}}
	}
	switch {
	case !reads(v, operation):
		return part("text", variableText(v)), !v.HoldsSecret()
	case v.Kind == tosca.Deferred:
		return part("output", tosca.Text(v.Origin.Output)), true
	case v.Kind != tosca.Call || !slices.Contains([]string{"concat", "to_number", "to_bool", "from_json"}, v.Text):
		return nil, false
	}
	for _, item := range v.Items {
		more, ok := partsOf(item, operation)
		if !ok {
			return nil, false
		}
		parts = append(parts, more...)
	}
	return parts, true
}

var zeroPadded = regexp.MustCompile(`^0\d+$`)

// variableText is a value as an environment variable holds it: lists and maps as JSON.
func variableText(v *tosca.Value) *tosca.Value {
	through := func(function string) *tosca.Value {
		return &tosca.Value{Kind: tosca.Call, Text: function, Items: []*tosca.Value{v}, Yields: tosca.String}
	}
	switch {
	case v.Kind == tosca.Float, v.Kind == tosca.Integer && zeroPadded.MatchString(v.Text): // 5.10 may be a version, and 0755 a mode
		return v.With(tosca.String, v.Text)
	case v.IsScalar():
		return v.With(tosca.String, v.Canonical())
	case !v.Contains(func(part *tosca.Value) bool { return part.Secret || part.IsDeferred() }):
		return tosca.Text(v.Display())
	case !v.IsDeferred(), v.Yields == tosca.List, v.Yields == tosca.Map:
		return through("json")
	case v.Yields == tosca.Null:
		return through("text")
	}
	return v
}

func (c *compiler) writeChain(d *document, ch *chain, result *Result) {
	if len(ch.steps) == 0 {
		result.Given[ch.node.ID] = true
		return
	}
	d.Terraform.Providers[scriptProvider] = requiredProvider{Source: scriptSource}
	if d.Resources[scriptResource] == nil {
		d.Resources[scriptResource] = map[string]body{}
	}
	after := c.dependencies(c.needs(ch.node))
	for _, s := range ch.steps {
		written := c.writeStep(s, result)
		if len(after) > 0 {
			written["depends_on"] = after
		}
		d.Resources[scriptResource][s.label], after = written, []string{s.address()}
		result.Resources = append(result.Resources, resourceOf(ch.node, s.address(), scriptResource, scriptSource))
	}
}

func (c *compiler) writeStep(s *step, result *Result) body {
	c.emitter.owner = s.label
	first := cmp.Or(s.run, s.undo)
	written := body{"key": s.label, "workspace": c.bindings[first.End().ID].Name}
	if !first.address.Is(tosca.Null) {
		written["host"] = body{"address": c.emitter.json(first.address)}
	}
	if s.run != nil {
		written["run"] = c.writeCall(s.run, result)
		if secret := s.run.SecretOutputs; len(secret) > 0 {
			written["secret_outputs"] = templates(secret)
		}
	}
	if s.undo != nil {
		written["undo"] = c.writeCall(s.undo, result)
	}
	if len(s.triggers) > 0 {
		var triggers []string
		for _, id := range slices.Compact(slices.Sorted(slices.Values(s.triggers))) {
			triggers = append(triggers, "${"+id+"}")
		}
		written["triggers"] = triggers
	}
	return written
}

// writeCall names no node, as a rename must not rerun a script.
func (c *compiler) writeCall(call *call, result *Result) body {
	name, noted := call.Name, Script{Operation: call.Operation, Files: map[string]string{}}
	if call.Relationship != nil {
		name = call.Relationship.Name + "." + name
	}
	written := body{"operation": template(name), "path": template(call.Script.Path), "files": c.emitter.json(call.files)}
	for _, file := range call.files.Entries {
		noted.Files[file.Key] = file.Value.Text
	}
	inputs, joined := body{}, body{}
	for _, input := range call.inputs.Entries {
		c.emitter.mask(input.Value)
		inputs[template(input.Key)], noted.Inputs = c.emitter.json(variableText(input.Value)), append(noted.Inputs, input.Key)
	}
	for _, input := range call.fromOutputs {
		joined[template(input.Key)], noted.Inputs = c.emitter.json(input.Value), append(noted.Inputs, input.Key)
	}
	if len(inputs) > 0 {
		written["inputs"] = inputs
	}
	if len(joined) > 0 {
		written["from_outputs"] = joined
	}
	if len(call.Outputs) > 0 {
		written["outputs"] = templates(call.Outputs)
	}
	if call.Timeout > 0 {
		written["timeout"] = call.Timeout
	}
	result.Scripts = append(result.Scripts, noted)
	return written
}

func templates(texts []string) (escaped []string) {
	for _, text := range texts {
		escaped = append(escaped, template(text))
	}
	return escaped
}

// alike reports whether two values are the same, now or once they are known.
func alike(a, b *tosca.Value) bool {
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, alike) &&
		slices.EqualFunc(a.Entries, b.Entries, func(x, y tosca.Entry) bool { return x.Key == y.Key && alike(x.Value, y.Value) })
}
