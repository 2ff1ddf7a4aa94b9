// Package export turns a stack into a plain OpenTofu folder, which works with no Stackwright.
package export

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"path"
	"path/filepath"
	"text/template"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/problem"
)

//go:embed readme.md.tmpl
var readmeSource string

var readme = template.Must(template.New("readme").Parse(readmeSource))

// folder is an export being made.
type folder struct {
	files map[string][]byte
	// state is the state file, decoded, or nil.
	state object
	notes notes
}

// notes are what the README has to mention.
type notes struct {
	Huawei, Kubernetes bool
	// Unmanaged lists the Kubernetes objects that the state holds and the configuration does not.
	Unmanaged []string
	// Private holds the versions of the private providers in use, by name.
	Private map[string]string
}

type object = map[string]any

// Folder returns a stack's files by slash-separated path. They hold its secrets in clear.
// The state may be empty. A stack that cannot be expressed without Stackwright is a refusal.
func Folder(bundle execution.Bundle, pins map[string]string, state []byte, region string) (map[string][]byte, error) {
	f := &folder{files: map[string][]byte{}}
	for name, content := range bundle.Files {
		if !filepath.IsLocal(name) {
			return nil, problem.Refuse(problem.Invalid, "engine.file.outside", "file", name)
		}
		if name = path.Clean(name); !engine.IsEngineFile(name) {
			f.files[name] = content
		}
	}
	parsed, err := engine.ParseState(state)
	if err != nil {
		return nil, err
	}
	if err := mustHaveNoScripts(bundle, parsed); err != nil {
		return nil, err
	}
	if len(state) > 0 {
		if err := decode(state, &f.state); err != nil {
			return nil, err
		}
	}
	if err := f.translateKubernetes(parsed); err != nil {
		return nil, err
	}
	f.settleProviders(pins, region)
	f.notePrivate(bundle, parsed, pins)
	if f.state != nil {
		f.files["terraform.tfstate"] = encode(f.state)
	}
	if len(bundle.Variables) > 0 {
		f.files["terraform.tfvars.json"] = encode(bundle.Variables)
	}
	var text bytes.Buffer
	err = readme.Execute(&text, f.notes)
	f.add(".", "README.md", text.Bytes())
	return f.files, err
}

// add writes a file of ours beside the template's own, under a longer name if that one is taken.
func (f *folder) add(dir, name string, content []byte) {
	for f.files[path.Join(dir, name)] != nil {
		name = "exported_" + name
	}
	f.files[path.Join(dir, name)] = content
}

// resources are those of the state, to be edited in place.
func (f *folder) resources() []object { return objects(f.state["resources"]) }

func objects(list any) (found []object) {
	items, _ := list.([]any)
	for _, item := range items {
		if fields, ok := item.(object); ok {
			found = append(found, fields)
		}
	}
	return found
}

func decode(content []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// encode is for values that came from JSON, which always go back.
func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return out.Bytes()
}
