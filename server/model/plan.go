package model

import (
	"time"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

// PlanStatus is one of RFS's execution plan statuses.
type PlanStatus string

// The plan statuses. A plan ends PlanApplied even when its deployment fails.
const (
	PlanCreating  PlanStatus = "CREATION_IN_PROGRESS"
	PlanFailed    PlanStatus = "CREATION_FAILED"
	PlanAvailable PlanStatus = "AVAILABLE"
	PlanApplying  PlanStatus = "APPLY_IN_PROGRESS"
	PlanApplied   PlanStatus = "APPLIED"
)

// Plan is a reviewed set of changes that can be applied once.
type Plan struct {
	ID            string
	Name          string
	Description   string
	StackID       string
	Status        PlanStatus
	StatusMessage problem.Message
	// Destroy is set on the plan that deletes the whole stack, and Rollback on one that undoes a failed deployment.
	Destroy  bool
	Rollback bool
	// Stale says why an available plan can no longer be applied; it is zero while it can.
	Stale           problem.Message
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	Summary         PlanSummary
	CreatedBy       string
	CreatedAt       time.Time
	AppliedAt       time.Time
	Approval        Approval
	// Verdicts are those of the hooks that are switched on or, once the plan is no longer current, that were.
	Verdicts []Verdict
	// Blocked says which hook keeps a current plan from being applied; it is zero when none does.
	Blocked problem.Message
}

// Approval tells of the second person whom an environment may want for a plan.
type Approval struct {
	// Awaited says that the plan cannot be applied until someone other than its maker approves it.
	Awaited bool
	// MakerID is the user who may not approve it.
	MakerID string
	By      string
	At      time.Time
}

// WaitingPlan is a plan that awaits approval, with its stack.
type WaitingPlan struct {
	Plan
	Stack Stack
}

// Current reports whether the plan is made, unapplied and not stale.
func (p Plan) Current() bool { return p.Status == PlanAvailable && p.Stale.IsZero() }

// Applicable reports whether Apply would be accepted.
func (p Plan) Applicable() bool { return p.Current() && p.Blocked.IsZero() && !p.Approval.Awaited }

// PlanSummary counts resources by what happens to them.
type PlanSummary struct {
	Add     int `json:"add"`
	Change  int `json:"change"`
	Replace int `json:"replace"`
	Remove  int `json:"remove"`
	// Import counts resources that are taken in, changed or not. Keep counts those let go of without deleting them.
	Import int `json:"import"`
	Keep   int `json:"keep"`
}

// Destructive reports whether applying destroys anything, and so needs an explicit confirmation.
func (s PlanSummary) Destructive() bool { return s.Replace+s.Remove > 0 }

// Steps is the number of operations that applying performs.
func (s PlanSummary) Steps() int { return s.Add + s.Change + 2*s.Replace + s.Remove }

// PlanDetail is everything a reviewer needs.
type PlanDetail struct {
	Plan
	// Waiting says why a plan that is being made will not be for now.
	Waiting problem.Message
	Stack   Stack
	Changes []Change
	// Drift is what was changed (diagram.Drifted) or deleted (diagram.Missing) outside the stack. Changes undo it.
	Drift []Change
	Moves []Move
	// Providers maps provider sources to the versions that the plan was made with.
	Providers map[string]string
	Outputs   []AttributeChange
	Inputs    []Value
	// Problems are the warnings of compiling and planning or, for a failed plan, its errors.
	Problems problem.List
	// Diagram includes the nodes that the plan removes.
	Diagram diagram.Diagram
	Marks   diagram.Marks
	// Cost is added by whoever shows the plan.
	Cost *Estimate
}

// Move gives a resource a new address, or a node a new name, and by itself changes nothing in it.
type Move struct {
	From       string `json:"from"`
	To         string `json:"to"`
	FromNodeID string `json:"fromNodeId,omitempty"`
	ToNodeID   string `json:"toNodeId,omitempty"`
}

// Change is what a plan does to one resource. Action is diagram.Add, Change, Replace, Remove, Import or Keep.
type Change struct {
	Address    string        `json:"address"`
	Type       string        `json:"type"`
	NodeID     string        `json:"nodeId,omitempty"`
	NodeName   string        `json:"nodeName,omitempty"`
	PhysicalID string        `json:"physicalId,omitempty"`
	Action     diagram.State `json:"action"`
	// Imported says that the resource is taken in first. The action is Import when nothing else happens to it.
	Imported bool `json:"imported,omitempty"`
	// Reason explains a replacement that no attribute forces.
	Reason problem.Message `json:"reason,omitzero"`
	// HoldsData warns that a resource which is removed or replaced is a database, volume, bucket or claim.
	HoldsData  bool              `json:"holdsData,omitempty"`
	Attributes []AttributeChange `json:"attributes,omitempty"`
}

// AttributeChange is one value before and after, as in Value.Text. A nil side does not exist.
type AttributeChange struct {
	// Path is dotted, with list indices.
	Path   string  `json:"path"`
	Before *string `json:"before,omitempty"`
	After  *string `json:"after,omitempty"`
	// Unknown says that After is only known once applied.
	Unknown bool `json:"unknown,omitempty"`
	// Secret says that the value changes but both sides are withheld: a side that exists is empty.
	Secret            bool `json:"secret,omitempty"`
	ForcesReplacement bool `json:"forcesReplacement,omitempty"`
}

// Proposal asks for a plan: for a new stack when StackID is empty, else for an update.
type Proposal struct {
	StackID       string
	Name          string
	Description   string
	EnvironmentID string
	TemplateID    string
	// TemplateVersion 0 means the latest.
	TemplateVersion int
	// Source, if set, is deployed in place of a stored template, whose name, ID and version then only label it.
	Source       *Source
	TemplateName string
	// Inputs are as typed, and may hold secrets. An input left out takes its default.
	Inputs map[string]string
	// Keep names the inputs that keep the stack's present value, which is how a secret survives an update.
	Keep []string
	// Bound maps inputs to the outputs that fill them, each ENVIRONMENT/STACK/OUTPUT. If it is nil, kept inputs stay bound.
	Bound map[string]string
	// BasePlanID makes Keep take its values from an earlier plan of the stack, for going back to the inputs.
	BasePlanID string
	// ValuesFile holds more inputs, pasted or uploaded as tfvars, YAML or JSON. They outrank Inputs and Keep.
	ValuesFile *File
	// Variables holds more inputs still, and is remembered as it was written.
	Variables *WrittenVariables
	// State is a terraform.tfstate to adopt, for a stack that has no resources.
	State []byte
	// AutoRollback and DeletionProtection are read only for a new stack.
	AutoRollback       bool
	DeletionProtection bool
	// PlanName is generated when empty.
	PlanName        string
	PlanDescription string
}

// FormRequest asks for the deploy form of a template's version (0: the latest).
// With a StackID the fields carry that stack's present values or, with a BasePlanID too, that plan's.
type FormRequest struct {
	TemplateID      string
	TemplateVersion int
	StackID         string
	BasePlanID      string
}
