package script

import (
	"bytes"
	"encoding/base64"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stackwright/server/problem"
)

// file is one of a script's files, as it is written into the workspace.
type file struct {
	content    []byte
	executable bool
}

// unpack gives a script's files by clean path.
func (s *script) unpack(decode func([]byte) (string, error)) (map[string]file, error) {
	tooLarge := problem.Refuse(problem.TooLarge, "scripts.files_too_large",
		"path", s.Path, "count", strconv.Itoa(MaxFiles), "size", strconv.Itoa(MaxFilesSize>>20))
	if len(s.Files) > MaxFiles {
		return nil, tooLarge
	}
	files, size := map[string]file{}, 0
	for _, written := range slices.Sorted(maps.Keys(s.Files)) {
		name := path.Clean(written)
		if _, twice := files[name]; twice || !fs.ValidPath(name) || name == "." || strings.ContainsFunc(name, unicode.IsControl) {
			return nil, problem.Refuse(problem.Invalid, "scripts.file_path", "path", written)
		}
		content, err := base64.StdEncoding.DecodeString(s.Files[written])
		if err != nil {
			return nil, problem.Refuse(problem.Invalid, "scripts.file_encoding", "path", written)
		}
		if size += len(content); size > MaxFilesSize {
			return nil, tooLarge
		}
		files[name] = cleaned(name, content, decode)
	}
	for name := range files {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, isFile := files[folder]; isFile {
				return nil, problem.Refuse(problem.Invalid, "scripts.file_path", "path", folder)
			}
		}
	}
	main, found := files[path.Clean(s.Path)]
	if !found {
		return nil, problem.Refuse(problem.Invalid, "scripts.file_missing", "path", s.Path)
	}
	if !main.executable {
		return nil, problem.Refuse(problem.Invalid, "scripts.no_interpreter", "path", s.Path)
	}
	return files, nil
}

// cleaned makes a script what it would be if it had been saved on Unix. Any other file keeps its bytes.
func cleaned(name string, content []byte, decode func([]byte) (string, error)) file {
	text := content
	if decoded, err := decode(content); err == nil {
		text = []byte(decoded)
	}
	if !bytes.ContainsAny(text, "\n\x00") { // with lines that end in CR alone, a first comment would hide them all
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	switch {
	case !CanRun(name, text):
		return file{content: content}
	case bytes.IndexByte(text, 0) >= 0: // an installer with an archive at its end
		return file{content, true}
	}
	return file{bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), true}
}

// CanRun reports whether a file's name or its decoded text says what runs it.
func CanRun(name string, text []byte) bool { return interpreterOf(name, text).words != "" }

// interpreter is what runs a script.
type interpreter struct {
	// words are its command, in the shell's language.
	words string
	// isShell says that it can be asked for its variables.
	isShell bool
}

var (
	byExtension = map[string]interpreter{
		".sh":   {`"$(command -v bash || echo sh)"`, true},
		".bash": {"bash", true},
		".py":   {`"$(command -v python3 || command -v python || echo python3)"`, false},
	}
	shells = []string{"sh", "bash", "dash", "ash", "ksh", "zsh"}
)

func interpreterOf(name string, text []byte) interpreter {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	shebang, has := bytes.CutPrefix(line, []byte("#!"))
	words := strings.Fields(string(shebang))
	if !has || len(words) == 0 || bytes.IndexByte(shebang, 0) >= 0 {
		return byExtension[strings.ToLower(path.Ext(name))]
	}
	found := interpreter{isShell: slices.ContainsFunc(words, func(word string) bool { return slices.Contains(shells, path.Base(word)) })}
	for _, word := range words {
		if word != "-" && word != "--" { // they would turn the options that follow into file names
			found.words += quoted(word) + " "
		}
	}
	return found
}
