package stacks

import (
	"context"
	"errors"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// SearchEvents returns a page of the events that match. It reads no further into the history than that takes.
func (s *Service) SearchEvents(ctx context.Context, actor model.Actor, stackID string, search model.EventSearch) (page model.EventPage, err error) {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return page, err
	}
	if search.DeploymentID != "" {
		run, err := s.db.Run(ctx, search.DeploymentID)
		if errors.Is(err, store.ErrNotFound) || (err == nil && run.StackID != stackID) {
			err = problem.Refuse(problem.NotFound, "stacks.deployment_not_found")
		}
		if err != nil {
			return page, err
		}
	}
	var before int64
	if search.From > 0 {
		before = search.From + 1
	}
	err = scanEvents(search, before, func(past int64) ([]store.Event, error) {
		return s.db.EventsBefore(ctx, stackID, search.DeploymentID, past, eventBatch)
	}, func(event model.Event) bool {
		if search.Limit > 0 && len(page.Items) == search.Limit {
			page.Next = event.Number
			return false
		}
		page.Items = append(page.Items, event)
		return true
	})
	if err != nil || search.From == 0 || search.Limit == 0 {
		return page, err
	}
	newer := 0
	err = scanEvents(search, search.From, func(past int64) ([]store.Event, error) {
		return s.db.EventsAfter(ctx, stackID, past, eventBatch)
	}, func(event model.Event) bool {
		page.Previous, newer = event.Number, newer+1
		return newer < search.Limit
	})
	return page, err
}

// scanEvents visits the matching events past a number, in the order that read gives them, until visit declines.
func scanEvents(search model.EventSearch, past int64, read func(past int64) ([]store.Event, error), visit func(model.Event) bool) error {
	for {
		rows, err := read(past)
		for _, event := range convertAll(rows, eventOf) {
			matches := (search.DeploymentID == "" || event.DeploymentID == search.DeploymentID) && search.Matches(event)
			if past = event.Number; matches && !visit(event) {
				return nil
			}
		}
		if err != nil || len(rows) < eventBatch {
			return err
		}
	}
}
