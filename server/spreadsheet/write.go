package spreadsheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// ContentType is the media type of what a Writer writes.
const ContentType = "text/csv; charset=utf-8"

// A spreadsheet set to another separator starts a cell after a semicolon, tab or line end too.
const (
	cellStart    = `(^|[;\t\n])`
	formulaStart = `([\p{Zs}'"]*[-=+@－＝＋＠])`
)

var (
	formula        = regexp.MustCompile(cellStart + formulaStart)
	guardedFormula = regexp.MustCompile(cellStart + `'` + formulaStart)
)

func guard(cell string) string { return formula.ReplaceAllString(cell, "$1'$2") }

func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return guardedFormula.ReplaceAllString(cell, "$1$2")
}

// Writer writes UTF-8 with a byte order mark, which Excel needs to show Chinese. Whatever a spreadsheet would take for
// a formula gets an apostrophe in front, which Read takes off again. Space around a cell is dropped.
type Writer struct {
	out *csv.Writer
	err error
}

// NewWriter starts a file with its header.
func NewWriter(out io.Writer, header ...string) *Writer {
	writer := &Writer{out: csv.NewWriter(out)}
	writer.out.UseCRLF = true
	_, writer.err = io.WriteString(out, "\uFEFF")
	writer.Write(header...)
	return writer
}

// Write adds a row. Flush reports a failure.
func (w *Writer) Write(cells ...string) {
	if w.err != nil {
		return
	}
	safe := make([]string, len(cells))
	for i, cell := range cells {
		text := strings.ReplaceAll(strings.ToValidUTF8(cell, "\uFFFD"), "\x00", "\uFFFD")
		safe[i] = guard(strings.TrimSpace(lineEnds.Replace(text)))
	}
	w.err = w.out.Write(safe)
}

// Flush writes what is buffered, and returns the first failure so far.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.out.Flush()
		w.err = w.out.Error()
	}
	return w.err
}
