package tosca

import (
	"strconv"
	"strings"

	"stackwright/server/problem"
)

// Aliases can repeat one mistake a million times; nobody reads that far.
const mostProblems = 20_000

// reporter gathers problems, and knows which part of the blueprint is being looked at.
type reporter struct {
	file     string
	problems problem.List
	seen     map[problemKey]bool
	speller  speller
	patterns patternBudget
	// given is set when inputs hold a user's values and not only their defaults.
	given bool
	// open reads what a Packaged property names. It is nil until evaluation.
	open func(path *Value) *Value
	// main is the file of a standard blueprint, and undeployable what cannot has reported.
	main         *document
	undeployable problem.List
	// muffle, while it is set, counts errors in place of reporting them.
	muffle *int

	place
}

// place is the part of a blueprint that is being looked at.
type place struct {
	scope *scope
	// doc is set inside a file that a standard blueprint imports.
	doc     *document
	node    *Node
	section string
	path    []step
}

// step is a key, or else an index.
type step struct {
	key   string
	index int
}

type problemKey struct {
	at                                problem.Range
	severity                          problem.Severity
	file, code, node, property, input string
}

func keyOf(p problem.Problem) problemKey {
	if strings.Contains(p.Node, "/") {
		p.Node = "" // each use of a nested template, and each copy in a batch, has the same fault
	}
	return problemKey{p.Range, p.Severity, p.File, p.Message.Code, p.Node, p.Property, p.Input}
}

var noHint problem.Message

func newReporter(file string) *reporter {
	return &reporter{file: file, seen: map[problemKey]bool{}}
}

func (r *reporter) inNode(node *Node) { r.place = place{scope: node.scope, node: node} }

func (r *reporter) inSection(section, name string) { r.inScope(nil, section, name) }

func (r *reporter) inScope(within *scope, section, name string) {
	r.place = place{scope: within, section: section + "." + clip(name)}
}

func (r *reporter) fileOf(within *scope) string {
	if within == nil {
		return r.file
	}
	return within.blueprint.File
}

func (r *reporter) pushKey(key string) { r.path = append(r.path, step{key: key, index: -1}) }
func (r *reporter) pushIndex(i int)    { r.path = append(r.path, step{index: i}) }
func (r *reporter) pop()               { r.path = r.path[:len(r.path)-1] }

func (r *reporter) property(withIndices bool) string {
	parts := make([]string, 0, len(r.path))
	for _, step := range r.path {
		if step.index < 0 {
			parts = append(parts, clip(step.key))
		} else if withIndices {
			parts = append(parts, strconv.Itoa(step.index))
		}
	}
	return strings.Join(parts, ".")
}

// subject names the current place for a reader: web.nics.0.subnetId, or inputs.size.
func (r *reporter) subject() string {
	owner := r.section
	if r.node != nil {
		owner = clip(r.node.written().Name)
	}
	return strings.Trim(owner+"."+r.property(true), ".")
}

// say builds a message that also has the blank "subject".
func (r *reporter) say(code string, namesAndValues ...string) problem.Message {
	return problem.Say(code, append([]string{"subject", r.subject()}, namesAndValues...)...)
}

func (r *reporter) fail(at problem.Range, message, hint problem.Message) {
	r.add(problem.Problem{Severity: problem.Error, Range: at, Message: message, Hint: hint})
}

func (r *reporter) warn(at problem.Range, message, hint problem.Message) {
	r.add(problem.Problem{Severity: problem.Warning, Range: at, Message: message, Hint: hint})
}

// blame reports a fault in an evaluated value, and leads back to the input that the value came from.
// A value that was given to a nested template is blamed where it was given.
func (r *reporter) blame(severity problem.Severity, v *Value, message, hint problem.Message) {
	found, input := r.placed(problem.Problem{Severity: severity, Range: v.Range, Message: message, Hint: hint}), v.Input
	for within := r.scope; within != nil && input != ""; within = within.owner.scope {
		given := within.given.Get(input)
		if given != nil {
			found.File, found.Range = r.fileOf(within.owner.scope), given.Range
			found.Node, found.Property = within.owner.Name, "inputs."+clip(input)
		}
		input = inputOf(given)
	}
	if r.given {
		found.Input = input
	} else if input != "" && hint.IsZero() {
		found.Hint = problem.Say("tosca.hint.from_default", "input", clip(input))
	}
	r.record(found)
}

// reject blames a value, and returns what stands in for it so that the fault has no echoes.
func (r *reporter) reject(v *Value, message, hint problem.Message) *Value {
	r.blame(problem.Error, v, message, hint)
	return unknown(v.Range)
}

func (r *reporter) add(found problem.Problem) { r.record(r.placed(found)) }

func (r *reporter) placed(found problem.Problem) problem.Problem {
	found.File = r.fileOf(r.scope)
	if r.doc != nil && !r.doc.normative {
		found.File = r.doc.source.File
	}
	if r.node != nil {
		found.Node, found.Property = r.node.written().Name, r.property(true)
	} else if r.scope != nil {
		found.Node = r.scope.owner.Name
	}
	return found
}

func (r *reporter) record(found problem.Problem) {
	if r.muffle != nil {
		if found.Severity == problem.Error {
			*r.muffle++
		}
		return
	}
	if len(r.problems) >= mostProblems {
		// The severity is kept: an error after many warnings must still stop a deployment.
		found = problem.Problem{
			Severity: found.Severity, File: r.file,
			Message: problem.Say("tosca.too_many_problems", "limit", strconv.Itoa(mostProblems)),
		}
	}
	if key := keyOf(found); !r.seen[key] {
		r.seen[key] = true
		r.problems = append(r.problems, found)
	}
}

// suggest offers the closest candidate, or else the fallback.
func (r *reporter) suggest(name string, candidates func() []string, fallback problem.Message) problem.Message {
	if closest := r.speller.closest(name, candidates); closest != "" && closest != name {
		return problem.Say("tosca.hint.did_you_mean", "name", closest)
	}
	return fallback
}

// Suggestion is the name that a problem's hint offers in place of a misspelt one, if any.
func Suggestion(found problem.Problem) string {
	if found.Hint.Code != "tosca.hint.did_you_mean" {
		return ""
	}
	return found.Hint.Args["name"]
}

// suggestAmong is suggest for a short list, which is itself the fallback.
func (r *reporter) suggestAmong(name string, candidates []string) problem.Message {
	fallback := noHint
	if len(candidates) > 0 {
		fallback = problem.Say("tosca.hint.one_of", "names", strings.Join(candidates, ", "))
	}
	return r.suggest(name, func() []string { return candidates }, fallback)
}

func unknown(at problem.Range) *Value { return &Value{Kind: Unknown, Range: at} }

func severity(advice bool) problem.Severity {
	if advice {
		return problem.Warning
	}
	return problem.Error
}

// shown is how a message quotes a value. It never gives a secret away.
func shown(v *Value) string {
	switch {
	case v.Is(Null):
		return "null"
	case v.Secret:
		return "***"
	case v.Kind == String:
		return strconv.Quote(clip(v.Text))
	case v.IsScalar():
		return v.Text
	case v.Kind == List || v.Yields == List:
		return "[…]"
	case v.Kind == Map || v.Yields == Map:
		return "{…}"
	}
	return "…"
}

// clip shortens a user's text to fit in a message.
func clip(text string) string {
	const longest = 80
	count := 0
	for offset := range text {
		if count++; count > longest {
			return text[:offset] + "…"
		}
	}
	return text
}
