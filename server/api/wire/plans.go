package wire

import "time"

// Proposal asks for a plan, and creates the stack, empty, if there is none of that name.
// It gives exactly one of TemplateName, File and Destroy.
type Proposal struct {
	StackRef
	TemplateName    string `json:"template_name,omitempty" doc:"A template of the library."`
	TemplateVersion int    `json:"template_version,omitempty" min:"1" doc:"The latest when left out."`
	File            *File  `json:"file,omitempty" doc:"A blueprint, HCL or an archive, which is not saved in the library."`
	Destroy         bool   `json:"destroy,omitempty" doc:"Plans the deletion of the stack."`

	Inputs     map[string]string `json:"inputs,omitempty" doc:"As typed into the deploy form. An input that is left out takes its default."`
	ValuesFile *File             `json:"values_file,omitempty" doc:"More inputs, as tfvars, YAML or JSON. Those in inputs outrank them."`
	KeepInputs bool              `json:"keep_inputs,omitempty" doc:"An input that is left out keeps the stack's present value instead, secret or not."`

	PlanName           string `json:"plan_name,omitempty" doc:"Generated when left out."`
	PlanDescription    string `json:"plan_description,omitempty"`
	Description        string `json:"description,omitempty" doc:"Read only for a new stack."`
	AutoRollback       bool   `json:"auto_rollback,omitempty" doc:"Read only for a new stack."`
	DeletionProtection bool   `json:"deletion_protection,omitempty" doc:"Read only for a new stack."`
}

// PlanRef names a plan.
type PlanRef struct {
	PlanID string `json:"plan_id"`
}

// PlanQuery asks for a page of a stack's plans.
type PlanQuery struct {
	StackRef
	Paging
}

// PlanDetailQuery asks for a plan, which is under way while its status is CREATION_IN_PROGRESS.
type PlanDetailQuery struct {
	PlanRef
	Waiting
}

// Plan is a set of changes that can be applied once.
type Plan struct {
	ID              string      `json:"id"`
	Name            string      `json:"name"`
	Description     string      `json:"description"`
	Stack           Stack       `json:"stack"`
	Status          string      `json:"status" enum:"CREATION_IN_PROGRESS,CREATION_FAILED,AVAILABLE,APPLY_IN_PROGRESS,APPLIED"`
	StatusMessage   string      `json:"status_message,omitempty"`
	Destroy         bool        `json:"destroy" doc:"It deletes the stack."`
	Destructive     bool        `json:"destructive" doc:"Applying it needs confirm_destructive."`
	Applicable      bool        `json:"applicable" doc:"It is available, and neither stale, blocked nor awaiting approval."`
	Stale           string      `json:"stale,omitempty" doc:"Why it can no longer be applied."`
	Blocked         string      `json:"blocked,omitempty" doc:"Which hook keeps it from being applied."`
	Approval        Approval    `json:"approval"`
	Summary         PlanSummary `json:"summary"`
	TemplateName    string      `json:"template_name,omitempty"`
	TemplateVersion int         `json:"template_version,omitempty"`
	CreatedBy       string      `json:"created_by"`
	CreatedAt       time.Time   `json:"created_at"`
	AppliedAt       time.Time   `json:"applied_at,omitzero"`
}

// Plans is a page of plans, newest first.
type Plans struct {
	Plans []Plan `json:"plans"`
	More
}

// Approval tells of the second person whom an environment may want for a plan.
type Approval struct {
	Awaited bool      `json:"awaited"`
	By      string    `json:"by,omitempty"`
	At      time.Time `json:"at,omitzero"`
}

// PlanSummary counts resources by what happens to them.
type PlanSummary struct {
	Add     int `json:"add"`
	Change  int `json:"change"`
	Replace int `json:"replace"`
	Remove  int `json:"remove"`
	Import  int `json:"import"`
	Keep    int `json:"keep" doc:"Let go of, and not deleted."`
}

// PlanDetail is everything that a reviewer needs.
type PlanDetail struct {
	Plan
	Changes  []Change          `json:"changes"`
	Drift    []Change          `json:"drift" doc:"What was changed or deleted outside the stack. The changes undo it."`
	Moves    []Move            `json:"moves"`
	Inputs   []Value           `json:"inputs"`
	Outputs  []AttributeChange `json:"outputs"`
	Problems []Problem         `json:"problems" doc:"Warnings or, for a failed plan, its errors."`
	Verdicts []Verdict         `json:"verdicts"`
	Cost     *Cost             `json:"cost,omitempty" doc:"Absent when there are no prices to use."`
}

// Change is what a plan does to one resource, or what happened to it outside its stack.
type Change struct {
	Address    string            `json:"address"`
	Type       string            `json:"type"`
	Node       string            `json:"node,omitempty"`
	PhysicalID string            `json:"physical_id,omitempty"`
	Action     string            `json:"action" enum:"add,change,replace,remove,import,keep,drifted,missing"`
	Imported   bool              `json:"imported,omitempty" doc:"The resource is taken in first."`
	Reason     string            `json:"reason,omitempty" doc:"Explains a replacement that no attribute forces."`
	HoldsData  bool              `json:"holds_data,omitempty" doc:"What is removed or replaced is a database, volume, bucket or claim."`
	Attributes []AttributeChange `json:"attributes"`
}

// AttributeChange is one value before and after, written as in Value. A side that is absent does not exist.
type AttributeChange struct {
	Path              string  `json:"path"`
	Before            *string `json:"before,omitempty"`
	After             *string `json:"after,omitempty"`
	Unknown           bool    `json:"unknown,omitempty" doc:"after is only known once applied."`
	Secret            bool    `json:"secret,omitempty" doc:"Both sides are withheld: one that exists is empty."`
	ForcesReplacement bool    `json:"forces_replacement,omitempty"`
}

// Move gives a resource a new address, or a node a new name, and by itself changes nothing in it.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Verdict is what a hook made of a plan.
type Verdict struct {
	Hook         string    `json:"hook"`
	Version      string    `json:"version"`
	Outcome      string    `json:"outcome" enum:"passed,failed,broken"`
	Blocks       bool      `json:"blocks" doc:"A failure that does not block is a warning."`
	Message      string    `json:"message,omitempty"`
	Findings     []Finding `json:"findings"`
	MoreFindings int       `json:"more_findings,omitempty"`
}

// Finding is a resource that a hook named.
type Finding struct {
	Address string `json:"address"`
	Node    string `json:"node,omitempty"`
	Message string `json:"message"`
}

// Cost is what a plan's resources cost in a month of 730 hours. Amounts are decimal numbers, as text.
type Cost struct {
	Currency     string `json:"currency"`
	Illustrative bool   `json:"illustrative" doc:"The prices are the sample book's, and nobody's real ones."`
	Before       string `json:"before"`
	After        string `json:"after"`
	Difference   string `json:"difference"`
	Unpriced     int    `json:"unpriced" doc:"Resources that the amounts leave out for lack of a price."`
	Metered      int    `json:"metered" doc:"Resources that also charge for use, which the amounts leave out."`
}

// Application asks for the deployment of a plan.
type Application struct {
	PlanRef
	ConfirmDestructive bool `json:"confirm_destructive,omitempty" doc:"Needed for a plan that deletes the stack, or removes or replaces a resource."`
}

// Applied is a deployment that has been queued.
type Applied struct {
	Deployment  Deployment `json:"deployment"`
	EventsAfter int64      `json:"events_after" doc:"Stream the events after this number, with the stack's ID, to see the whole deployment."`
}
