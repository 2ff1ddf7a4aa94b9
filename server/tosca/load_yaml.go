package tosca

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"stackwright/server/problem"
)

const blanks = " \t\r\n"

// The YAML library ends a line at these three characters; YAML 1.2, editors and the designer do not.
// While it parses they are swapped for noncharacters, which Unicode sets aside for such internal use.
const oldLineBreaks = "\u0085\u2028\u2029"

var (
	hideLineBreaks = strings.NewReplacer("\u0085", "\uFDD0", "\u2028", "\uFDD1", "\u2029", "\uFDD2")
	showLineBreaks = strings.NewReplacer("\uFDD0", "\u0085", "\uFDD1", "\u2028", "\uFDD2", "\u2029")
)

type yamlLoader struct {
	*loader
	at      cursor
	swapped bool
	anchors map[*yaml.Node]anchored
	deepest int
	// grammar is 0 unless the text is standard TOSCA, where a key may be a function or a path.
	grammar grammar
}

// anchored is a finished value and what a copy of it costs.
type anchored struct {
	value                *Value
	values, text, height int
}

func (l *loader) loadYAML(text string) *Value {
	y := &yamlLoader{loader: l, anchors: map[*yaml.Node]anchored{}, swapped: strings.ContainsAny(text, oldLineBreaks)}
	if y.swapped {
		text = hideLineBreaks.Replace(text)
	}
	y.at = newCursor(text)
	root := y.parse(text)
	if l.stopped {
		return nil
	}
	if root == nil {
		return &Value{Range: point(y.at.Position)}
	}
	for i := 0; root.Kind == yaml.MappingNode && i+1 < len(root.Content); i += 2 {
		if root.Content[i].Value == "tosca_definitions_version" {
			y.grammar, y.oddKeys = grammarOf(root.Content[i+1].Value), map[problem.Range]*Value{}
		}
	}
	if v := y.value(root, 0); !l.stopped {
		return v
	}
	return nil
}

// parse returns the root of the one document that has content.
func (y *yamlLoader) parse(text string) (root *yaml.Node) {
	deep := false
	limits := loaderlimits.New(loaderlimits.DepthFunc(func(depth int, _ *loaderlimits.DepthContext) error {
		if deep = depth > y.limits.Depth; deep {
			return errors.New("too deep")
		}
		return nil
	}))
	documents, err := yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(limits))
	for err == nil {
		var document yaml.Node
		if err = documents.Load(&document); err != nil || len(document.Content) == 0 {
			continue
		}
		content := document.Content[0]
		switch {
		case content.Kind == yaml.ScalarNode && content.Value == "":
		case root == nil:
			root = content
		default:
			at := problem.Position{Line: document.Line, Column: document.Column}
			y.stop(point(at), problem.Say("tosca.second_document"), problem.Say("tosca.hint.one_document"))
			return nil
		}
	}
	if !errors.Is(err, io.EOF) {
		y.reportError(err, deep)
	}
	return root
}

func (y *yamlLoader) reportError(err error, deep bool) {
	detail, hint, at := err.Error(), problem.Say("tosca.hint.yaml"), y.at
	if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
		detail = fault.Message
		if fault.Mark.Line > 0 {
			at.toPosition(fault.Mark.Line, fault.Mark.Column)
		} else {
			at.toOffset(strings.IndexFunc(at.text, forbiddenInYAML))
		}
		if start := fault.ContextMark.Line; start > 0 && start != at.Line && strings.Contains(fault.ContextMsg, "scanning") {
			hint = problem.Say("tosca.hint.began_at", "line", grouped(start))
		}
	}
	switch {
	case at.peek() == '\t':
		hint = problem.Say("tosca.hint.tabs")
	case strings.HasPrefix(detail, "unknown anchor"):
		hint = problem.Say("tosca.hint.anchor")
	}
	if deep {
		y.tooDeep(at.Position)
	}
	y.stop(point(at.Position), problem.Say("tosca.syntax.yaml", "detail", clip(detail)), hint)
}

func forbiddenInYAML(char rune) bool {
	return char < ' ' && !strings.ContainsRune(blanks, char) || char >= 0x7F && char < 0xA0 || char == 0xFFFE || char == 0xFFFF
}

