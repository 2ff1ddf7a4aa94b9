package tosca

import (
	"slices"
	"strings"

	"stackwright/server/problem"
)

// AOSVersion is the tosca_definitions_version of the dialect that Huawei Cloud's AOS speaks.
const AOSVersion = "huaweicloud_tosca_version_1_0"

const containedIn = "HuaweiCloud.Relationships.ContainedIn"

var (
	aosSections = []string{
		"tosca_definitions_version", "description", "inputs", "mappings", "conditions",
		"node_templates", "outputs", "policies", "metadata", "dsl_definitions",
	}
	nodeKeys = []string{"type", "properties", "requirements", "condition", "metadata", "description"}
)

// aosReader fills the model from a document in the AOS dialect. Functions are still plain maps afterwards.
type aosReader struct {
	*loader
	blueprint *Blueprint
	types     Types
}

// requirement is a link as the text gives it. Key is "" for a plain dependency.
type requirement struct {
	key       string
	keyRange  problem.Range
	target    *Value
	contained bool
}

func (r *aosReader) read(root *Value) {
	start := point(root.Range.Start)
	if !root.Is(Map) {
		r.fail(start, problem.Say("tosca.not_a_blueprint"), problem.Say("tosca.hint.version", "version", AOSVersion))
		return
	}
	// To read another dialect as AOS's would only give a page of echoes.
	if !r.readVersion(root.Get("tosca_definitions_version"), start) &&
		(root.Get("node_templates") == nil || strings.HasPrefix(r.blueprint.Version, "tosca_")) {
		r.reportSectionsOfNoDialect(root)
		return
	}
	r.reportRepeats(root)
	for _, entry := range root.Entries {
		if !slices.Contains(aosSections, entry.Key) {
			r.fail(entry.Range, problem.Say("tosca.unknown_section", "name", clip(entry.Key)), r.suggestAmong(entry.Key, aosSections))
		}
	}
	if root.Get("node_templates") == nil {
		r.fail(start, problem.Say("tosca.no_nodes"), problem.Say("tosca.hint.add_nodes"))
	}
	r.section = "description"
	r.blueprint.Description = r.prose(root.Get("description"))
	r.each(root, "inputs", r.readInput)
	r.each(root, "mappings", r.readMapping)
	r.each(root, "conditions", r.readCondition)
	r.each(root, "node_templates", r.readNode)
	r.each(root, "outputs", r.readOutput)
	r.each(root, "policies", r.readPolicy)
	if mappings := root.Get("mappings"); mappings.Is(Map) {
		r.blueprint.Mappings = mappings
	}
	r.readIdentities()
	r.readLayout(root.At("metadata.Designer"))
	r.readNotes(root.At("metadata.Notes"))
}

// readVersion reports whether the version is one of AOS.
func (r *aosReader) readVersion(version *Value, start problem.Range) bool {
	hint := problem.Say("tosca.hint.versions", "names", strings.Join(versionNames, ", "))
	switch {
	case version.IsEmpty():
		r.fail(start, problem.Say("tosca.no_version"), hint)
	case version.Text == CloudVersion:
		r.blueprint.whiteLabel = true
	case version.Text != AOSVersion:
		r.fail(version.Range, problem.Say("tosca.unknown_version", "value", shown(version)), hint)
	}
	return r.blueprint.Version == AOSVersion || r.blueprint.Version == CloudVersion
}

func (r *aosReader) reportSectionsOfNoDialect(root *Value) {
	sections := slices.Concat(aosSections, fileKeys.names)
	for _, entry := range root.Entries {
		if !slices.Contains(sections, entry.Key) {
			r.fail(entry.Range, problem.Say("tosca.unknown_section", "name", clip(entry.Key)), r.suggest(entry.Key, func() []string { return sections }, noHint))
		}
	}
}

func (r *aosReader) reportRepeats(root *Value) {
	inputs, nodes := root.Get("inputs"), root.Get("node_templates")
	for _, repeat := range r.repeats {
		switch repeat.in {
		case inputs:
			r.warn(repeat.last.Range, repeat.say("tosca.repeated_input"), problem.Say("tosca.hint.keep_one"))
		case nodes:
			r.add(problem.Problem{
				Severity: problem.Error, Range: repeat.last.Range, Node: repeat.last.Key,
				Message: repeat.say("tosca.repeated_node"), Hint: problem.Say("tosca.hint.rename"),
			})
		default:
			r.reportRepeatedKey(repeat)
		}
	}
}

func (r *aosReader) each(root *Value, section string, read func(Entry)) {
	r.node, r.section = nil, section
	for _, entry := range r.entries(root.Get(section)) {
		if r.inSection(section, entry.Key); strings.TrimSpace(entry.Key) == "" {
			r.fail(entry.Range, problem.Say("tosca.empty_name", "section", section), noHint)
			continue
		}
		read(entry)
	}
}

// entries returns those of a map. Null is an empty map, and anything else is reported.
func (r *aosReader) entries(v *Value) []Entry {
	if v.Is(Map) {
		return v.Entries
	}
	if !v.Is(Null) {
		r.wrongType(v, MapType)
	}
	return nil
}

