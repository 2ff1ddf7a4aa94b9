package views

import (
	"strings"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// look is how a status is drawn: the code of its label, a data-tone and an icon.
type look struct{ Code, Tone, Icon string }

const busyIcon = "loader-circle"

// lookOf falls back on the status's own name, so that a new one shows plainly.
func lookOf[Status ~string](looks map[Status]look, status Status) look {
	if found, ok := looks[status]; ok {
		return found
	}
	return look{string(status), "neutral", "circle-dashed"}
}

var stackLooks = map[model.StackStatus]look{
	model.CreationComplete:     {"console.status.not_deployed", "neutral", "circle-dashed"},
	model.DeploymentInProgress: {"console.status.deploying", "info", busyIcon},
	model.DeploymentFailed:     {"console.status.deployment_failed", "danger", "circle-x"},
	model.DeploymentComplete:   {"console.status.deployed", "success", "circle-check"},
	model.RollbackInProgress:   {"operations.status.rolling_back", "warning", busyIcon},
	model.RollbackFailed:       {"operations.status.rollback_failed", "danger", "circle-x"},
	model.RollbackComplete:     {"operations.status.rolled_back", "warning", "undo-2"},
	model.DeletionInProgress:   {"console.status.deleting", "warning", busyIcon},
	model.DeletionFailed:       {"console.status.deletion_failed", "danger", "circle-x"},
	model.DeletionComplete:     {"console.status.deleted", "neutral", "ban"},
}

var resourceLooks = map[model.ResourceStatus]look{
	model.ResourceCreating:     {"console.status.creating", "info", busyIcon},
	model.ResourceCreated:      {"console.status.created", "success", "circle-check"},
	model.ResourceCreateFailed: {"console.status.creation_failed", "danger", "circle-x"},
	model.ResourceUpdating:     {"console.status.updating", "info", busyIcon},
	model.ResourceUpdated:      {"console.status.updated", "success", "circle-check"},
	model.ResourceUpdateFailed: {"console.status.update_failed", "danger", "circle-x"},
	model.ResourceDeleting:     {"console.status.deleting", "warning", busyIcon},
	model.ResourceDeleted:      {"console.status.deleted", "neutral", "circle-check"},
	model.ResourceDeleteFailed: {"console.status.deletion_failed", "danger", "circle-x"},
	model.ResourceKept:         {"operations.status.kept", "info", "pin"},
}

var eventLooks = map[model.EventType]look{
	model.EventLog:     {"console.event.log", "neutral", "info"},
	model.EventWarning: {"console.event.warning", "warning", "triangle-alert"},
	model.EventError:   {"console.event.error", "danger", "circle-alert"},
	model.EventSummary: {"console.event.summary", "neutral", "list-checks"},
	model.EventDrift:   {"operations.drift", "neutral", "git-compare"},
	model.EventStatus:  {"console.event.status", "accent", "layers"},
}

// resourceLook does not call a change failed when nobody knows how it ended.
func resourceLook(status model.ResourceStatus, why problem.Message) look {
	if why.Code == "stacks.in_flight" {
		return look{"operations.event.in_flight", "warning", "circle-question-mark"}
	}
	return lookOf(resourceLooks, status)
}

// scriptLooks are by message, as a script's resource is created or deleted only so that a step runs.
var scriptLooks = map[string]look{
	"scripts.step.started":  {"scripts.badge.started", "info", "arrow-right"},
	"scripts.step.finished": {"scripts.badge.finished", "success", "circle-check"},
	"scripts.step.failed":   {"console.status.failed", "danger", "circle-x"},
}

func eventLook(event model.Event) look {
	if found, ok := scriptLooks[event.Message.Code]; ok {
		return found
	} else if strings.HasPrefix(event.Message.Code, "scripts.step.") { // no script runs
		return eventLooks[model.EventLog]
	}
	status := model.ResourceStatus(event.Type)
	if _, ok := resourceLooks[status]; !ok {
		return lookOf(eventLooks, event.Type)
	}
	found := resourceLook(status, event.Message)
	// An event is in the past, so nothing spins.
	if found.Icon == busyIcon {
		found.Icon = "arrow-right"
	}
	return found
}

var deploymentLooks = map[string]look{
	"queued":      {"console.status.queued", "neutral", "clock"},
	"running":     {"console.status.running", "info", busyIcon},
	"succeeded":   {"console.status.succeeded", "success", "circle-check"},
	"failed":      {"console.status.failed", "danger", "circle-x"},
	"interrupted": {"console.status.interrupted", "warning", "triangle-alert"},
	"cancelled":   {"operations.status.cancelled", "warning", "circle-stop"},
	"held":        {"operations.status.held", "accent", "list-checks"},
}

func runLook(run model.Deployment) look {
	if run.Cancelling && run.FinishedAt.IsZero() {
		return look{"operations.status.cancelling", "warning", busyIcon}
	}
	return lookOf(deploymentLooks, run.Status)
}

var planLooks = map[model.PlanStatus]look{
	model.PlanCreating:  {"console.status.planning", "info", busyIcon},
	model.PlanFailed:    {"console.status.failed", "danger", "circle-x"},
	model.PlanAvailable: {"console.status.to_review", "accent", "list-checks"},
	model.PlanApplying:  {"console.status.applying", "info", busyIcon},
	model.PlanApplied:   {"console.status.applied", "neutral", "check"},
}

func planLook(plan model.Plan) look {
	switch {
	case !plan.Stale.IsZero():
		return look{"console.status.stale", "warning", "clock"}
	case !plan.Blocked.IsZero():
		return look{"hooks.status.blocked", "danger", "shield-x"}
	case plan.Approval.Awaited:
		return look{"approvals.status", "info", "user-check"}
	}
	return lookOf(planLooks, plan.Status)
}

var actionLooks = map[diagram.State]look{
	diagram.Add:     {"console.action.add", "success", "plus"},
	diagram.Change:  {"console.action.change", "warning", "pencil"},
	diagram.Replace: {"console.action.replace", "replace", "replace"},
	diagram.Remove:  {"console.action.remove", "danger", "minus"},
	diagram.Import:  {"operations.import", "accent", "import"},
	diagram.Keep:    {"operations.action.keep", "info", "pin"},
	diagram.Drifted: {"operations.action.drifted", "warning", "git-compare"},
	diagram.Missing: {"operations.action.missing", "danger", "search-x"},
}
