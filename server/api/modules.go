package api

import (
	"time"

	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/problem"
)

var moduleCodes = codes{
	"modules.name_invalid": "RF.10011010", "modules.secret_file": "RF.10011025", "modules.too_large": "RF.10011026", "modules.no_files": "RF.10011157",
}

func registerModules(in section) {
	in.codes = moduleCodes
	const module, version = "/v1/private-modules/{module_name}", "/v1/private-modules/{module_name}/versions/{module_version}"
	route(in, operation{id: "CreatePrivateModule", route: "POST /v1/private-modules", status: 201, summary: "Create a private module, with or without a version"}, createModule)
	route(in, operation{id: "ListPrivateModules", route: "GET /v1/private-modules", status: 200, summary: "List the private modules"}, listModules)
	route(in, operation{id: "ShowPrivateModuleMetadata", route: "GET " + module + "/metadata", status: 200, summary: "Describe a private module"}, showModule)
	route(in, operation{id: "UpdatePrivateModuleMetadata", route: "PATCH " + module + "/metadata", status: 204, summary: "Change a module's description"}, updateModule)
	route(in, operation{id: "DeletePrivateModule", route: "DELETE " + module, status: 204, summary: "Delete a module with all its versions"}, deleteModule)
	route(in, operation{id: "CreatePrivateModuleVersion", route: "POST " + module + "/versions", status: 201, summary: "Add a version of a module"}, createModuleVersion)
	route(in, operation{id: "ListPrivateModuleVersions", route: "GET " + module + "/versions", status: 200, summary: "List a module's versions"}, listModuleVersions)
	route(in, operation{id: "ShowPrivateModuleVersionMetadata", route: "GET " + version + "/metadata", status: 200, summary: "Describe a module's version"}, showModuleVersion)
	route(in, operation{id: "ShowPrivateModuleVersionContent", route: "GET " + version, status: 307, summary: "Download a version's zip"}, showModuleContent)
	route(in, operation{id: "DeletePrivateModuleVersion", route: "DELETE " + version, status: 204, summary: "Delete a module's version"}, deleteModuleVersion)
}

type (
	moduleRef struct {
		Name string `json:"module_name"`
		ID   string `json:"module_id" doc:"Refuses the request unless the module has this ID."`
	}
	moduleVersionRef struct {
		moduleRef
		Version string `json:"module_version"`
	}
)

type (
	moduleCreated struct {
		ID string `json:"module_id"`
	}
	moduleMetadata struct {
		ID          string       `json:"module_id"`
		Name        string       `json:"module_name"`
		Description string       `json:"module_description,omitempty"`
		CreateTime  milliseconds `json:"create_time"`
		UpdateTime  milliseconds `json:"update_time"`
	}
	moduleList struct {
		Modules  []moduleMetadata `json:"modules"`
		PageInfo pageInfo         `json:"page_info"`
	}
	moduleVersionSummary struct {
		ModuleID    string       `json:"module_id"`
		ModuleName  string       `json:"module_name"`
		Version     string       `json:"module_version"`
		Description string       `json:"version_description,omitempty"`
		CreateTime  milliseconds `json:"create_time"`
	}
	moduleVersionMetadata struct {
		moduleVersionSummary
		Source string `json:"module_source" doc:"The source of a module block that calls this version, in any environment."`
	}
	moduleVersionList struct {
		Versions []moduleVersionSummary `json:"versions"`
		PageInfo pageInfo               `json:"page_info"`
	}
)

func moduleMetadataOf(m model.Module) moduleMetadata {
	return moduleMetadata{m.ID, m.Name, m.Description, inMilliseconds(m.CreatedAt), inMilliseconds(m.UpdatedAt)}
}

func moduleVersionSummaryOf(v model.ModuleVersion) moduleVersionSummary {
	return moduleVersionSummary{v.ModuleID, v.Name, v.Version, v.Description, inMilliseconds(v.CreatedAt)}
}

func (c *call) module(ref moduleRef) (model.Module, error) {
	module, err := c.Modules.Get(c.ctx, c.actor, ref.Name)
	if err != nil {
		return module, err
	}
	return module, guard("module_id", ref.ID, module.ID)
}

