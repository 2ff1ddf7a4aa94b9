package stacksets

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func stackSetOf(actor model.Actor, set *store.StackSet, instances []store.SetInstance) (model.StackSet, error) {
	agencies, err := decode[model.SetAgencies](set.Agencies)
	result := model.StackSet{
		ID: set.ID, Name: set.Name, PermissionModel: model.PermissionModel(set.PermissionModel), Status: model.SetIdle,
		SetSettings: model.SetSettings{
			Description: set.Description, StackDescription: set.StackDescription, Agencies: agencies, ParallelOperations: set.ParallelOperations,
		},
		TemplateID: set.TemplateID, TemplateName: set.TemplateName, TemplateVersion: set.TemplateVersion, Format: model.TemplateFormat(set.Format),
		Folders: set.Folders, Manageable: manages(actor, set, instances), CreatedBy: set.CreatedBy, CreatedAt: set.CreatedAt, UpdatedAt: set.UpdatedAt,
	}
	if set.Busy {
		result.Status = model.SetBusy
	}
	for _, instance := range visibleInstances(actor, set, instances) {
		result.Instances.Add(instance.Status)
		if instance.Drifted > 0 {
			result.Instances.Drifted++
		}
	}
	return result, err
}

func visibleInstances(actor model.Actor, set *store.StackSet, rows []store.SetInstance) (instances []model.StackInstance) {
	for i := range rows {
		if actor.Views(rows[i].EnvironmentID) {
			instances = append(instances, instanceOf(set, &rows[i]))
		}
	}
	return instances
}

func instanceOf(set *store.StackSet, row *store.SetInstance) model.StackInstance {
	instance := model.StackInstance{
		ID: row.ID, SetID: set.ID, SetName: set.Name,
		Cell:      model.Cell{EnvironmentID: row.EnvironmentID, EnvironmentName: row.EnvironmentName, Account: row.Account, Region: row.Region, Simulated: row.Simulated},
		StackName: row.StackName, Status: model.InstanceStatus(row.Status), StatusMessage: problem.Message(row.StatusMessage),
		LatestOperationID: row.LatestOperationID, Overridden: row.Overridden, Outdated: row.Revision > 0 && (row.Revision < set.Revision || row.OverridesAhead),
		TemplateName: row.TemplateName, TemplateVersion: row.TemplateVersion,
		Drifted: row.Drifted, DriftCheckedAt: orZero(row.DriftCheckedAt), CheckingDrift: row.CheckingDrift, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
	if row.StackName != "" {
		instance.StackID = row.StackID
	} else if row.Revision > 0 && instance.Status != model.InstanceWaiting && instance.Status != model.InstanceRunning {
		instance.Status, instance.StatusMessage = model.InstanceInoperable, problem.Say("stacksets.stack_gone")
	}
	return instance
}

// operationOf needs no more of the targets than their environments and statuses.
func operationOf(actor model.Actor, set *store.StackSet, row *store.SetOperation, targets []store.SetTarget) (model.SetOperation, error) {
	wanted, targetsErr := decode[model.SetTargets](row.Targets)
	preferences, preferencesErr := decode[model.SetPreferences](row.Preferences)
	agencies, agenciesErr := decode[model.SetAgencies](row.Agencies)
	operation := model.SetOperation{
		ID: row.ID, Number: row.Number, SetID: set.ID, SetName: set.Name, Action: model.SetAction(row.Action),
		Status: model.OperationStatus(row.Status), StatusMessage: problem.Message(row.StatusMessage), Stage: model.OperationStage(row.Stage),
		Preview: row.Preview, KeepResources: row.KeepResources, Preferences: preferences, Agencies: agencies,
		TemplateID: row.TemplateID, TemplateName: row.TemplateName, TemplateVersion: row.TemplateVersion,
		StartedBy: row.StartedBy, CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt, FinishedAt: orZero(row.FinishedAt),
	}
	for _, target := range targets {
		if actor.Views(target.EnvironmentID) {
			operation.Counts.Add(model.InstanceStatus(target.Status))
		}
	}
	if operation.Counts.Total == len(targets) {
		operation.Targets = wanted
	}
	if steers(actor, targets) {
		operation.Can = model.OperationAbilities{
			Stop: mustBeStoppable(row) == nil, Resume: mustBeResumable(set, row, targets) == nil, Proceed: awaitsReview(row), Replan: awaitsReview(row),
		}
	}
	return operation, errors.Join(targetsErr, preferencesErr, agenciesErr)
}

func targetOf(row *store.SetTarget) (model.OperationTarget, error) {
	summary, err := decode[model.PlanSummary](row.Summary)
	return model.OperationTarget{
		Cell:       model.Cell{EnvironmentID: row.EnvironmentID, EnvironmentName: row.EnvironmentName, Account: row.Account, Region: row.Region, Simulated: row.Simulated},
		InstanceID: row.InstanceID, Canary: row.Canary, Status: model.InstanceStatus(row.Status), StatusMessage: problem.Message(row.StatusMessage),
		Step: model.TargetStep(row.Step), StackID: row.StackID, PlanID: row.PlanID, Summary: summary,
		StartedAt: orZero(row.StartedAt), FinishedAt: orZero(row.FinishedAt),
	}, err
}

// decode reads a stored document. One that was never written reads as the zero value.
func decode[Document any](text string) (document Document, err error) {
	if text != "" {
		err = json.Unmarshal([]byte(text), &document)
	}
	return document, err
}

// encode is for plain structs, which always marshal.
func encode(document any) string {
	text, _ := json.Marshal(document)
	return string(text)
}

func orZero[Value any](pointer *Value) (value Value) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func filtered[Item any](items []Item, keep func(Item) bool) (kept []Item) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func sortedKeys[Value any](values map[string]Value) []string { return slices.Sorted(maps.Keys(values)) }
