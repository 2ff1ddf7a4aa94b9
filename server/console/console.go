// Package console is the web adapter: pages, forms and websockets over the services. It holds no rules of its own.
package console

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/singleflight"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/server/fetch"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/prices"
	"stackwright/server/profiles"
	"stackwright/server/providers"
	"stackwright/server/stacks"
	"stackwright/server/stacksets"
	"stackwright/server/templates"
	"stackwright/server/trail"
	"stackwright/server/webhooks"
	"stackwright/static"
)

// Engine tells whether deployments can run. *engine.Locator is one.
type Engine interface {
	Status() model.EngineStatus
	Retry()
}

// Services is everything that the console calls.
type Services struct {
	Auth         *auth.Service
	Templates    *templates.Service
	Environments *environments.Service
	Providers    *providers.Service
	Stacks       *stacks.Service
	Hooks        *hooks.Service
	Modules      *modules.Service
	Profiles     *profiles.Service
	Prices       *prices.Service
	Trail        *trail.Service
	Webhooks     *webhooks.Service
	StackSets    *stacksets.Service
	Fetch        *fetch.Service
	Engine       Engine
	// PublicURL is where people reach the console, with no slash at the end.
	PublicURL string
	// Confinement tells whether the kernel confines untrusted runs.
	Confinement model.Confinement
	// Log receives the errors that are not shown to users; nil means slog.Default().
	Log *slog.Logger
}

// Console serves the pages.
type Console struct {
	services Services
	// firstSnapshots lets pages that connect together, as after a restart, share their first snapshot.
	firstSnapshots singleflight.Group
}

// New returns a console over the services.
func New(services Services) *Console {
	if services.Log == nil {
		services.Log = slog.Default()
	}
	return &Console{services: services}
}

// Register adds the console's routes, static files included, and makes it e's error handler.
func (c *Console) Register(e *echo.Echo) {
	e.HTTPErrorHandler = c.handleError
	e.Match([]string{http.MethodGet, http.MethodHead}, static.Prefix+"*", echo.WrapHandler(static.Handler()))

	public := e.Group("", c.identify, c.checkCSRF)
	signedIn := e.Group("", c.identify, c.requireSession, c.checkCSRF)
	c.registerAccount(public, signedIn)
	c.registerHome(signedIn)
	c.registerTemplates(signedIn)
	c.registerDesigner(signedIn)
	c.registerDeploy(signedIn)
	c.registerPlans(signedIn)
	c.registerStacks(signedIn)
	c.registerEnvironments(signedIn)
	c.registerAddedProviders(signedIn)
	c.registerStackSets(signedIn)
	c.registerHooks(signedIn)
	c.registerModules(signedIn)
	c.registerProfiles(signedIn)
	c.registerPrivateProviders(signedIn)
	c.registerPrices(signedIn)
	c.registerTrail(signedIn)
	c.registerWebhooks(signedIn)
	c.registerAllowedHosts(signedIn)
	c.registerPeople(signedIn)
	c.registerKeys(signedIn)
	c.registerSingleSignOn(public, signedIn)
}

// asking returns the first two arguments of every service call.
func asking(e echo.Context) (context.Context, model.Actor) {
	return e.Request().Context(), actor(e)
}

// queryNumber reads a query parameter as a number that is not negative; anything else is 0.
func queryNumber(e echo.Context, name string) int {
	number, err := strconv.Atoi(e.QueryParam(name))
	if err != nil {
		return 0
	}
	return max(number, 0)
}

// pagingOf reads the page that a request asks for; a size of 0 is the default one.
func pagingOf(e echo.Context, size int) model.Paging {
	return model.Paging{Number: queryNumber(e, "page"), Size: size}.Normalized()
}
