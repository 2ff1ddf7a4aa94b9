package stacks

import (
	"context"
	"encoding/json"
	"errors"

	"stackwright/server/model"
	"stackwright/server/review"
	"stackwright/store"
)

// subject is a plan as it is put before hooks.
type subject struct {
	// input is a policy's input. Policies depend on it, so it is a released format.
	input   []byte
	origins origins
}

// subjectOf adds the stack, its environment and the operation to a masked plan.
func subjectOf(ctx context.Context, db *store.Store, stack *store.Stack, plan *store.Plan, masked []byte) (subject, error) {
	environment, environmentErr := db.Environment(ctx, stack.EnvironmentID)
	shown, summaryErr := loadSummary(ctx, db, plan.ConfigurationID)
	resources, resourcesErr := db.Resources(ctx, stack.ID)
	input, decodeErr := decode[map[string]json.RawMessage](masked)
	if err := errors.Join(environmentErr, summaryErr, resourcesErr, decodeErr); err != nil {
		return subject{}, err
	}
	input["operation"] = encode(plan.Purpose)
	input["stack"] = encode(map[string]any{
		"id": stack.ID, "name": stack.Name, "description": stack.Description,
		"template_name": plan.TemplateName, "template_version": plan.TemplateVersion,
	})
	input["environment"] = encode(map[string]any{
		"id": environment.ID, "name": environment.Name, "project_id": environment.ProjectID, "account": environment.Account,
		"region": environment.Region, "folder": environment.Folder, "simulated": environment.Simulated, "trusted": environment.Trusted,
	})
	return subject{encode(input), originsOf(shown, resources)}, nil
}

func (s *Service) storedSubject(ctx context.Context, stack *store.Stack, plan *store.Plan) (subject, error) {
	masked, err := s.maskedPlan(ctx, plan)
	if err != nil {
		return subject{}, err
	}
	return subjectOf(ctx, s.db, stack, plan, masked)
}

// lettingGo is the subject of a deletion that keeps the resources. The engine makes no plan for that.
func (s *Service) lettingGo(ctx context.Context, stack *store.Stack) (subject, error) {
	reader, err := s.reading(ctx, newRun("", stack, deleteRun))
	if err != nil {
		return subject{}, err
	}
	instances, err := reader.storedInstances()
	if err != nil {
		return subject{}, err
	}
	document := review.Document{}
	reader.masker.Forget(document, instances)
	plan := &store.Plan{Purpose: deleteRun, ConfigurationID: stack.ConfigurationID, TemplateName: stack.TemplateName, TemplateVersion: stack.TemplateVersion}
	return subjectOf(ctx, s.db, stack, plan, encode(document))
}

// place finds the node of each finding.
func (s subject) place(findings []model.HookFinding) {
	for i, finding := range findings {
		if origin := s.origins.of(finding.Address); origin.NodeID != "" {
			findings[i].NodeID, findings[i].NodeName = origin.NodeID, origin.NodeName
		}
	}
}
