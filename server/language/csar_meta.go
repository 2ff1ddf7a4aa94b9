package language

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/archive"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

const (
	// metaPath is the place of TOSCA.meta that every version of TOSCA allows.
	metaPath    = "TOSCA-Metadata/TOSCA.meta"
	maxMetaSize = 1 << 20

	keyFileVersion = "TOSCA-Meta-File-Version"
	keyCSARVersion = "CSAR-Version"
	keyCreatedBy   = "Created-By"
	keyEntry       = "Entry-Definitions"
	keyOthers      = "Other-Definitions"
	keyName        = "Name"
	// These two are ours. In the block of a file, they say that it is a profile, and which folder is that profile's package.
	keyProfile     = "Stackwright-Profile"
	keyProfileRoot = "Stackwright-Profile-Root"
)

// meta is a CSAR's TOSCA.meta.
type meta struct {
	file     string
	blocks   []metaBlock
	problems problem.List
	// entry is empty when the file names none, and profiles are those that the CSAR brings along.
	entry    string
	profiles map[string]bundledProfile
}

// bundledProfile is a profile's folder in a CSAR, and its main file's path from there.
type bundledProfile struct{ root, entry string }

type metaBlock []*metaField

type metaField struct {
	key string
	// lines has the value's first line, and then its continuations, all trimmed.
	lines []string
	at    problem.Range
}

func newField(key, value string) *metaField { return &metaField{key: key, lines: []string{value}} }

func (f *metaField) is(key string) bool { return strings.EqualFold(f.key, key) }

func (f *metaField) value() string {
	if f == nil {
		return ""
	}
	return strings.TrimSpace(strings.Join(f.lines, " "))
}

// readings are the two meanings of a continued value: the specification folds the break into a space,
// and tools that wrap as Java's manifests do break inside a word.
func (f *metaField) readings() []string { return []string{f.value(), strings.Join(f.lines, "")} }

func (b metaBlock) field(key string) *metaField {
	if i := slices.IndexFunc(b, func(f *metaField) bool { return f.is(key) }); i >= 0 {
		return b[i]
	}
	return nil
}

// metaFiles lists the files that stand where a TOSCA.meta may.
func metaFiles(files archive.Files) (found []string) {
	for name := range files {
		if strings.EqualFold(name, metaPath) || strings.EqualFold(name, path.Base(metaPath)) {
			found = append(found, name)
		}
	}
	slices.Sort(found)
	return found
}

// readMeta returns nil for a package with no TOSCA.meta.
func readMeta(files archive.Files) *meta {
	found := metaFiles(files)
	if len(found) == 0 {
		return nil
	}
	m := &meta{file: found[0], profiles: map[string]bundledProfile{}}
	text, err := tosca.Decode(files[m.file])
	switch {
	case len(found) > 1:
		m.report(problem.Error, firstLine, problem.Say("csar.two_metas", "other", found[1]))
	case len(text) > maxMetaSize:
		m.report(problem.Error, firstLine, problem.Say("files.too_large", "path", m.file, "limit", strconv.Itoa(maxMetaSize>>20)))
	case err != nil:
		m.report(problem.Error, firstLine, problem.Say("tosca.encoding"))
	default:
		m.split(text)
	}
	if !m.problems.HasErrors() {
		m.interpret(files)
	}
	return m
}

