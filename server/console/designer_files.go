package console

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/templates"
)

// postedDesign is a blueprint as it is being edited, with its other files and the version that it began as.
type postedDesign struct {
	Text        string            `json:"text"`
	Package     map[string]string `json:"package"`
	TemplateID  string            `json:"templateId"`
	BaseVersion int               `json:"baseVersion"`
}

func (p postedDesign) draft() templates.Draft {
	return templates.Draft{Text: p.Text, Package: p.Package, TemplateID: p.TemplateID, BaseVersion: p.BaseVersion}
}

// sendStoredFile answers web/src/designer/files/reading.ts.
func (c *Console) sendStoredFile(e echo.Context) error {
	ctx, who := asking(e)
	content, err := c.services.Templates.StoredFile(ctx, who, e.Param("id"), queryNumber(e, "version"), e.QueryParam("sum"))
	if err != nil {
		return err
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, map[string][]byte{"content": append([]byte{}, content...)})
}
