package console

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

// previewOperation plans the request's targets and leads to their review: the console rolls nothing out unseen.
func (c *Console) previewOperation(e echo.Context, request model.SetRequest) error {
	ctx, who := asking(e)
	request.Preview = true
	operation, err := c.services.StackSets.Operate(ctx, who, request)
	if err != nil {
		return err
	}
	return seeOther(e, views.RolloutURL(operation.ID))
}

func pickedTargets(e echo.Context) model.SetTargets {
	return model.SetTargets{EnvironmentIDs: e.Request().PostForm["environment"]}
}

// inPickerWords rewords the refusal of no targets at all, which asks for a region, for a form that has no such field.
func inPickerWords(err error) error {
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Field == "regions" {
		return problem.Refuse(problem.Invalid, "rollout.none_picked")
	}
	return err
}

func (c *Console) addTargetsForm(e echo.Context) (form views.TargetsForm, err error) {
	if form.SetView, err = c.setToChange(e); err != nil {
		return form, err
	}
	environments, err := c.services.Environments.List(asking(e))
	form.Environments = slices.DeleteFunc(environments, func(environment model.Environment) bool {
		return environment.Account == "" || environment.Region == "" || !actor(e).Deploys(environment.ID)
	})
	return form, err
}

func (c *Console) showAddTargets(e echo.Context) error {
	form, err := c.addTargetsForm(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.AddTargetsPage(form))
}

func additionTo(e echo.Context, set model.StackSet) model.SetRequest {
	form := e.Request().PostForm
	targets := model.SetTargets{Regions: form["regions"], Accounts: form["accounts"]}
	if set.PermissionModel == model.ServiceManaged {
		targets.Folders, targets.Filter = form["folders"], model.AccountFilter(form.Get("filter"))
		if targets.Filter == model.FilterNone {
			targets.Accounts = nil
		}
	}
	return model.SetRequest{SetID: set.ID, Action: model.CreateInstances, Targets: targets}
}

// checkTargets answers a refusal as part of the page, because the form is still being filled in.
func (c *Console) checkTargets(e echo.Context) error {
	ctx, who := asking(e)
	view, err := c.setToChange(e)
	if err != nil {
		return err
	}
	request := additionTo(e, view.Set)
	var checks []model.TargetCheck
	if targets := request.Targets; len(targets.Regions) > 0 && len(targets.Accounts)+len(targets.Folders) > 0 {
		checks, err = c.services.StackSets.CheckTargets(ctx, who, request)
	}
	refusal := problem.AsRefusal(err)
	if err != nil && refusal == nil {
		return err
	}
	return c.render(e, http.StatusOK, views.TargetChecks(checks, refusal))
}

func (c *Console) addTargets(e echo.Context) error {
	form, err := c.addTargetsForm(e)
	if err != nil {
		return err
	}
	return c.renderRefused(e, c.previewOperation(e, additionTo(e, form.Set)), func(refused views.Form) templ.Component {
		form.Form = refused
		return views.AddTargetsPage(form)
	})
}

func (c *Console) showRemoveTargets(e echo.Context) error {
	view, err := c.setToChange(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.RemoveTargetsPage(view, views.Form{Values: url.Values{"environment": e.QueryParams()["environment"]}}))
}

func (c *Console) removeTargets(e echo.Context) error {
	view, err := c.setToChange(e)
	if err != nil {
		return err
	}
	request := model.SetRequest{SetID: view.Set.ID, Action: model.DeleteInstances, Targets: pickedTargets(e)}
	switch posted(e, "resources") {
	case "keep":
		request.KeepResources = true
	case "delete":
	default:
		return echo.ErrBadRequest
	}
	return c.renderRefused(e, inPickerWords(c.previewOperation(e, request)), func(refused views.Form) templ.Component {
		return views.RemoveTargetsPage(view, refused)
	})
}

// catchUpTargets plans some instances with the template and values that they should have by now.
func (c *Console) catchUpTargets(e echo.Context) error {
	view, err := c.setToChange(e)
	if err != nil {
		return err
	}
	return c.previewOperation(e, model.SetRequest{SetID: view.Set.ID, Action: model.UpdateInstances, Targets: pickedTargets(e)})
}