// value converts a node inside depth collections, and leaves the cursor at the node's end.
func (y *yamlLoader) value(node *yaml.Node, depth int) *Value {
	start := problem.Position{Line: node.Line, Column: node.Column}
	if y.stopped {
		return &Value{}
	}
	if node.Kind == yaml.AliasNode {
		return y.alias(node, start, depth)
	}
	valuesBefore, textBefore, deepestBefore := y.values, y.text, y.deepest
	v := &Value{Range: problem.Range{Start: start, End: start}}
	if node.Kind != yaml.ScalarNode {
		depth++
	}
	y.deepest = depth
	y.charge(start, 1, len(node.Value), depth)
	if node.Kind == yaml.ScalarNode {
		y.scalar(v, node)
	} else {
		y.collection(v, node, depth)
	}
	if node.Anchor != "" {
		height := y.deepest - depth
		if node.Kind != yaml.ScalarNode {
			height++
		}
		y.anchors[node] = anchored{v, y.values - valuesBefore, y.text - textBefore, height}
	}
	y.deepest = max(y.deepest, deepestBefore)
	return v
}

// key spares a plain one its allocation. Those would lie unused between the values, which then take twice the cache.
func (y *yamlLoader) key(node *yaml.Node, depth int) (v Value) {
	if y.stopped || node.Kind != yaml.ScalarNode || node.Anchor != "" {
		return *y.value(node, depth)
	}
	start := problem.Position{Line: node.Line, Column: node.Column}
	v.Range, y.deepest = problem.Range{Start: start, End: start}, max(y.deepest, depth)
	y.charge(start, 1, len(node.Value), depth)
	y.scalar(&v, node)
	return v
}

func (y *yamlLoader) alias(node *yaml.Node, start problem.Position, depth int) *Value {
	y.at.toPosition(start.Line, start.Column+1+len([]rune(node.Value)))
	at := problem.Range{Start: start, End: y.at.Position}
	anchor, finished := y.anchors[node.Alias]
	if !finished {
		y.stop(at, problem.Say("tosca.alias_loop", "name", clip(node.Value)), noHint)
		return &Value{}
	}
	y.deepest = max(y.deepest, depth+anchor.height)
	y.charge(start, anchor.values, anchor.text, depth+anchor.height)
	v := *anchor.value
	v.Range = at
	return &v
}

func (y *yamlLoader) scalar(v *Value, node *yaml.Node) {
	v.Kind, v.Text = String, node.Value
	if y.swapped {
		v.Text = showLineBreaks.Replace(v.Text)
	}
	tagged := node.Style&yaml.TaggedStyle != 0
	switch {
	case node.Style == 0, tagged && strings.Contains("!!int !!float !!bool !!null ", node.Tag+" "):
		// Infinity and NaN stay text, but TOSCA 2.0 must tell them from the same words in quotes.
		if v.Kind = plainKind(v.Text); v.Kind == String && y.grammar == tosca20 && len(v.Text) <= len("-.inf") {
			if _, isNumber := floatOf(v); isNumber {
				v.special = builtinTypes["float"]
			}
		}
	case tagged && node.Tag != "!!str" && (node.Tag != "!!timestamp" || y.grammar == tosca20):
		y.unknownTag(node, v)
	}
	if node.Value == "" && node.Style&^yaml.TaggedStyle == 0 {
		return
	}
	y.at.toPosition(node.Line, node.Column)
	y.skipScalar(node)
	v.Range.End = y.at.Position
}

func (y *yamlLoader) unknownTag(node *yaml.Node, v *Value) {
	y.stop(point(v.Range.Start), problem.Say("tosca.unknown_tag", "name", clip(node.Tag)), problem.Say("tosca.hint.no_tags"))
}

// skipScalar moves the cursor from a scalar's start to its end, which the library does not record.
func (y *yamlLoader) skipScalar(node *yaml.Node) {
	at := &y.at
	for at.peek() == '&' || at.peek() == '!' {
		at.skipUntil(blanks)
		y.skipFiller(blanks)
	}
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		at.skipQuoted()
		return
	}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at.skipUntil("\r\n")
	}
	// Folding changes only the blanks, so the scalar ends after as many other characters as its value has.
	for _, char := range node.Value {
		if !strings.ContainsRune(blanks, char) {
			at.skip(blanks)
			at.next()
		}
	}
}

