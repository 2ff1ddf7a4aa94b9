package templates

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/hcl"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// yamlStart matches a text whose first line, after comments, is a key or a YAML marker. No HCL file starts so.
var yamlStart = regexp.MustCompile(`^(?:\s|#[^\r\n]*[\r\n])*(?:---|%YAML|["']?[\w.-]+["']?[ \t]*:)`)

// FileOf names a template that came as bare text, which may be a blueprint or HCL, each in either of its syntaxes.
func FileOf(text string) model.File {
	const marker = "tosca_definitions_version"
	file, start := model.File{Name: "main.tf", Content: []byte(text)}, strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if strings.HasPrefix(start, "{") {
		var keys map[string]json.RawMessage
		file.Name = "main.tf.json"
		if err := json.Unmarshal([]byte(start), &keys); keys[marker] != nil || err != nil && strings.Contains(start, marker) {
			file.Name = fileNameFor(start, "")
		}
	} else if yamlStart.MatchString(start) {
		file.Name = "blueprint.yaml"
	}
	return file
}

// SourceOf finds the format of a template that is not in the library. It opens an archive, and parses nothing.
func SourceOf(file model.File) (model.Source, error) {
	source := model.Source{FileName: cleanFileName(file.Name), Content: file.Content}
	if len(file.Content) > limits.FileBytes.Value() {
		return model.Source{}, TooLarge()
	}
	if !archive.Is(source.FileName) {
		if _, err := tosca.Decode(file.Content); err != nil {
			return model.Source{}, err
		}
	}
	opened, err := language.Open(source)
	if err != nil {
		return model.Source{}, err
	}
	source.Format = opened.Format()
	for _, name := range slices.Sorted(maps.Keys(opened.Files)) {
		if source.Format == model.HCL && hcl.IsValues(name) {
			return model.Source{}, problem.Refuse(problem.Invalid, "hcl.values_file", "file", name)
		}
	}
	return source, nil
}
