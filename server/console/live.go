package console

import (
	"context"
	"time"

	"github.com/labstack/echo/v4"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/views"
)

// coalesce is the least time between two snapshots or two signals of change; what happens meanwhile joins the next.
const coalesce = 200 * time.Millisecond

type eventsFrame struct {
	Type   string     `json:"type"`
	Events []eventRow `json:"events"`
}

type eventRow struct {
	Number int64  `json:"number"`
	HTML   string `json:"html"`
}

type snapshotFrame struct {
	Type   string        `json:"type"`
	Header string        `json:"header"`
	Marks  diagram.Marks `json:"marks"`
	// Picture identifies the diagram, which is sent only when the page has another.
	Picture string           `json:"picture"`
	Diagram *diagram.Diagram `json:"diagram,omitempty"`
}

// watchStacks tells a list of stacks when to fetch itself again.
func (c *Console) watchStacks(e echo.Context) error {
	who := actor(e)
	return c.stream(e, func(ctx context.Context, s *socket) error {
		return c.services.Stacks.Watch(ctx, who, func() error {
			if err := s.send(ctx, signal{"changed"}); err != nil {
				return err
			}
			return pause(ctx, coalesce)
		})
	})
}

// followStack sends every event numbered above "after", and snapshots as the stack changes.
func (c *Console) followStack(e echo.Context) error {
	who, id, after, picture := actor(e), e.Param("id"), int64(queryNumber(e, "after")), e.QueryParam("picture")
	outdated := make(chan struct{}, 1)

	events := func(ctx context.Context, s *socket) error {
		return c.services.Stacks.Follow(ctx, who, id, after, func(batch []model.Event) error {
			select {
			case outdated <- struct{}{}:
			default:
			}
			return sendEvents(ctx, s, batch)
		})
	}
	snapshots := func(ctx context.Context, s *socket) (err error) {
		for {
			if picture, err = c.sendSnapshot(ctx, s, id, picture); err != nil {
				return err
			}
			if err := pause(ctx, coalesce); err != nil {
				return err
			}
			select {
			case <-outdated:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return c.stream(e, events, snapshots)
}

func sendEvents(ctx context.Context, s *socket, batch []model.Event) error {
	frame := eventsFrame{Type: "events"}
	for _, event := range batch {
		html, err := s.html(ctx, views.EventRow(event))
		if err != nil {
			return err
		}
		frame.Events = append(frame.Events, eventRow{event.Number, html})
	}
	return s.send(ctx, frame)
}

// sendSnapshot takes and returns the identity of the diagram that the page has.
func (c *Console) sendSnapshot(ctx context.Context, s *socket, stackID, picture string) (string, error) {
	state, err := c.stackState(ctx, s.visit.Actor, stackID)
	if err != nil {
		return "", err
	}
	frame := snapshotFrame{Type: "snapshot", Marks: state.Marks, Picture: state.ConfigurationID}
	if frame.Header, err = s.html(ctx, views.StackHeader(state)); err != nil {
		return "", err
	}
	if frame.Picture != picture {
		drawn, err := c.services.Stacks.Diagram(ctx, s.visit.Actor, stackID)
		if err != nil {
			return "", err
		}
		frame.Diagram = new(views.NewPicture(drawn, nil).Diagram)
	}
	return frame.Picture, s.send(ctx, frame)
}

// followPlan has the page load again once the plan leaves the "state" that it shows.
func (c *Console) followPlan(e echo.Context) error {
	who, id, shown := actor(e), e.Param("id"), e.QueryParam("state")
	return c.stream(e, func(ctx context.Context, _ *socket) error {
		check := func() (model.PlanDetail, error) {
			plan, err := c.services.Stacks.AwaitPlan(ctx, who, id)
			if err == nil && views.PlanState(plan.Plan) != shown {
				err = errPageStale
			}
			return plan, err
		}
		plan, err := check()
		if err != nil || (!plan.Current() && plan.Status != model.PlanApplying) {
			return err
		}
		newest, err := c.services.Stacks.Events(ctx, who, plan.StackID, model.EventQuery{Limit: 1})
		if err != nil {
			return err
		}
		// Starting before the newest event checks once more, which covers a change since the first check.
		var after int64
		if len(newest) > 0 {
			after = newest[0].Number - 1
		}
		return c.services.Stacks.Follow(ctx, who, plan.StackID, after, func([]model.Event) error {
			if _, err := check(); err != nil {
				return err
			}
			return pause(ctx, time.Second)
		})
	})
}
