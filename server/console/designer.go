package console

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
	"stackwright/server/tosca"
	"stackwright/views"
)

// blankBlueprints are the texts that a new design starts from, by the "tosca" of its address.
var blankBlueprints = map[string]string{
	"":    "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates: {}\n",
	"1.3": "tosca_definitions_version: tosca_simple_yaml_1_3\ntopology_template:\n  node_templates: {}\n",
	"2.0": "tosca_definitions_version: tosca_2_0\nimports:\n  - profile: " + tosca.SimpleProfile + "\nservice_template:\n  node_templates: {}\n",
}

// The types below are the JSON that web/src/designer/api.ts reads.

type designerOpening struct {
	Base     designerBase      `json:"base"`
	Text     string            `json:"text"`
	Package  map[string]string `json:"package,omitempty"`
	Analysis designerAnalysis  `json:"analysis"`
	Types    typesOpening      `json:"types"`
	Unsaved  draftOpening      `json:"unsaved"`
}

// designerBase is the stored version that is being edited; zero for a new design.
type designerBase struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Version int    `json:"version"`
	Public  bool   `json:"public"`
}

type designerAnalysis struct {
	Readable bool              `json:"readable"`
	Problems []designerProblem `json:"problems"`
	Diagram  diagram.Diagram   `json:"diagram"`
	Palette  *designerPalette  `json:"palette,omitempty"`
}

// designerProblem is a problem worded in the visitor's language.
type designerProblem struct {
	Severity   problem.Severity  `json:"severity"`
	Message    string            `json:"message"`
	Code       string            `json:"code"`
	Args       map[string]string `json:"args,omitempty"`
	Suggestion string            `json:"suggestion,omitempty"`
	File       string            `json:"file,omitempty"`
	Range      problem.Range     `json:"range,omitzero"`
	Node       string            `json:"node,omitempty"`
	Property   string            `json:"property,omitempty"`
}

func (c *Console) registerDesigner(signedIn *echo.Group) {
	signedIn.GET("/designer", c.showDesigner, forAuthors)
	signedIn.GET("/designer/:id", c.showDesigner, forAuthors)
	signedIn.GET("/designer/api/status", c.designerStatus)
	signedIn.POST("/designer/api/analysis", c.analyzeDesign)
	signedIn.POST("/designer/api/versions", c.saveDesign)
	signedIn.POST("/designer/api/arrangement", c.arrangeDesign)
	c.registerTypes(signedIn)
	c.registerElements(signedIn)
	c.registerNesting(signedIn)
	c.registerFormPreview(signedIn)
	c.registerTeamwork(signedIn)
	c.registerEditor(signedIn)
}

func (c *Console) showDesigner(e echo.Context) error {
	blank, offered := blankBlueprints[e.QueryParam("tosca")]
	if !offered {
		return echo.ErrNotFound
	}
	opening := designerOpening{Text: blank}
	ctx, who := asking(e)
	if id := e.Param("id"); id != "" {
		document, err := c.services.Templates.Open(ctx, who, id, queryNumber(e, "version"))
		if err != nil {
			return err
		}
		if document.Version.Format == model.HCL {
			return seeOther(e, views.EditURL(document.Version))
		}
		opening.Text, opening.Base = document.Text, designerBaseOf(document.Version)
		opening.Base.Public, opening.Package = document.Template.Public, document.Package
	}
	var err error
	if opening.Types, err = c.openTypes(e); err != nil {
		return err
	}
	if opening.Unsaved, err = c.openDraft(e); err != nil {
		return err
	}
	analysis, err := c.services.Templates.AnalyzeDraft(ctx, who, templates.Draft{Text: opening.Text, TemplateID: opening.Base.ID, BaseVersion: opening.Base.Version})
	if err != nil {
		return err
	}
	opening.Analysis = worded(e, analysis)
	opening.Analysis.Palette = paletteFor(analysis.Palette, nil)
	return c.render(e, http.StatusOK, views.DesignerPage(cmp.Or(opening.Base.Name, lang(e).T("designer.title")), opening))
}

func designerBaseOf(version model.TemplateVersion) designerBase {
	return designerBase{ID: version.TemplateID, Name: version.TemplateName, Version: version.Number}
}

// designerStatus tells a page that has been open for long what may have changed since it was rendered.
func (c *Console) designerStatus(e echo.Context) error {
	status := struct {
		CSRFToken string `json:"csrfToken"`
		NoEngine  string `json:"noEngine"`
	}{CSRFToken: csrfToken(e)}
	if engine := c.services.Engine.Status(); engine.Phase == model.EngineMissing {
		status.NoEngine = lang(e).T("designer.no_engine", "reason", lang(e).Say(engine.Message))
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, status)
}

func (c *Console) analyzeDesign(e echo.Context) error {
	analysis, known, err := c.analyzePosted(e)
	if err != nil {
		return err
	}
	answer := worded(e, analysis)
	answer.Palette = paletteFor(analysis.Palette, known)
	return e.JSON(http.StatusOK, answer)
}

func (c *Console) arrangeDesign(e echo.Context) error {
	analysis, _, err := c.analyzePosted(e)
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, diagram.Rearranged(analysis.Diagram))
}

// analyzePosted reads a text together with the other files of the version that it began as.
// It also gives the keys of the palette's parts that the browser has.
func (c *Console) analyzePosted(e echo.Context) (analysis templates.Analysis, known []string, err error) {
	var request struct {
		postedDesign
		Known []string `json:"known"`
	}
	if err := readDesignerJSON(e, &request); err != nil {
		return templates.Analysis{}, nil, err
	}
	ctx, who := asking(e)
	analysis, err = c.services.Templates.AnalyzeDraft(ctx, who, request.draft())
	return analysis, request.Known, err
}

func worded(e echo.Context, analysis templates.Analysis) designerAnalysis {
	language := lang(e)
	problems := make([]designerProblem, len(analysis.Problems))
	for i, found := range analysis.Problems {
		problems[i] = designerProblem{
			Severity: found.Severity, Message: language.Problem(found),
			Code: found.Message.Code, Args: found.Message.Args, Suggestion: tosca.Suggestion(found),
			File: found.File, Range: found.Range, Node: found.Node, Property: found.Property,
		}
	}
	return designerAnalysis{Readable: analysis.Readable, Problems: problems, Diagram: analysis.Diagram}
}

func (c *Console) saveDesign(e echo.Context) error {
	var request struct {
		Text        string            `json:"text"`
		Files       map[string]string `json:"files"`
		Package     map[string]string `json:"package"`
		TemplateID  string            `json:"templateId"`
		BaseVersion int               `json:"baseVersion"`
		Name        string            `json:"name"`
		Copy        bool              `json:"copy"`
		Note        string            `json:"note"`
	}
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	saved, err := c.services.Templates.Save(ctx, who, templates.Draft{
		Text: request.Text, Files: request.Files, Package: request.Package, TemplateID: request.TemplateID, BaseVersion: request.BaseVersion,
		Name: hyphenated(request.Name), Copy: request.Copy, Note: request.Note,
	})
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, struct {
		Base      designerBase      `json:"base"`
		Unchanged bool              `json:"unchanged"`
		Package   map[string]string `json:"package,omitempty"`
	}{designerBaseOf(saved.Version), saved.Unchanged, saved.Package})
}

func readDesignerJSON(e echo.Context, into any) error {
	err := json.NewDecoder(e.Request().Body).Decode(into)
	if err == nil {
		return nil
	}
	if status, _ := explain(err); status == http.StatusRequestEntityTooLarge {
		return templates.TooLarge()
	}
	return echo.ErrBadRequest
}
