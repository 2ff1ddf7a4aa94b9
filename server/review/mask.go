package review

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"stackwright/server/problem"
)

// Hidden stands in for a secret inside a longer text.
const Hidden = "********"

// shortestFragment is the length from which a secret is sought inside other text. Blotting out every
// occurrence of a shorter one would spell it out, so that is hidden only where it is the whole value.
const shortestFragment = 4

// Masker hides known secret values. The engine's sensitive marks are not enough: they are lost when a value
// passes through a provider or lands in an error message. It is safe for concurrent use.
type Masker struct {
	mu    sync.RWMutex
	whole map[string]bool
	// byStart indexes the secrets by their first bytes, so that masking costs the same with many as with few.
	byStart map[string][]string
	// linesByStart does the same for each line of a secret that has several.
	linesByStart map[string][]string
}

// NewMasker returns a masker that knows the given secrets.
func NewMasker(secrets ...string) *Masker {
	masker := &Masker{whole: map[string]bool{}, byStart: map[string][]string{}, linesByStart: map[string][]string{}}
	masker.Add(secrets...)
	return masker
}

// Add teaches the masker more secrets, in the spellings that programs commonly print them in.
func (m *Masker) Add(secrets ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, secret := range secrets {
		if secret == "" || m.whole[secret] {
			continue
		}
		m.whole[secret] = true
		if len(secret) < shortestFragment {
			continue
		}
		for spelling := range spellings(secret) {
			start := spelling[:shortestFragment]
			m.byStart[start] = append(m.byStart[start], spelling)
		}
		m.addLines(secret)
	}
}

func (m *Masker) addLines(secret string) {
	if !strings.ContainsAny(secret, "\r\n") {
		return
	}
	for _, line := range strings.FieldsFunc(secret, func(char rune) bool { return char == '\r' || char == '\n' }) {
		if line = strings.TrimSpace(line); len(line) >= shortestFragment {
			start := line[:shortestFragment]
			m.linesByStart[start] = append(m.linesByStart[start], line)
		}
	}
}

// Secrets lists the values that the masker knows.
func (m *Masker) Secrets() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Sorted(maps.Keys(m.whole))
}

func spellings(secret string) map[string]bool {
	asJSON, _ := json.Marshal(secret)
	quoted := strconv.Quote(secret)
	return map[string]bool{
		secret:                            true,
		string(asJSON[1 : len(asJSON)-1]): true,
		quoted[1 : len(quoted)-1]:         true,
		url.QueryEscape(secret):           true,
		base64.StdEncoding.EncodeToString([]byte(secret)): true,
	}
}

// Text returns text with every known secret in it hidden, overlapping ones included.
func (m *Masker) Text(text string) string { return m.hide(text, len(text), nil) }

// Line is Text for one line of what a program prints, where a secret of several lines comes one at a time.
// It gives only the first limit bytes, and hides the start of a secret that goes on beyond them.
func (m *Masker) Line(line string, limit int) string {
	return m.hide(line, min(limit, len(line)), m.linesByStart)
}

func (m *Masker) hide(text string, limit int, also map[string][]string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.whole[text] {
		return Hidden
	}
	var masked strings.Builder
	shownUpTo := 0
	for at := 0; at < limit && at+shortestFragment <= len(text); at++ {
		start := text[at : at+shortestFragment]
		for _, secrets := range [...][]string{m.byStart[start], also[start]} {
			for _, secret := range secrets {
				if !strings.HasPrefix(text[at:], secret) {
					continue
				}
				if at >= shownUpTo {
					masked.WriteString(text[shownUpTo:at])
					masked.WriteString(Hidden)
				}
				shownUpTo = max(shownUpTo, at+len(secret))
			}
		}
	}
	if shownUpTo == 0 {
		return text[:limit]
	}
	return masked.String() + text[min(shownUpTo, limit):limit]
}

// Reveals reports whether text holds a known secret.
func (m *Masker) Reveals(text string) bool { return m.Text(text) != text }

// Message returns a copy of message with its arguments masked.
func (m *Masker) Message(message problem.Message) problem.Message {
	masked := problem.Message{Code: message.Code}
	for name, value := range message.Args {
		if masked.Args == nil {
			masked.Args = make(map[string]string, len(message.Args))
		}
		masked.Args[name] = m.Text(value)
	}
	return masked
}

// Problems returns a copy of problems with their messages masked.
func (m *Masker) Problems(problems problem.List) problem.List {
	masked := make(problem.List, len(problems))
	for i, found := range problems {
		found.Message, found.Hint = m.Message(found.Message), m.Message(found.Hint)
		masked[i] = found
	}
	return masked
}

// learn adds every string of value that marks, a mirror of its shape, flags as sensitive.
func (m *Masker) learn(value, marks any) {
	if marks == nil || marks == false {
		return
	}
	if text, ok := value.(string); ok && marks == true {
		m.Add(text)
	}
	for _, key := range keysOf(value) {
		m.learn(child(value, key), childMarks(marks, key))
	}
}
