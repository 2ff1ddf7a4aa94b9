package console

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"stackwright/server/catalog"
	"stackwright/server/elements"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/views"
	"stackwright/views/i18n"
)

// This file's JSON is read by web/src/designer/types.

const (
	builtinTypesPath = "/designer/api/types"
	// typesFoundAtMost bounds the answer to one search among the providers' types.
	typesFoundAtMost = 50
)

// typesOpening tells the designer where its types come from.
type typesOpening struct {
	URL       string                `json:"url"`
	Providers []model.ProviderCount `json:"providers"`
	// Modules has the latest version of each private module.
	Modules []typeSummary `json:"modules"`
	// AddProvider is the page that adds one. Only an admin is given it.
	AddProvider string `json:"addProvider,omitempty"`
}

// typeSummary is what a list shows of a type.
type typeSummary struct {
	Name     string       `json:"name"`
	Service  string       `json:"service"`
	Category string       `json:"category"`
	Icon     string       `json:"icon"`
	Title    problem.Text `json:"title"`
	Help     problem.Text `json:"help"`
}

func summariesOf(types []*tosca.NodeType) []typeSummary {
	summaries := make([]typeSummary, len(types))
	for i, t := range types {
		summaries[i] = typeSummary{t.Name, t.Service, t.Category, t.Icon, t.Title, t.Help}
	}
	return summaries
}

// builtinTypes gives the JSON of the built-in types, and an address that changes when they do.
var builtinTypes = sync.OnceValues(func() ([]byte, string) {
	types, services := elements.Ordered(catalog.Builtin()), map[string]problem.Text{}
	for _, t := range types {
		services[t.Service] = problem.Text{En: views.ServiceTitle(i18n.English, t.Service), Zh: views.ServiceTitle(i18n.Chinese, t.Service)}
	}
	content, _ := json.Marshal(map[string]any{"types": types, "services": services}) // plain data cannot fail
	sum := sha256.Sum256(content)
	return content, fmt.Sprintf("%s?v=%x", builtinTypesPath, sum[:8])
})

func (c *Console) registerTypes(signedIn *echo.Group) {
	signedIn.GET(builtinTypesPath, sendBuiltinTypes, middleware.Gzip())
	signedIn.GET("/designer/api/types/search", c.searchProvidedTypes)
	signedIn.GET("/designer/api/types/:type", c.sendType, middleware.Gzip())
}

func (c *Console) openTypes(e echo.Context) (typesOpening, error) {
	types, err := c.elementTypes(e)
	if err != nil {
		return typesOpening{}, err
	}
	opening := typesOpening{Providers: elements.Providers(types), Modules: summariesOf(types.SearchModules(""))}
	_, opening.URL = builtinTypes()
	if actor(e).Admin {
		opening.AddProvider = "/providers/add"
	}
	// The browser then fetches the types beside the script, and not after it.
	e.Response().Header().Add("Link", "<"+opening.URL+">; rel=preload; as=fetch; crossorigin")
	return opening, nil
}

func sendBuiltinTypes(e echo.Context) error {
	content, address := builtinTypes()
	caching := "no-store"
	if e.Request().URL.RequestURI() == address {
		caching = "private, max-age=31536000, immutable"
	}
	e.Response().Header().Set(echo.HeaderCacheControl, caching)
	return e.JSONBlob(http.StatusOK, content)
}

func (c *Console) searchProvidedTypes(e echo.Context) error {
	types, err := c.elementTypes(e)
	if err != nil {
		return err
	}
	modules := types.SearchModules(e.QueryParam("q"))
	found, total := types.Search(e.QueryParam("q"), typesFoundAtMost)
	found, total = append(modules[:min(len(modules), typesFoundAtMost)], found...), total+len(modules)
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, map[string]any{"found": summariesOf(found), "total": total})
}

// sendType answers with no type for a name that has none, as pasted text may hold any.
func (c *Console) sendType(e echo.Context) error {
	types, err := c.elementTypes(e)
	if err != nil {
		return err
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, map[string]*tosca.NodeType{"type": types.NodeType(unescapedParam(e, "type"))})
}
