package tosca

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"stackwright/server/problem"
)

// document is the file of standard TOSCA that is being looked at.
func (r *reporter) document() *document { return cmp.Or(r.doc, r.main) }

func (r *reporter) strict() bool { return r.document().grammar == tosca20 }

// bend reports a breach of a rule that files of the Simple Profile often break, and that does no harm there.
func (r *reporter) bend(at problem.Range, message, hint problem.Message) {
	r.add(problem.Problem{Severity: severity(!r.strict()), Range: at, Message: message, Hint: hint})
}

// cannot reports what is valid but cannot be deployed: a warning until there are input values, and then an error.
func (r *reporter) cannot(at problem.Range, message, hint problem.Message) {
	found := r.placed(problem.Problem{Severity: problem.Error, Range: at, Message: message, Hint: hint})
	if r.given || r.muffle != nil {
		r.record(found)
		return
	}
	if key := keyOf(found); !r.seen[key] {
		r.seen[key], r.undeployable = true, append(r.undeployable, found)
	}
	if r.node != nil {
		r.node.written().Undeployable = true
	}
	found.Severity = problem.Warning
	r.record(found)
}

// passes reports whether work finds no error, and keeps what it finds to itself.
func (r *reporter) passes(work func()) bool {
	outer, errors := r.muffle, 0
	r.muffle = &errors
	work()
	r.muffle = outer
	return errors == 0
}

func (r *reporter) misspelt(at problem.Range, code, name string, candidates []string) {
	r.fail(at, r.say(code, "name", clip(name)), r.suggestFew(name, candidates))
}

// suggestFew is suggestAmong for a list that the text may have made long.
func (r *reporter) suggestFew(name string, candidates []string) problem.Message {
	const mostListed = 25
	if len(candidates) > mostListed {
		return r.suggest(name, func() []string { return candidates }, noHint)
	}
	return r.suggestAmong(name, namesOf(candidates, clip))
}

// body checks that a value is a map of the given keynames, or null, and reports whether it is either.
func (r *standardReader) body(v *Value, keys *keynames) bool {
	if !v.Is(Map) {
		return v.Is(Null) || r.wrongType(v, MapType) == nil
	}
	for _, entry := range v.Entries {
		r.keyname(entry, keys)
	}
	return true
}

func (r *standardReader) keyname(entry Entry, keys *keynames) {
	g := r.document().grammar
	switch versions, known := keys.spans[entry.Key]; {
	case !known && keys == fileKeys:
		r.fail(entry.Range, problem.Say("tosca.unknown_section", "name", clip(entry.Key)), r.suggestAmong(entry.Key, keys.in(g)))
	case !known, versions == span{} && r.strict():
		r.misspelt(entry.Range, "tosca.unknown_key", entry.Key, keys.in(g))
	case versions == span{}:
		r.warn(entry.Range, r.say("standard.key.foreign", "name", entry.Key), noHint)
	case g < versions.first && versions.first < tosca20:
		message := problem.Say("standard.key.later", "name", entry.Key, "version", grammarNumbers[versions.first])
		r.warn(entry.Range, message, problem.Say("standard.hint.raise_version"))
	case !versions.has(g):
		hint := noHint
		if i := slices.IndexFunc(counterparts[entry.Key], func(other string) bool { return keys.spans[other].has(g) }); i >= 0 {
			hint = problem.Say("tosca.hint.did_you_mean", "name", counterparts[entry.Key][i])
		}
		r.fail(entry.Range, problem.Say("standard.key.other_version", "name", entry.Key, "version", grammarNumbers[g]), hint)
	case entry.Key == "description" && (r.strict() || !entry.Value.Is(Null)):
		if r.pushKey(entry.Key); r.filled(entry.Value) {
			r.word(entry.Value)
		}
		r.pop()
	case entry.Key == "metadata":
		r.checkMetadata(entry.Value)
	}
}

