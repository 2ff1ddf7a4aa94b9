package stacks

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// List returns one page of stacks, failed and busy ones first.
func (s *Service) List(ctx context.Context, actor model.Actor, query model.StackQuery) (model.Page[model.Stack], error) {
	page := model.Page[model.Stack]{Paging: query.Normalized()}
	if err := auth.MustBeSignedIn(actor); err != nil {
		return page, err
	}
	rows, total, err := s.db.Stacks(ctx, store.StackFilter{
		Search:        query.Search,
		EnvironmentID: query.EnvironmentID,
		Within:        environmentsWhere(actor, actor.Views),
		TemplateID:    query.TemplateID,
		Failed:        query.Show == "failed",
		Busy:          query.Show == "busy",
		Removed:       query.Show == "deleted",
		Offset:        page.Offset(),
		Limit:         page.Size,
	})
	page.Items, page.Total = convertAll(rows, stackOf), total
	return page, err
}

// environmentsWhere lists the environments in which an actor may do something. It is nil for an admin, who may everywhere.
func environmentsWhere(actor model.Actor, may func(environmentID string) bool) []string {
	if actor.Admin {
		return nil
	}
	ids := []string{}
	for id := range actor.Roles {
		if may(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Get returns a stack, which may be a deleted one.
func (s *Service) Get(ctx context.Context, actor model.Actor, stackID string) (model.Stack, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return model.Stack{}, err
	}
	return stackOf(stack), nil
}

// permission is one of auth's checks on an environment.
type permission func(actor model.Actor, environmentID string) error

// stackFor loads a stack on behalf of an actor who must have the given permission on it.
func stackFor(ctx context.Context, db *store.Store, actor model.Actor, stackID string, may permission) (*store.Stack, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	stack, err := db.Stack(ctx, stackID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, problem.Refuse(problem.NotFound, "stacks.not_found")
	}
	if err != nil {
		return nil, err
	}
	return stack, may(actor, stack.EnvironmentID)
}

// Resources returns one page of a stack's resources, by node.
func (s *Service) Resources(ctx context.Context, actor model.Actor, stackID string, paging model.Paging) (model.Page[model.Resource], error) {
	page := model.Page[model.Resource]{Paging: paging.Normalized()}
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return page, err
	}
	rows, total, err := s.db.ResourcePage(ctx, stackID, page.Offset(), page.Size)
	if err != nil {
		return page, err
	}
	page.Total = total
	for _, row := range rows {
		resource := model.Resource{
			Address:       row.Address,
			Type:          row.Type,
			NodeID:        row.NodeID,
			NodeName:      row.NodeName,
			PhysicalID:    row.PhysicalID,
			PhysicalName:  row.PhysicalName,
			Status:        model.ResourceStatus(row.Status),
			StatusMessage: problem.Message(row.StatusMessage),
			KeepOnDelete:  slices.Contains(stack.KeptNodes, row.NodeID),
		}
		if row.StartedAt != nil && row.FinishedAt != nil {
			resource.Elapsed = row.FinishedAt.Sub(*row.StartedAt)
		}
		if resource.Attributes, err = decode[[]model.Value](row.Attributes); err != nil {
			return page, err
		}
		resource.HasKey = slices.ContainsFunc(resource.Attributes, func(value model.Value) bool {
			return slices.Contains(review.KeyAttributes, value.Name)
		})
		page.Items = append(page.Items, resource)
	}
	return page, nil
}

// Outputs returns the outputs in a stack's state, secrets withheld.
func (s *Service) Outputs(ctx context.Context, actor model.Actor, stackID string) ([]model.Value, error) {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return nil, err
	}
	outputs, err := s.db.CurrentOutputs(ctx, stackID)
	if err != nil {
		return nil, err
	}
	return decode[[]model.Value](outputs)
}

// Inputs returns the inputs of a stack's latest deployment, defaults included and secrets withheld.
func (s *Service) Inputs(ctx context.Context, actor model.Actor, stackID string) ([]model.Value, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil || stack.ConfigurationID == "" {
		return nil, err
	}
	summary, err := loadSummary(ctx, s.db, stack.ConfigurationID)
	return summary.Inputs, err
}

// Template returns the text of a stack's latest deployment. It is empty before the first.
func (s *Service) Template(ctx context.Context, actor model.Actor, stackID string) (model.Source, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil || stack.ConfigurationID == "" {
		return model.Source{}, err
	}
	row, err := s.db.Configuration(ctx, stack.ConfigurationID, store.ConfigurationSource)
	if err != nil {
		return model.Source{}, err
	}
	return sourceOf(row), nil
}

// Deployments returns one page of the runs that changed a stack, newest first.
func (s *Service) Deployments(ctx context.Context, actor model.Actor, stackID string, paging model.Paging) (model.Page[model.Deployment], error) {
	page := model.Page[model.Deployment]{Paging: paging.Normalized()}
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return page, err
	}
	rows, err := s.db.Deployments(ctx, stackID, page.Offset(), page.Size)
	if err != nil {
		return page, err
	}
	page.Items = convertAll(rows, deploymentOf)
	page.Total, err = s.db.CountDeployments(ctx, stackID)
	return page, err
}
