package review

import (
	"bytes"
	"encoding/json"

	"stackwright/server/engine"
)

// Document is the engine's JSON plan, decoded.
type Document map[string]any

// Document returns the engine's JSON plan with Hidden in place of each secret. Only values are masked: a secret that
// happens to spell an action, a type or an attribute's name must not hide that from a policy.
// The masker must have learnt the plan. compiled is as for OfPlan.
func (m *Masker) Document(plan []byte, compiled bool) (Document, error) {
	decoder := json.NewDecoder(bytes.NewReader(plan))
	decoder.UseNumber()
	var document map[string]any
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	mask := documentMasker{m, compiled}
	for _, list := range []string{"resource_changes", "resource_drift"} {
		for _, resource := range objectsIn(document[list]) {
			mask.change(child(resource, "change"))
		}
	}
	for _, change := range objectsIn(document["output_changes"]) {
		change["before"] = m.masked(change["before"], change["before_sensitive"])
		change["after"] = m.masked(change["after"], change["after_sensitive"])
	}
	for _, values := range []any{document["planned_values"], child(document["prior_state"], "values")} {
		mask.module(child(values, "root_module"))
		for _, output := range objectsIn(child(values, "outputs")) {
			m.maskMember(output, "value", output["sensitive"])
		}
	}
	declared := child(child(document["configuration"], "root_module"), "variables")
	for _, name := range keysOf(document["variables"]) {
		m.maskMember(child(document["variables"], name), "value", child(child(declared, name), "sensitive"))
	}
	m.maskMember(document, "checks", nil)
	dropLiterals(document["configuration"])
	return document, nil
}

// Forget adds to a document the resources that leave the state without being deleted, as the engine words that.
func (m *Masker) Forget(document Document, instances []engine.Instance) {
	changes, _ := document["resource_changes"].([]any)
	for _, instance := range instances {
		marks := map[string]any{}
		for _, path := range instance.Sensitive {
			if len(path) > 0 {
				marks[path[0]] = true
			}
		}
		changes = append(changes, map[string]any{
			"address": instance.Address, "mode": "managed", "type": instance.Type, "provider_name": instance.Provider,
			"change": map[string]any{
				"actions": []string{"forget"}, "after": nil, "before_sensitive": marks,
				"before": documentMasker{Masker: m}.attributes(instance.Attributes, marks),
			},
		})
	}
	document["resource_changes"] = append([]any{}, changes...)
}

type documentMasker struct {
	*Masker
	compiled bool
}

func (d documentMasker) change(value any) {
	change, ok := value.(map[string]any)
	if !ok {
		return
	}
	change["before"] = d.attributes(change["before"], change["before_sensitive"])
	change["after"] = d.attributes(change["after"], change["after_sensitive"])
	d.maskMember(change, "importing", nil)
	delete(change, "generated_config")
}

func (d documentMasker) module(module any) {
	for _, resource := range objectsIn(child(module, "resources")) {
		resource["values"] = d.attributes(resource["values"], resource["sensitive_values"])
	}
	for _, inner := range objectsIn(child(module, "child_modules")) {
		d.module(inner)
	}
}

// attributes masks a resource's values, and leaves their names, which are the provider's.
func (d documentMasker) attributes(values, marks any) any {
	byName, ok := values.(map[string]any)
	if !ok {
		return values
	}
	if d.compiled {
		marks = narrowed(values, marks)
	}
	masked := make(map[string]any, len(byName))
	for name, value := range byName {
		masked[name] = d.masked(value, childMarks(marks, name))
	}
	return masked
}

func (m *Masker) maskMember(value any, name string, marks any) {
	if object, ok := value.(map[string]any); ok && object[name] != nil {
		object[name] = m.masked(object[name], marks)
	}
}

// masked copies a value. A string that holds JSON, such as a manifest, still does afterwards.
func (m *Masker) masked(value, marks any) any {
	if value != nil && marks == true {
		return Hidden
	}
	switch value := value.(type) {
	case map[string]any:
		masked := make(map[string]any, len(value))
		for name, inner := range value {
			masked[m.Text(name)] = m.masked(inner, childMarks(marks, name))
		}
		return masked
	case []any:
		masked := make([]any, len(value))
		for i, inner := range value {
			masked[i] = m.masked(inner, childMarks(marks, i))
		}
		return masked
	case string:
		if anyMarked(marks) {
			return m.Text(textOf(m.maskedInside(value, marks)))
		}
		return m.Text(value)
	case json.Number:
		if m.Reveals(value.String()) {
			return Hidden
		}
	}
	return value
}

func (m *Masker) maskedInside(text string, marks any) any {
	if inner := opened(text); isCollection(inner) {
		return m.masked(inner, marks)
	}
	return Hidden
}

// dropLiterals leaves a configuration its structure and references. The engine marks none of its literal values,
// which may be a provider's credentials or a secret variable's default.
func dropLiterals(value any) {
	if object, ok := value.(map[string]any); ok {
		delete(object, "constant_value")
		for _, variable := range objectsIn(object["variables"]) {
			delete(variable, "default")
		}
	}
	for _, key := range keysOf(value) {
		dropLiterals(child(value, key))
	}
}

func objectsIn(collection any) (objects []map[string]any) {
	for _, key := range keysOf(collection) {
		if object, ok := child(collection, key).(map[string]any); ok {
			objects = append(objects, object)
		}
	}
	return objects
}
