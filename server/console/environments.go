package console

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerEnvironments(signedIn *echo.Group) {
	signedIn.GET("/environments", c.listEnvironments)
	signedIn.GET("/environments/new", c.showNewEnvironment, forAdmins)
	signedIn.POST("/environments/new", c.createEnvironment)
	signedIn.GET("/environments/:id", c.showEnvironment)
	signedIn.GET("/environments/:id/edit", c.showEditEnvironment, forAdmins)
	signedIn.POST("/environments/:id/edit", c.editEnvironment)
	signedIn.POST("/environments/:id/delete", c.deleteEnvironment)
	signedIn.POST("/environments/:id/simulation", c.saveSimulation)
	signedIn.POST("/environments/:id/trust", c.saveTrust)
	c.registerConnections(signedIn)
	c.registerAgencies(signedIn)
	c.registerBulkEnvironments(signedIn)
	c.registerSimulated(signedIn)
	c.registerProviders(signedIn)
	c.registerProviderSettings(signedIn)
}

// forAdmins keeps others from a form that they could not send. The service still judges what is sent.
func forAdmins(next echo.HandlerFunc) echo.HandlerFunc {
	return func(e echo.Context) error {
		if err := auth.MustBeAdmin(actor(e)); err != nil {
			return err
		}
		return next(e)
	}
}

func (c *Console) environmentOf(e echo.Context) (model.Environment, error) {
	return c.services.Environments.Get(e.Request().Context(), actor(e), e.Param("id"))
}

func (c *Console) listEnvironments(e echo.Context) error {
	const perPage = 50
	ctx, who := asking(e)
	search := e.QueryParam("q")
	page, err := c.services.Environments.Search(ctx, who, search, pagingOf(e, perPage))
	if err != nil {
		return err
	}
	return c.renderPart(e, views.EnvironmentResults(search, page), views.EnvironmentList(search, page))
}

func (c *Console) showNewEnvironment(e echo.Context) error {
	return c.render(e, http.StatusOK, views.NewEnvironment(views.Form{Values: url.Values{"kind": {"simulated"}}}))
}

// withPostedSettings overwrites the settings that the form holds.
func withPostedSettings(e echo.Context, settings model.EnvironmentSettings) model.EnvironmentSettings {
	settings.Name, settings.Description = hyphenated(posted(e, "name")), posted(e, "description")
	settings.Region, settings.Account, settings.Folder = posted(e, "region"), posted(e, "account"), posted(e, "folder")
	settings.ProjectID, settings.RequiresApproval = posted(e, "projectId"), posted(e, "approval") == "true"
	return settings
}

func (c *Console) createEnvironment(e echo.Context) error {
	ctx, who := asking(e)
	settings := withPostedSettings(e, model.EnvironmentSettings{Simulated: posted(e, "kind") != "real"})
	environment, err := c.services.Environments.Create(ctx, who, settings)
	if err != nil {
		return c.renderRefused(e, err, views.NewEnvironment)
	}
	return done(e, "console.done.environment_created", views.EnvironmentURL(environment.ID))
}

func (c *Console) showEditEnvironment(e echo.Context) error {
	environment, err := c.environmentOf(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.EditEnvironment(environment, views.Form{Values: url.Values{
		"name": {environment.Name}, "description": {environment.Description},
		"region": {environment.Region}, "account": {environment.Account}, "folder": {environment.Folder},
		"projectId": {environment.Settings().ProjectID}, "approval": {strconv.FormatBool(environment.RequiresApproval)},
	}}))
}

func (c *Console) editEnvironment(e echo.Context) error {
	ctx, who := asking(e)
	environment, err := c.environmentOf(e)
	if err != nil {
		return err
	}
	if _, err := c.services.Environments.Update(ctx, who, environment.ID, withPostedSettings(e, environment.Settings())); err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.EditEnvironment(environment, form) })
	}
	return done(e, "console.done.saved", views.EnvironmentURL(environment.ID))
}

