package model

import (
	"strings"
	"time"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

// StackStatus is one of RFS's stack statuses.
type StackStatus string

// The stack statuses. RFS forgets a deleted stack; ours keeps its history under DeletionComplete.
const (
	CreationComplete     StackStatus = "CREATION_COMPLETE"
	DeploymentInProgress StackStatus = "DEPLOYMENT_IN_PROGRESS"
	DeploymentFailed     StackStatus = "DEPLOYMENT_FAILED"
	DeploymentComplete   StackStatus = "DEPLOYMENT_COMPLETE"
	RollbackInProgress   StackStatus = "ROLLBACK_IN_PROGRESS"
	RollbackFailed       StackStatus = "ROLLBACK_FAILED"
	RollbackComplete     StackStatus = "ROLLBACK_COMPLETE"
	DeletionInProgress   StackStatus = "DELETION_IN_PROGRESS"
	DeletionFailed       StackStatus = "DELETION_FAILED"
	DeletionComplete     StackStatus = "DELETION_COMPLETE"
)

// Busy reports whether a run is changing the stack.
func (s StackStatus) Busy() bool { return strings.HasSuffix(string(s), "_IN_PROGRESS") }

// Failed reports whether the last run failed.
func (s StackStatus) Failed() bool { return strings.HasSuffix(string(s), "_FAILED") }

// Stack is a set of resources that are deployed together.
type Stack struct {
	ID              string
	Name            string
	EnvironmentID   string
	EnvironmentName string
	Simulated       bool
	Status          StackStatus
	StatusMessage   problem.Message
	// The template of the latest deployment; empty before the first.
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	Format          TemplateFormat
	Resources       int
	// NeverDeployed says that no plan has been applied, even in part. KeepEmpty says that it outlasts its plans all the same.
	NeverDeployed, KeepEmpty bool
	Agencies                 []StackAgency
	StackSettings
	// Drifted counts the resources that the last drift check found changed or gone. Any deployment resets it.
	Drifted int
	// DriftCheckedAt and NextDriftCheck are zero when there has been, or will be, none.
	DriftCheckedAt time.Time
	NextDriftCheck time.Time
	CreatedBy      string
	CreatedAt      time.Time
	UpdatedAt      time.Time
	// Outdated says that an output which an input is bound to has changed.
	Outdated bool
}

// StackQuery narrows the stack list, which puts failed stacks first, then busy ones, then the most recently changed.
type StackQuery struct {
	Search        string
	EnvironmentID string
	TemplateID    string
	// Show is "" for every live stack, or "busy", "failed" or "deleted".
	Show string
	Paging
}

// Snapshot is a stack as it stood just after event LastEvent, which is where a live page resumes from.
type Snapshot struct {
	Stack     Stack
	Marks     diagram.Marks
	LastEvent int64
	// ConfigurationID changes when the diagram does.
	ConfigurationID string
	// Deployment is the latest one, or nil.
	Deployment *Deployment
	// InFlight lists the changes that were cut off and are still to be looked into.
	InFlight []InFlightChange
	// Feeds are the stack's bound inputs, and other stacks' inputs that are bound to its outputs.
	Feeds []Feed
	// HeldPlanID is a plan that a rollback or a continuation stopped at. Applying it, confirmed, goes on.
	HeldPlanID string
	// CheckingDrift says that a drift check is queued or running.
	CheckingDrift bool
	Can           Abilities
}

// Deployment is one run that changes a stack's resources.
type Deployment struct {
	ID string
	// Kind is "deploy", "rollback", "delete", "refresh" (drift was accepted) or "restore" (an earlier state was).
	Kind string
	// Status is "queued", "running", "succeeded", "failed", "cancelled", "interrupted" or "held" (it stopped to ask).
	Status          string
	Message         problem.Message
	PlanID          string
	TemplateName    string
	TemplateVersion int
	// Cancelling says that the engine has been interrupted and is being waited for.
	Cancelling bool
	// Waiting says what a queued deployment is waiting for. Only a Snapshot fills it.
	Waiting problem.Message
	// Done of Total changes have finished. A replacement counts twice.
	Done, Total int
	StartedBy   string
	// PlannedBy and ApprovedBy are set when a second person approved the plan.
	PlannedBy, ApprovedBy string
	CreatedAt             time.Time
	// FinishedAt is zero while the deployment runs.
	FinishedAt time.Time
}

// ResourceStatus is CREATION_, UPDATE_ or DELETION_, then IN_PROGRESS, FAILED or COMPLETE.
type ResourceStatus string

// The resource statuses, which are also event types.
const (
	ResourceCreating     ResourceStatus = "CREATION_IN_PROGRESS"
	ResourceCreated      ResourceStatus = "CREATION_COMPLETE"
	ResourceCreateFailed ResourceStatus = "CREATION_FAILED"
	ResourceUpdating     ResourceStatus = "UPDATE_IN_PROGRESS"
	ResourceUpdated      ResourceStatus = "UPDATE_COMPLETE"
	ResourceUpdateFailed ResourceStatus = "UPDATE_FAILED"
	ResourceDeleting     ResourceStatus = "DELETION_IN_PROGRESS"
	ResourceDeleted      ResourceStatus = "DELETION_COMPLETE"
	ResourceDeleteFailed ResourceStatus = "DELETION_FAILED"
	// ResourceKept was let go of instead of deleted. RFS has no such status.
	ResourceKept ResourceStatus = "DELETION_SKIPPED"
)

// Busy reports whether an operation on the resource is under way.
func (s ResourceStatus) Busy() bool { return strings.HasSuffix(string(s), "_IN_PROGRESS") }

// Failed reports whether the last operation on the resource failed.
func (s ResourceStatus) Failed() bool { return strings.HasSuffix(string(s), "_FAILED") }

// Resource is one instance in a stack.
type Resource struct {
	Address       string
	Type          string
	NodeID        string
	NodeName      string
	PhysicalID    string
	PhysicalName  string
	Status        ResourceStatus
	StatusMessage problem.Message
	Elapsed       time.Duration
	Attributes    []Value
	// KeepOnDelete says that its node is marked so. HasKey says that it holds a generated private key to download.
	KeepOnDelete bool
	HasKey       bool
}

// Value is an input, an output or an attribute. Text is a bare string, or JSON for anything else.
// It is empty when Secret is set.
type Value struct {
	Name        string       `json:"name"`
	Text        string       `json:"text,omitempty"`
	Secret      bool         `json:"secret,omitempty"`
	Description problem.Text `json:"description,omitzero"`
}
