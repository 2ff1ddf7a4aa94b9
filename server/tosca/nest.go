package tosca

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
)

// The types that stand for other nodes.
const (
	StackType = "HuaweiCloud.AOS.Stack"
	BatchType = "HuaweiCloud.AOS.Batch"
)

// mostTemplates bounds the different templates that one blueprint nests, however deep.
const mostTemplates = 500

// family is a blueprint and all that it nests. Each is parsed once, however often it is nested.
type family struct {
	limits   Limits
	types    Types
	library  Library
	profiles Profiles
	// found remembers what each templateId led to, and parsed each source.
	found  map[string]nestable
	parsed map[string]*Blueprint
	// chain leads from the outermost blueprint to the one being parsed.
	chain        []Source
	values, text int
	references   []Reference
	versions     []string
}

// nestable is a source, or why there is none.
type nestable struct {
	Source
	fault, hint problem.Message
}

func (s Source) key() string { return s.Version.ID + "/" + s.File }

var pinned = regexp.MustCompile(`^(.+)@[Vv]?([1-9][0-9]{0,8})$`)

// IsComposite reports whether the node stands for other nodes.
func (n *Node) IsComposite() bool { return n.TypeName == StackType || n.TypeName == BatchType }

// Nested is the template of an AOS.Stack node, or nil if that could not be read.
func (n *Node) Nested() *Blueprint { return n.nested }

// Source is where the blueprint came from, without its Content.
func (b *Blueprint) Source() Source { return b.source }

// References lists what the blueprint and the files of its package ask of the library, found or not.
func (b *Blueprint) References() []Reference { return b.references }

// Versions lists the ids of the library's versions that the blueprint nests, however deep.
func (b *Blueprint) Versions() []string { return b.versions }

// nest reads the template of an AOS.Stack node, whose inputs and outputs then describe the node.
func (f *family) nest(b *Blueprint, node *Node, r *reporter) {
	name := node.Properties.Get("templateId")
	if name.IsEmpty() {
		return
	}
	r.inNode(node)
	r.pushKey("templateId")
	defer r.pop()
	if !name.IsScalar() || strings.Contains(name.Text, blankStart) {
		r.fail(name.Range, r.say("tosca.nest.literal"), problem.Say("tosca.hint.pin"))
		return
	}
	child := f.child(f.find(b.source, name), name.Range, r)
	if child == nil {
		return
	}
	if !slices.Contains(b.children, child) {
		b.children = append(b.children, child)
		for _, found := range child.problems {
			found.Node = strings.TrimSuffix(node.Name+"/"+found.Node, "/")
			r.record(found)
		}
	}
	switch b.height = max(b.height, child.height+1); {
	case grammarOf(child.Version) != 0:
		r.fail(name.Range, problem.Say("standard.nest.not_aos", "name", child.File), problem.Say("standard.hint.own_stack"))
	case child.problems.HasErrors():
		r.fail(name.Range, problem.Say("tosca.nest.has_errors", "name", child.File), noHint)
	case b.height > f.limits.Nesting:
		r.fail(name.Range, f.tooDeep(), problem.Say("tosca.hint.nest_less"))
	default:
		node.nested, node.Type = child, describing(node.Type, child)
	}
}

func (f *family) tooDeep() problem.Message {
	return problem.Say("tosca.limit.nesting", "limit", grouped(f.limits.Nesting))
}

func (f *family) child(found nestable, at problem.Range, r *reporter) *Blueprint {
	start := slices.IndexFunc(f.chain, func(outer Source) bool { return outer.key() == found.key() })
	switch {
	case !found.fault.IsZero():
		r.fail(at, found.fault, found.hint)
	case start >= 0:
		cycle := cyclePath(len(f.chain)-start, func(i int) string { return f.chain[start+i].File })
		r.fail(at, problem.Say("tosca.nest.cycle", "path", cycle), problem.Say("tosca.hint.nest_less"))
	case f.parsed[found.key()] != nil:
		return f.parsed[found.key()]
	case len(f.chain) > f.limits.Nesting:
		r.fail(at, f.tooDeep(), problem.Say("tosca.hint.nest_less"))
	default:
		child, problems := f.parse(found.Source)
		if child == nil {
			child = &Blueprint{File: found.File, problems: problems}
		}
		f.parsed[found.key()] = child
		return child
	}
	return nil
}