var (
	firstLine = lineRange(1, 1, "")
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func lineRange(number, column int, text string) problem.Range {
	return problem.Range{
		Start: problem.Position{Line: number, Column: column},
		End:   problem.Position{Line: number, Column: column + utf8.RuneCountInString(text)},
	}
}

func (m *meta) report(severity problem.Severity, at problem.Range, message problem.Message) {
	m.problems = append(m.problems, problem.Problem{Severity: severity, File: m.file, Range: at, Message: message})
}

// split stops at the first line that it cannot read.
func (m *meta) split(text string) {
	var block metaBlock
	for i, line := range strings.Split(lineEnds.Replace(text)+"\n", "\n") {
		trimmed := strings.TrimSpace(line)
		key, rest, isPair := strings.Cut(line, ":")
		switch {
		case trimmed == "":
			if block != nil {
				m.blocks, block = append(m.blocks, block), nil
			}
		case line[0] == '#' || trimmed[0] == '#' && block == nil: // no part of the format, but tools that read it as YAML allow them
		case (line[0] == ' ' || line[0] == '\t') && block != nil:
			last := block[len(block)-1]
			last.lines = append(last.lines, trimmed)
		case !isPair || strings.TrimSpace(key) == "":
			m.report(problem.Error, lineRange(i+1, 1, line), problem.Say("csar.bad_line"))
			return
		default:
			field := newField(strings.TrimSpace(key), strings.TrimSpace(rest))
			before := line[:len(line)-len(strings.TrimLeft(rest, " \t"))]
			field.at = lineRange(i+1, utf8.RuneCountInString(before)+1, field.lines[0])
			block = append(block, field)
		}
	}
}

// only finds a key of the first block. The specification reserves those keys, so one after a stray blank line counts too.
func (m *meta) only(key string) (first *metaField) {
	for _, field := range slices.Concat(m.blocks...) {
		if field.is(key) && first != nil {
			m.report(problem.Error, field.at, problem.Say("csar.repeated", "key", key, "line", strconv.Itoa(first.at.Start.Line)))
			break
		} else if field.is(key) {
			first = field
		}
	}
	return first
}

func (m *meta) interpret(files archive.Files) {
	version := m.only(keyCSARVersion)
	number := unquoted(version.value())
	if version == nil {
		m.report(problem.Warning, firstLine, problem.Say("csar.no_version"))
	} else if !slices.Contains([]string{"1.0", "1.1", "2.0"}, number) {
		m.report(problem.Warning, version.at, problem.Say("csar.unknown_version", "version", clipped(number)))
	}
	if entry := m.only(keyEntry); entry.value() != "" {
		m.entry = m.fileOf(entry, files)
	} else if number != "2.0" { // which may leave it to the one YAML file at the top
		m.report(problem.Error, firstLine, problem.Say("csar.no_entry"))
	}
	if others := m.only(keyOthers); others.value() != "" {
		m.checkOthers(others, files)
	}
	for _, block := range m.blocks {
		if name := block.field(keyProfile); name != nil {
			m.addProfile(name, block, files)
		}
	}
	m.problems.Sort()
}

// fileOf returns the file that a field names, or else says that there is none.
func (m *meta) fileOf(field *metaField, files archive.Files) string {
	for _, reading := range field.readings() {
		if _, found := files[packagePath(reading)]; found {
			return packagePath(reading)
		}
	}
	m.missing(field, field.value(), files)
	return ""
}

func (m *meta) missing(field *metaField, written string, files archive.Files) {
	m.report(problem.Error, field.at, problem.Say("csar.missing", "key", field.key, "path", clipped(unquoted(written))))
	nearest := ""
	for name := range files {
		if strings.EqualFold(path.Base(name), path.Base(packagePath(written))) && (nearest == "" || name < nearest) {
			nearest = name
		}
	}
	if nearest != "" {
		m.problems[len(m.problems)-1].Hint = problem.Say("tosca.hint.did_you_mean", "name", nearest)
	}
}

var listedFile = regexp.MustCompile(`"[^"]*"|\S+`)

func (m *meta) checkOthers(field *metaField, files archive.Files) {
	firstMissing := func(list string) string {
		for _, written := range listedFile.FindAllString(list, -1) {
			if _, found := files[packagePath(written)]; !found {
				return written
			}
		}
		return ""
	}
	readings := field.readings()
	if written := firstMissing(readings[0]); written != "" && firstMissing(readings[1]) != "" {
		m.missing(field, written, files)
		return
	}
	m.report(problem.Warning, field.at, problem.Say("csar.others_unused"))
}

func (m *meta) addProfile(name *metaField, block metaBlock, files archive.Files) {
	if m.problems.HasErrors() {
		return
	}
	root, file := packagePath(block.field(keyProfileRoot).value()), ""
	if named := block.field(keyName); named != nil {
		if file = m.fileOf(named, files); file == "" {
			return
		}
	}
	entry, inside := strings.CutPrefix(file, root+"/")
	if _, repeated := m.profiles[name.value()]; repeated || file == "" || !inside && root != "." {
		m.report(problem.Error, name.at, problem.Say("csar.bad_profile", "name", clipped(name.value())))
		return
	}
	m.profiles[name.value()] = bundledProfile{root, entry}
}

// packagePath is a path from the top of the package, however it was spelt.
func packagePath(written string) string {
	return path.Clean(strings.TrimPrefix(strings.ReplaceAll(unquoted(written), `\`, "/"), "/"))
}

func unquoted(text string) string {
	if len(text) >= 2 && text[0] == text[len(text)-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : len(text)-1]
	}
	return text
}

// clipped is as much of a file's text as a message should quote.
func clipped(text string) string {
	const most = 200
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

// rewritten is the file for an entry in a version of TOSCA. What else it says is kept, and blocks are added.
func (m *meta) rewritten(entry, toscaVersion string, added []metaBlock) []byte {
	head := metaBlock{newField(keyFileVersion, "1.0"), newField(keyCSARVersion, "1.1")}
	if strings.HasPrefix(toscaVersion, "tosca_2") {
		head = metaBlock{newField(keyCSARVersion, "2.0")}
	} else if strings.HasSuffix(toscaVersion, "1_3") {
		head[0] = newField(keyFileVersion, "1.1")
	}
	author := slices.Concat(m.blocks...).field(keyCreatedBy)
	if author.value() == "" {
		author = newField(keyCreatedBy, "Stackwright")
	}
	blocks := []metaBlock{append(head, author, newField(keyEntry, entry))}
	for i, block := range m.blocks {
		kept := slices.DeleteFunc(slices.Clone(block), func(f *metaField) bool {
			return slices.ContainsFunc([]string{keyFileVersion, keyCSARVersion, keyCreatedBy, keyEntry}, f.is)
		})
		if i == 0 {
			blocks[0] = append(blocks[0], kept...)
		} else if len(kept) > 0 {
			blocks = append(blocks, kept)
		}
	}
	var text strings.Builder
	for i, block := range append(blocks, added...) {
		if i > 0 {
			text.WriteString("\n")
		}
		for _, field := range block {
			text.WriteString(field.key + ": " + strings.Join(field.lines, "\n ") + "\n")
		}
	}
	return []byte(text.String())
}
