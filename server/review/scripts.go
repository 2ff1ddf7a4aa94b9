package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/tosca"
)

// longestScriptShown is the size up to which a plan shows a file's text.
const longestScriptShown = 128 << 10

// LearnScriptStart adds those of a starting script's inputs that its change marks as sensitive.
func (m *Masker) LearnScriptStart(change *tfjson.Change, start script.Start) {
	marks := childMarks(change.AfterSensitive, "run")
	if start.Undo {
		marks = childMarks(change.BeforeSensitive, "undo")
	}
	for name, value := range start.Inputs {
		m.learn(value, childMarks(childMarks(marks, "inputs"), name))
	}
}

// LearnScriptEnd adds the secret ones among the outputs that a change's script has just set.
func (m *Masker) LearnScriptEnd(change *tfjson.Change, outputs map[string]string) {
	for name, value := range outputs {
		if isSecretOutput(name, change.After, change.AfterSensitive) {
			m.Add(value)
		}
	}
}

// learnScriptOutputs adds an operation's secret outputs. A provider cannot mark them: it sees no marks.
func (m *Masker) learnScriptOutputs(values, marks any) {
	outputs, _ := child(values, "outputs").(map[string]any)
	for name, value := range outputs {
		m.learn(value, isSecretOutput(name, values, marks))
	}
}

// isSecretOutput holds for an output that is named as secret, and for all those of a script with a secret input.
func isSecretOutput(name string, values, marks any) bool {
	named, _ := child(values, "secret_outputs").([]any)
	return slices.Contains(named, any(name)) || anyMarked(childMarks(childMarks(marks, "run"), "inputs"))
}

// marksOf gives an instance's sensitive paths in a plan's form. A path into a list marks the whole list.
func marksOf(instance engine.Instance) any {
	var mark func(marks, value any, path []string) any
	mark = func(marks, value any, path []string) any {
		if _, isList := value.([]any); isList || len(path) == 0 || marks == true {
			return true
		}
		byName, _ := marks.(map[string]any)
		if byName == nil {
			byName = map[string]any{}
		}
		byName[path[0]] = mark(byName[path[0]], child(value, path[0]), path[1:])
		return byName
	}
	var marks any
	for _, path := range instance.Sensitive {
		marks = mark(marks, instance.Attributes, path)
	}
	return marks
}

// legibleScripts copies an operation's values with show's text in place of each file's base64.
func legibleScripts(values any, show func(content []byte) string) any {
	attributes, ok := values.(map[string]any)
	if !ok {
		return values
	}
	attributes = maps.Clone(attributes)
	for _, name := range []string{"run", "undo"} {
		files, ok := child(attributes[name], "files").(map[string]any)
		if !ok {
			continue
		}
		files = maps.Clone(files)
		for path, encoded := range files {
			if encoded, known := encoded.(string); known {
				content, _ := base64.StdEncoding.DecodeString(encoded) // the provider has checked it
				files[path] = show(content)
			}
		}
		fields := maps.Clone(attributes[name].(map[string]any))
		fields["files"], attributes[name] = files, fields
	}
	return attributes
}

func fileText(content []byte) string {
	text, err := tosca.Decode(content)
	if err != nil || len(text) > longestScriptShown {
		return fileDigest(content)
	}
	return text
}

func fileDigest(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%d B, sha256:%x", len(content), sum[:8])
}

// scriptOrder is the order in which an operation's attributes are best read. Any other comes after them.
var scriptOrder = []string{
	"host", "run.operation", "run.path", "run.inputs", "run.outputs", "run.timeout", "run.files",
	"undo.operation", "undo.path", "undo.inputs", "undo.from_outputs", "undo.timeout", "undo.files",
}

func scriptRank(path string) int {
	rank := slices.IndexFunc(scriptOrder, func(start string) bool { return strings.HasPrefix(path+".", start+".") })
	if rank < 0 {
		return len(scriptOrder)
	}
	return rank
}

// explainScript orders a change's attributes, and says what it runs and where, which those that differ may not tell.
func (m *Masker) explainScript(change *model.Change, values sides) {
	slices.SortStableFunc(change.Attributes, func(a, b model.AttributeChange) int { return scriptRank(a.Path) - scriptRank(b.Path) })
	run, where := scriptOf(values.after, values.unknown, values.secretAfter, "run")
	undo, was := scriptOf(values.before, nil, values.secretBefore, "undo")
	var plan problem.Message
	switch retried := IsTainted(change.Reason); {
	case retried && run != "" && undo != "":
		plan = problem.Say(reasonRetriedAfterUndo, "undo", undo, "was", was, "script", run, "where", where)
	case retried && run != "":
		plan = problem.Say(reasonRetried, "script", run, "where", where)
	case retried:
		return
	case change.Action == diagram.Change || run == "" && undo == "":
		plan = problem.Say("scripts.plan.nothing")
	case undo == "":
		plan = problem.Say("scripts.plan.runs", "script", run, "where", where)
	case run == "":
		plan = problem.Say("scripts.plan.runs", "script", undo, "where", was)
	default:
		plan = problem.Say("scripts.plan.runs_both", "undo", undo, "was", was, "script", run, "where", where)
	}
	change.Reason = m.Message(plan)
}

// ScriptName is what to call an operation's run or undo, or nothing if it has none.
func ScriptName(values any, which string) string {
	name, _ := child(child(values, which), "operation").(string)
	path, _ := child(child(values, which), "path").(string)
	return cmp.Or(name, path)
}

// scriptOf names one of an operation's scripts, if it has that one, and its host.
func scriptOf(values, unknown, secret any, name string) (title, where string) {
	text := func(object, field string) string {
		value, _ := child(child(values, object), field).(string)
		switch {
		case childMarks(childMarks(unknown, object), field) == true:
			return "…"
		case value != "" && childMarks(childMarks(secret, object), field) == true:
			return Hidden
		}
		return value
	}
	return script.Title(text(name, "operation"), text(name, "path")), cmp.Or(text("host", "address"), script.ThisMachine)
}

// scriptAttributes lists an operation's values one by one, so that a secret input withholds no other.
func (m *Masker) scriptAttributes(instance engine.Instance) (values []model.Value) {
	var list func(path string, value, marks any)
	list = func(path string, value, marks any) {
		_, isObject := value.(map[string]any)
		switch {
		case value == nil, isCollection(value) && len(keysOf(value)) == 0:
		case isObject:
			for _, key := range keysOf(value) {
				list(extend(path, key), child(value, key), childMarks(marks, key))
			}
		default:
			values = append(values, m.show(m.Text(path), value, anyMarked(marks)))
		}
	}
	list("", legibleScripts(instance.Attributes, fileDigest), marksOf(instance))
	slices.SortStableFunc(values, func(a, b model.Value) int { return scriptRank(a.Name) - scriptRank(b.Name) })
	return values
}