func (f *family) find(from Source, name *Value) nestable {
	extension := strings.ToLower(path.Ext(name.Text))
	isFile := extension != "" && !pinned.MatchString(name.Text)
	key, reference := name.Text, Reference{Target: name.Text}
	if parts := pinned.FindStringSubmatch(name.Text); parts != nil {
		reference.Target = parts[1]
		reference.Number, _ = strconv.Atoi(parts[2])
	}
	if isFile {
		key = from.key() + "\x00" + key
	} else if from.Version.ID == "" {
		f.references = append(f.references, reference)
	}
	found, known := f.found[key]
	switch {
	case known:
		return found
	case len(f.found) >= mostTemplates:
		return nestable{fault: problem.Say("tosca.limit.templates", "limit", grouped(mostTemplates))}
	case f.values > f.limits.Values:
		return nestable{fault: problem.Say("tosca.limit.values", "limit", grouped(f.limits.Values))}
	case f.text > f.limits.Text:
		return nestable{fault: problem.Say("tosca.limit.text", "limit", byteSize(f.limits.Text))}
	case !isFile:
		found = f.fromLibrary(reference)
	case extension == ".tf" || extension == ".tofu" || strings.HasSuffix(strings.ToLower(name.Text), ".tf.json"):
		found.fault = problem.Say("tosca.nest.hcl", "name", clip(name.Text))
	default:
		found.Source, found.fault, found.hint = from.beside(name)
	}
	f.found[key], f.text = found, f.text+max(len(found.Content), found.Unpacked)
	return found
}

func (f *family) fromLibrary(reference Reference) nestable {
	if f.library == nil {
		return nestable{fault: problem.Say("tosca.nest.no_library", "name", clip(reference.Target)), hint: problem.Say("tosca.hint.name_file")}
	}
	source, refusal := f.library(reference)
	switch version := source.Version; {
	case refusal != nil:
		return nestable{fault: refusal.Message}
	case reference.Number == 0 && version.ID != reference.Target:
		form := reference.Target + "@V" + strconv.Itoa(version.Number)
		return nestable{
			fault: problem.Say("tosca.nest.unpinned", "name", clip(reference.Target), "pinned", form),
			hint:  problem.Say("tosca.hint.did_you_mean", "name", form),
		}
	}
	f.versions = append(f.versions, source.Version.ID)
	return nestable{Source: source}
}

// describing returns the type of AOS.Stack for one template, so that it is checked like any other node.
func describing(general *NodeType, child *Blueprint) *NodeType {
	own := *general
	own.Properties, own.Attributes = slices.Clone(general.Properties), nil
	inputs := &Property{Name: "inputs", Type: ObjectType, Default: &Value{Kind: Map}}
	for _, input := range child.Inputs {
		inputs.Properties = append(inputs.Properties, &Property{
			Name: input.Name, Type: input.Type, Format: input.Format, Constraints: input.Constraints,
			Required: input.Default == nil, Secret: input.Secret, Verbatim: true,
		})
	}
	own.Properties[slices.Index(own.Properties, general.Property("inputs"))] = inputs
	for _, output := range child.Outputs {
		own.Attributes = append(own.Attributes, &Attribute{Name: output.Name, Help: output.Description})
	}
	return &own
}

// InOwnText moves a problem of a nested template to the node that nests it, and one of an imported file to the import,
// for a reader who sees this text alone.
func (b *Blueprint) InOwnText(found problem.Problem) problem.Problem {
	if at, imported := b.importedAt[found.File]; imported && found.File != b.File {
		found.Hint = problem.Say("tosca.hint.in_nested", "file", found.File, "line", strconv.Itoa(max(found.Range.Start.Line, 1)))
		found.File, found.Range = b.File, at
	}
	for _, node := range b.composites {
		if found.Node != node.Name && !strings.HasPrefix(found.Node, node.Name+"/") {
			continue
		}
		if found.File != b.File {
			found.Hint = problem.Say("tosca.hint.in_nested", "file", found.File, "line", strconv.Itoa(max(found.Range.Start.Line, 1)))
			found.File, found.Range = b.File, node.NameRange
		}
		if found.Node != node.Name {
			found.Node, found.Property = node.Name, ""
		}
		break
	}
	return found
}