// body checks that a value is a map with no keys but the given ones.
func (r *aosReader) body(v *Value, keys []string) {
	for _, entry := range r.entries(v) {
		if !slices.Contains(keys, entry.Key) {
			r.fail(entry.Range, r.say("tosca.unknown_key", "name", clip(entry.Key)), r.suggestAmong(entry.Key, keys))
		}
	}
}

// prose reads text that may be bilingual, written 中文##English.
func (r *aosReader) prose(v *Value) problem.Text {
	if !v.IsScalar() {
		if !v.Is(Null) {
			r.wrongType(v, StringType)
		}
		return problem.Text{}
	}
	chinese, english, bilingual := strings.Cut(v.Text, "##")
	if !bilingual {
		english = chinese
	}
	return problem.Text{En: strings.TrimSpace(english), Zh: strings.TrimSpace(chinese)}
}

func (r *aosReader) readMapping(table Entry) {
	for _, row := range r.entries(table.Value) {
		r.pushKey(row.Key)
		r.entries(row.Value)
		r.pop()
	}
}

func (r *aosReader) readCondition(entry Entry) {
	condition := &Condition{Name: entry.Key, Value: entry.Value, Range: entry.Range}
	r.blueprint.Conditions = append(r.blueprint.Conditions, condition)
	r.blueprint.conditions[entry.Key] = condition
}

func (r *aosReader) readOutput(entry Entry) {
	r.body(entry.Value, []string{"value", "description", "type"})
	value := entry.Value.Get("value")
	if value == nil {
		r.fail(entry.Range, r.say("tosca.missing_key", "name", "value"), problem.Say("tosca.hint.output_value"))
		return
	}
	r.blueprint.Outputs = append(r.blueprint.Outputs, &Output{
		Name: entry.Key, Description: r.prose(entry.Value.Get("description")), Value: value, Range: entry.Range,
	})
}

// readElement reads what nodes and policies have in common.
func (r *aosReader) readElement(entry Entry, keys []string, policy bool) *Node {
	body := entry.Value
	node := &Node{
		Name: entry.Key, NameRange: entry.Range, Range: problem.Range{Start: entry.Range.Start, End: body.Range.End},
		Properties: &Value{Kind: Map}, Policy: policy, File: r.file,
	}
	r.blueprint.Nodes = append(r.blueprint.Nodes, node)
	r.inNode(node)
	r.body(body, keys)
	r.readType(node, body)
	node.Properties.Entries, node.Properties.Range = r.entries(body.Get("properties")), node.NameRange
	if condition := body.Get("condition"); !condition.IsEmpty() {
		node.Condition = condition
	}
	if id := body.At("metadata.Designer.id"); id.IsScalar() && id.Text != "" {
		node.writtenID = id
	}
	return node
}

func (r *aosReader) readNode(entry Entry) {
	node := r.readElement(entry, nodeKeys, false)
	r.blueprint.nodes[node.Name] = node
	switch requirements := entry.Value.Get("requirements"); {
	case requirements.Is(List):
		for _, item := range requirements.Items {
			r.readRequirement(node, item)
		}
	case !requirements.Is(Null):
		r.badRequirement(requirements)
	}
	if node.Type != nil && node.IsComposite() {
		r.blueprint.composites = append(r.blueprint.composites, node)
	}
	if node.Type != nil && node.TypeName == BatchType {
		r.readItems(node)
	}
}

func (r *aosReader) readType(node *Node, body *Value) {
	name := body.Get("type")
	if !name.IsScalar() {
		if body.Is(Map) || body.Is(Null) {
			r.fail(node.NameRange, r.say("tosca.missing_key", "name", "type"), problem.Say("tosca.hint.node_type"))
		}
		return
	}
	node.TypeName = name.Text
	if node.Type = r.types.NodeType(r.blueprint.canonical(name.Text)); node.Type == nil {
		names := func() []string { return r.blueprint.spelt(r.types.NodeTypeNames()) }
		hint := r.suggest(name.Text, names, problem.Say("tosca.hint.palette"))
		r.fail(name.Range, r.say("tosca.unknown_type", "name", clip(name.Text)), hint)
		return
	}
	node.TypeName = node.Type.Name
	r.checkSection(node, name.Range)
	if why := node.Type.Unrealised; why != (problem.Text{}) {
		r.warn(name.Range, r.say("tosca.unrealised", "en", why.En, "zh", why.Zh), noHint)
	}
}

func (r *aosReader) readRequirement(node *Node, item *Value) {
	if !item.Is(Map) {
		r.badRequirement(item)
	}
	for _, entry := range item.Entries {
		found := requirement{key: entry.Key, keyRange: entry.Range, target: entry.Value}
		if entry.Value.Is(Map) {
			r.body(entry.Value, []string{"node", "relationship", "capability"})
			found.target = entry.Value.Get("node")
			found.contained = r.blueprint.canonical(entry.Value.Get("relationship").Display()) == containedIn
		}
		if !found.target.IsScalar() {
			r.badRequirement(item)
			continue
		}
		if found.key == "dependency" {
			found.key = ""
		}
		node.requirements = append(node.requirements, found)
	}
}

func (r *aosReader) badRequirement(v *Value) {
	r.fail(v.Range, r.say("tosca.bad_requirement"), problem.Say("tosca.hint.requirement"))
}
