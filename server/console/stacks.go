package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
	"stackwright/views"
)

const (
	eventsPerPage    = 100
	resourcesPerPage = 50
	workloadsPerPage = 10
)

func (c *Console) registerStacks(signedIn *echo.Group) {
	signedIn.GET("/stacks", c.listStacks)
	signedIn.GET("/stacks/live", c.watchStacks)
	signedIn.GET("/stacks/:id", c.showStack)
	signedIn.GET("/stacks/:id/live", c.followStack)
	signedIn.GET("/stacks/:id/events", c.olderEvents)
	c.registerStackActions(signedIn)
	c.registerStackFiles(signedIn)
}

func (c *Console) listStacks(e echo.Context) error {
	ctx, who := asking(e)
	query := model.StackQuery{
		Search: e.QueryParam("q"), Show: e.QueryParam("show"), EnvironmentID: e.QueryParam("environment"), Paging: pagingOf(e, 0),
	}
	page, listErr := c.services.Stacks.List(ctx, who, query)
	environments, environmentsErr := c.services.Environments.Visible(ctx, who)
	if err := errors.Join(listErr, environmentsErr); err != nil {
		return err
	}
	return c.renderPart(e, views.StackResults(query, page), views.StackList(query, page, environments))
}

func (c *Console) stackState(ctx context.Context, who model.Actor, stackID string) (views.StackState, error) {
	snapshot, err := c.services.Stacks.Snapshot(ctx, who, stackID)
	state := views.StackState{Snapshot: snapshot}
	if err == nil {
		state.UsesKubernetes, err = c.services.Stacks.UsesKubernetes(ctx, who, stackID)
	}
	if err != nil || snapshot.Stack.Status.Busy() {
		return state, err
	}
	if state.Failure, err = c.failureView(ctx, who, stackID); err != nil {
		return state, err
	}
	plan, err := c.newestPlan(ctx, who, stackID)
	if plan.ID != "" && (plan.Current() || plan.Status == model.PlanCreating || snapshot.Deployment == nil) {
		state.Pending = &plan
	}
	return state, err
}

// failureView does without the plan or the template if they have since been deleted.
func (c *Console) failureView(ctx context.Context, who model.Actor, stackID string) (*views.FailureView, error) {
	failure, err := c.services.Stacks.Failure(ctx, who, stackID)
	if failure == nil || err != nil {
		return nil, err
	}
	view := &views.FailureView{Failure: *failure}
	if failure.Deployment.PlanID == "" {
		return view, nil
	}
	plan, err := c.services.Stacks.Plan(ctx, who, failure.Deployment.PlanID)
	view.Plan = plan.Plan
	if plan.TemplateID != "" && len(failure.Errors) > 0 {
		var document templates.Document
		document, err = c.services.Templates.Open(ctx, who, plan.TemplateID, plan.TemplateVersion)
		view.Line = views.QuotedLine(document.Files[cmp.Or(failure.Errors[0].File, document.Main)], failure.Errors[0])
	}
	if problem.Is(err, problem.NotFound) {
		return view, nil
	}
	return view, err
}

// showStack answers a fragment request with the chosen tab alone.
func (c *Console) showStack(e echo.Context) error {
	view := views.StackView{Tab: e.QueryParam("tab")}
	var err error
	if view.Panel, err = c.stackPanel(e, view.Tab); err != nil {
		return err
	}
	if view.Panel == nil {
		view.Tab = "events"
	} else if isFragment(e) {
		return c.render(e, http.StatusOK, view.Panel)
	}
	return c.renderStack(e, http.StatusOK, view)
}

// renderStack fills in and shows the page of a view whose tab is chosen.
func (c *Console) renderStack(e echo.Context, status int, view views.StackView) (err error) {
	ctx, who := asking(e)
	id := e.Param("id")
	if view.StackState, err = c.stackState(ctx, who, id); err != nil {
		return err
	}
	if view.Diagram, err = c.services.Stacks.Diagram(ctx, who, id); err != nil {
		return err
	}
	if view.Events, err = c.services.Stacks.Events(ctx, who, id, model.EventQuery{Before: view.LastEvent + 1, Limit: eventsPerPage}); err != nil {
		return err
	}
	return c.render(e, status, views.StackPage(view))
}

// stackPanel is nil for the events, and for a tab that does not exist.
func (c *Console) stackPanel(e echo.Context, tab string) (templ.Component, error) {
	ctx, who := asking(e)
	id, service := e.Param("id"), c.services.Stacks
	snapshot, err := service.Snapshot(ctx, who, id)
	if err != nil {
		return nil, err
	}
	switch tab {
	case "resources":
		page, err := service.Resources(ctx, who, id, pagingOf(e, resourcesPerPage))
		return views.ResourcesPanel(id, snapshot.Can, page), err
	case "workloads":
		page, err := service.Workloads(ctx, who, id, pagingOf(e, workloadsPerPage))
		return views.WorkloadsPanel(snapshot.Stack, page), err
	case "outputs":
		outputs, err := service.Outputs(ctx, who, id)
		return views.OutputsPanel(id, snapshot.Can, outputs), err
	case "inputs":
		inputs, err := service.Inputs(ctx, who, id)
		return views.InputsPanel(id, inputs), err
	case "template":
		source, err := service.Template(ctx, who, id)
		var files map[string]string
		if err == nil && source.FileName != "" {
			files, err = language.Files(source)
		}
		return views.SourcePanel(id, files, e.QueryParam("file"), pagingOf(e, 0).Number), err
	case "history":
		runs, err := service.Deployments(ctx, who, id, pagingOf(e, 0))
		return views.HistoryPanel(id, snapshot.Can, runs), err
	case "plans":
		plans, err := service.Plans(ctx, who, id, pagingOf(e, 0))
		return views.PlansPanel(id, plans), err
	case "drift":
		drift, err := service.Drift(ctx, who, id)
		return views.DriftPanel(snapshot, drift, pagingOf(e, 0).Number), err
	case "state":
		states, err := service.States(ctx, who, id, pagingOf(e, 0))
		return views.StatePanel(id, snapshot.Can, states), err
	case "settings":
		return views.SettingsPanel(snapshot, views.SettingsForm(snapshot.Stack.StackSettings)), nil
	}
	return nil, nil
}

func (c *Console) olderEvents(e echo.Context) error {
	ctx, who := asking(e)
	query := model.EventQuery{Before: int64(queryNumber(e, "before")), Limit: eventsPerPage}
	events, err := c.services.Stacks.Events(ctx, who, e.Param("id"), query)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.EventRows(events))
}
