package model

import (
	"strings"
	"time"

	"stackwright/server/problem"
)

// SetAction is what an operation does, by RFS's name.
type SetAction string

// The actions. DeploySet alone changes the set's template and variables.
const (
	CreateInstances SetAction = "CREATE_STACK_INSTANCES"
	UpdateInstances SetAction = "UPDATE_STACK_INSTANCES"
	DeleteInstances SetAction = "DELETE_STACK_INSTANCES"
	DeploySet       SetAction = "DEPLOY_STACK_SET"
)

// AccountFilter says how a list of accounts bears on the accounts of folders.
type AccountFilter string

// RFS's filter types.
const (
	FilterNone         AccountFilter = "NONE"
	FilterIntersection AccountFilter = "INTERSECTION"
	FilterDifference   AccountFilter = "DIFFERENCE"
	FilterUnion        AccountFilter = "UNION"
)

// SetTargets name environments in one of three ways: All, EnvironmentIDs, or Regions by accounts or folders.
// Refusals name the fields "targets", "regions", "accounts", "folders" and "filter". The JSON is a released format.
type SetTargets struct {
	// All means every instance that the set has.
	All            bool     `json:"all,omitempty"`
	EnvironmentIDs []string `json:"environmentIds,omitempty"`

	Regions  []string `json:"regions,omitempty"`
	Accounts []string `json:"accounts,omitempty"`
	// AccountsFile is CSV, in place of Accounts. AccountsURI says where it came from, and is only echoed.
	AccountsFile []byte `json:"-"`
	AccountsURI  string `json:"accountsUri,omitempty"`
	// Folders include those below them: "prod" holds "prod/eu".
	Folders []string      `json:"folders,omitempty"`
	Filter  AccountFilter `json:"filter,omitempty"`
}

// RegionConcurrency says whether regions take turns.
type RegionConcurrency string

// RFS's region concurrency types.
const (
	RegionsInSequence RegionConcurrency = "SEQUENTIAL"
	RegionsInParallel RegionConcurrency = "PARALLEL"
)

// ToleranceMode says whether concurrency shrinks as failures use up the tolerance.
type ToleranceMode string

// RFS's failure tolerance modes.
const (
	StrictTolerance ToleranceMode = "STRICT_FAILURE_TOLERANCE"
	SoftTolerance   ToleranceMode = "SOFT_FAILURE_TOLERANCE"
)

// SetPreferences pace one operation. Counts are per region. The zero value is one at a time, stopping at the first failure.
// Refusals name the fields "regionConcurrency", "regionOrder", "tolerance", "concurrency", "mode" and "canary".
// The JSON is a released format.
type SetPreferences struct {
	RegionConcurrency RegionConcurrency `json:"regionConcurrency,omitempty"`
	RegionOrder       []string          `json:"regionOrder,omitempty"`
	// At most one of each pair is set.
	ToleranceCount    *int          `json:"toleranceCount,omitempty"`
	TolerancePercent  *int          `json:"tolerancePercent,omitempty"`
	ConcurrentCount   *int          `json:"concurrentCount,omitempty"`
	ConcurrentPercent *int          `json:"concurrentPercent,omitempty"`
	Mode              ToleranceMode `json:"mode,omitempty"`
	// Canary has one target go first and alone, and nothing follow if it fails: the environment CanaryID, or else the first.
	Canary   bool   `json:"canary,omitempty"`
	CanaryID string `json:"canaryId,omitempty"`
}

// SetRequest asks for an operation.
type SetRequest struct {
	SetID       string
	Action      SetAction
	Targets     SetTargets
	Preferences SetPreferences
	// Template and Variables are read for DeploySet, and replace the set's. The zero Template keeps the set's own.
	Template  SetTemplate
	Variables Variables
	// Overrides are read for CreateInstances and UpdateInstances. Nil keeps what each instance has.
	// Refusals name the field "overrides", or carry problems that name inputs.
	Overrides *Overrides
	// KeepResources is read for DeleteInstances: the stacks go, and their resources stay.
	KeepResources bool
	// Preview plans every target and then waits, changing nothing, until someone proceeds.
	Preview bool
}

// TargetCheck is one environment that a request would reach, with the outcome of trying its credentials.
type TargetCheck struct {
	Cell
	Check ConnectionCheck
}

// OperationStatus is one of RFS's stack set operation statuses.
type OperationStatus string

