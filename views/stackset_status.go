package views

import (
	"context"
	"strconv"

	"stackwright/server/model"
)

// Each look of a target has an icon of its own, so that a grid can be read without its colours.
var (
	targetWaiting    = look{"console.status.queued", "neutral", "clock"}
	targetRunning    = look{"console.status.deploying", "info", busyIcon}
	targetDeployed   = look{"console.status.deployed", "success", "check"}
	targetFailed     = look{"console.status.failed", "danger", "x"}
	targetNotStarted = look{"rollout.status.not_started", "neutral", "minus"}
	targetDrifted    = look{"rollout.status.drifted", "warning", "git-compare"}
)

var instanceLooks = map[model.InstanceStatus]look{
	model.InstanceWaiting:    targetWaiting,
	model.InstanceRunning:    targetRunning,
	model.InstanceComplete:   targetDeployed,
	model.InstanceFailed:     targetFailed,
	model.InstanceCancelled:  targetNotStarted,
	model.InstanceInoperable: {"rollout.status.inoperable", "danger", "search-x"},
}

func instanceLook(instance model.StackInstance) look {
	switch {
	case instance.Status == model.InstanceCancelled && instance.TemplateName != "" && !instance.Outdated:
		// The operation that passed it by changed nothing for it.
		return targetDeployed
	case instance.Status != model.InstanceComplete:
	case instance.Outdated:
		return look{"rollout.status.outdated", "warning", "history"}
	case instance.Drifted > 0:
		return targetDrifted
	}
	return lookOf(instanceLooks, instance.Status)
}

var stepLooks = map[model.TargetStep]look{
	model.StepPlanning:    {"console.status.planning", "accent", "list-checks"},
	model.StepApproval:    {"approvals.status", "warning", "user-check"},
	model.StepRollingBack: {"operations.status.rolling_back", "warning", "undo-2"},
}

func targetLook(operation model.SetOperation, target model.OperationTarget) look {
	live, removing := target.Status == model.InstanceWaiting || target.Status == model.InstanceRunning, operation.Action == model.DeleteInstances
	if step, ok := stepLooks[target.Step]; ok && live {
		return step
	}
	switch {
	case live && target.Step == model.StepPlanned && operation.Stage != model.StageRolling:
		return look{"rollout.status.planned", "accent", "file-check"}
	case removing && target.Status == model.InstanceRunning:
		return look{"rollout.status.removing", "info", busyIcon}
	case removing && target.Status == model.InstanceComplete && operation.KeepResources:
		return look{"rollout.status.retired", "success", "pin"}
	case removing && target.Status == model.InstanceComplete:
		return look{"console.status.deleted", "success", "check"}
	}
	return lookOf(instanceLooks, target.Status)
}

var operationLooks = map[model.OperationStatus]look{
	model.OperationQueued:   {"rollout.status.queued", "neutral", "clock"},
	model.OperationRunning:  {"rollout.status.rolling", "info", busyIcon},
	model.OperationComplete: {"rollout.status.complete", "success", "circle-check"},
	model.OperationFailed:   {"console.status.failed", "danger", "circle-x"},
	model.OperationStopping: {"rollout.status.stopping", "warning", busyIcon},
	model.OperationStopped:  {"rollout.status.stopped", "warning", "circle-stop"},
}

var stageLooks = map[model.OperationStage]look{
	model.StageChecking:   {"rollout.status.checking", "info", busyIcon},
	model.StagePreviewing: {"console.status.planning", "info", busyIcon},
	model.StageReview:     {"console.status.to_review", "accent", "list-checks"},
}

func operationLook(operation model.SetOperation) look {
	if stage, ok := stageLooks[operation.Stage]; ok && operation.Status == model.OperationRunning {
		return stage
	}
	if operation.Status == model.OperationComplete && operation.Counts.Failed > 0 {
		return look{"rollout.status.complete_with_failures", "warning", "triangle-alert"}
	}
	return lookOf(operationLooks, operation.Status)
}

func setLook(set model.StackSet) look {
	switch counts := set.Instances; {
	case set.Status == model.SetBusy:
		return look{"rollout.status.busy", "info", "arrow-right"}
	case counts.Total == 0:
		return look{"rollout.status.no_targets", "neutral", "circle-dashed"}
	case counts.Failed > 0:
		return look{"rollout.status.has_failures", "danger", "circle-x"}
	case counts.Complete < counts.Total:
		return look{"rollout.status.incomplete", "warning", "circle-dashed"}
	case counts.Drifted > 0:
		return targetDrifted
	}
	return look{"console.status.deployed", "success", "circle-check"}
}

var sourceLooks = map[model.ValueSource]look{
	model.FromDefault:  {"rollout.source.default", "neutral", "file-code"},
	model.FromSet:      {"rollout.source.set", "neutral", "grid-3x3"},
	model.FromOverride: {"rollout.source.override", "accent", "pencil"},
}

func operationTitle(ctx context.Context, operation model.SetOperation) string {
	number := strconv.Itoa(operation.Number)
	switch {
	case operation.Action == model.CreateInstances:
		return t(ctx, "rollout.action.create", "number", number)
	case operation.Action == model.UpdateInstances:
		return t(ctx, "rollout.action.update", "number", number)
	case operation.Action == model.DeploySet:
		return t(ctx, "rollout.action.deploy", "number", number)
	case operation.KeepResources:
		return t(ctx, "rollout.action.retire", "number", number)
	}
	return t(ctx, "rollout.action.delete", "number", number)
}

// tally is a look with the number of targets that have it.
type tally struct {
	look
	Number int
}

func countTallies(counts model.InstanceCounts) (tallies []tally) {
	done := look{"rollout.status.done", targetDeployed.Tone, targetDeployed.Icon}
	running := look{"console.status.running", targetRunning.Tone, targetRunning.Icon}
	for _, found := range []tally{
		{done, counts.Complete}, {running, counts.Running}, {targetWaiting, counts.Waiting},
		{targetFailed, counts.Failed}, {targetNotStarted, counts.Cancelled}, {targetDrifted, counts.Drifted},
	} {
		if found.Number > 0 {
			tallies = append(tallies, found)
		}
	}
	return tallies
}
