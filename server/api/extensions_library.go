package api

import (
	"stackwright/server/api/wire"
	"stackwright/server/model"
)

func registerLibrary(in section) {
	route(in, operation{id: "SearchTemplates", route: "GET /api/templates", status: 200, summary: "Search the library, public templates included"}, searchTemplates)
	route(in, operation{id: "PushTemplate", route: "POST /api/templates/{template_name}/versions", status: 200, summary: "Save a file or an archive as a template's latest version"}, pushTemplate)
	route(in, operation{id: "PullTemplate", route: "GET /api/templates/{template_name}/content", status: 200, summary: "Get a version of a template, with its file"}, pullTemplate)
}

func searchTemplates(c *call, request wire.TemplateQuery) (wire.Templates, error) {
	asked, err := numberedPage(request.Paging)
	if err != nil {
		return wire.Templates{}, err
	}
	found, err := c.Templates.List(c.ctx, c.actor, model.TemplateQuery{Search: request.Search, Show: request.Show, Paging: asked})
	return wire.Templates{Templates: each(found.Items, c.wireTemplate), More: moreAfter(found)}, err
}

func pushTemplate(c *call, request wire.Push) (wire.Pushed, error) {
	pushed, err := c.Templates.Push(c.ctx, c.actor, request.TemplateName, model.File(request.File), request.Description, request.Note)
	outcome := "unchanged"
	if pushed.Created {
		outcome = "created"
	} else if pushed.Updated {
		outcome = "updated"
	}
	return wire.Pushed{Outcome: outcome, Template: c.wireTemplate(pushed.Template), Problems: each(pushed.Problems, c.problemOf)}, err
}

func pullTemplate(c *call, request wire.TemplateRef) (wire.TemplateContent, error) {
	template, err := c.Templates.OwnOrPublic(c.ctx, c.actor, request.TemplateName)
	if err != nil {
		return wire.TemplateContent{}, err
	}
	load := c.Templates.Load
	if request.Format == "csar" {
		load = c.Templates.LoadCSAR
	}
	version, source, err := load(c.ctx, c.actor, template.ID, request.Version)
	if source.Content == nil {
		source.Content = []byte{} // an empty file is "", and not null
	}
	return wire.TemplateContent{Version: wireVersion(version), File: wire.File{Name: source.FileName, Content: source.Content}}, err
}

func (c *call) wireTemplate(template model.Template) wire.Template {
	return wire.Template{
		ID: template.ID, Name: template.Name, Description: c.lang.Pick(template.Description), Public: template.Public,
		Latest: wireVersion(template.Latest), CreatedAt: template.CreatedAt.UTC(), UpdatedAt: template.UpdatedAt.UTC(),
	}
}

func wireVersion(version model.TemplateVersion) wire.TemplateVersion {
	return wire.TemplateVersion{
		Number: version.Number, Note: version.Note, Format: string(version.Format), FileName: version.FileName,
		Size: version.Size, Errors: version.Errors, CreatedBy: version.CreatedBy, CreatedAt: version.CreatedAt.UTC(),
	}
}
