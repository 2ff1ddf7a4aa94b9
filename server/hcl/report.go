package hcl

import (
	"iter"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2"

	"stackwright/server/problem"
)

const (
	maxProblems    = 200
	longestSpelled = 100
	// maxComparisons keeps suggestions cheap when many names are wrong among many.
	maxComparisons = 200_000
)

var noHint problem.Message

// text is a decoded file, with the offset of each of its lines.
type text struct {
	content []byte
	lines   []int
}

func newText(content []byte) text {
	t := text{content: content, lines: []int{0}}
	for offset, char := range content {
		if char == '\n' {
			t.lines = append(t.lines, offset+1)
		}
	}
	return t
}

// position goes by the offset, because the parser's own columns count graphemes.
func (t text) position(offset int) problem.Position {
	offset = min(offset, len(t.content))
	line := sort.SearchInts(t.lines, offset+1)
	return problem.Position{Line: line, Column: utf8.RuneCount(t.content[t.lines[line-1]:offset]) + 1}
}

// reporter gathers problems, each once however often its module is called.
type reporter struct {
	texts    map[string]text
	private  privateModules
	problems problem.List
	seen     map[reported]bool
	// failures also counts the errors that were repeats or past maxProblems.
	failures    int
	comparisons int
	// guessing says that guessBlocks is under way.
	guessing bool
}

type reported struct {
	at          hcl.Range
	code, input string
}

func newReporter(texts map[string]text) *reporter {
	return &reporter{texts: texts, seen: map[reported]bool{}}
}

func (r *reporter) add(at hcl.Range, found problem.Problem) {
	if found.Severity == problem.Error {
		r.failures++
	}
	key := reported{at, found.Message.Code, found.Input + found.Message.Args["name"] + found.Message.Args["text"]}
	// Warnings must not crowd out the first error.
	if r.seen[key] || r.full() && (found.Severity != problem.Error || r.failures > 1) {
		return
	}
	r.seen[key] = true
	if inside := r.private.holding(at.Filename); inside != nil {
		found.Hint, at = inside.hintAt(at), inside.entry
	}
	found.File = at.Filename
	if file, known := r.texts[at.Filename]; known && at.Start.Line > 0 {
		found.Range = problem.Range{Start: file.position(at.Start.Byte), End: file.position(max(at.Start.Byte, at.End.Byte))}
	}
	r.problems = append(r.problems, found)
}

func (r *reporter) full() bool { return len(r.problems) >= maxProblems }

func (r *reporter) fail(at hcl.Range, message, hint problem.Message) {
	r.add(at, problem.Problem{Severity: problem.Error, Message: message, Hint: hint})
}

func (r *reporter) warn(at hcl.Range, message, hint problem.Message) {
	r.add(at, problem.Problem{Severity: problem.Warning, Message: message, Hint: hint})
}

// relay reports the library's first error. Those after it mostly follow from it.
func (r *reporter) relay(diagnostics hcl.Diagnostics, fallback hcl.Range) bool {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == hcl.DiagError {
			if diagnostic.Subject != nil {
				fallback = *diagnostic.Subject
			}
			r.fail(fallback, problem.Say("hcl.syntax", "text", strings.TrimSuffix(diagnostic.Summary+": "+diagnostic.Detail, ": ")), noHint)
			return true
		}
	}
	return false
}

func (r *reporter) sorted() problem.List {
	r.problems.Sort()
	return r.problems
}

// suggest finds the name that was probably meant.
func (r *reporter) suggest(name string, candidates iter.Seq[string]) problem.Message {
	if r.full() || len(name) > longestSpelled || r.comparisons > maxComparisons {
		return noHint
	}
	best, bestDistance := "", min(max(len(name)/3, 2), 3)+1
	for candidate := range candidates {
		if r.comparisons++; max(len(name)-len(candidate), len(candidate)-len(name)) > bestDistance {
			continue
		}
		distance := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil)
		if distance < len(name) && (distance < bestDistance || distance == bestDistance && candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return noHint
	}
	return problem.Say("hcl.hint.did_you_mean", "name", best)
}

func placeText(at hcl.Range) string { return at.Filename + ":" + strconv.Itoa(at.Start.Line) }
