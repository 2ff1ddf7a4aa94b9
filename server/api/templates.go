package api

import (
	"bytes"
	"time"

	"stackwright/server/model"
	"stackwright/server/templates"
)

func registerTemplates(in section) {
	const (
		all     = "/v1/{project_id}/templates"
		one     = all + "/{template_name}"
		version = one + "/versions/{version_id}"
	)
	route(in, operation{id: "CreateTemplate", route: "POST " + all, status: 200, summary: "Add a template to the library, which all environments share"}, createTemplate)
	route(in, operation{id: "ListTemplates", route: "GET " + all, status: 200, summary: "List the templates, without the public ones"}, listTemplates)
	route(in, operation{id: "ShowTemplateMetadata", route: "GET " + one + "/metadata", status: 200, summary: "Describe a template"}, showTemplateMetadata)
	route(in, operation{id: "UpdateTemplateMetadata", route: "PATCH " + one + "/metadata", status: 204, summary: "Replace a template's description"}, updateTemplateMetadata)
	route(in, operation{id: "DeleteTemplate", route: "DELETE " + one, status: 204, summary: "Delete a template with its versions"}, deleteTemplate)
	route(in, operation{id: "CreateTemplateVersion", route: "POST " + one + "/versions", status: 200, summary: "Add a version"}, createTemplateVersion)
	route(in, operation{id: "ListTemplateVersions", route: "GET " + one + "/versions", status: 200, summary: "List a template's versions"}, listTemplateVersions)
	route(in, operation{id: "ShowTemplateVersionMetadata", route: "GET " + version + "/metadata", status: 200, summary: "Describe a version"}, showTemplateVersionMetadata)
	route(in, operation{id: "ShowTemplateVersionContent", route: "GET " + version, status: 307, summary: "Download a version, byte for byte"}, showTemplateVersionContent)
	route(in, operation{id: "DeleteTemplateVersion", route: "DELETE " + version, status: 204, summary: "Delete a version that is not the only one"}, deleteTemplateVersion)
	route(in, operation{
		id: "ParseTemplateVariables", route: "POST /v1/{project_id}/template-analyses/variables", status: 200, summary: "List a template's variables",
	}, parseTemplateVariables)
}

type templateRef struct {
	Name string `json:"template_name"`
	ID   string `json:"template_id"`
}

func (c *call) libraryTemplate(ref templateRef) (model.Template, error) {
	template, err := c.Templates.Named(c.ctx, c.actor, ref.Name)
	if err != nil {
		return template, err
	}
	return template, guard("template_id", ref.ID, template.ID)
}

type templateMetadata struct {
	ID          string  `json:"template_id"`
	Name        string  `json:"template_name"`
	Description string  `json:"template_description"`
	CreateTime  seconds `json:"create_time"`
	UpdateTime  seconds `json:"update_time"`
}

func (c *call) templateMetadataOf(template model.Template) templateMetadata {
	return templateMetadata{template.ID, template.Name, c.lang.Pick(template.Description), inSeconds(template.CreatedAt), inSeconds(template.UpdatedAt)}
}

// templateContent is a version on its way into the library.
type templateContent struct {
	templateFields
	Note string `json:"version_description" max:"1024"`
}

func (c *call) templateUpload(content templateContent) (templates.Upload, error) {
	source, err := c.source(content.templateFields)
	return templates.Upload{FileName: source.FileName, Content: bytes.NewReader(source.Content), Note: content.Note, Verbatim: true}, err
}

// libraryCodes tell a bad body from a bad file, as RFS's do.
func libraryCodes(f templateFields) codes {
	known := codes{"templates.name_invalid": "RF.10011010", "templates.has_errors": "RF.10011074"}
	if f.Body != "" {
		known["templates.has_errors"], known["templates.unreadable"], known["templates.not_a_blueprint"] = "RF.10011073", "RF.10011073", "RF.10011073"
	}
	return known
}

type (
	newTemplate struct {
		templateContent
		Name        string `json:"template_name" required:"true" max:"128"`
		Description string `json:"template_description" max:"1024"`
	}
	createdTemplate struct {
		ID        string `json:"template_id"`
		VersionID string `json:"version_id"`
	}
)

func createTemplate(c *call, request newTemplate) (createdTemplate, error) {
	upload, err := c.templateUpload(request.templateContent)
	if err != nil {
		return createdTemplate{}, err
	}
	upload.Name, upload.Description = request.Name, request.Description
	template, err := c.Templates.Upload(c.ctx, c.actor, upload)
	return createdTemplate{template.ID, templateVersionID(template.Latest)}, libraryCodes(request.templateFields).apply(err)
}

type (
	listedTemplate struct {
		templateMetadata
		LatestVersionID string `json:"latest_version_id"`
		LatestNote      string `json:"latest_version_description"`
	}
	templateList struct {
		Templates []listedTemplate `json:"templates"`
		PageInfo  pageInfo         `json:"page_info"`
	}
)

func listTemplates(c *call, asked paging) (templateList, error) {
	all, err := c.Templates.Own(c.ctx, c.actor)
	if err == nil {
		err = sortByCreation(all, sorting{}, func(template model.Template) time.Time { return template.CreatedAt })
	}
	if err != nil {
		return templateList{}, err
	}
	shown, info, err := page(all, asked, func(template model.Template) string { return template.ID })
	return templateList{each(shown, func(template model.Template) listedTemplate {
		return listedTemplate{c.templateMetadataOf(template), templateVersionID(template.Latest), template.Latest.Note}
	}), info}, err
}

func showTemplateMetadata(c *call, ref templateRef) (templateMetadata, error) {
	template, err := c.libraryTemplate(ref)
	return c.templateMetadataOf(template), err
}

type templateChange struct {
	templateRef
	Description string `json:"template_description" max:"1024" doc:"Left out, the description is cleared."`
}

func updateTemplateMetadata(c *call, request templateChange) (nothing, error) {
	template, err := c.libraryTemplate(request.templateRef)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Templates.SetDescriptionVerbatim(c.ctx, c.actor, template.ID, request.Description)
}

func deleteTemplate(c *call, ref templateRef) (nothing, error) {
	template, err := c.libraryTemplate(ref)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Templates.Delete(c.ctx, c.actor, template.ID)
}
