package tosca

import (
	"maps"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// Parse reads and checks a blueprint under the default limits. It needs no input values.
// The blueprint is nil only when the text is unreadable or past a limit; otherwise it holds all that could be read.
func Parse(fileName string, content []byte, types Types) (*Blueprint, problem.List) {
	return ParseWithin(DefaultLimits(), fileName, content, types)
}

// ParseWithin is Parse under other limits, which then also hold for compiling the blueprint.
func ParseWithin(limits Limits, fileName string, content []byte, types Types) (*Blueprint, problem.List) {
	return ParseSource(limits, Source{File: fileName, Content: content}, types, nil)
}

// ParseSource is ParseWithin for a blueprint that may name files of its package, and nest templates of a library.
func ParseSource(limits Limits, source Source, types Types, library Library) (*Blueprint, problem.List) {
	return ParseWithProfiles(limits, source, types, library, nil)
}

// ParseWithProfiles is ParseSource for a blueprint that may import uploaded profiles.
func ParseWithProfiles(limits Limits, source Source, types Types, library Library, profiles Profiles) (*Blueprint, problem.List) {
	f := &family{limits: limits, types: types, library: library, profiles: profiles, found: map[string]nestable{}, parsed: map[string]*Blueprint{}}
	b, problems := f.parse(source)
	if b != nil {
		b.references, b.versions = f.references, f.versions
	}
	return b, problems
}

func (f *family) parse(source Source) (*Blueprint, problem.List) {
	f.chain = append(f.chain, source)
	defer func() { f.chain = f.chain[:len(f.chain)-1] }()
	report := newReporter(source.File)
	loader := &loader{reporter: report, limits: f.limits}
	root := loader.loadFile(source.Content)
	if f.values += loader.values; root == nil {
		return nil, report.problems
	}
	source.Content = nil
	b := &Blueprint{
		File: source.File, Limits: f.limits, Layout: map[string]Placement{}, source: source,
		nodes: map[string]*Node{}, inputs: map[string]*Input{}, conditions: map[string]*Condition{},
	}
	if b.Version = root.Get("tosca_definitions_version").Display(); grammarOf(b.Version) == 0 {
		f.readAOS(b, loader, root)
	} else if len(f.chain) == 1 && !f.readStandard(b, loader, root) {
		report.problems.Sort()
		return nil, report.problems
	}
	report.problems.Sort()
	b.problems = slices.Clone(report.problems)
	return b, report.problems
}

func (f *family) readAOS(b *Blueprint, loader *loader, root *Value) {
	report := loader.reporter
	(&aosReader{loader: loader, blueprint: b, types: f.types}).read(root)
	b.values, b.text = loader.values, loader.text
	for _, node := range b.composites {
		if node.TypeName == StackType {
			f.nest(b, node, report)
		}
		for _, item := range node.items {
			if item.node.TypeName == StackType {
				f.nest(b, item.node, report)
			}
		}
	}
	resolve(b, report)
	b.order = order(b, report)
	// Only the outermost is unfolded, as that covers the others.
	try(b, report, len(f.chain) == 1 && !report.problems.HasErrors())
}

// try evaluates the blueprint with its defaults, which finds every fault that needs no input value.
func try(b *Blueprint, report *reporter, unfold bool) {
	e := newEvaluator(b, report, func(*Node, string) *Value { return &Value{Kind: Deferred} })
	e.pseudo = map[string]*Value{noValue: Text("")}
	e.root.inputs = maps.Clone(e.pseudo)
	for _, input := range b.Inputs {
		e.root.inputs[input.Name] = e.checkDefault(input)
	}
	for _, condition := range b.Conditions {
		e.condition(condition.Name, condition.Range)
	}
	if unfold {
		e.unfold()
	}
	details := make(map[string]string, len(b.Nodes))
	for _, node := range e.blueprint.order {
		details[node.ID] = e.Detail(node)
	}
	for _, node := range b.Nodes {
		node.Detail = details[node.ID]
	}
	for _, output := range b.Outputs {
		e.Output(output)
	}
	e.Finish(func(node *Node) Size {
		if e.state(node).presence != present || node.IsComposite() {
			return Size{}
		}
		return Size{Instances: e.Count(node), Blocks: 1}
	})
}

// Detail is Node.Detail for the evaluator's inputs.
func (e *Evaluator) Detail(node *Node) string {
	if node.instance != nil && node.Element == nil {
		return e.addressDetail(node.instance)
	}
	properties := e.Properties(node)
	if node.Type == nil {
		return ""
	}
	if limit := properties.Get("limit"); node.TypeName == BatchType && limit.IsScalar() && !limit.Secret {
		return "× " + limit.Text
	}
	var facts []string
	for _, path := range node.Type.Detail {
		if fact := properties.At(path); fact.IsScalar() && !fact.Secret && fact.Text != "" {
			facts = append(facts, fact.Text)
		}
	}
	return clip(strings.Join(facts, " · "))
}
