package model

import (
	"time"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

// KeptDraft is one user's unsaved work on a template.
type KeptDraft struct {
	// Subject is the template's ID, or any other ID for a design that was never saved.
	Subject string `json:"subject"`
	// ID and Revision tell one state of a draft from every other. Tab is the browser tab that wrote it.
	ID          string         `json:"id"`
	Revision    int            `json:"revision"`
	Tab         string         `json:"tab"`
	Format      TemplateFormat `json:"format"`
	BaseVersion int            `json:"baseVersion"`
	// Files has texts by path. A blueprint's one text has the empty path.
	Files     map[string]string `json:"files,omitempty"`
	UpdatedAt time.Time         `json:"updatedAt"`
	// TemplateName is filled in a list, for a draft of a template that still exists.
	TemplateName string `json:"-"`
}

// Company is what someone who has a template open should know of the others.
type Company struct {
	// Others are the names of the other users. Elsewhere says that the user has it open in another tab too.
	Others    []string `json:"others"`
	Elsewhere bool     `json:"elsewhere"`
	// Latest is the number of the newest version, and Author saved it.
	Latest int    `json:"latest"`
	Author string `json:"author"`
}

// PreviewRequest asks what an unsaved blueprint would do to a stack.
type PreviewRequest struct {
	StackID string `json:"stackId"`
	Text    string `json:"text"`
	// TemplateID and BaseVersion name the version being edited, whose package has the text's other files.
	TemplateID  string `json:"templateId"`
	BaseVersion int    `json:"baseVersion"`
	// Package, when not nil, has those files as they are being edited.
	Package map[string]string `json:"package"`
	// Inputs outrank the stack's present values, and may hold secrets.
	Inputs map[string]string `json:"inputs"`
}

// Preview is a plan that is stored nowhere, and so can never be applied.
type Preview struct {
	// Fields are the blueprint's inputs. While Missing names any of them, nothing is planned.
	Fields  []InputField
	Missing []string
	// Failure says why there is no plan.
	Failure  problem.Message
	Problems problem.List
	Summary  PlanSummary
	Changes  []Change
	Marks    diagram.Marks
	// Leaving has the nodes that the stack has and the blueprint lacks, and the edges that touch them.
	Leaving diagram.Diagram
}
