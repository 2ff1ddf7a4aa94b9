package wire

import "time"

// StackRef names a stack.
type StackRef struct {
	EnvironmentRef
	StackName string `json:"stack_name"`
	StackID   string `json:"stack_id,omitempty" doc:"Picks one stack of that name, which may be a deleted one. Without it, the live one."`
}

// StackQuery narrows the list of stacks, which puts failed and busy ones first.
type StackQuery struct {
	Environment string `json:"environment,omitempty" doc:"Every environment that the caller may view when left out."`
	Search      string `json:"search,omitempty"`
	Show        string `json:"show,omitempty" enum:"busy,failed,deleted" doc:"Every live stack when left out."`
	Paging
}

// Stack is a set of resources that are deployed together.
type Stack struct {
	ID                 string    `json:"id"`
	Name               string    `json:"name"`
	Environment        string    `json:"environment"`
	Description        string    `json:"description"`
	Simulated          bool      `json:"simulated"`
	Status             string    `json:"status" doc:"One of RFS's, or DELETION_COMPLETE."`
	StatusMessage      string    `json:"status_message,omitempty"`
	TemplateName       string    `json:"template_name,omitempty"`
	TemplateVersion    int       `json:"template_version,omitempty"`
	Resources          int       `json:"resources"`
	Drifted            int       `json:"drifted"`
	AutoRollback       bool      `json:"auto_rollback"`
	DeletionProtection bool      `json:"deletion_protection"`
	CreatedBy          string    `json:"created_by"`
	CreatedAt          time.Time `json:"created_at"`
	UpdatedAt          time.Time `json:"updated_at"`
}

// Stacks is a page of stacks.
type Stacks struct {
	Stacks []Stack `json:"stacks"`
	More
}

// StackSummary is a stack as it stood just after one event.
type StackSummary struct {
	Stack
	LastEvent     int64       `json:"last_event" doc:"Stream the events after this one to miss nothing."`
	Deployment    *Deployment `json:"deployment,omitempty" doc:"The latest, which may be a rollback."`
	Failure       *Failure    `json:"failure,omitempty" doc:"How the last deployment or deletion went wrong, also once it has been rolled back."`
	HeldPlanID    string      `json:"held_plan_id,omitempty" doc:"A plan that a rollback or a continuation stopped at. Applying it, confirmed, goes on."`
	CheckingDrift bool        `json:"checking_drift"`
}

// Deployment is one run that changes a stack's resources.
type Deployment struct {
	ID         string    `json:"id"`
	Kind       string    `json:"kind" enum:"deploy,rollback,delete,refresh,restore"`
	Status     string    `json:"status" enum:"queued,running,succeeded,failed,cancelled,interrupted,held"`
	Message    string    `json:"message,omitempty"`
	PlanID     string    `json:"plan_id,omitempty"`
	Cancelling bool      `json:"cancelling"`
	Waiting    string    `json:"waiting,omitempty" doc:"What a queued deployment is waiting for."`
	Done       int       `json:"done"`
	Total      int       `json:"total" doc:"A replacement counts twice."`
	StartedBy  string    `json:"started_by"`
	CreatedAt  time.Time `json:"created_at"`
	FinishedAt time.Time `json:"finished_at,omitzero"`
}

// Failure tells how a deployment went wrong.
type Failure struct {
	Deployment Deployment `json:"deployment"`
	Errors     []Problem  `json:"errors"`
}

// Resource is one instance in a stack.
type Resource struct {
	Address       string `json:"address"`
	Type          string `json:"type"`
	Node          string `json:"node,omitempty"`
	PhysicalID    string `json:"physical_id,omitempty"`
	PhysicalName  string `json:"physical_name,omitempty"`
	Status        string `json:"status" doc:"Empty while the resource waits for its creation."`
	StatusMessage string `json:"status_message,omitempty"`
}

// Resources lists all of a stack's resources.
type Resources struct {
	Resources []Resource `json:"resources"`
}

// Outputs lists a stack's outputs, secrets withheld.
type Outputs struct {
	Outputs []Value `json:"outputs"`
}

// OutputRef names an output.
type OutputRef struct {
	StackRef
	OutputName string `json:"output_name"`
}

// Cancellation interrupts a stack's deployment, which lets the resources in hand finish.
type Cancellation struct {
	StackRef
	Force bool `json:"force,omitempty" doc:"Kills a deployment that has already been cancelled. Changes in hand are left in flight."`
}

// Waiting lets a request wait for work to end. It is answered when the time is up all the same: ask again.
type Waiting struct {
	Wait int `json:"wait,omitempty" min:"0" max:"60" doc:"Seconds to wait, at most, while the work is under way."`
}

// DriftQuery asks for the outcome of a stack's last drift check.
type DriftQuery struct {
	StackRef
	Waiting
}

// Drift is the outcome of a stack's last drift check.
type Drift struct {
	Checking  bool      `json:"checking" doc:"A check is under way, and the other fields tell of the one before."`
	CheckedAt time.Time `json:"checked_at,omitzero" doc:"Absent when there has been no check since the last deployment."`
	Error     string    `json:"error,omitempty"`
	Changes   []Change  `json:"changes" doc:"before is what the stack recorded, and after what is there now."`
}
