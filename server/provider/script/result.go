package script

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/problem"
	"stackwright/server/variables"
)

// result is what the bootstrap reports of a script that has ended.
type result struct {
	// noise came before the report, from the login shell or from a shell that could not run the bootstrap.
	noise  []byte
	status int
	// exported holds NAME=value entries that end in NUL, and written the file of outputs.
	exported, written []byte
	tooLarge          bool
}

// readResult reads four parts that each end with a line of the mark, and reports whether all came.
func readResult(from io.Reader, mark string) (got result, whole bool) {
	var status []byte
	reader := bufio.NewReader(from)
	for index, into := range []*[]byte{&got.noise, &status, &got.exported, &got.written} {
		for {
			piece, err := reader.ReadSlice('\n')
			if string(piece) == mark+"\n" {
				*into = bytes.TrimSuffix(*into, []byte("\n"))
				break
			}
			if len(*into) <= MaxOutputsSize {
				*into = append(*into, piece...)
			} else if index > 0 {
				got.tooLarge = true
			}
			if err != nil && !isFull(err) {
				return result{noise: got.noise}, false
			}
		}
	}
	got.tooLarge = got.tooLarge || len(got.exported)+len(got.written) > MaxOutputsSize
	var err error
	got.status, err = strconv.Atoi(string(status))
	return got, err == nil
}

func (r result) complaints() io.Reader { return bytes.NewReader(r.noise) }

// outputs gives the declared outputs that were set, and a refusal unless all were. The file wins over a variable.
func (r result) outputs(s *script, decode func([]byte) (string, error)) (map[string]string, error) {
	if r.tooLarge {
		return nil, problem.Refuse(problem.TooLarge, "scripts.outputs_too_large", "script", s.title(), "size", strconv.Itoa(MaxOutputsSize>>20))
	}
	written, err := decode(r.written)
	if err != nil {
		written = string(r.written) // only a declared output has to be text
	}
	set := map[string]string{}
	lines := strings.Split(strings.ReplaceAll(written, "\r\n", "\n"), "\n")
	for _, entry := range append(strings.Split(string(r.exported), "\x00"), lines...) {
		if name, value, is := strings.Cut(entry, "="); is {
			set[variables.Of(strings.TrimSpace(name))] = value
		}
	}
	outputs := map[string]string{}
	var missing, unreadable []string
	for _, name := range s.Outputs {
		switch value, found := set[variables.Of(name)]; {
		case !found:
			missing = append(missing, name)
		case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
			unreadable = append(unreadable, name)
		default:
			outputs[name] = value
		}
	}
	switch {
	case len(missing) > 0:
		return outputs, problem.Refuse(problem.Invalid, "scripts.output_missing", "script", s.title(), "names", strings.Join(missing, ", "))
	case len(unreadable) > 0:
		return outputs, problem.Refuse(problem.Invalid, "scripts.output_not_text", "script", s.title(), "names", strings.Join(unreadable, ", "))
	}
	return outputs, nil
}