// checkMetadata lets 2.0 have any values. The Simple Profile has strings, and other tools refuse a list or a map there.
func (r *standardReader) checkMetadata(metadata *Value) {
	r.pushKey("metadata")
	defer r.pop()
	for _, entry := range r.entries(metadata) {
		if (entry.Value.Is(List) || entry.Value.Is(Map)) && !r.strict() && r.document() != r.normative {
			r.warn(entry.Range, r.say("standard.metadata.nested", "name", clip(entry.Key)), noHint)
		}
	}
}

// entries returns those of a map whose keys are names. A section that is written but empty gets a warning.
func (r *standardReader) entries(v *Value) []Entry {
	if !r.filled(v) {
		return nil
	}
	if v.Kind != Map {
		r.wrongType(v, MapType)
		return nil
	}
	if len(r.document().oddKeys) == 0 {
		return v.Entries
	}
	return slices.DeleteFunc(slices.Clone(v.Entries), func(entry Entry) bool {
		key := r.document().oddKeys[entry.Range]
		if key.Is(List) || key.Is(Map) {
			r.fail(entry.Range, problem.Say("tosca.complex_key"), problem.Say("tosca.hint.quote"))
		}
		return key.Is(List) || key.Is(Map)
	})
}

func (r *standardReader) filled(v *Value) bool {
	if v != nil && v.Kind == Null {
		r.warn(v.Range, r.say("standard.empty"), problem.Say("standard.hint.fill_or_remove"))
	}
	return !v.Is(Null)
}

func (r *standardReader) items(v *Value) []*Value {
	if r.filled(v) && v.Kind != List {
		r.wrongType(v, ListType)
	}
	if v == nil {
		return nil
	}
	return v.Items
}

// under visits the value of a keyname, if it is written, as the current place.
func (r *standardReader) under(body *Value, key string, visit func(*Value)) {
	if v := body.entry(key).Value; v != nil {
		r.pushKey(key)
		visit(v)
		r.pop()
	}
}

// each visits the entries of the map under a keyname.
func (r *standardReader) each(body *Value, key string, visit func(Entry)) {
	r.under(body, key, func(v *Value) { r.visitAll(r.entries(v), visit) })
}

func (r *standardReader) visitAll(entries []Entry, visit func(Entry)) {
	for _, entry := range entries {
		if strings.TrimSpace(entry.Key) == "" {
			r.fail(entry.Range, problem.Say("tosca.empty_name", "section", r.subject()), noHint)
		} else if !r.stopped {
			if key := r.document().oddKeys[entry.Range]; key != nil && key.Kind < List && r.strict() {
				r.fail(entry.Range, r.say("standard.name.not_string", "name", clip(entry.Key)), problem.Say("tosca.hint.quote_value"))
			}
			r.pushKey(entry.Key)
			visit(entry)
			r.pop()
		}
	}
}

// eachItem visits the items of the list under a keyname.
func (r *standardReader) eachItem(body *Value, key string, visit func(*Value)) {
	r.under(body, key, func(v *Value) {
		for _, item := range r.items(v) {
			visit(item)
		}
	})
}

// sequenced gives the entries of a list in which each item is a map of one name, as requirements and policies are.
func (r *standardReader) sequenced(v *Value) (entries []Entry) {
	if v.Is(Map) {
		r.bend(v.Range, r.say("standard.not_sequence"), problem.Say("tosca.hint.list"))
		return v.Entries
	}
	for _, item := range r.items(v) {
		switch {
		case len(item.Entries) == 0:
			r.fail(item.Range, r.say("standard.not_single"), problem.Say("standard.hint.single"))
		case len(item.Entries) > 1:
			r.fail(item.Entries[1].Range, r.say("standard.not_single"), problem.Say("standard.hint.single"))
		default:
			entries = append(entries, item.Entries[0])
		}
	}
	return entries
}

// word reports whether a value can be read as a string.
func (r *standardReader) word(v *Value) bool {
	if !v.IsScalar() {
		r.wrongType(v, StringType)
	} else if v.Kind != String {
		r.bend(v.Range, r.say("tosca.type.string", "value", shown(v)), problem.Say("tosca.hint.quote_value"))
	}
	return v.IsScalar()
}

