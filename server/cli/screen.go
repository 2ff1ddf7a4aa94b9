package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// colour is the parameter of an SGR sequence.
type colour string

const (
	plain   colour = ""
	bold    colour = "1"
	faint   colour = "2"
	red     colour = "31"
	green   colour = "32"
	yellow  colour = "33"
	magenta colour = "35"
	cyan    colour = "36"
)

// tinted is text with a colour, which only a screen can turn into escape sequences.
type tinted struct {
	colour colour
	text   string
}

func (c colour) of(format string, args ...any) tinted { return tinted{c, fmt.Sprintf(format, args...)} }

// screen is where a command talks to people. Nothing that is written through it can steer a terminal.
type screen struct {
	out io.Writer
	// live says that out is a terminal on which a line can be redrawn.
	live, coloured bool

	mu sync.Mutex
	// footer is the line of progress that stands below all the others.
	footer string
}

func newScreen(out io.Writer) *screen {
	live := isTerminal(out) && os.Getenv("TERM") != "dumb"
	return &screen{out: out, live: live, coloured: live && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// render joins strings and tinted texts into one line.
func (s *screen) render(parts ...any) string {
	var line strings.Builder
	for _, part := range parts {
		piece, ok := part.(tinted)
		if !ok {
			piece.text = fmt.Sprint(part)
		}
		if s.coloured && piece.colour != plain && piece.text != "" {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", piece.colour, oneLine(piece.text))
		} else {
			line.WriteString(oneLine(piece.text))
		}
	}
	return strings.TrimRight(line.String(), " ")
}

func (s *screen) line(parts ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draw(s.render(parts...)+"\n", s.footer)
}

// setFooter does nothing off a terminal. With no parts it takes the footer away.
func (s *screen) setFooter(parts ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live {
		s.draw("", s.render(parts...))
	}
}

func (s *screen) draw(text, footer string) {
	const erase, noWrap, wrap = "\r\x1b[K", "\x1b[?7l", "\x1b[?7h"
	if s.footer != "" {
		text = erase + text
	}
	if s.footer = footer; footer != "" {
		text += noWrap + footer + wrap
	}
	fmt.Fprint(s.out, text)
}

// table aligns rows of strings and tinted texts. Chinese characters take two columns each.
func (s *screen) table(rows [][]any) {
	widths := map[int]int{}
	width := func(cell any) int {
		if piece, ok := cell.(tinted); ok {
			cell = piece.text
		}
		return runewidth.StringWidth(oneLine(fmt.Sprint(cell)))
	}
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], width(cell))
		}
	}
	for _, row := range rows {
		var parts []any
		for column, cell := range row {
			parts = append(parts, cell, strings.Repeat(" ", widths[column]-width(cell)+2))
		}
		s.line(parts...)
	}
}

func headings(names ...string) [][]any {
	var row []any
	for _, name := range names {
		row = append(row, tinted{bold, name})
	}
	return [][]any{row}
}

// plainText is oneLine for text that keeps its lines and tabs.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if steers(r) && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
}

// writeExactly gives a pipe or a file every byte, and a terminal only text.
func writeExactly(out io.Writer, content []byte) error {
	if isTerminal(out) {
		content = []byte(plainText(string(content)))
	}
	_, err := out.Write(content)
	return err
}

// writeJSON also escapes the controls that JSON allows in a string. With no indent it writes one line.
func writeJSON(out io.Writer, value any, indent string) error {
	var encoded, escaped bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r != '\n' && steers(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := escaped.WriteTo(out)
	return err
}
