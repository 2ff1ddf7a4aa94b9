// Package language is the one door to a template of any format, for the library, stacks and the commands.
package language

import (
	"slices"
	"strings"

	"stackwright/server/compile"
	"stackwright/server/diagram"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Template is a template that has been read, whatever problems it has. It may be shared.
type Template interface {
	// Description is what the template says of itself, if anything.
	Description() problem.Text
	// Form lists the fields of the deploy form, in file order.
	Form() []model.InputField
	// Variables lists the variables or inputs as they are declared, in file order.
	Variables() []model.Variable
	// Diagram is laid out, and its details come from literals and defaults.
	Diagram() diagram.Diagram
	// Providers lists those that the template could need, whatever its inputs. A remote module's are not known.
	Providers() []execution.Provider
	// Prepare returns nil when there are errors, those of Read included. It does not repeat Read's warnings.
	// No problem shows a secret.
	Prepare(Request) (*Prepared, problem.List)
}

// Request is everything, besides the template, that a configuration depends on.
type Request struct {
	// Inputs holds text as it was typed, or values decoded from JSON. An input that is absent takes its default.
	Inputs map[string]any
	Stack  compile.Stack
	// Bindings are those of the stack's latest Prepared, or nil for a new stack.
	Bindings compile.Bindings
	Policy   Policy
}

// Policy says what a template may do where it is going.
type Policy struct {
	// Trusted is the environment's switch. It counts for nothing when Simulated is set.
	Trusted bool
	// AllowedProviders are the source addresses that an untrusted template may use.
	AllowedProviders []string
	// Confined says that the kernel keeps the engine inside its run's folder.
	Confined  bool
	Simulated bool
}

// Prepared is a template with its values, ready for the engine. Bundle and Secrets hold secrets: store them encrypted.
type Prepared struct {
	Bundle execution.Bundle
	// Secrets lists the values to mask wherever they might show, longest first.
	Secrets []string
	// Inputs are the effective values in file order, without the text of secrets.
	Inputs []model.Value
	// Bindings are to be handed to the stack's next Request.
	Bindings compile.Bindings
	// Modules are the private modules that the bundle holds, as they were uploaded.
	Modules []Module
	// Imports says that the template has import blocks.
	Imports bool
	// RollsBack says that a nested stack asks for a rollback on failure, which then holds for the whole deployment.
	RollsBack bool
	Map       SourceMap
	// Diagram is the template's, with details that come from these inputs.
	Diagram diagram.Diagram
}

// Extensions lists the endings of the file names that FormatOf knows.
func Extensions() []string {
	return slices.Concat(hclExtensions, blueprintExtensions)
}

var (
	hclExtensions       = []string{".tf", ".tf.json", ".tofu", ".tofu.json", ".zip", ".csar", ".tar", ".tar.gz", ".tgz"}
	blueprintExtensions = []string{".yaml", ".yml", ".json"}
)

// Extension returns the known ending of a file's name as it is written, such as .tf.json, or "".
func Extension(fileName string) string {
	for _, extension := range Extensions() {
		if start := len(fileName) - len(extension); start >= 0 && strings.EqualFold(fileName[start:], extension) {
			return fileName[start:]
		}
	}
	return ""
}

// FormatOf tells a template's format by its file's name. It is "" for a name that is no template's.
// An archive counts as HCL until Open has looked inside.
func FormatOf(fileName string) model.TemplateFormat {
	switch extension := strings.ToLower(Extension(fileName)); {
	case extension == "":
		return ""
	case slices.Contains(hclExtensions, extension):
		return model.HCL
	}
	return model.Blueprint
}

// Read parses and checks a template. The Template is nil only when the source is unreadable.
func Read(source model.Source, library Library) (Template, problem.List) {
	opened, err := Open(source)
	if err != nil {
		return nil, Unreadable(source.FileName, err)
	}
	return opened.Read(library)
}
