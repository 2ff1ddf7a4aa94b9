// Package review turns the engine's plans and state, which hold secrets in clear, into what people may read.
package review

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
)

// Plan is what a plan would do. Its changes carry no node yet: only the caller knows the template.
type Plan struct {
	Summary model.PlanSummary
	Changes []model.Change
	// Drift is what was changed or deleted outside the stack.
	Drift   []model.Change
	Outputs []model.AttributeChange
}

// OfPlan describes a plan, after teaching masker every value that the plan marks as sensitive.
// Set compiled for a blueprint's plan, all of whose secrets masker knows by value.
func OfPlan(plan *tfjson.Plan, masker *Masker, compiled bool) Plan {
	masker.LearnPlan(plan)
	var described Plan
	for _, resource := range plan.ResourceChanges {
		action, imported := actionOf(resource.Change.Actions), resource.Change.Importing != nil
		if action == diagram.Unchanged && imported {
			action = diagram.Import
		}
		if resource.Mode != tfjson.ManagedResourceMode || action == diagram.Unchanged {
			continue
		}
		change := describe(resource, action, masker, compiled)
		change.Imported = imported
		change.HoldsData = (action == diagram.Remove || action == diagram.Replace) && HoldsData(resource.Type, resource.Change.Before)
		described.Add(change)
	}
	for _, resource := range plan.ResourceDrift {
		if resource.Mode != tfjson.ManagedResourceMode {
			continue
		}
		change := describe(resource, diagram.Drifted, masker, compiled)
		change.Attributes = slices.DeleteFunc(change.Attributes, isNoise)
		if resource.Change.Actions.Delete() {
			change.Action, change.Attributes = diagram.Missing, nil
		}
		if change.Action == diagram.Missing || len(change.Attributes) > 0 {
			described.Drift = append(described.Drift, change)
		}
	}
	outputs := differ{masker: masker}
	for _, name := range slices.Sorted(maps.Keys(plan.OutputChanges)) {
		if change := plan.OutputChanges[name]; !change.Actions.NoOp() {
			outputs.record(name, sidesOf(change))
		}
	}
	described.Outputs = outputs.changes
	return described
}

// LearnPlan adds the values that a plan marks as sensitive in its resources. Outputs are left out: one is
// sensitive as a whole when any part is, and its harmless parts would then be hidden everywhere.
func (m *Masker) LearnPlan(plan *tfjson.Plan) {
	for _, resource := range slices.Concat(plan.ResourceChanges, plan.ResourceDrift) {
		m.Add(PrivateKey(resource.Change.Before), PrivateKey(resource.Change.After))
		m.learn(resource.Change.Before, resource.Change.BeforeSensitive)
		m.learn(resource.Change.After, resource.Change.AfterSensitive)
		if resource.ProviderName == script.Source {
			m.learnScriptOutputs(resource.Change.Before, resource.Change.BeforeSensitive)
			m.learnScriptOutputs(resource.Change.After, resource.Change.AfterSensitive)
		}
	}
}

// narrowed lifts the mark off a Kubernetes manifest, all but a Secret's data. One password marks the whole manifest,
// which would hide every other change in it; the password itself is still withheld by its value.
func narrowed(value, marks any) any {
	byName, ok := marks.(map[string]any)
	manifest := opened(child(value, "manifest"))
	if !ok || !isCollection(manifest) {
		return marks
	}
	byName = maps.Clone(byName)
	byName["manifest"] = nil
	if child(manifest, "kind") == "Secret" {
		byName["manifest"] = map[string]any{"data": true, "stringData": true}
	}
	return byName
}

func actionOf(actions tfjson.Actions) diagram.State {
	switch {
	case actions.Replace():
		return diagram.Replace
	case actions.Create():
		return diagram.Add
	case actions.Update():
		return diagram.Change
	case actions.Delete():
		return diagram.Remove
	case actions.Forget():
		return diagram.Keep
	default:
		return diagram.Unchanged
	}
}

// Add lists a change and counts it.
func (p *Plan) Add(change model.Change) {
	p.Changes = append(p.Changes, change)
	if change.Imported {
		p.Summary.Import++
	}
	switch change.Action {
	case diagram.Add:
		p.Summary.Add++
	case diagram.Change:
		p.Summary.Change++
	case diagram.Replace:
		p.Summary.Replace++
	case diagram.Remove:
		p.Summary.Remove++
	case diagram.Keep:
		p.Summary.Keep++
	}
}

func describe(resource *tfjson.ResourceChange, action diagram.State, masker *Masker, compiled bool) model.Change {
	change := model.Change{Address: resource.Address, Type: resource.Type, Action: action, Reason: reasonFor(resource)}
	if id, ok := child(resource.Change.Before, "id").(string); ok {
		change.PhysicalID = masker.Text(id)
	}
	if action == diagram.Keep {
		return change
	}
	values := sidesOf(resource.Change)
	if compiled {
		values.secretBefore, values.secretAfter = narrowed(values.before, values.secretBefore), narrowed(values.after, values.secretAfter)
	}
	isScript := resource.ProviderName == script.Source
	if isScript {
		values.before, values.after = legibleScripts(values.before, fileText), legibleScripts(values.after, fileText)
	}
	differ := differ{masker: masker, forcing: forcingPaths(resource.Change)}
	differ.descend("", values)
	change.Attributes = differ.changes
	if isScript {
		masker.explainScript(&change, values)
	}
	return change
}

