package spreadsheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"

	"stackwright/server/problem"
)

const (
	// headerLines is how far down the header is sought.
	headerLines = 50
	// headerBytes is the longest line that may be a header.
	headerBytes = 64 << 10
)

// Excel writes and obeys a first line such as "sep=;", and pads it when it saves the file again.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;\t|])"?[,;\t ]*\n`)

type header struct {
	// line is the header's number, and end the offset of what follows it.
	line, end int
	separator rune
	cells     []string
	columns   map[string]int
	ignored   []string
	repeated  string
}

func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

func (f Format) columnsByHeading() map[string]string {
	known := map[string]string{}
	for heading, column := range f.Aliases {
		known[fold(heading)] = column
	}
	for _, column := range slices.Concat(f.Required, f.Optional) {
		known[fold(column)] = column
	}
	return known
}

// findHeader takes the line and separator that name the most columns, so titles above the header do not matter.
func findHeader(text string, format Format) (header, error) {
	if strings.TrimSpace(text) == "" {
		return header{}, problem.Refuse(problem.Invalid, "spreadsheet.empty")
	}
	separators := ",;\t"
	if said := separatorLine.FindStringSubmatch(text); said != nil {
		separators = said[1]
	}
	var best header
	known, number, end := format.columnsByHeading(), 0, 0
	for line := range strings.Lines(text) {
		number, end = number+1, end+len(line)
		if number > headerLines || len(line) > headerBytes {
			break
		}
		for _, separator := range separators {
			if found := asHeader(line, separator, known); len(found.columns) > len(best.columns) {
				best, best.line, best.end = found, number, end
			}
		}
	}
	return best, best.check(format)
}

func asHeader(line string, separator rune, known map[string]string) header {
	cells, err := newReader(line, separator).Read()
	if err != nil {
		return header{}
	}
	found := header{separator: separator, cells: cells, columns: map[string]int{}}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
		column, ok := known[fold(cells[i])]
		_, seen := found.columns[column]
		switch {
		case ok && seen:
			found.repeated = column
		case ok:
			found.columns[column] = i
		case cells[i] != "":
			found.ignored = append(found.ignored, cells[i])
		}
	}
	return found
}

func (h header) check(format Format) error {
	if len(h.columns) == 0 {
		return problem.Refuse(problem.Invalid, "spreadsheet.no_header", "columns", strings.Join(format.Required, ", "))
	}
	var problems problem.List
	if h.repeated != "" {
		problems = append(problems, problemAt(h.line, problem.Say("spreadsheet.repeated_column", "column", h.repeated)))
	}
	for _, column := range slices.Concat(format.Required, format.Optional) {
		if _, ok := h.columns[column]; ok {
			continue
		}
		// Ignoring a misspelt optional column would change what every row means.
		near := slices.IndexFunc(h.ignored, func(heading string) bool { return misspells(fold(heading), fold(column)) })
		if near >= 0 {
			problems = append(problems, problemAt(h.line, problem.Say("spreadsheet.misspelt_column", "heading", h.ignored[near], "column", column)))
		} else if slices.Contains(format.Required, column) {
			problems = append(problems, problemAt(h.line, problem.Say("spreadsheet.missing_column", "column", column)))
		}
	}
	if len(problems) > 0 {
		return Refuse(problems)
	}
	return nil
}

func misspells(heading, column string) bool {
	return levenshtein.Distance(heading, column, nil) <= min(2, len(column)/3)
}
