package model

import (
	"time"

	"stackwright/server/problem"
)

// PermissionModel says how a stack set's targets are named: by account, or by folder.
type PermissionModel string

// RFS's permission models.
const (
	SelfManaged    PermissionModel = "SELF_MANAGED"
	ServiceManaged PermissionModel = "SERVICE_MANAGED"
)

// SetStatus is one of RFS's stack set statuses.
type SetStatus string

// A set is SetBusy while it has an operation that has not ended.
const (
	SetIdle SetStatus = "IDLE"
	SetBusy SetStatus = "OPERATION_IN_PROGRESS"
)

// SetAgencies are RFS's agency fields. They are recorded and echoed: each environment holds its own credentials.
// Their JSON is a released format.
type SetAgencies struct {
	AdministrationName string `json:"administrationName,omitempty"`
	AdministrationURN  string `json:"administrationUrn,omitempty"`
	ManagedName        string `json:"managedName,omitempty"`
}

// SetSettings are the choices that can be changed without an operation.
// Refusals name the fields "description", "stackDescription" and "agencies".
type SetSettings struct {
	Description string
	// StackDescription is copied to each stack when it is created.
	StackDescription string
	Agencies         SetAgencies
	// ParallelOperations lets several operations be live. Those that share an instance queue.
	ParallelOperations bool
}

// StackSet is one template, with its variables, over many environments.
type StackSet struct {
	ID              string
	Name            string
	PermissionModel PermissionModel
	Status          SetStatus
	SetSettings
	// TemplateName is empty while the set has no template, and TemplateID for one that came inline.
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	Format          TemplateFormat
	// Folders are those that a service-managed set has instances in.
	Folders []string
	// Instances counts those that the asking actor may see.
	Instances InstanceCounts
	// Manageable says that the asking actor may change the set's settings and template, and delete it.
	Manageable bool
	CreatedBy  string
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

// SetTemplate is a version from the library or, when Source is set, a file of its own. The zero value names none.
type SetTemplate struct {
	TemplateID string
	// Version 0 means the latest.
	Version int
	Source  *Source
}

// Variables are values as they are given, secrets included. A name may stand in only one of the parts.
type Variables struct {
	// Values are as typed in a form.
	Values map[string]string
	// File holds more, as tfvars, YAML or JSON. They outrank Values and Keep.
	File *File
	// Keep names the variables that keep their present value unless one is given, which is how a secret survives.
	Keep []string
	// Body and URIContent are RFS's vars_body and what its vars_uri holds: tfvars text. A refusal of their syntax names those two fields.
	Body, URIContent string
}

// Overrides replace an instance's overrides entirely. With UseSetValues they name each of the set's recorded variables once.
type Overrides struct {
	Variables
	UseSetValues []string
}

// ValueSource says where an effective value comes from.
type ValueSource string

// The sources of a value. One that is FromDefault is not recorded, and so cannot be overridden.
const (
	FromDefault  ValueSource = "default"
	FromSet      ValueSource = "set"
	FromOverride ValueSource = "override"
)

// EffectiveValue is what a variable comes to.
type EffectiveValue struct {
	Value
	Source ValueSource
}

// ShownVariables are what may be shown of a set's or an instance's variables.
type ShownVariables struct {
	Values []EffectiveValue
	// Body and URIContent echo the tfvars text of the set, or of the instance's overrides, with secrets masked.
	Body, URIContent string
}

// NewStackSet asks for a set with no instances.
// Refusals name the fields "name", "permissionModel", "template", "values" and those of SetSettings, or carry problems that name inputs.
type NewStackSet struct {
	Name string
	// PermissionModel is SelfManaged when empty, and never changes.
	PermissionModel PermissionModel
	SetSettings
	Template  SetTemplate
	Variables Variables
}

// InstanceStatus is one of RFS's stack instance statuses.
type InstanceStatus string

// The instance statuses. A cancelled one was not started. An inoperable one has had its stack deleted outside the set.
const (
	InstanceWaiting    InstanceStatus = "WAIT_IN_PROGRESS"
	InstanceRunning    InstanceStatus = "OPERATION_IN_PROGRESS"
	InstanceComplete   InstanceStatus = "OPERATION_COMPLETE"
	InstanceFailed     InstanceStatus = "OPERATION_FAILED"
	InstanceCancelled  InstanceStatus = "CANCEL_COMPLETE"
	InstanceInoperable InstanceStatus = "INOPERABLE"
)

// InstanceCounts counts instances, or an operation's targets, by status. Failed includes the inoperable.
type InstanceCounts struct {
	Total, Waiting, Running, Complete, Failed, Cancelled int
	// Drifted is filled for a set only.
	Drifted int
}

// Add counts one more.
func (c *InstanceCounts) Add(status InstanceStatus) {
	c.Total++
	switch status {
	case InstanceWaiting:
		c.Waiting++
	case InstanceRunning:
		c.Running++
	case InstanceComplete:
		c.Complete++
	case InstanceCancelled:
		c.Cancelled++
	default:
		c.Failed++
	}
}

// Cell is an environment as a place in a set's grid.
type Cell struct {
	EnvironmentID   string
	EnvironmentName string
	Account         string
	Region          string
	Simulated       bool
}

// StackInstance is a set's stack in one environment.
type StackInstance struct {
	ID      string
	SetID   string
	SetName string
	Cell
	// StackID and StackName are empty until the first plan is made.
	StackID           string
	StackName         string
	Status            InstanceStatus
	StatusMessage     problem.Message
	LatestOperationID string
	// Overridden names the variables that the instance overrides.
	Overridden []string
	// Outdated says that it was last deployed with an earlier template or earlier variables than the set has, or other overrides.
	Outdated bool
	// TemplateName and TemplateVersion are those of the stack's latest deployment.
	TemplateName    string
	TemplateVersion int
	// Drifted counts the resources that the last drift check found changed or gone.
	Drifted        int
	DriftCheckedAt time.Time
	CheckingDrift  bool
	CreatedAt      time.Time
	UpdatedAt      time.Time
}

// InstanceDetail is an instance with each effective value and its source.
type InstanceDetail struct {
	StackInstance
	Variables ShownVariables
}

// InstanceDrift is an instance with the outcome of its last drift check.
type InstanceDrift struct {
	StackInstance
	Drift Drift
}
