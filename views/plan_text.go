package views

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"stackwright/server/model"
)

// shownLines is how much of one attribute's comparison a plan shows.
const shownLines = 1000

// changedLines compares an attribute that has several lines, such as a script. It is empty for any other.
func changedLines(change model.AttributeChange) (lines []model.DiffLine) {
	var before, after string
	if change.Before != nil {
		before = *change.Before
	}
	if change.After != nil {
		after = *change.After
	}
	if change.Unknown || !strings.Contains(before+after, "\n") {
		return nil
	}
	compared, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), udiff.DefaultContextLines) // the edits are its own
	for i, hunk := range compared.Hunks {
		if i > 0 {
			lines = append(lines, model.DiffLine{})
		}
		old, next := max(hunk.FromLine, 1), max(hunk.ToLine, 1)
		for _, found := range hunk.Lines {
			line := model.DiffLine{Kind: ' ', Text: strings.TrimRight(found.Content, "\r\n")}
			if found.Kind == udiff.Insert {
				line.Kind = '+'
			} else {
				line.Old, old = old, old+1
			}
			if found.Kind == udiff.Delete {
				line.Kind = '-'
			} else {
				line.New, next = next, next+1
			}
			lines = append(lines, line)
		}
	}
	return lines
}
