package model

import (
	"time"

	"stackwright/server/problem"
)

// HookTarget says which stacks a hook checks.
type HookTarget string

// RFS's targets. A hook that targets no stack is switched off.
const (
	TargetNone HookTarget = "NONE"
	TargetAll  HookTarget = "ALL"
)

// FailureMode says what becomes of a plan that does not pass a hook.
type FailureMode string

// RFS's failure modes.
const (
	ModeWarn FailureMode = "WARN"
	ModeFail FailureMode = "FAIL"
)

// Hook is a named policy with immutable versions, of which the default one runs.
type Hook struct {
	ID             string
	Name           string
	Description    string
	DefaultVersion string
	Target         HookTarget
	Mode           FailureMode
	CreatedAt      time.Time
	UpdatedAt      time.Time
}

// HookRef finds a hook by its name or its ID. When both are given they must agree.
type HookRef struct{ Name, ID string }

// HookVersion describes one version of a hook's policy.
type HookVersion struct {
	HookID      string
	HookName    string
	Version     string
	Description string
	CreatedBy   string
	CreatedAt   time.Time
}

// HookPolicy is a version with its policy: the file as it was given, and the text of each Rego file by its path.
type HookPolicy struct {
	HookVersion
	File    File
	Modules map[string]string
}

// NewHookVersion asks for a version. Policy is a .rego or a .zip file; one with no name is Rego text.
type NewHookVersion struct {
	Version     string
	Description string
	Policy      File
}

// NewHook asks for a hook with its first version. An empty Target is TargetNone, and an empty Mode is ModeWarn.
type NewHook struct {
	Name        string
	Description string
	Target      HookTarget
	Mode        FailureMode
	First       NewHookVersion
}

// HookChange alters a hook. What is nil or empty stays as it is.
type HookChange struct {
	Description    *string
	DefaultVersion string
	Target         HookTarget
	Mode           FailureMode
}

// HookExample is a policy to start from.
type HookExample struct{ Name, Text string }

// HookOutcome is how an evaluation ended.
type HookOutcome string

// The outcomes. HookBroken is an error or a limit, and counts as a failure.
const (
	HookPassed HookOutcome = "passed"
	HookFailed HookOutcome = "failed"
	HookBroken HookOutcome = "broken"
)

// Verdict is what one version of a hook made of a plan. Its JSON is a released format.
type Verdict struct {
	HookID    string          `json:"hookId"`
	HookName  string          `json:"hookName"`
	VersionID string          `json:"versionId"`
	Version   string          `json:"version"`
	Mode      FailureMode     `json:"mode"`
	Outcome   HookOutcome     `json:"outcome"`
	Message   problem.Message `json:"message,omitzero"`
	Findings  []HookFinding   `json:"findings,omitempty"`
	// More counts the findings that were left out.
	More int `json:"more,omitempty"`
}

// Blocks reports whether the verdict keeps its plan from being applied.
func (v Verdict) Blocks() bool { return v.Outcome != HookPassed && v.Mode == ModeFail }

// About is what the verdict has against one resource.
func (v Verdict) About(finding HookFinding) problem.Message {
	if finding.Text != "" {
		return problem.Verbatim(finding.Text)
	}
	return v.Message
}

// HookFinding is a resource that a policy named. It has no node if the template has no such address.
type HookFinding struct {
	Address  string `json:"address"`
	Text     string `json:"text,omitempty"`
	NodeID   string `json:"nodeId,omitempty"`
	NodeName string `json:"nodeName,omitempty"`
}

// HookTrial is what a policy would make of an earlier plan.
type HookTrial struct {
	Plan    Plan
	Stack   Stack
	Verdict Verdict
}
