package stacks

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/export"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// mayManageState is for admins alone: a state holds every secret of its stack in clear.
func mayManageState(actor model.Actor, _ string) error { return auth.MustBeAdmin(actor) }

// States returns one page of a stack's state history, newest first.
func (s *Service) States(ctx context.Context, actor model.Actor, stackID string, paging model.Paging) (model.Page[model.StateVersion], error) {
	page := model.Page[model.StateVersion]{Paging: paging.Normalized()}
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return page, err
	}
	current, numberErr := s.db.CurrentStateNumber(ctx, stackID)
	rows, err := s.db.States(ctx, stackID, page.Offset(), page.Size)
	total, countErr := s.db.CountStates(ctx, stackID)
	page.Total = total
	page.Items = convertAll(rows, func(row *store.ListedState) model.StateVersion {
		return model.StateVersion{
			Number: row.Number, Resources: row.ResourceCount, TemplateName: row.TemplateName, TemplateVersion: row.TemplateVersion,
			Kind: row.Kind, CreatedBy: row.StartedBy, CreatedAt: row.CreatedAt, Current: row.Number == current,
		}
	})
	return page, errors.Join(numberErr, countErr, err)
}

func stateNumbered(ctx context.Context, db *store.Store, stackID string, number int64) (store.State, error) {
	state, err := db.State(ctx, stackID, number)
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Refuse(problem.NotFound, "stacks.state_not_found")
	}
	return state, err
}

// DownloadState returns one version of a stack's state file, secrets included, and notes that in its history.
func (s *Service) DownloadState(ctx context.Context, actor model.Actor, stackID string, number int64) (_ model.File, err error) {
	defer s.traceStack(ctx, actor, "downloadStackState", stackID).With("state", strconv.FormatInt(number, 10)).End(&err)
	stack, err := stackFor(ctx, s.db, actor, stackID, mayManageState)
	if err != nil {
		return model.File{}, err
	}
	state, err := stateNumbered(ctx, s.db, stackID, number)
	if err != nil {
		return model.File{}, err
	}
	news := problem.Say("stacks.event.state_downloaded", "user", actor.Name, "number", strconv.FormatInt(number, 10))
	return disclose(ctx, s.db, stack, news, model.File{Name: fmt.Sprintf("%s-%d.tfstate", stack.Name, number), Content: state.Content})
}

// RestoreState makes an earlier state the stack's newest. It changes no resource.
func (s *Service) RestoreState(ctx context.Context, actor model.Actor, stackID string, number int64) (err error) {
	defer s.traceStack(ctx, actor, "restoreStackState", stackID).With("state", strconv.FormatInt(number, 10)).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := deployedStack(ctx, tx, actor, stackID, mayManageState)
		if err != nil {
			return err
		}
		state, err := stateNumbered(ctx, tx, stackID, number)
		if err != nil {
			return err
		}
		return s.runAtOnce(ctx, tx, stack, newRun(actor.Name, stack, restoreRun), func(j *job) (outcome, error) {
			earlier, err := loadSummary(ctx, tx, state.ConfigurationID)
			maps.Copy(j.origins.earlier, earlier.Map.Resources)
			return outcome{status: runSucceeded, state: state.Content}, err
		})
	})
}

// Export returns a stack as a zipped folder for plain OpenTofu, secrets included, and notes that in its history.
func (s *Service) Export(ctx context.Context, actor model.Actor, stackID string) (_ model.File, err error) {
	defer s.traceStack(ctx, actor, "exportStack", stackID).End(&err)
	var stack *store.Stack
	var files archive.Files
	err = s.db.Consistently(ctx, func(view *store.Store) (err error) {
		if stack, err = deployedStack(ctx, view, actor, stackID, mayManageState); err != nil {
			return err
		}
		stored, payloadErr := loadPayload(ctx, view, stack.ConfigurationID)
		state, stateErr := view.CurrentState(ctx, stackID)
		if err := errors.Join(payloadErr, stateErr); err != nil {
			return err
		}
		files, err = export.Folder(stored.Bundle, stack.Pins, state, stack.Place.Region)
		return err
	})
	if err != nil {
		return model.File{}, err
	}
	return disclose(ctx, s.db, stack, problem.Say("stacks.event.exported", "user", actor.Name), model.File{Name: stack.Name + ".zip", Content: files.Zip()})
}