// The operation statuses. Failures within the tolerance end OperationComplete.
const (
	OperationQueued   OperationStatus = "QUEUE_IN_PROGRESS"
	OperationRunning  OperationStatus = "OPERATION_IN_PROGRESS"
	OperationComplete OperationStatus = "OPERATION_COMPLETE"
	OperationFailed   OperationStatus = "OPERATION_FAILED"
	OperationStopping OperationStatus = "STOP_IN_PROGRESS"
	OperationStopped  OperationStatus = "STOP_COMPLETE"
)

// Live reports whether the operation has yet to end.
func (s OperationStatus) Live() bool { return strings.HasSuffix(string(s), "_IN_PROGRESS") }

// OperationStage is how far a running operation has come. It is empty for one that is queued or has ended.
type OperationStage string

// The stages, in order. Only a preview has the middle two; at StageReview it waits for a person.
const (
	StageChecking   OperationStage = "checking"
	StagePreviewing OperationStage = "previewing"
	StageReview     OperationStage = "review"
	StageRolling    OperationStage = "rolling"
)

// SetOperation is one rollout.
type SetOperation struct {
	ID string
	// Number counts the set's operations from 1.
	Number        int
	SetID         string
	SetName       string
	Action        SetAction
	Status        OperationStatus
	StatusMessage problem.Message
	Stage         OperationStage
	Preview       bool
	KeepResources bool
	// Targets and Preferences are as they were asked for. Targets is zero for someone who may not see them all.
	Targets         SetTargets
	Preferences     SetPreferences
	Agencies        SetAgencies
	TemplateID      string
	TemplateName    string
	TemplateVersion int
	// Counts covers the targets that the asking actor may see.
	Counts InstanceCounts
	Can    OperationAbilities
	// StartedBy started it, or was the last to proceed with it, resume it or have it plan again. It acts as that user.
	StartedBy string
	CreatedAt time.Time
	UpdatedAt time.Time
	// FinishedAt is zero while the operation is live.
	FinishedAt time.Time
}

// OperationAbilities say what the asking actor could do with an operation as it stands.
type OperationAbilities struct {
	Stop, Resume bool
	// Proceed and Replan are for an operation at StageReview.
	Proceed, Replan bool
}

// TargetStep is what a target that has not ended is doing.
type TargetStep string

// The steps. A previewed target rests at StepPlanned, still waiting, until its turn comes.
const (
	StepPlanning    TargetStep = "planning"
	StepPlanned     TargetStep = "planned"
	StepApproval    TargetStep = "approval"
	StepApplying    TargetStep = "applying"
	StepRollingBack TargetStep = "rolling-back"
)

// OperationTarget is one instance's part in an operation.
type OperationTarget struct {
	Cell
	InstanceID string
	Canary     bool
	Status     InstanceStatus
	// StatusMessage says why it failed or was cancelled, or what it waits for.
	StatusMessage problem.Message
	Step          TargetStep
	StackID       string
	PlanID        string
	Summary       PlanSummary
	// StartedAt and FinishedAt are zero until then.
	StartedAt  time.Time
	FinishedAt time.Time
}

// OperationDetail is an operation with the targets that the asking actor may see, in the order of the rollout.
type OperationDetail struct {
	SetOperation
	Items []OperationTarget
	// Regions are in the order of the rollout, and Accounts in order of name: the two sides of the grid.
	Regions, Accounts []string
	// Hidden counts the targets that the actor may not see.
	Hidden int
	// PlansDigest changes whenever a target gets another plan. Proceeding takes the one that was reviewed.
	PlansDigest string
}

// PlanGroup is the targets of an operation whose plans are alike but for names, ids, account and region, or that failed alike.
type PlanGroup struct {
	Targets []OperationTarget
	// Odd is set on every group but the largest that can be applied.
	Odd bool
	// Failure says why these targets cannot be applied.
	Failure problem.Message
	// Plan is that of the first target. It is nil where there is none, as when nothing is left to delete.
	Plan *PlanDetail
	// Differences set an odd group's plan apart from that of the usual group. Secrets are left out.
	Differences []PlanDifference
}

// PlanDifference is an input (no Address), the action on a resource (no Path) or one attribute's new value.
// A side is nil where that plan changes nothing.
type PlanDifference struct {
	Address, NodeName, Path string
	Usual, Own              *string
}