func (c *Console) saveTrust(e echo.Context) error {
	ctx, who := asking(e)
	environment, err := c.environmentOf(e)
	if err != nil {
		return err
	}
	settings := environment.Settings()
	settings.Trusted = e.QueryParam("trusted") == "true"
	_, err = c.services.Environments.Update(ctx, who, environment.ID, settings)
	if err == nil && isFragment(e) { // from the deploy form
		return e.NoContent(http.StatusNoContent)
	}
	return c.settled(e, "trust", err)
}

func (c *Console) deleteEnvironment(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Environments.Delete(ctx, who, e.Param("id")); err != nil {
		return c.settled(e, "delete", err)
	}
	return done(e, "console.done.environment_deleted", "/environments")
}

func (c *Console) showEnvironment(e echo.Context) error {
	view, err := c.environmentView(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.EnvironmentPage(view))
}

func (c *Console) environmentView(e echo.Context) (views.EnvironmentView, error) {
	ctx, who := asking(e)
	environment, err := c.environmentOf(e)
	view := views.EnvironmentView{
		Environment:     environment,
		Forms:           map[string]views.Form{"simulation": {Values: simulationValues(environment.Simulation)}},
		KubeconfigLimit: kubeconfigLimit(e),
		PrivateKeyLimit: privateKeyLimit(e),
		Confinement:     c.services.Confinement,
	}
	if environment.Kubernetes != nil {
		view.Forms["kubernetes"] = views.Form{Values: url.Values{"context": {environment.Kubernetes.Context}}}
	}
	if err == nil {
		view.Residents, err = c.someStacks(e, model.StackQuery{EnvironmentID: environment.ID})
	}
	if err == nil && who.Admin && !environment.Simulated {
		view.Providers, err = c.services.Providers.SettingsIn(ctx, who, environment.ID)
		if err == nil {
			view.Management, err = c.services.Environments.Management(ctx, who)
		}
		if err == nil {
			view.Forms["ssh"], err = c.sshForm(e, environment)
		}
	}
	if err == nil && environment.Simulated {
		view.Held, err = c.services.Environments.Resources(ctx, who, environment.ID, pagingOf(e, 0))
	}
	return view, err
}

// settled answers for one of the forms on an environment's page, given the outcome of saving it.
func (c *Console) settled(e echo.Context, formName string, outcome error) error {
	if outcome == nil {
		return done(e, "console.done.saved", views.EnvironmentURL(e.Param("id")))
	}
	view, err := c.environmentView(e)
	if err != nil {
		return err
	}
	return c.renderRefused(e, outcome, func(form views.Form) templ.Component {
		view.Forms[formName] = form
		return views.EnvironmentPage(view)
	})
}

func simulationValues(simulation model.Simulation) url.Values {
	values := url.Values{"pace": {strconv.FormatFloat(simulation.Pace.Seconds(), 'f', -1, 64)}}
	for _, rule := range simulation.Failures {
		values.Add("match", rule.Match)
		values.Add("operation", rule.Operation)
		values.Add("message", rule.Message)
		values.Add("hang", strconv.FormatBool(rule.Hang))
	}
	return values
}

// postedPace is negative, and so refused, for what is no number in range: converting that to a duration is undefined.
func postedPace(e echo.Context) time.Duration {
	seconds, err := strconv.ParseFloat(posted(e, "pace"), 64)
	if inRange := seconds >= 0 && seconds <= environments.MaxPace.Seconds(); err != nil || !inRange {
		return -1
	}
	return time.Duration(seconds * float64(time.Second))
}

func (c *Console) saveSimulation(e echo.Context) error {
	ctx, who := asking(e)
	_, err := c.services.Environments.SetSimulation(ctx, who, e.Param("id"), model.Simulation{
		Pace:     postedPace(e),
		Failures: views.FailureRules(views.Form{Values: e.Request().PostForm}),
	})
	return c.settled(e, "simulation", err)
}
