package console

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/templates"
	"stackwright/views"
)

// The types below are the JSON that web/src/designer/teamwork/previewing.ts reads.

type previewTarget struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Environment string `json:"environment"`
	Simulated   bool   `json:"simulated"`
	TemplateID  string `json:"templateId"`
}

type previewField struct {
	Name    string   `json:"name"`
	Help    string   `json:"help"`
	Secret  bool     `json:"secret"`
	Missing bool     `json:"missing"`
	Value   string   `json:"value"`
	Choices []string `json:"choices,omitempty"`
}

type previewChange struct {
	views.PreviewStep
	Reason string `json:"reason,omitempty"`
}

type previewReply struct {
	Fields   []previewField    `json:"fields,omitempty"`
	Failure  string            `json:"failure,omitempty"`
	Problems []designerProblem `json:"problems"`
	Summary  model.PlanSummary `json:"summary"`
	Changes  []previewChange   `json:"changes,omitempty"`
	Marks    diagram.Marks     `json:"marks,omitempty"`
	Leaving  diagram.Diagram   `json:"leaving"`
}

func (c *Console) listPreviewTargets(e echo.Context) error {
	ctx, who := asking(e)
	stacks, err := c.services.Stacks.PreviewTargets(ctx, who, e.QueryParam("template"))
	if err != nil {
		return err
	}
	targets := make([]previewTarget, len(stacks))
	for i, stack := range stacks {
		targets[i] = previewTarget{stack.ID, stack.Name, stack.EnvironmentName, stack.Simulated, stack.TemplateID}
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, targets)
}

func (c *Console) previewDesign(e echo.Context) error {
	var request model.PreviewRequest
	if err := readDesignerJSON(e, &request); err != nil {
		return err
	}
	ctx, who := asking(e)
	preview, err := c.services.Stacks.Preview(ctx, who, request)
	if err != nil {
		return err
	}
	language := lang(e)
	reply := previewReply{
		Problems: worded(e, templates.Analysis{Problems: preview.Problems}).Problems,
		Summary:  preview.Summary, Marks: preview.Marks, Leaving: preview.Leaving,
	}
	if preview.Failure.Code != "" {
		reply.Failure = language.Say(preview.Failure)
	}
	for _, field := range preview.Fields {
		shown := previewField{
			Name: field.Name, Help: language.Pick(field.Description), Secret: field.Secret,
			Missing: slices.Contains(preview.Missing, field.Name), Value: field.Default, Choices: field.Choices,
		}
		if field.HasCurrent {
			shown.Value = field.Current
		}
		reply.Fields = append(reply.Fields, shown)
	}
	for _, change := range views.PreviewSteps(preview.Changes) {
		shown := previewChange{PreviewStep: change}
		if change.Reason.Code != "" {
			shown.Reason = language.Say(change.Reason)
		}
		reply.Changes = append(reply.Changes, shown)
	}
	return e.JSON(http.StatusOK, reply)
}
