// Package spreadsheet reads CSV as spreadsheets save it, and writes CSV that is safe to open in one.
package spreadsheet

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
	"stackwright/server/tosca"
)

const (
	megabyte         = 1 << 20
	defaultMegabytes = 4
	defaultRows      = 20_000
	// MaxProblems is how many problems a refusal lists.
	MaxProblems = 50
)

// Format is what a file must hold. A heading matches a column whatever its case, spaces, hyphens and underscores.
type Format struct {
	// Required and Optional name the columns. The header is found by them, so one at least must be required.
	Required, Optional []string
	// Aliases maps other headings to the columns that they mean.
	Aliases map[string]string
	// MaxMegabytes defaults to 4, and MaxRows to 20,000.
	MaxMegabytes, MaxRows int
}

// Sheet is a file's rows below the header, without the blank ones.
type Sheet struct {
	Rows []Row
	// Ignored lists the headings that name no column of the format.
	Ignored []string
	// Separator is a comma, a semicolon or a tab, or what a sep= line said.
	Separator rune
}

// Row is one record.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line    int
	cells   []string
	columns map[string]int
}

// Get returns a column's cell without the space around it, or "" if the file lacks the column.
func (r Row) Get(column string) string {
	if index, ok := r.columns[column]; ok && index < len(r.cells) {
		return r.cells[index]
	}
	return ""
}

// Problem places a message at a cell: the row's line, the cell's number as the column, and its name as Property.
func (r Row) Problem(column string, message problem.Message) problem.Problem {
	found := problemAt(r.Line, message)
	found.Property = column
	if index, ok := r.columns[column]; ok {
		found.Range.Start.Column, found.Range.End.Column = index+1, index+2
	}
	return found
}

func problemAt(line int, message problem.Message) problem.Problem {
	place := problem.Position{Line: line, Column: 1}
	return problem.Problem{Severity: problem.Error, Message: message, Range: problem.Range{Start: place, End: place}}
}

// Refuse turns down a whole file for its problems, and lists the first of them.
func Refuse(problems problem.List) *problem.Refusal {
	problems.Sort()
	return problem.Refuse(problem.Invalid, "spreadsheet.problems", "count", strconv.Itoa(len(problems))).With(problems[:min(len(problems), MaxProblems)])
}

// Read reads a whole file. What is wrong with the file comes back as a problem.Refusal.
func Read(file io.Reader, format Format) (Sheet, error) {
	text, err := readText(file, cmp.Or(format.MaxMegabytes, defaultMegabytes))
	if err != nil {
		return Sheet{}, err
	}
	head, err := findHeader(text, format)
	if err != nil {
		return Sheet{}, err
	}
	rows, err := head.readRows(text[head.end:], cmp.Or(format.MaxRows, defaultRows))
	return Sheet{Rows: rows, Ignored: head.ignored, Separator: head.separator}, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readText(file io.Reader, megabytes int) (string, error) {
	content, err := io.ReadAll(io.LimitReader(file, int64(megabytes)*megabyte+1))
	if err != nil {
		return "", err
	}
	if len(content) > megabytes*megabyte {
		return "", problem.Refuse(problem.TooLarge, "spreadsheet.too_large", "limit", strconv.Itoa(megabytes))
	}
	text, err := tosca.Decode(content)
	if err != nil {
		return "", problem.Refuse(problem.Invalid, "spreadsheet.encoding")
	}
	return lineEnds.Replace(text), nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return reader
}

func (h header) readRows(text string, limit int) ([]Row, error) {
	var rows []Row
	reader := newReader(text, h.separator)
	for {
		cells, err := reader.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, Refuse(problem.List{problemAt(h.line+broken.StartLine, problem.Say("spreadsheet.quotes"))})
		}
		if errors.Is(err, io.EOF) {
			return rows, h.checkWidths(rows)
		}
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = unguard(strings.TrimSpace(cell))
		}
		if !slices.ContainsFunc(cells, filled) || slices.Equal(cells, h.cells) {
			continue
		}
		if len(rows) == limit {
			return nil, problem.Refuse(problem.TooLarge, "spreadsheet.too_many_rows", "limit", strconv.Itoa(limit))
		}
		line, _ := reader.FieldPos(0)
		rows = append(rows, Row{Line: h.line + line, cells: cells, columns: h.columns})
	}
}

func filled(cell string) bool { return cell != "" }

// checkWidths finds rows that an unquoted separator has shifted. Empty cells past the header pass when every row has them.
func (h header) checkWidths(rows []Row) error {
	even := !slices.ContainsFunc(rows, func(row Row) bool { return len(row.cells) != len(rows[0].cells) })
	var problems problem.List
	for _, row := range rows {
		if len(row.cells) > len(h.cells) && (!even || slices.ContainsFunc(row.cells[len(h.cells):], filled)) {
			problems = append(problems, problemAt(row.Line,
				problem.Say("spreadsheet.too_wide", "cells", strconv.Itoa(len(row.cells)), "columns", strconv.Itoa(len(h.cells)))))
		}
	}
	if len(problems) > 0 {
		return Refuse(problems)
	}
	return nil
}
