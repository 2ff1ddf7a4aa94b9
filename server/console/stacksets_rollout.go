package console

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacksets"
	"stackwright/views"
)

// rolloutView loads the operation that the address names and, while it waits for review, its plans.
func (c *Console) rolloutView(e echo.Context) (view views.RolloutView, err error) {
	ctx, who := asking(e)
	view.OperationDetail, err = c.services.StackSets.Operation(ctx, who, e.Param("id"))
	if err == nil && view.Stage == model.StageReview {
		view.Groups, err = c.services.StackSets.Plans(ctx, who, view.ID)
	}
	return view, err
}

func (c *Console) showRollout(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.rolloutView(e)
	if err != nil {
		return err
	}
	var pace views.Form
	if view.Can.Proceed && !isFragment(e) {
		history, err := c.services.StackSets.Operations(ctx, who, view.SetID)
		if err != nil {
			return err
		}
		pace = views.PaceForm(view.OperationDetail, history)
	}
	return c.renderPart(e, views.RolloutLive(view), views.RolloutPage(view, pace))
}

// watchRollout has the page load again when the form that starts the rollout comes, goes or is for other plans, and else fetch its live part.
func (c *Console) watchRollout(e echo.Context) error {
	who, id, shown := actor(e), e.Param("id"), e.QueryParam("state")
	return c.stream(e, func(ctx context.Context, s *socket) error {
		operation, err := c.services.StackSets.Operation(ctx, who, id)
		if err != nil {
			return err
		}
		return c.services.StackSets.Watch(ctx, who, operation.SetID, func() error {
			now, err := c.services.StackSets.Operation(ctx, who, operation.ID)
			if err != nil {
				return err
			}
			if views.RolloutState(now) != shown && shown != "" {
				return errPageStale
			}
			return signalSetChange(ctx, s)
		})
	})
}

func (c *Console) startRollout(e echo.Context) error {
	ctx, who := asking(e)
	preferences, err := readPace(e)
	if err == nil {
		err = c.services.StackSets.Proceed(ctx, who, e.Param("id"), stacksets.Review{
			Seen: posted(e, "seen"), ConfirmDestructive: posted(e, "confirm") == "true", Preferences: &preferences,
		})
	}
	if err == nil {
		return seeOther(e, views.RolloutURL(e.Param("id")))
	}
	view, viewErr := c.rolloutView(e)
	if viewErr != nil {
		return viewErr
	}
	if !view.Can.Proceed {
		// There is no form to show the refusal in.
		return err
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component { return views.RolloutPage(view, refused) })
}

func readPace(e echo.Context) (model.SetPreferences, error) {
	preferences := model.SetPreferences{
		RegionConcurrency: model.RegionConcurrency(posted(e, "regionConcurrency")), Mode: model.ToleranceMode(posted(e, "mode")),
		Canary: posted(e, "canary") != "", CanaryID: posted(e, "canary"),
	}
	if preferences.RegionConcurrency != model.RegionsInParallel {
		preferences.RegionOrder = e.Request().PostForm["regionOrder"]
	}
	var concurrencyErr, toleranceErr error
	preferences.ConcurrentCount, preferences.ConcurrentPercent, concurrencyErr = readAmount(e, "concurrency")
	preferences.ToleranceCount, preferences.TolerancePercent, toleranceErr = readAmount(e, "tolerance")
	return preferences, errors.Join(concurrencyErr, toleranceErr)
}

// readAmount reads a number of targets, or a percentage of them. A blank one leaves the choice to the service.
func readAmount(e echo.Context, name string) (count, percent *int, err error) {
	typed := strings.TrimSpace(posted(e, name))
	number, err := strconv.Atoi(typed)
	switch {
	case typed == "":
		return nil, nil, nil
	case err != nil:
		return nil, nil, problem.Refuse(problem.Invalid, "rollout.pace.whole_number").At(name)
	case posted(e, name+"Unit") == "percent":
		return nil, &number, nil
	}
	return &number, nil, nil
}

func (c *Console) replanRollout(e echo.Context) error {
	return c.actOnRollout(e, c.services.StackSets.Replan)
}

func (c *Console) stopRollout(e echo.Context) error {
	return c.actOnRollout(e, c.services.StackSets.StopOperation)
}

func (c *Console) resumeRollout(e echo.Context) error {
	return c.actOnRollout(e, func(ctx context.Context, who model.Actor, id string) error {
		return c.services.StackSets.Resume(ctx, who, id, posted(e, "preview") == "true")
	})
}

func (c *Console) actOnRollout(e echo.Context, act func(context.Context, model.Actor, string) error) error {
	ctx, who := asking(e)
	if err := act(ctx, who, e.Param("id")); err != nil {
		return err
	}
	return seeOther(e, views.RolloutURL(e.Param("id")))
}
