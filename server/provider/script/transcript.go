package script

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"

	"stackwright/server/problem"
)

// LineCode is the code of the message that carries a line of a script's output, as its argument "text".
const LineCode = "scripts.line"

const (
	// longestLine is how much of a line is shown. More is read, to know a secret that the cut would halve.
	longestLine = 2000
	longestRead = longestLine + MaxInputSize
	// Past the lines of a script or of a run, only each script's last lines are shown, once it has ended.
	linesOfScript = 2000
	linesOfRun    = 50_000
	lastLines     = 20
	// linesInError is how many of them an error repeats.
	linesInError = 8
)

func isFull(err error) bool { return errors.Is(err, bufio.ErrBufferFull) }

// readLines passes on each line before the mark, and reports whether that came.
func readLines(from io.Reader, mark string, each func(line string)) (marked bool) {
	reader := bufio.NewReaderSize(from, longestRead)
	for {
		piece, err := reader.ReadSlice('\n')
		line := string(piece)
		for isFull(err) {
			_, err = reader.ReadSlice('\n')
		}
		// A daemon's unfinished line cannot hide the mark, which brings a line break of its own.
		if line == mark+"\n" {
			return true
		}
		if strings.TrimSpace(line) != "" {
			each(line)
		}
		if err != nil {
			return false
		}
	}
}

// transcript tells what one script prints, within bounds.
type transcript struct {
	follower Follower
	runTold  *atomic.Int64
	told     int
	withheld int
	// last holds the latest lines as they came.
	last []string
}

func (t *transcript) add(line string) {
	if t.last = append(t.last, line); len(t.last) > lastLines {
		t.last = t.last[1:]
	}
	if t.withheld == 0 && t.told < linesOfScript && t.runTold.Add(1) <= linesOfRun {
		t.told++
		t.tell(line)
	} else if t.withheld++; t.withheld == 1 {
		t.follower.Tell(problem.Say("scripts.flood", "count", strconv.Itoa(lastLines)))
	}
}

func (t *transcript) tell(line string) {
	if text := t.shown(line); text != "" {
		t.follower.Tell(problem.Say(LineCode, "text", text))
	}
}

// finish tells the end of a flood, and returns the last lines for an error, each after a line break.
func (t *transcript) finish() string {
	if t.withheld > lastLines {
		t.follower.Tell(problem.Say("scripts.lines_left_out", "count", strconv.Itoa(t.withheld-lastLines)))
	}
	for _, line := range t.last[len(t.last)-min(t.withheld, len(t.last)):] {
		t.tell(line)
	}
	var lines strings.Builder
	for _, line := range t.last[max(len(t.last)-linesInError, 0):] {
		if text := t.shown(line); text != "" {
			lines.WriteString("\n" + text)
		}
	}
	return lines.String()
}

// escapes are a terminal's colours, cursor movements and titles.
var escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[ -/]*[0-~])`)

// shown is a line as a terminal would leave it, without its secrets. They are sought after the colours have gone,
// which may stand in the middle of one.
func (t *transcript) shown(line string) string {
	line = strings.TrimRight(line, "\r\n")
	line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar's last state
	if strings.ContainsRune(line, '\x1b') {
		line = escapes.ReplaceAllString(line, "")
	}
	line = strings.ToValidUTF8(line, "\uFFFD")
	text := strings.ToValidUTF8(t.follower.Mask(line, longestLine), "")
	text = strings.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\t' {
			return -1
		}
		return char
	}, text)
	if len(line) > longestLine {
		return text + "…"
	}
	return strings.TrimRightFunc(text, unicode.IsSpace)
}
