package api

import (
	"regexp"
	"strconv"

	"stackwright/server/model"
	"stackwright/server/problem"
)

func templateVersionID(version model.TemplateVersion) string {
	return "V" + strconv.Itoa(version.Number)
}

// templateVersionPattern leaves out V0, which the service would take for the latest.
var templateVersionPattern = regexp.MustCompile(`^V[1-9]\d{0,8}$`)

type templateVersionRef struct {
	templateRef
	VersionID string `json:"version_id" doc:"V1, V2 and so on."`
}

func (c *call) libraryVersion(ref templateVersionRef) (templateID string, number int, err error) {
	template, err := c.libraryTemplate(ref.templateRef)
	if err != nil {
		return "", 0, err
	}
	if !templateVersionPattern.MatchString(ref.VersionID) {
		return "", 0, problem.Refuse(problem.Invalid, "api.template_version")
	}
	number, err = strconv.Atoi(ref.VersionID[1:])
	return template.ID, number, err
}

type templateVersionMetadata struct {
	TemplateID   string  `json:"template_id"`
	TemplateName string  `json:"template_name"`
	Note         string  `json:"version_description"`
	CreateTime   seconds `json:"create_time"`
}

func templateVersionMetadataOf(version model.TemplateVersion) templateVersionMetadata {
	return templateVersionMetadata{version.TemplateID, version.TemplateName, version.Note, inSeconds(version.CreatedAt)}
}

type (
	newTemplateVersion struct {
		templateContent
		Name string `json:"template_name"`
		ID   string `json:"template_id" in:"query"`
	}
	createdTemplateVersion struct {
		VersionID string `json:"version_id"`
	}
)

func createTemplateVersion(c *call, request newTemplateVersion) (createdTemplateVersion, error) {
	template, err := c.libraryTemplate(templateRef{request.Name, request.ID})
	if err != nil {
		return createdTemplateVersion{}, err
	}
	upload, err := c.templateUpload(request.templateContent)
	if err != nil {
		return createdTemplateVersion{}, err
	}
	version, err := c.Templates.UploadVersion(c.ctx, c.actor, template.ID, upload)
	return createdTemplateVersion{templateVersionID(version)}, libraryCodes(request.templateFields).apply(err)
}

type (
	templateVersionQuery struct {
		templateRef
		paging
	}
	listedTemplateVersion struct {
		templateVersionMetadata
		VersionID string `json:"version_id"`
	}
	templateVersionList struct {
		Versions []listedTemplateVersion `json:"versions"`
		PageInfo pageInfo                `json:"page_info"`
	}
)

func listTemplateVersions(c *call, request templateVersionQuery) (templateVersionList, error) {
	template, err := c.libraryTemplate(request.templateRef)
	if err != nil {
		return templateVersionList{}, err
	}
	all, err := c.Templates.AllVersions(c.ctx, c.actor, template.ID)
	if err != nil {
		return templateVersionList{}, err
	}
	shown, info, err := page(all, request.paging, func(version model.TemplateVersion) string { return version.ID })
	return templateVersionList{each(shown, func(version model.TemplateVersion) listedTemplateVersion {
		return listedTemplateVersion{templateVersionMetadataOf(version), templateVersionID(version)}
	}), info}, err
}

func showTemplateVersionMetadata(c *call, ref templateVersionRef) (templateVersionMetadata, error) {
	id, number, err := c.libraryVersion(ref)
	if err != nil {
		return templateVersionMetadata{}, err
	}
	version, err := c.Templates.Version(c.ctx, c.actor, id, number)
	return templateVersionMetadataOf(version), err
}

type templateVersionDownload struct {
	templateVersionRef
	linkLimits
}

func showTemplateVersionContent(c *call, request templateVersionDownload) (download, error) {
	id, number, err := c.libraryVersion(request.templateVersionRef)
	if err != nil {
		return download{}, err
	}
	_, source, err := c.Templates.Load(c.ctx, c.actor, id, number)
	return download{Name: source.FileName, Content: source.Content}, err
}

func deleteTemplateVersion(c *call, ref templateVersionRef) (nothing, error) {
	id, number, err := c.libraryVersion(ref)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Templates.DeleteVersion(c.ctx, c.actor, id, number)
}
