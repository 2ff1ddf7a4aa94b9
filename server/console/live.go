package console

import (
	"context"
	"fmt"
	"time"

	"github.com/labstack/echo/v4"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/stacks"
	"stackwright/views"
	"stackwright/views/i18n"
)

// coalesce is the period in which a page gets one snapshot or one signal of change; what happens meanwhile joins the next.
const coalesce = 200 * time.Millisecond

// momentsPerSnapshot spaces out the snapshots of a stack with a large audience: they are far larger than its events.
const momentsPerSnapshot = 5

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
	id, after, picture := e.Param("id"), int64(queryNumber(e, "after")), e.QueryParam("picture")
	return c.stream(e,
		func(ctx context.Context, s *socket) error { return c.sendEvents(ctx, s, id, after) },
		func(ctx context.Context, s *socket) error { return c.sendSnapshots(ctx, s, id, picture) })
}

// sendEvents renders a stretch of events once for each language.
func (c *Console) sendEvents(ctx context.Context, s *socket, stackID string, after int64) error {
	type stretch struct {
		lang  i18n.Lang
		after int64
	}
	return c.services.Stacks.Observe(ctx, s.visit.Actor, stackID, func(m *stacks.Moment) (err error) {
		render := func(ctx context.Context) (sharedFrame, error) { return renderEvents(ctx, s.visit.Lang, m, after) }
		for after < m.LastEvent {
			var frame sharedFrame
			if m.Near(after) {
				frame, err = stacks.Shared(m, stretch{s.visit.Lang, after}, render)
			} else {
				frame, err = render(ctx)
			}
			if err != nil || frame.lastEvent == 0 {
				return err
			}
			if err := s.sendShared(ctx, frame); err != nil {
				return err
			}
			after = frame.lastEvent
		}
		return nil
	})
}

// renderEvents gives the zero frame if the events are no more.
func renderEvents(ctx context.Context, lang i18n.Lang, m *stacks.Moment, after int64) (sharedFrame, error) {
	batch, err := m.Events(after)
	if err != nil || len(batch) == 0 {
		return sharedFrame{}, err
	}
	frame := eventsFrame{Type: "events"}
	for _, event := range batch {
		html, err := sharedHTML(ctx, views.Visit{Lang: lang}, views.EventRow(event))
		if err != nil {
			return sharedFrame{}, err
		}
		frame.Events = append(frame.Events, eventRow{event.Number, html})
	}
	return newSharedFrame(frame, batch[len(batch)-1].Number)
}

// renderedSnapshot is a frame, and the identity of the diagram that a page has after it.
type renderedSnapshot struct {
	sharedFrame
	picture string
}

// audience is all that a stack's rendered snapshot depends on.
type audience struct {
	lang            i18n.Lang
	rights, picture string
}

// firstSnapshot is never the moment's own, which may be older than the page. Nor does it join one that was begun for
// an earlier moment: if the stack then changed no more, the page would stay behind.
func (c *Console) firstSnapshot(stackID string, m *stacks.Moment, who audience, render func() (renderedSnapshot, error)) (renderedSnapshot, error) {
	first, err, _ := c.firstSnapshots.Do(fmt.Sprintf("%q %d %q", stackID, m.LastEvent, who), func() (any, error) { return render() })
	return first.(renderedSnapshot), err
}

// sendSnapshots renders a snapshot once for each audience.
func (c *Console) sendSnapshots(ctx context.Context, s *socket, stackID, picture string) error {
	rights, told := s.visit.Actor.Rights(), int64(-1)
	render := func(ctx context.Context) (renderedSnapshot, error) {
		return c.renderSnapshot(ctx, s.visit, stackID, picture)
	}
	return c.services.Stacks.Observe(ctx, s.visit.Actor, stackID, func(m *stacks.Moment) (err error) {
		var snapshot renderedSnapshot
		switch {
		case told < 0:
			snapshot, err = c.firstSnapshot(stackID, m, audience{s.visit.Lang, rights, picture},
				func() (renderedSnapshot, error) { return render(context.WithoutCancel(ctx)) })
		case told < m.LastEvent:
			snapshot, err = stacks.Shared(m, audience{s.visit.Lang, rights, picture}, render)
		default:
			return nil
		}
		if err != nil {
			return err
		}
		if err := s.sendShared(ctx, snapshot.sharedFrame); err != nil {
			return err
		}
		told, picture = snapshot.lastEvent, snapshot.picture
		// Pauses end on the clock's beat, so that viewers wake together and want the same moment's snapshot.
		period := max(coalesce, momentsPerSnapshot*m.Gap)
		return pause(ctx, time.Until(time.Now().Truncate(period).Add(period)))
	})
}

// renderSnapshot adds the diagram if it is not the picture that the page has.
func (c *Console) renderSnapshot(ctx context.Context, visit views.Visit, stackID, picture string) (renderedSnapshot, error) {
	state, err := c.stackState(ctx, visit.Actor, stackID)
	if err != nil {
		return renderedSnapshot{}, err
	}
	frame := snapshotFrame{Type: "snapshot", Marks: state.Marks, Picture: state.ConfigurationID}
	if frame.Header, err = sharedHTML(ctx, visit, views.StackHeader(state)); err != nil {
		return renderedSnapshot{}, err
	}
	if frame.Picture != picture {
		drawn, err := c.services.Stacks.Diagram(ctx, visit.Actor, stackID)
		if err != nil {
			return renderedSnapshot{}, err
		}
		frame.Diagram = new(views.NewPicture(drawn, nil).Diagram)
	}
	shared, err := newSharedFrame(frame, state.LastEvent)
	return renderedSnapshot{shared, frame.Picture}, err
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
