package tosca

import (
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/problem"
)

// loader turns text into a tree of values. An alias shares its anchor's value, and is charged as a copy.
type loader struct {
	*reporter
	limits       Limits
	values, text int
	stopped      bool
	repeats      []repeat
	// oddKeys holds, by their places, the keys of a standard blueprint that are not strings.
	oddKeys map[problem.Range]*Value
}

// repeat is a key that a map has twice. The map keeps the later entry.
type repeat struct {
	in          *Value
	first, last Entry
}

// loadFile returns nil, having said why, when the content is unreadable or past a limit.
func (l *loader) loadFile(content []byte) *Value {
	if len(content) > l.limits.Bytes {
		l.stop(problem.Range{}, problem.Say("tosca.limit.bytes", "limit", byteSize(l.limits.Bytes)), problem.Say("tosca.hint.split"))
		return nil
	}
	text, err := Decode(content)
	if err != nil {
		at := newCursor(text)
		at.toOffset(strings.IndexAny(text, string(utf8.RuneError)+"\x00"))
		l.stop(point(at.Position), problem.Say("tosca.encoding"), problem.Say("tosca.hint.save_as_utf8"))
		return nil
	}
	if len(text) > max(censusAbove, l.limits.Values) { // no node is shorter than a byte
		if at, over := census(text, l.limits.Values); over {
			l.charge(at, l.limits.Values+1, 0, 0)
			return nil
		}
	}
	return l.load(text, strings.EqualFold(path.Ext(l.file), ".json"))
}

// load reads JSON as JSON, because YAML parsers stumble over its surrogate escapes, tabs and long keys.
// Text that only starts like JSON is YAML in flow style, unless the file's name says otherwise.
func (l *loader) load(text string, namedJSON bool) *Value {
	start := strings.TrimLeft(text, blanks)
	if strings.HasPrefix(start, "<?xml") {
		l.stop(point(problem.Position{Line: 1, Column: 1}), problem.Say("tosca.xml"), problem.Say("tosca.hint.export_yaml"))
		return nil
	}
	if strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		root, err := l.loadJSON(text)
		if err == nil || l.stopped {
			return root
		}
		if namedJSON {
			l.reportJSONError(text, err)
			return nil
		}
		l.values, l.text, l.repeats = 0, 0, nil
	}
	return l.loadYAML(text)
}

func (l *loader) stop(at problem.Range, message, hint problem.Message) {
	if !l.stopped {
		l.fail(at, message, hint)
		l.stopped = true
	}
}

// charge counts values and text that reach down to a depth, and stops the load past a limit.
func (l *loader) charge(at problem.Position, values, text, depth int) {
	l.values += values
	l.text += text
	switch {
	case depth > l.limits.Depth:
		l.tooDeep(at)
	case l.values > l.limits.Values:
		l.stop(point(at), problem.Say("tosca.limit.values", "limit", grouped(l.limits.Values)), problem.Say("tosca.hint.fewer_copies"))
	case l.text > l.limits.Text:
		l.stop(point(at), problem.Say("tosca.limit.text", "limit", byteSize(l.limits.Text)), problem.Say("tosca.hint.fewer_copies"))
	}
}

func (l *loader) tooDeep(at problem.Position) {
	l.stop(point(at), problem.Say("tosca.limit.depth", "limit", grouped(l.limits.Depth)), problem.Say("tosca.hint.flatten"))
}

// mapBuilder fills a map, and finds repeated keys in linear time.
type mapBuilder struct {
	*Value
	index map[string]int
}

func (b *mapBuilder) find(key string) (int, bool) {
	const scanned = 12
	if len(b.Entries) <= scanned {
		for i, entry := range b.Entries {
			if entry.Key == key {
				return i, true
			}
		}
		return 0, false
	}
	if b.index == nil {
		b.index = make(map[string]int, cap(b.Entries))
	}
	for i := len(b.index); i < len(b.Entries); i++ {
		b.index[b.Entries[i].Key] = i
	}
	i, found := b.index[key]
	return i, found
}

func (l *loader) put(b *mapBuilder, entry Entry) {
	if i, found := b.find(entry.Key); found {
		l.repeats = append(l.repeats, repeat{in: b.Value, first: b.Entries[i], last: entry})
		b.Entries[i] = entry
		return
	}
	b.Entries = append(b.Entries, entry)
}

func (l *loader) reportRepeatedKey(r repeat) {
	l.fail(r.last.Range, r.say("tosca.repeated_key"), problem.Say("tosca.hint.keep_one"))
}

func (r repeat) say(code string) problem.Message {
	return problem.Say(code, "name", clip(r.last.Key), "line", strconv.Itoa(r.first.Range.Start.Line))
}

func byteSize(bytes int) string {
	if bytes%(1<<20) == 0 {
		return strconv.Itoa(bytes>>20) + " MB"
	}
	return grouped(bytes) + " B"
}

// grouped writes 20000 as 20,000.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
