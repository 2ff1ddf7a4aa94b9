package console

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/templates"
	"stackwright/views"
)

// starterHCL is the text that a new HCL template starts from. It deploys to the sandbox as it is.
const starterHCL = `terraform {
  required_providers {
    huaweicloud = {
      source = "huaweicloud/huaweicloud"
    }
  }
}

variable "name" {
  type    = string
  default = "my-network"
}

resource "huaweicloud_vpc" "network" {
  name = var.name
  cidr = "192.168.0.0/16"
}

output "network_id" {
  value = huaweicloud_vpc.network.id
}
`

// editorOpening is the JSON that web/src/editor/session.ts reads.
type editorOpening struct {
	Base     designerBase     `json:"base"`
	Files    []editorFile     `json:"files"`
	File     string           `json:"file"`
	Analysis designerAnalysis `json:"analysis"`
	Unsaved  draftOpening     `json:"unsaved"`
}

type editorFile struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

func (c *Console) registerEditor(signedIn *echo.Group) {
	signedIn.GET("/editor", c.showEditor, forAuthors)
	signedIn.GET("/editor/:id", c.showEditor, forAuthors)
	signedIn.POST("/editor/api/analysis", c.analyzeFiles)
	signedIn.POST("/editor/api/versions", c.saveDesign)
}

func (c *Console) showEditor(e echo.Context) error {
	ctx, who := asking(e)
	document := templates.Document{Files: map[string]string{"main.tf": starterHCL}, Main: "main.tf"}
	if id := e.Param("id"); id != "" {
		var err error
		if document, err = c.services.Templates.Open(ctx, who, id, queryNumber(e, "version")); err != nil {
			return err
		}
		if document.Version.Format != model.HCL {
			return seeOther(e, views.EditURL(document.Version))
		}
	}
	analysis, err := c.services.Templates.AnalyzeFiles(ctx, who, document.Files)
	if err != nil {
		return err
	}
	opening := editorOpening{Base: designerBaseOf(document.Version), File: chosenFile(e, document), Analysis: worded(e, analysis)}
	opening.Base.Public = document.Template.Public
	if opening.Unsaved, err = c.openDraft(e); err != nil {
		return err
	}
	for _, path := range views.FileOrder(document.Files) {
		opening.Files = append(opening.Files, editorFile{path, document.Files[path]})
	}
	title := cmp.Or(opening.Base.Name, lang(e).T("console.templates.new_hcl"))
	return c.render(e, http.StatusOK, views.EditorPage(title, opening, analysis.Diagram))
}

// chosenFile is the file that the address names or, when the version has no such file, its main one.
func chosenFile(e echo.Context, document templates.Document) string {
	if _, ok := document.Files[e.QueryParam("file")]; ok {
		return e.QueryParam("file")
	}
	return document.Main
}

func (c *Console) analyzeFiles(e echo.Context) error {
	var request struct {
		Files map[string]string `json:"files"`
	}
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	analysis, err := c.services.Templates.AnalyzeFiles(ctx, who, request.Files)
	if err != nil {
		return err
	}
	return e.JSON(http.StatusOK, worded(e, analysis))
}