func (c *call) moduleVersion(ref moduleVersionRef) (model.ModuleVersion, model.File, error) {
	if _, err := c.module(ref.moduleRef); err != nil {
		return model.ModuleVersion{}, model.File{}, err
	}
	return c.Modules.Load(c.ctx, c.actor, model.ModuleRef{Name: ref.Name, Version: ref.Version})
}

func (c *call) moduleUpload(version, description, uri string) (*modules.Upload, error) {
	switch {
	case version == "":
		return nil, problem.Refuse(problem.Invalid, "api.missing", "name", "module_version")
	case uri == "":
		return nil, problem.Refuse(problem.Invalid, "api.missing", "name", "module_uri")
	}
	file, err := c.fetchAsAdmin("module_uri", uri, modules.MaxSize, ".zip")
	return &modules.Upload{Version: version, Description: description, File: file}, err
}

func createModule(c *call, request struct {
	Name               string `json:"module_name" required:"true"`
	Description        string `json:"module_description" max:"1024"`
	Version            string `json:"module_version" doc:"Goes with module_uri."`
	VersionDescription string `json:"version_description" max:"1024"`
	URI                string `json:"module_uri" max:"2048" doc:"The address of a .zip file."`
}) (_ moduleCreated, err error) {
	var first *modules.Upload
	if request.Version+request.VersionDescription+request.URI != "" {
		if first, err = c.moduleUpload(request.Version, request.VersionDescription, request.URI); err != nil {
			return moduleCreated{}, err
		}
	}
	module, err := c.Modules.Create(c.ctx, c.actor, request.Name, request.Description, first)
	return moduleCreated{module.ID}, err
}

func listModules(c *call, request listing) (moduleList, error) {
	all, err := c.Modules.List(c.ctx, c.actor)
	if err != nil {
		return moduleList{}, err
	}
	shown, info, err := sortedPage(all, request, func(m model.Module) (string, time.Time) { return m.ID, m.CreatedAt })
	return moduleList{each(shown, moduleMetadataOf), info}, err
}

func showModule(c *call, request moduleRef) (moduleMetadata, error) {
	module, err := c.module(request)
	return moduleMetadataOf(module), err
}

func updateModule(c *call, request struct {
	moduleRef
	Description *string `json:"module_description" max:"1024"`
}) (nothing, error) {
	if request.Description == nil {
		return nothing{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	if _, err := c.module(request.moduleRef); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Modules.SetDescription(c.ctx, c.actor, request.Name, *request.Description)
}

func deleteModule(c *call, request moduleRef) (nothing, error) {
	if _, err := c.module(request); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Modules.Delete(c.ctx, c.actor, request.Name)
}

func createModuleVersion(c *call, request struct {
	moduleRef
	Version     string `json:"module_version" required:"true" doc:"SemVer, such as 1.0.0."`
	Description string `json:"version_description" max:"1024"`
	URI         string `json:"module_uri" required:"true" max:"2048" doc:"The address of a .zip file."`
}) (nothing, error) {
	if _, err := c.module(request.moduleRef); err != nil {
		return nothing{}, err
	}
	upload, err := c.moduleUpload(request.Version, request.Description, request.URI)
	if err == nil {
		_, err = c.Modules.AddVersion(c.ctx, c.actor, request.Name, *upload)
	}
	return nothing{}, err
}

func listModuleVersions(c *call, request struct {
	moduleRef
	listing
}) (moduleVersionList, error) {
	module, err := c.module(request.moduleRef)
	if err != nil {
		return moduleVersionList{}, err
	}
	shown, info, err := sortedPage(module.Versions, request.listing, func(v model.ModuleVersion) (string, time.Time) { return v.Version, v.CreatedAt })
	return moduleVersionList{each(shown, moduleVersionSummaryOf), info}, err
}

func showModuleVersion(c *call, request moduleVersionRef) (moduleVersionMetadata, error) {
	version, _, err := c.moduleVersion(request)
	return moduleVersionMetadata{moduleVersionSummaryOf(version), version.Source()}, err
}

func showModuleContent(c *call, request moduleVersionRef) (download, error) {
	_, file, err := c.moduleVersion(request)
	return download(file), err
}

func deleteModuleVersion(c *call, request moduleVersionRef) (nothing, error) {
	if _, err := c.module(request.moduleRef); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Modules.DeleteVersion(c.ctx, c.actor, model.ModuleRef{Name: request.Name, Version: request.Version})
}