// wordAt returns the string under a keyname, or nil.
func (r *standardReader) wordAt(body *Value, key string) (found *Value) {
	r.under(body, key, func(v *Value) {
		if r.word(v) {
			found = v
		}
	})
	return found
}

// location is word for a path or a URL, which cannot be empty.
func (r *standardReader) location(v *Value) bool {
	if v.Is(String) && v.Text == "" {
		r.bend(v.Range, r.say("standard.empty"), noHint)
	}
	return r.word(v)
}

// mandatory reports a keyname that a definition lacks, and whether it is there.
func (r *standardReader) mandatory(entry Entry, key string) bool {
	written := entry.Value.entry(key).Value != nil
	if !written && (entry.Value.Is(Map) || entry.Value.Is(Null)) {
		r.fail(entry.Range, r.say("tosca.missing_key", "name", key), noHint)
	}
	return written
}

func (r *standardReader) flagAt(body *Value, key string, absent bool) bool {
	r.under(body, key, func(v *Value) {
		truth, ok := v.Truth()
		if absent = truth; !ok {
			r.wrongType(v, BooleanType)
		} else if v.Kind != Boolean || r.strict() && v.Text != v.Canonical() {
			r.bend(v.Range, r.say("tosca.type.boolean", "value", shown(v)), noHint)
		}
	})
	return absent
}

// oneOf reports whether a value is among the words that the grammar allows.
func (r *standardReader) oneOf(v *Value, words ...string) bool {
	if !r.word(v) {
		return false
	}
	if !slices.Contains(words, v.Text) {
		r.bend(v.Range, r.say("tosca.breach.valid_values", "value", shown(v), "all", strings.Join(words, ", ")), r.closestChoice(v, words))
	}
	return slices.Contains(words, v.Text)
}

// proseOf reads a description. It is bilingual when it is written 中文##English; any other ## is Markdown.
func proseOf(v *Value) problem.Text {
	if !v.IsScalar() {
		return problem.Text{}
	}
	chinese, english, bilingual := strings.Cut(v.Text, "##")
	if !bilingual || strings.HasSuffix(chinese, "\n") || !strings.ContainsFunc(chinese, func(char rune) bool { return unicode.Is(unicode.Han, char) }) {
		chinese, english = v.Text, v.Text
	}
	return problem.Text{En: strings.TrimSpace(english), Zh: strings.TrimSpace(chinese)}
}

// table holds named definitions in the order that they were written.
type table[T any] struct {
	names []string
	list  []T
	index map[string]int
}

// position is -1 for a name that the table lacks.
func (t *table[T]) position(name string) int {
	if t.index == nil {
		return slices.Index(t.names, name)
	}
	if i, found := t.index[name]; found {
		return i
	}
	return -1
}

func (t *table[T]) get(name string) (found T) {
	if i := t.position(name); i >= 0 {
		return t.list[i]
	}
	return found
}

func (t *table[T]) put(name string, definition T) {
	const scanned = 12
	if i := t.position(name); i >= 0 {
		t.list[i] = definition
		return
	}
	t.names, t.list = append(t.names, name), append(t.list, definition)
	if t.index == nil && len(t.names) > scanned {
		t.index = map[string]int{}
	}
	for i := len(t.index); t.index != nil && i < len(t.names); i++ {
		t.index[t.names[i]] = i
	}
}

// detach makes an inherited table safe to change. Inheritance can multiply a small file just as aliases can.
func (t *table[T]) detach(r *standardReader, at problem.Range) {
	r.charge(at.Start, len(t.list), 0, 0)
	t.names, t.list, t.index = slices.Clip(t.names), slices.Clone(t.list), maps.Clone(t.index)
}

// rebased is the table of a derived type, with the refinements that were made to that of its ancestor.
func rebased[T comparable](r *standardReader, at problem.Range, derived, ancestor, refined table[T]) table[T] {
	derived.detach(r, at)
	for i, name := range refined.names {
		if refined.list[i] != ancestor.get(name) {
			derived.put(name, refined.list[i])
		}
	}
	return derived
}
