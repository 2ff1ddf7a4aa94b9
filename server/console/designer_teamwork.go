package console

import (
	"cmp"
	"maps"
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// draftOpening is what an editing page is told of unsaved work. This file's JSON is read by web/src/designer/teamwork.
type draftOpening struct {
	User    string           `json:"user"`
	Subject string           `json:"subject"`
	Draft   *model.KeptDraft `json:"draft,omitempty"`
}

func (c *Console) registerTeamwork(signedIn *echo.Group) {
	signedIn.POST("/designer/api/draft", c.keepDraft)
	signedIn.POST("/designer/api/presence", c.attend)
	signedIn.GET("/designer/api/templates/:id", c.sendVersionTexts)
	signedIn.GET("/designer/api/templates/:id/file", c.sendStoredFile)
	signedIn.GET("/designer/api/stacks", c.listPreviewTargets)
	signedIn.POST("/designer/api/preview", c.previewDesign)
	signedIn.POST("/drafts/:subject/discard", c.discardDraft)
}

func (c *Console) openDraft(e echo.Context) (opening draftOpening, err error) {
	ctx, who := asking(e)
	opening = draftOpening{User: who.ID, Subject: cmp.Or(e.Param("id"), e.QueryParam("draft"), uuid.NewString())}
	opening.Draft, err = c.services.Templates.KeptDraft(ctx, who, opening.Subject)
	return opening, err
}

func (c *Console) keepDraft(e echo.Context) error {
	var request struct {
		model.KeptDraft
		User string `json:"user"`
	}
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	// A tab that was left open must not hand its work to whoever signs in next.
	if request.User != who.ID {
		return problem.Refuse(problem.Forbidden, "teamwork.other_user")
	}
	current, kept, err := c.services.Templates.KeepDraft(ctx, who, request.KeptDraft)
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, map[string]any{"kept": kept, "current": current})
}

func (c *Console) discardDraft(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Templates.DiscardDraft(ctx, who, e.Param("subject")); err != nil {
		return err
	}
	return done(e, "console.done.draft_discarded", "/templates")
}

func (c *Console) attend(e echo.Context) error {
	var request struct {
		TemplateID string `json:"templateId"`
		Tab        string `json:"tab"`
		Leaving    bool   `json:"leaving"`
	}
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	var company model.Company
	var err error
	if request.Leaving {
		err = c.services.Templates.Leave(ctx, who, request.TemplateID, request.Tab)
	} else {
		company, err = c.services.Templates.Attend(ctx, who, request.TemplateID, request.Tab)
	}
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, company)
}

func (c *Console) sendVersionTexts(e echo.Context) error {
	ctx, who := asking(e)
	document, err := c.services.Templates.Open(ctx, who, e.Param("id"), queryNumber(e, "version"))
	if err != nil {
		return err
	}
	version, files := document.Version, document.Files
	if version.Format != model.HCL {
		files = map[string]string{"": document.Text}
		maps.Copy(files, document.Package)
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, map[string]any{"number": version.Number, "author": version.CreatedBy, "note": version.Note, "files": files})
}
