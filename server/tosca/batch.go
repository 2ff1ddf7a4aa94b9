package tosca

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/problem"
)

// An item's text is read as YAML once, with a marker for each {{ }}, and the markers are filled in for each copy.
// So a value can be secret or deferred, and never changes the structure around it.
const (
	blankStart = "\uE000"
	blankFill  = "\uE001"
	// blankCall is the call that a {{ }} resolves to. It cannot be written.
	blankCall = "{{}}"
)

var (
	jinjaTag    = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{#.*?#\}|\{[{#]|\{%[-+]?\s*\w*|` + blankStart)
	blankMarker = regexp.MustCompile(blankStart + `([0-9a-z]+)` + blankFill + `+`)
)

// batchItem is the node that one of a batch's items is copied from.
type batchItem struct {
	node  *Node
	index int
	// stem names the copies. It follows from the type, so that an item of another type can be added before it.
	stem   string
	blanks []blank
}

// Items are the nodes that a batch's members are copied from.
func (n *Node) Items() (nodes []*Node) {
	for _, item := range n.items {
		nodes = append(nodes, item.node)
	}
	return nodes
}

type blank struct {
	formula *Value
	// quoted says that it opens a quoted scalar, which is a string whatever fills it.
	quoted bool
}

// batchCopy says which copy of which item a node is.
type batchCopy struct{ item, number int }

func (r *aosReader) readItems(batch *Node) {
	items := batch.Properties.Get("items")
	if items.Is(Map) {
		r.inNode(batch)
		r.pushKey("items")
		r.fail(items.Range, r.say("tosca.batch.literal"), noHint)
	}
	if !items.Is(List) {
		return
	}
	stems := map[string]int{}
	for i, written := range items.Items {
		r.inNode(batch)
		r.pushKey("items")
		r.pushIndex(i)
		if item := r.readItem(batch, written); item != nil {
			item.index, item.stem = i, item.node.Type.Stem
			if stems[item.stem]++; stems[item.stem] > 1 {
				item.stem += strconv.Itoa(stems[item.stem])
			}
			batch.items = append(batch.items, item)
		}
	}
}

func (r *aosReader) readItem(batch *Node, written *Value) *batchItem {
	element, text := written.Get("element"), written.Get("properties")
	if !element.IsScalar() || !text.IsScalar() {
		r.fail(written.Range, r.say("tosca.batch.literal"), noHint)
		return nil
	}
	nodeType := r.types.NodeType(r.blueprint.canonical(element.Text))
	if nodeType == nil || nodeType.IsPolicy() || nodeType.Name == BatchType {
		usual := r.blueprint.spelt([]string{"HuaweiCloud.CCE.Job", "HuaweiCloud.CCE.Deployment", StackType})
		r.fail(element.Range, r.say("tosca.batch.element", "name", clip(element.Text)), r.suggestAmong(element.Text, usual))
		return nil
	}
	if why := nodeType.Unrealised; why != (problem.Text{}) {
		r.warn(element.Range, r.say("tosca.unrealised", "en", why.En, "zh", why.Zh), noHint)
	}
	item := &batchItem{node: &Node{
		Name: batch.Name, TypeName: nodeType.Name, Type: nodeType, File: batch.File, Range: written.Range, NameRange: element.Range,
	}}
	inner := &loader{reporter: newReporter(r.file), limits: r.limits, values: r.values, text: r.text}
	var properties *Value
	if marked := item.mark(text.Text, inner.reporter); len(inner.problems) == 0 {
		properties = inner.loadYAML(marked)
	}
	r.values, r.text = inner.values, inner.text
	for _, repeat := range inner.repeats {
		inner.reportRepeatedKey(repeat)
	}
	inFile := placeIn(text)
	properties = properties.rewrite(func(part *Value) {
		for i, entry := range part.Entries {
			if strings.Contains(entry.Key, blankStart) {
				inner.fail(entry.Range, problem.Say("tosca.batch.in_key"), noHint)
			}
			part.Entries[i].Range = inFile(entry.Range)
		}
		part.Range = inFile(part.Range)
	})
	for _, found := range inner.problems {
		r.fail(inFile(found.Range), found.Message, found.Hint)
	}
	if len(inner.problems) > 0 {
		return nil
	}
	item.node.Properties = &Value{Kind: Map, Entries: r.entries(properties), Range: element.Range}
	return item
}

// mark replaces each {{ }} by a marker of the same length, and each comment by nothing. It stops at a fault.
func (item *batchItem) mark(text string, r *reporter) string {
	var marked strings.Builder
	at := newCursor(text)
	for len(r.problems) == 0 {
		span := jinjaTag.FindStringIndex(text[at.offset:])
		if span == nil {
			break
		}
		span[0], span[1] = span[0]+at.offset, span[1]+at.offset
		tag := text[span[0]:span[1]]
		marked.WriteString(text[at.offset:span[0]])
		at.toOffset(span[0])
		place := problem.Range{Start: at.Position}
		at.toOffset(span[1])
		place.End = at.Position
		switch {
		case strings.HasSuffix(tag, "#}"):
			marked.WriteString(strings.Repeat("\n", strings.Count(tag, "\n")))
		case !strings.HasSuffix(tag, "}}"):
			r.fail(place, problem.Say("tosca.batch.unsupported", "name", clip(tag)), problem.Say("tosca.hint.formula"))
		default:
			formula, unexpected := parseFormula(tag[2 : len(tag)-2])
			if formula == nil {
				r.fail(place, problem.Say("tosca.batch.unsupported", "name", clip(cmp.Or(unexpected, tag))), problem.Say("tosca.hint.formula"))
			}
			number := strconv.FormatInt(int64(len(item.blanks)), 36)
			marked.WriteString(blankStart + number + strings.Repeat(blankFill, max(utf8.RuneCountInString(tag)-len(number)-1, 1)))
			item.blanks = append(item.blanks, blank{formula, strings.HasSuffix(text[:span[0]], `"`) || strings.HasSuffix(text[:span[0]], `'`)})
		}
	}
	return marked.String() + text[at.offset:]
}

// placeIn leads from a place in a string to the file. Only a literal block keeps its lines there.
func placeIn(text *Value) func(problem.Range) problem.Range {
	lines := strings.Split(strings.TrimRight(text.Text, "\n"), "\n")
	indent := text.Range.End.Column - 1 - utf8.RuneCountInString(lines[len(lines)-1])
	return func(at problem.Range) problem.Range {
		if text.Range.End.Line-text.Range.Start.Line != len(lines) || indent < 0 || at.Start.Line == 0 {
			return text.Range
		}
		for _, end := range []*problem.Position{&at.Start, &at.End} {
			end.Line, end.Column = end.Line+text.Range.Start.Line, end.Column+indent
		}
		return at
	}
}

// resolveItems follows the batch's own properties. What an item links to, the batch does too.
func (r *resolver) resolveItems(batch *Node) {
	linked := r.linked
	for _, r.item = range batch.items {
		r.batch = batch
		r.resolveNode(r.item.node)
		r.inNode(batch)
		r.linked = linked
		for _, link := range r.item.node.Links {
			r.link(Link{Target: link.Target, Range: link.Range})
		}
		linked = r.linked
	}
	r.item = nil
}

// fillIn turns a string with markers into the calls that fill them.
func (r *resolver) fillIn(v *Value, at slot) *Value {
	joined, done := &Value{Kind: Call, Text: "concat", Range: v.Range}, 0
	for _, span := range blankMarker.FindAllStringSubmatchIndex(v.Text, -1) {
		number, err := strconv.ParseInt(v.Text[span[2]:span[3]], 36, 32)
		if err != nil || int(number) >= len(r.item.blanks) {
			continue // an escape in the text spelt it
		}
		blank := r.item.blanks[number]
		if at.takesSecret() {
			r.concealSources(blank.formula)
		}
		call := &Value{Kind: Call, Text: blankCall, Items: []*Value{blank.formula}, Range: v.Range}
		if span[1]-span[0] == len(v.Text) && !blank.quoted {
			return call
		}
		joined.Items, done = append(joined.Items, v.With(String, v.Text[done:span[0]]), call), span[1]
	}
	joined.Items = append(joined.Items, v.With(String, v.Text[done:]))
	return joined
}

// concealSources makes secrets of the inputs that reach a secret property through a batch's values.
func (r *resolver) concealSources(formula *Value) {
	tables := []*Value{r.batch.Properties.Get("values"), r.batch.Properties.Get("items").Items[r.item.index].Get("values")}
	formula.Contains(func(term *Value) bool {
		for _, values := range tables {
			if term.Kind != Call || term.Text != variableTerm {
				break
			}
			if values.Is(Map) {
				values = values.Get(term.Items[0].Text)
			}
			values.Contains(func(part *Value) bool {
				if part.Kind == Call && part.Text == "get_input" && r.blueprint.inputs[part.Items[0].Text] != nil {
					r.blueprint.inputs[part.Items[0].Text].Secret = true
				}
				return false
			})
		}
		return false
	})
}

// variable is a built-in name, or one of the item's values or else the batch's.
func (e *Evaluator) variable(name string, call *Value) *Value {
	copied, properties := e.node.copy, e.state(e.node.Parent).properties
	switch name {
	case "item":
		return derive(call, Int(copied.number), nil)
	case "limit":
		return e.fetch(properties.Get("limit"), call, func(*Value) {})
	case "offset":
		step, hasStep := properties.Get("step").Number()
		if !hasStep {
			return derive(call, Int(0), nil)
		}
		return derive(call, Int(copied.number-copied.number%int(step)), nil)
	}
	own, shared := at(properties, "items."+strconv.Itoa(copied.item)+".values"), properties.Get("values")
	for _, values := range []*Value{own, shared} {
		if values.Is(Unknown) {
			return unknown(call.Range)
		}
		if found := e.table(values); values != nil {
			if i, ok := found.find(name); ok {
				return e.fetch(found.Entries[i].Value, call, func(*Value) {})
			}
		}
	}
	names := func() []string { return slices.Concat([]string{"item", "limit", "offset"}, own.keys(), shared.keys()) }
	hint := e.suggest(name, names, problem.Say("tosca.hint.declare", "section", "values"))
	return e.reject(unknown(call.Range), e.say("tosca.batch.unknown_value", "name", clip(name)), hint)
}