func (y *yamlLoader) skipFiller(set string) {
	for y.at.skip(set); y.at.peek() == '#'; y.at.skip(set) {
		y.at.skipUntil("\r\n")
	}
}

func (y *yamlLoader) collection(v *Value, node *yaml.Node, depth int) {
	if node.Style&yaml.TaggedStyle != 0 && node.Tag != "!!map" && node.Tag != "!!seq" {
		y.unknownTag(node, v)
	}
	closing := y.open(node)
	if node.Kind == yaml.SequenceNode {
		v.Kind, v.Items = List, make([]*Value, 0, min(len(node.Content), y.limits.Values))
		for i := 0; i < len(node.Content) && !y.stopped; i++ {
			v.Items = append(v.Items, y.value(node.Content[i], depth))
		}
	} else {
		y.mapping(v, node, depth)
	}
	if closing != 0 {
		if y.skipFiller(blanks + ",:"); y.at.peek() == closing {
			y.at.next()
		}
	}
	// An alias needs only the finished value, so the library's tree can go as ours grows.
	v.Range.End, node.Content = y.at.Position, nil
}

// open moves into a collection and returns the bracket that will close it, if any.
func (y *yamlLoader) open(node *yaml.Node) byte {
	y.at.toPosition(node.Line, node.Column)
	if node.Style&yaml.FlowStyle == 0 {
		return 0
	}
	if node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
		y.at.skipUntil("[{")
	}
	if bracket := strings.IndexByte("[{", y.at.peek()); bracket >= 0 {
		y.at.next()
		return "]}"[bracket]
	}
	return 0
}

func (y *yamlLoader) mapping(v *Value, node *yaml.Node, depth int) {
	v.Kind, v.Entries = Map, make([]Entry, 0, len(node.Content)/2)
	builder := mapBuilder{Value: v}
	var merged []*Value
	for i := 0; i+1 < len(node.Content) && !y.stopped; i += 2 {
		key := y.key(node.Content[i], depth)
		value := y.value(node.Content[i+1], depth)
		if value.Range.Start == value.Range.End {
			value.Range = key.Range
		}
		if key.Kind != String && y.grammar != 0 {
			odd := key
			y.oddKeys[key.Range], key = &odd, Value{Kind: String, Text: cmp.Or(odd.Text, odd.Display()), Range: key.Range}
		}
		switch {
		case key.Kind == List || key.Kind == Map:
			y.stop(key.Range, problem.Say("tosca.complex_key"), problem.Say("tosca.hint.quote"))
		case key.Text != "<<" || node.Content[i].Style != 0:
			y.put(&builder, Entry{Key: key.Text, Range: key.Range, Value: value})
		case value.Kind == List:
			merged = append(merged, value.Items...)
		default:
			merged = append(merged, value)
		}
	}
	// The map's own keys win over merged ones, and an earlier merge over a later.
	for _, source := range merged {
		if source.Kind != Map {
			y.stop(source.Range, problem.Say("tosca.merge_not_map"), noHint)
		}
		for _, entry := range source.Entries {
			if _, found := builder.find(entry.Key); !found {
				v.Entries = append(v.Entries, entry)
			}
		}
	}
}

// UnmarshalYAML lets data files hold values, read by the same rules as a blueprint but without positions.
func (v *Value) UnmarshalYAML(node *yaml.Node) error {
	*v = *plainValue(node)
	return nil
}

func plainValue(node *yaml.Node) *Value {
	v := &Value{Kind: String, Text: node.Value}
	switch {
	case node.Kind == yaml.AliasNode:
		return plainValue(node.Alias)
	case node.Kind == yaml.SequenceNode:
		v.Kind = List
		for _, item := range node.Content {
			v.Items = append(v.Items, plainValue(item))
		}
	case node.Kind == yaml.MappingNode:
		v.Kind = Map
		for i := 0; i+1 < len(node.Content); i += 2 {
			v.Entries = append(v.Entries, Entry{Key: node.Content[i].Value, Value: plainValue(node.Content[i+1])})
		}
	case node.Style == 0:
		v.Kind = plainKind(node.Value)
	}
	return v
}
