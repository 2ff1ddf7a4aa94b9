package stacks

import (
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func stackOf(row *store.Stack) model.Stack {
	return model.Stack{
		ID:   row.ID,
		Name: row.Name,
		StackSettings: model.StackSettings{
			Description: row.Description, AutoRollback: row.AutoRollback, DeletionProtection: row.DeletionProtection,
			TimeLimit: row.TimeLimit, DriftEvery: row.DriftEvery,
		},
		Format:          model.TemplateFormat(row.Format),
		NeverDeployed:   row.ConfigurationID == "",
		KeepEmpty:       row.KeepEmpty,
		Agencies:        convertAll(row.Agencies, func(agency *store.Agency) model.StackAgency { return model.StackAgency(*agency) }),
		Outdated:        row.Outdated,
		Drifted:         row.Drifted,
		DriftCheckedAt:  orZero(row.DriftCheckedAt),
		NextDriftCheck:  orZero(row.NextDriftCheck),
		EnvironmentID:   row.EnvironmentID,
		EnvironmentName: row.EnvironmentName,
		Simulated:       row.Simulated,
		Status:          model.StackStatus(row.Status),
		StatusMessage:   problem.Message(row.StatusMessage),
		TemplateID:      row.TemplateID,
		TemplateName:    row.TemplateName,
		TemplateVersion: row.TemplateVersion,
		Resources:       row.ResourceCount,
		CreatedBy:       row.CreatedBy,
		CreatedAt:       row.CreatedAt,
		UpdatedAt:       row.UpdatedAt,
	}
}

func planOf(row *store.Plan) model.Plan {
	return model.Plan{
		ID:              row.ID,
		Name:            row.Name,
		StackID:         row.StackID,
		Status:          model.PlanStatus(row.Status),
		StatusMessage:   problem.Message(row.StatusMessage),
		Description:     row.Description,
		Destroy:         row.Purpose == deleteRun,
		Rollback:        row.Purpose == rollbackRun,
		TemplateID:      row.TemplateID,
		TemplateName:    row.TemplateName,
		TemplateVersion: row.TemplateVersion,
		Summary:         model.PlanSummary{Add: row.Adds, Change: row.Changes, Replace: row.Replaces, Remove: row.Removes, Import: row.Imports, Keep: row.Keeps},
		CreatedBy:       row.CreatedBy,
		CreatedAt:       row.CreatedAt,
		AppliedAt:       orZero(row.AppliedAt),
		Approval:        model.Approval{MakerID: row.CreatedByID, By: row.ApprovedBy, At: orZero(row.ApprovedAt)},
	}
}

func deploymentOf(row *store.Run) model.Deployment {
	return model.Deployment{
		ID:              row.ID,
		Kind:            row.Kind,
		Status:          row.Status,
		Message:         problem.Message(row.Message),
		PlanID:          row.PlanID,
		TemplateName:    row.TemplateName,
		TemplateVersion: row.TemplateVersion,
		Cancelling:      row.Cancel > 0 && row.FinishedAt == nil,
		Done:            min(row.Done, row.Total),
		Total:           row.Total,
		StartedBy:       row.StartedBy,
		PlannedBy:       row.PlannedBy,
		ApprovedBy:      row.ApprovedBy,
		CreatedAt:       row.CreatedAt,
		FinishedAt:      orZero(row.FinishedAt),
	}
}

func eventOf(row *store.Event) model.Event {
	return model.Event{
		Number:       row.Number,
		DeploymentID: row.RunID,
		Type:         model.EventType(row.Type),
		Time:         row.Time,
		Message:      problem.Message(row.Message),
		Address:      row.Address,
		ResourceType: row.ResourceType,
		PhysicalID:   row.PhysicalID,
		NodeID:       row.NodeID,
		NodeName:     row.NodeName,
		Elapsed:      time.Duration(row.ElapsedMs) * time.Millisecond,
	}
}

func convertAll[Row, Value any](rows []Row, convert func(*Row) Value) []Value {
	values := make([]Value, len(rows))
	for i := range rows {
		values[i] = convert(&rows[i])
	}
	return values
}

func orZero(moment *time.Time) time.Time {
	if moment == nil {
		return time.Time{}
	}
	return *moment
}
