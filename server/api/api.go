// Package api is the REST adapter: RFS's operations under /v1, and ours under /api. It holds no rules of its own.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/environments"
	"stackwright/server/fetch"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/prices"
	"stackwright/server/providers"
	"stackwright/server/stacks"
	"stackwright/server/stacksets"
	"stackwright/server/templates"
	"stackwright/server/trail"
	"stackwright/views/i18n"
)

// Services is everything that the API calls.
type Services struct {
	Auth         *auth.Service
	Templates    *templates.Service
	Environments *environments.Service
	Providers    *providers.Service
	Stacks       *stacks.Service
	Hooks        *hooks.Service
	Modules      *modules.Service
	Prices       *prices.Service
	Trail        *trail.Service
	StackSets    *stacksets.Service
	Fetch        *fetch.Service
	// Metrics answers /metrics, for admins.
	Metrics http.Handler
	// PublicURL is where people reach the console, with no slash at the end.
	PublicURL string
	// Log receives the errors that are not shown to callers.
	Log *slog.Logger
}

// Register adds every operation to e, with the OpenAPI document that describes them.
func Register(e *echo.Echo, services Services) {
	routes := &router{echo: e, services: &services}
	registerTemplates(routes.tagged("Templates"))
	registerStacks(routes.tagged("Stacks"))
	registerPlans(routes.tagged("Execution plans"))
	registerStackSets(routes.tagged("Stack sets"))
	registerHooks(routes.tagged("Private hooks"))
	registerProviders(routes.tagged("Private providers"))
	registerModules(routes.tagged("Private modules"))
	registerExtensions(routes.tagged("Beyond RFS"))

	document := sync.OnceValue(func() any { return describe(routes.operations) })
	e.GET("/api/openapi.json", func(e echo.Context) error { return e.JSON(http.StatusOK, document()) })
	e.GET(linkPath+":name", routes.answering(followLink))
	e.GET("/metrics", routes.answering(sendMetrics))
	for _, prefix := range []string{"/v1/*", "/api/*"} {
		e.RouteNotFound(prefix, routes.answering(func(*call) error { return errNoOperation }))
	}
}

// call is one request, with the services that answer it.
type call struct {
	*Services
	ctx   context.Context
	actor model.Actor
	// environment is the one that the path's project ID names, if it has one.
	environment model.Environment
	lang        i18n.Lang
	echo        echo.Context
	body        func() ([]byte, error)
	// sectionCodes are those of the operation's section.
	sectionCodes codes
}