// ReasonTainted is the code of the reason for replacing what an earlier run left half made.
const ReasonTainted = "stacks.reason.tainted"

// For a script, that reason also says what will run.
const (
	reasonRetried          = "scripts.plan.retries"
	reasonRetriedAfterUndo = "scripts.plan.retries_both"
)

// IsTainted reports whether a change's reason is that an earlier run left its resource half made.
func IsTainted(reason problem.Message) bool {
	return slices.Contains([]string{ReasonTainted, reasonRetried, reasonRetriedAfterUndo}, reason.Code)
}

// reasons explain the replacements that no attribute forces.
var reasons = map[string]problem.Message{
	"replace_because_tainted": problem.Say(ReasonTainted),
	"replace_by_triggers":     problem.Say("stacks.reason.triggered"),
}

// isNoise reports a value that went from unset to empty or back, as many do when a provider first reads them back.
func isNoise(change model.AttributeChange) bool {
	blank := func(side *string) bool { return side == nil || slices.Contains([]string{"", "false", "0"}, *side) }
	return !change.Secret && (change.Before == nil || change.After == nil) && blank(change.Before) && blank(change.After)
}

func forcingPaths(change *tfjson.Change) []string {
	var paths []string
	for _, steps := range change.ReplacePaths {
		path := ""
		for _, key := range keysOf(steps) {
			path = extend(path, textOf(child(steps, key)))
		}
		paths = append(paths, path)
	}
	for _, field := range immutableFields(change) {
		paths = append(paths, extend("manifest", field))
	}
	return paths
}

// sides is one value before and after a change, with the engine's marks.
type sides struct {
	before, after                      any
	unknown, secretBefore, secretAfter any
}

func sidesOf(change *tfjson.Change) sides {
	return sides{change.Before, change.After, change.AfterUnknown, change.BeforeSensitive, change.AfterSensitive}
}

func (s sides) at(key any) sides {
	return sides{
		child(s.before, key), child(s.after, key),
		childMarks(s.unknown, key), childMarks(s.secretBefore, key), childMarks(s.secretAfter, key),
	}
}

// differ lists the leaves that a change touches.
type differ struct {
	masker  *Masker
	forcing []string
	changes []model.AttributeChange
}

func (d *differ) descend(path string, value sides) {
	for _, key := range keysOf(value.before, value.after, value.unknown) {
		d.compare(extend(path, key), value.at(key))
	}
}

func (d *differ) compare(path string, value sides) {
	if !anyMarked(value.unknown) && reflect.DeepEqual(value.before, value.after) {
		return
	}
	if value.unknown == true || value.secretBefore == true || value.secretAfter == true {
		d.record(path, value)
		return
	}
	inner := value
	inner.before, inner.after = d.opened(path, value.before), d.opened(path, value.after)
	if !sameShape(inner.before, inner.after) {
		d.record(path, value)
		return
	}
	listed := len(d.changes)
	d.descend(path, inner)
	// Two spellings of the same JSON differ in no leaf, yet are the reason for the change.
	if _, isText := value.after.(string); isText && len(d.changes) == listed {
		d.record(path, value)
	}
}

// opened leaves closed a secret that is itself JSON, as the masker would know none of its parts.
// A manifest counts as one for a single password in it: see narrowed.
func (d *differ) opened(path string, value any) any {
	if text, ok := value.(string); ok && path != "manifest" && strings.HasPrefix(text, "{") && d.masker.Text(text) == Hidden {
		return value
	}
	return opened(value)
}

// sameShape reports whether both sides are collections of one kind, or one is a collection and the other absent.
func sameShape(before, after any) bool {
	if before == nil || after == nil {
		return isCollection(before) || isCollection(after)
	}
	return isCollection(before) && reflect.TypeOf(before) == reflect.TypeOf(after)
}

func (d *differ) record(path string, value sides) {
	change := model.AttributeChange{
		Path:    d.masker.Text(path),
		Unknown: anyMarked(value.unknown),
		Secret: anyMarked(value.secretBefore) || anyMarked(value.secretAfter) ||
			d.masker.holdsSecret(value.before) || d.masker.holdsSecret(value.after),
		ForcesReplacement: slices.ContainsFunc(d.forcing, func(forcing string) bool {
			return strings.HasPrefix(path+".", forcing+".") || strings.HasPrefix(forcing, path+".")
		}),
	}
	show := func(side any) *string {
		switch {
		case side == nil:
			return nil
		case change.Secret:
			return new("")
		default:
			return new(textOf(side))
		}
	}
	change.Before = show(value.before)
	if !change.Unknown {
		change.After = show(value.after)
	}
	d.changes = append(d.changes, change)
}
