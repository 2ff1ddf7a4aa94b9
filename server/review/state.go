package review

import (
	"bytes"
	"encoding/json"
	"strconv"

	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/provider/script"
)

// LearnState adds the values that a state marks as sensitive in its resources.
func (m *Masker) LearnState(state *engine.State) {
	for _, instance := range state.Instances {
		m.Add(PrivateKey(instance.Attributes))
		for _, path := range instance.Sensitive {
			m.learn(follow(instance.Attributes, path), true)
		}
		if instance.Provider == script.Source {
			m.learnScriptOutputs(instance.Attributes, marksOf(instance))
		}
	}
}

func follow(value any, path []string) any {
	for _, step := range path {
		var key any = step
		if _, isList := value.([]any); isList {
			key, _ = strconv.Atoi(step)
		}
		value = child(value, key)
	}
	return value
}

// Attributes lists an instance's attributes that have a value. One with a secret anywhere in it is withheld whole.
func (m *Masker) Attributes(instance engine.Instance) []model.Value {
	if instance.Provider == script.Source {
		return m.scriptAttributes(instance)
	}
	marked := map[string]bool{}
	for _, path := range instance.Sensitive {
		if len(path) > 0 && follow(instance.Attributes, path) != nil {
			marked[path[0]] = true
		}
	}
	var values []model.Value
	for _, key := range keysOf(instance.Attributes) {
		name, _ := key.(string)
		value := instance.Attributes[name]
		if value == nil || value == "" || (isCollection(value) && len(keysOf(value)) == 0) {
			continue
		}
		values = append(values, m.show(name, value, marked[name]))
	}
	return values
}

// Output shows an output, unless it is marked sensitive or holds a known secret.
func (m *Masker) Output(name string, output engine.Output) model.Value {
	decoder := json.NewDecoder(bytes.NewReader(output.Value))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil || (value == nil && !output.Sensitive) {
		return model.Value{Name: name}
	}
	return m.show(name, value, output.Sensitive)
}

func (m *Masker) show(name string, value any, marked bool) model.Value {
	if marked || m.holdsSecret(value) {
		return model.Value{Name: name, Secret: true}
	}
	return model.Value{Name: name, Text: textOf(value)}
}
