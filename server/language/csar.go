package language

import (
	"maps"
	"path"
	"regexp"
	"strconv"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

var declaredVersion = regexp.MustCompile(`tosca_definitions_version["']?[ \t]*:\s*["']?([\w:/.-]+)`)

// StandardVersion is the version of OASIS TOSCA that a text declares, or "" if it declares none or AOS's.
// It parses nothing, so it also answers for a text with errors.
func StandardVersion(text string) string {
	const tried = 100
	for _, match := range declaredVersion.FindAllStringSubmatchIndex(text, tried) {
		if before := text[:match[0]]; strings.HasPrefix(strings.TrimSpace(before[strings.LastIndexAny(before, "\r\n")+1:]), "#") {
			continue
		}
		if version := text[match[2]:match[3]]; strings.HasPrefix(version, "tosca_") || strings.Contains(version, "oasis-open.org") {
			return version
		}
		break
	}
	return ""
}

func standardVersionOf(content []byte) string {
	text, _ := tosca.Decode(content) // what can be read of a damaged file will do
	return StandardVersion(text)
}

// IsStandard reports whether what was opened is a blueprint in OASIS TOSCA, and so can travel as a CSAR.
func (o Opened) IsStandard() bool {
	return o.Blueprint != nil && standardVersionOf(o.Blueprint.Content) != ""
}

// WithMeta returns a standard blueprint's files with a TOSCA.meta that names the main one.
func WithMeta(files archive.Files, main string) archive.Files { return withMeta(files, main, nil) }

func withMeta(files archive.Files, main string, added []metaBlock) archive.Files {
	described := readMeta(files)
	if described == nil {
		described = &meta{file: metaPath}
	}
	files = maps.Clone(files)
	files[described.file] = described.rewritten(main, standardVersionOf(files[main]), added)
	return files
}

// CSAR returns a standard blueprint's files as they are, the library's profiles that it imports, and a TOSCA.meta
// that says which is which. An error is a refusal.
func (o Opened) CSAR(library Library) (archive.Files, error) {
	if !o.IsStandard() {
		return nil, problem.Refuse(problem.Invalid, "csar.not_standard")
	}
	files, main := maps.Clone(o.Files), o.Blueprint.Path
	if main == "" {
		main = portable(o.Blueprint.File)
		files = archive.Files{main: o.Blueprint.Content}
	}
	template, _ := o.Read(library)
	var added []metaBlock
	names := Profiles(template)
	for _, name := range names {
		profile, refusal := library.profile(name)
		if refusal == nil {
			added = append(added, bundle(files, main, name, profile, len(names) == 1))
		} else if refusal.Kind != problem.NotFound { // a blueprint with errors can be downloaded too
			return nil, refusal
		}
	}
	files = withMeta(files, main, added)
	return files, files.Check()
}

// bundle adds a profile to a CSAR's files, and returns its block of TOSCA.meta.
func bundle(files archive.Files, main, name string, profile Opened, sole bool) metaBlock {
	block := func(root, file string) metaBlock {
		return metaBlock{newField(keyName, file), newField(keyProfile, name), newField(keyProfileRoot, root)}
	}
	// To other tools an import of 1.x names a file, so that is where a profile of one file goes.
	beside := path.Join(path.Dir(main), name)
	if sole && len(profile.Files) == 1 && name == portable(name) && isFree(files, beside) && importsFindIt(files, main, name) {
		files[beside] = profile.Blueprint.Content
		return block(".", beside)
	}
	shelf := "profiles"
	for _, taken := files[shelf]; taken; _, taken = files[shelf] {
		shelf += "_"
	}
	root := path.Join(shelf, portable(name))
	for number := 2; !isFree(files, root); number++ {
		root = path.Join(shelf, portable(name)+"-"+strconv.Itoa(number))
	}
	for file, content := range profile.Files {
		files[path.Join(root, file)] = content
	}
	for _, file := range metaFiles(profile.Files) {
		delete(files, path.Join(root, file)) // a CSAR may hold only one
	}
	return block(root, path.Join(root, profile.Blueprint.Path))
}

// importsFindIt reports whether every import of a name would lead to a file beside the main one. If only some did,
// its types would be defined twice.
func importsFindIt(files archive.Files, main, name string) bool {
	for file, content := range files {
		text, _ := tosca.Decode(content)
		if version := StandardVersion(text); version != "" && strings.Contains(text, name) &&
			(path.Dir(file) != path.Dir(main) || strings.HasPrefix(version, "tosca_2")) {
			return false
		}
	}
	return true
}

func isFree(files archive.Files, name string) bool {
	_, taken := files[name]
	return !taken && len(files.Inside(name)) == 0 && len(metaFiles(archive.Files{name: nil})) == 0
}

// portable is a name without the colons that no archive may hold.
func portable(name string) string { return strings.ReplaceAll(name, ":", "-") }
