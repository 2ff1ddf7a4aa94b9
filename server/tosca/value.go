package tosca

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
)

// Kind says what a Value holds.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	String
	Integer
	Float
	Boolean
	List
	Map
	// Call applies the function named by Text to Items. After evaluation only calls that wait for the deployment remain.
	Call
	// Deferred is an attribute that the deployment will tell. Text is the compiler's expression for it.
	Deferred
	// Unknown stands for an input that was not given, or for a fault that has been reported. It passes every check.
	Unknown
)

// Value is a piece of a blueprint, before or after evaluation. Values are shared, so they are never changed once built.
// A nil *Value reads as null.
type Value struct {
	Kind Kind
	// Secret marks a scalar or a deferred value that must not be shown.
	Secret bool
	// Yields is the kind that a Call or a Deferred value will have, or Null when that is not known.
	Yields Kind
	// Text is a scalar as it was written, so that 5.10 given to a string property stays "5.10".
	Text    string
	Items   []*Value
	Entries []Entry
	Range   problem.Range
	// Input names the input that the value came from.
	Input string
	// Origin is the node that an attribute was read from. On a null, that node's condition was false.
	Origin *Origin

	// special is the type that a string was checked as, when that says how it compares or how long it is.
	special *typeDef
}

// Origin is one instance of a node.
type Origin struct {
	Node     *Node
	Instance int
	// Operation is set for what a script puts out under the name Output.
	Operation *Operation
	Output    string
}

// Entry is a key of a map and its value. Range covers the key.
type Entry struct {
	Key   string
	Value *Value
	Range problem.Range
}

// Text makes a string.
func Text(text string) *Value { return &Value{Kind: String, Text: text} }

// Int makes an integer.
func Int(n int) *Value { return &Value{Kind: Integer, Text: strconv.Itoa(n)} }

// Bool makes a boolean.
func Bool(truth bool) *Value { return &Value{Kind: Boolean, Text: strconv.FormatBool(truth)} }

// Is reports whether the value is of the kind.
func (v *Value) Is(kind Kind) bool {
	if v == nil {
		return kind == Null
	}
	return v.Kind == kind
}

// IsScalar reports whether the value is a known string, number or boolean.
func (v *Value) IsScalar() bool { return v != nil && v.Kind >= String && v.Kind <= Boolean }

// IsDeferred reports whether an evaluated value waits for the deployment.
func (v *Value) IsDeferred() bool { return v.Is(Call) || v.Is(Deferred) }

// IsEmpty reports whether the value is null or "", both of which mean that a property is not set.
func (v *Value) IsEmpty() bool { return v.Is(Null) || v.Kind == String && v.Text == "" }

// Contains reports whether the test holds for the value or for anything inside it.
func (v *Value) Contains(test func(*Value) bool) bool {
	return v != nil && (test(v) ||
		slices.ContainsFunc(v.Items, func(item *Value) bool { return item.Contains(test) }) ||
		slices.ContainsFunc(v.Entries, func(entry Entry) bool { return entry.Value.Contains(test) }))
}

// HoldsSecret reports whether any part of the value is secret.
func (v *Value) HoldsSecret() bool { return v.Contains(func(part *Value) bool { return part.Secret }) }

// Get returns the value under a key of a map or an index of a list, or nil.
func (v *Value) Get(key string) *Value {
	if v.Is(List) {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v.Items) {
			return v.Items[i]
		}
	}
	return v.entry(key).Value
}

// At follows a dotted path of keys and indices, and returns nil when it leads nowhere.
func (v *Value) At(path string) *Value {
	for key := range strings.SplitSeq(path, ".") {
		v = v.Get(key)
	}
	return v
}

func (v *Value) entry(key string) Entry {
	if v != nil {
		for _, entry := range v.Entries {
			if entry.Key == key {
				return entry
			}
		}
	}
	return Entry{}
}

func (v *Value) keys() []string {
	if v == nil {
		return nil
	}
	keys := make([]string, len(v.Entries))
	for i, entry := range v.Entries {
		keys[i] = entry.Key
	}
	return keys
}

// With returns a copy that holds another scalar, and keeps the place, the source and the secrecy.
func (v *Value) With(kind Kind, text string) *Value {
	return &Value{Kind: kind, Text: text, Secret: v.Secret, Range: v.Range, Input: v.Input, Origin: v.Origin}
}

// rewrite copies a value and everything inside it, letting change adjust each copy.
func (v *Value) rewrite(change func(*Value)) *Value {
	if v == nil {
		v = &Value{}
	}
	next := *v
	next.Items, next.Entries = slices.Clone(v.Items), slices.Clone(v.Entries)
	for i, item := range next.Items {
		next.Items[i] = item.rewrite(change)
	}
	for i, entry := range next.Entries {
		next.Entries[i].Value = entry.Value.rewrite(change)
	}
	change(&next)
	return &next
}

// Display is a scalar as it was written, or JSON for a list or a map. The caller must check for secrets.
func (v *Value) Display() string {
	if v.IsScalar() {
		return v.Text
	}
	if v.Is(Null) {
		return ""
	}
	return string(v.appendJSON(nil))
}

// MarshalJSON writes known values, keeping the order of keys.
func (v *Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v *Value) appendJSON(out []byte) []byte {
	switch {
	case v.Is(String):
		quoted, _ := json.Marshal(v.Text)
		return append(out, quoted...)
	case v.IsScalar():
		return append(out, v.Canonical()...)
	case v.Is(List):
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	case v.Is(Map):
		out = append(out, '{')
		for i, entry := range v.Entries {
			if i > 0 {
				out = append(out, ',')
			}
			out = entry.Value.appendJSON(append(Text(entry.Key).appendJSON(out), ':'))
		}
		return append(out, '}')
	}
	return append(out, "null"...)
}
