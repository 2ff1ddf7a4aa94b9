package console

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/catalog"
	"stackwright/server/elements"
	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerElements(signedIn *echo.Group) {
	signedIn.GET("/elements", c.listElements)
	signedIn.GET("/elements/:type", c.showElement)
}

func (c *Console) elementTypes(e echo.Context) (*catalog.Catalog, error) {
	library, err := c.services.Templates.Library(e.Request().Context())
	return library.Types, err
}

func (c *Console) listElements(e echo.Context) error {
	types, err := c.elementTypes(e)
	if err != nil {
		return err
	}
	search := e.QueryParam("q")
	index := elements.Index(types, search)
	return c.renderPart(e, views.ElementResults(search, index), views.Elements(search, index))
}

func (c *Console) showElement(e echo.Context) error {
	if ref, isModule := model.ParseModuleType(unescapedParam(e, "type")); isModule {
		return seeOther(e, views.Address(views.ModuleURL(ref.Name), "version", ref.Version))
	}
	types, err := c.elementTypes(e)
	if err != nil {
		return err
	}
	element, err := elements.Describe(types, e.Param("type"))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.Element(element))
}
