package console

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"stackwright/views"
)

func (c *Console) registerFormPreview(signedIn *echo.Group) {
	signedIn.POST("/designer/api/form", c.previewForm)
	signedIn.POST("/designer/api/definitions", c.sendDefinitions)
}

// previewForm renders the deploy form's inputs for a text that need not have been saved.
func (c *Console) previewForm(e echo.Context) error {
	var request postedDesign
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	fields, err := c.services.Templates.DraftForm(ctx, who, request.draft())
	if err != nil {
		return err
	}
	form := views.DeployForm{Form: views.Form{Values: url.Values{}}, Fields: fields}
	for _, field := range fields {
		form.Values.Set(views.InputPrefix+field.Name, field.Default)
	}
	var html strings.Builder
	if err := views.InputCards(form).Render(views.WithVisit(ctx, c.visit(e)), &html); err != nil {
		return err
	}
	return e.JSON(http.StatusOK, map[string]string{"html": html.String()})
}

// sendDefinitions answers web/src/designer/form/standard/definitions.ts.
func (c *Console) sendDefinitions(e echo.Context) error {
	var request postedDesign
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	definitions, err := c.services.Templates.DraftDefinitions(ctx, who, request.draft())
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, map[string]any{"definitions": definitions})
}
