package model

import (
	"time"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

// TemplateFormat is the language that a template is written in.
type TemplateFormat string

// A Blueprint is a template in TOSCA. HCL is OpenTofu's own language: a .tf, a .tf.json or a zip of them.
const (
	Blueprint TemplateFormat = "blueprint"
	HCL       TemplateFormat = "hcl"
)

// Template is a name with immutable versions.
type Template struct {
	ID   string
	Name string
	// Title is what a public template is called in the gallery; a user's template has none.
	Title       problem.Text
	Description problem.Text
	// Public templates ship with the product and cannot be changed; saving one makes a copy.
	Public bool
	// In a list, Latest.Diagram is cut down to what a thumbnail can show.
	Latest    TemplateVersion
	CreatedAt time.Time
	UpdatedAt time.Time
}

// TemplateVersion is one saved text of a template. Number 2 is shown as V2.
type TemplateVersion struct {
	ID           string
	TemplateID   string
	TemplateName string
	Number       int
	Note         string
	Format       TemplateFormat
	FileName     string
	Size         int
	// Errors counts the problems that would stop a deployment: unfinished work can be saved.
	Errors    int
	Nodes     int
	Diagram   diagram.Diagram
	CreatedBy string
	CreatedAt time.Time
}

// Source is a template's file exactly as it was saved.
type Source struct {
	Format   TemplateFormat
	FileName string
	Content  []byte
}

// DeployForm is what a template asks of whoever deploys it.
type DeployForm struct {
	Fields []InputField
	// RunsScripts says that a real environment must be trusted.
	RunsScripts bool
}

// InputField is one field of the deploy form.
type InputField struct {
	Name string
	// Type is "string", "integer", "float", "boolean", "ip", "list" or "map". Lists and maps are typed as JSON,
	// or else as YAML for a blueprint and as HCL for an HCL template.
	Type        string
	Description problem.Text
	// Group is the heading that the field stands under.
	Group  problem.Text
	Secret bool
	// Required is true when there is no default. Default is never filled for a secret.
	Required bool
	Default  string
	Choices  []string
	// Rules word the constraints, to show as help.
	Rules    []problem.Message
	Advanced bool
	// Picker is the type of an input whose choices an environment can give.
	Picker string
	// Bound names the output that the stack takes the value from, as ENVIRONMENT/STACK/OUTPUT.
	Bound string
	// Current is the stack's present value. For a secret only HasCurrent is set.
	Current    string
	HasCurrent bool
}

// DiffLine is one line of a comparison. Kind is ' ', '-' or '+'; a line number is 0 on the side that lacks the line.
type DiffLine struct {
	Kind     rune
	Old, New int
	Text     string
}

// DiffHunk is a run of changed lines with their context.
type DiffHunk struct {
	// File is the path that changed, when either version has several files. A hunk with no lines stands for
	// a file that is not text, or an empty one that came or went.
	File  string
	Lines []DiffLine
}

// TemplateQuery narrows the library. Own templates come first, the most recently changed on top; then the public ones.
type TemplateQuery struct {
	// Search finds the templates whose name, title and description hold all of its words, in any case.
	Search string
	// Show is "" for every template, or "own" or "public".
	Show string
	Paging
}
