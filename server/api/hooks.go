package api

import (
	"time"

	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/problem"
)

var hookCodes = codes{"hooks.bad_name": "RF.10011010", "hooks.not_utf8": "RF.10011085"}

func registerHooks(in section) {
	in.codes = hookCodes
	const hook, version = "/v1/private-hooks/{hook_name}", "/v1/private-hooks/{hook_name}/versions/{hook_version}"
	route(in, operation{id: "CreatePrivateHook", route: "POST /v1/private-hooks", status: 201, summary: "Create a hook with its first version"}, createHook)
	route(in, operation{id: "ListPrivateHooks", route: "GET /v1/private-hooks", status: 200, summary: "List the hooks"}, listHooks)
	route(in, operation{id: "ShowPrivateHookMetadata", route: "GET " + hook + "/metadata", status: 200, summary: "Describe a hook"}, showHook)
	route(in, operation{id: "UpdatePrivateHookMetadata", route: "PATCH " + hook + "/metadata", status: 204, summary: "Change a hook's description, default version or effect"}, updateHook)
	route(in, operation{id: "DeletePrivateHook", route: "DELETE " + hook, status: 204, summary: "Delete a hook with all its versions"}, deleteHook)
	route(in, operation{id: "CreatePrivateHookVersion", route: "POST " + hook + "/versions", status: 201, summary: "Add a version, which runs once it is the default"}, createHookVersion)
	route(in, operation{id: "ListPrivateHookVersions", route: "GET " + hook + "/versions", status: 200, summary: "List a hook's versions"}, listHookVersions)
	route(in, operation{id: "ShowPrivateHookVersionMetadata", route: "GET " + version + "/metadata", status: 200, summary: "Describe a hook's version"}, showHookVersion)
	route(in, operation{id: "ShowPrivateHookVersionPolicy", route: "GET " + version + "/policies", status: 307, summary: "Download a version's policy"}, showHookPolicy)
	route(in, operation{id: "DeletePrivateHookVersion", route: "DELETE " + version, status: 204, summary: "Delete a version that is not the default"}, deleteHookVersion)
}

type (
	hookRef struct {
		Name string `json:"hook_name"`
		ID   string `json:"hook_id" doc:"Refuses the request unless the hook has this ID."`
	}
	hookVersionRef struct {
		hookRef
		Version string `json:"hook_version"`
	}
	hookConfiguration struct {
		Target model.HookTarget  `json:"target_stacks" enum:"NONE,ALL" doc:"A new hook has NONE, and checks nothing."`
		Mode   model.FailureMode `json:"failure_mode" enum:"WARN,FAIL" doc:"A new hook has WARN."`
	}
	hookVersionFields struct {
		Version     string `json:"hook_version" required:"true" doc:"SemVer, such as 1.0.0."`
		Description string `json:"hook_version_description" max:"1024"`
		Body        string `json:"policy_body" doc:"Rego. Give this or policy_uri."`
		URI         string `json:"policy_uri" max:"2048" doc:"The address of a .rego or a .zip file."`
	}
)

type (
	hookCreated struct {
		ID string `json:"hook_id"`
	}
	hookMetadata struct {
		ID             string            `json:"hook_id"`
		Name           string            `json:"hook_name"`
		Description    string            `json:"hook_description,omitempty"`
		DefaultVersion string            `json:"default_version"`
		Configuration  hookConfiguration `json:"configuration"`
		CreateTime     milliseconds      `json:"create_time"`
		UpdateTime     milliseconds      `json:"update_time"`
	}
	hookList struct {
		Hooks    []hookMetadata `json:"hooks"`
		PageInfo pageInfo       `json:"page_info"`
	}
	hookVersionMetadata struct {
		HookID      string       `json:"hook_id"`
		HookName    string       `json:"hook_name"`
		Version     string       `json:"hook_version"`
		Description string       `json:"hook_version_description,omitempty"`
		CreateTime  milliseconds `json:"create_time"`
	}
	hookVersionList struct {
		Versions []hookVersionMetadata `json:"versions"`
		PageInfo pageInfo              `json:"page_info"`
	}
)

func hookMetadataOf(hook model.Hook) hookMetadata {
	return hookMetadata{
		hook.ID, hook.Name, hook.Description, hook.DefaultVersion, hookConfiguration{hook.Target, hook.Mode},
		inMilliseconds(hook.CreatedAt), inMilliseconds(hook.UpdatedAt),
	}
}

func hookVersionMetadataOf(version model.HookVersion) hookVersionMetadata {
	return hookVersionMetadata{version.HookID, version.HookName, version.Version, version.Description, inMilliseconds(version.CreatedAt)}
}

func (c *call) hookVersion(f hookVersionFields) (version model.NewHookVersion, err error) {
	version = model.NewHookVersion{Version: f.Version, Description: f.Description, Policy: model.File{Content: []byte(f.Body)}}
	switch {
	case (f.Body == "") == (f.URI == ""):
		err = problem.Refuse(problem.Invalid, "hooks.one_policy")
	case f.URI != "":
		version.Policy, err = c.fetchAsAdmin("policy_uri", f.URI, hooks.MaxPolicyBytes, ".rego", ".zip")
	}
	return version, err
}

func createHook(c *call, request struct {
	Name            string            `json:"hook_name" required:"true"`
	HookDescription string            `json:"hook_description" max:"1024"`
	Configuration   hookConfiguration `json:"configuration"`
	hookVersionFields
}) (hookCreated, error) {
	first, err := c.hookVersion(request.hookVersionFields)
	if err != nil {
		return hookCreated{}, err
	}
	hook, err := c.Hooks.Create(c.ctx, c.actor, model.NewHook{
		Name: request.Name, Description: request.HookDescription, Target: request.Configuration.Target, Mode: request.Configuration.Mode, First: first,
	})
	return hookCreated{hook.ID}, err
}

func listHooks(c *call, request listing) (hookList, error) {
	all, err := c.Hooks.List(c.ctx, c.actor)
	if err != nil {
		return hookList{}, err
	}
	shown, info, err := sortedPage(all, request, func(hook model.Hook) (string, time.Time) { return hook.ID, hook.CreatedAt })
	return hookList{each(shown, hookMetadataOf), info}, err
}

func showHook(c *call, request hookRef) (hookMetadata, error) {
	hook, err := c.Hooks.Get(c.ctx, c.actor, model.HookRef(request))
	return hookMetadataOf(hook), err
}

func updateHook(c *call, request struct {
	hookRef
	Description    *string           `json:"hook_description" max:"1024"`
	DefaultVersion string            `json:"default_version"`
	Configuration  hookConfiguration `json:"configuration" doc:"A part that is left out stays as it is."`
}) (nothing, error) {
	change := model.HookChange{
		Description: request.Description, DefaultVersion: request.DefaultVersion, Target: request.Configuration.Target, Mode: request.Configuration.Mode,
	}
	if change == (model.HookChange{}) {
		return nothing{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	return nothing{}, c.Hooks.Update(c.ctx, c.actor, model.HookRef(request.hookRef), change)
}

func deleteHook(c *call, request hookRef) (nothing, error) {
	return nothing{}, c.Hooks.Delete(c.ctx, c.actor, model.HookRef(request))
}

func createHookVersion(c *call, request struct {
	hookRef
	hookVersionFields
}) (nothing, error) {
	version, err := c.hookVersion(request.hookVersionFields)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Hooks.AddVersion(c.ctx, c.actor, model.HookRef(request.hookRef), version)
}

func listHookVersions(c *call, request struct {
	hookRef
	listing
}) (hookVersionList, error) {
	all, err := c.Hooks.Versions(c.ctx, c.actor, model.HookRef(request.hookRef))
	if err != nil {
		return hookVersionList{}, err
	}
	shown, info, err := sortedPage(all, request.listing, func(v model.HookVersion) (string, time.Time) { return v.Version, v.CreatedAt })
	return hookVersionList{each(shown, hookVersionMetadataOf), info}, err
}

func showHookVersion(c *call, request hookVersionRef) (hookVersionMetadata, error) {
	policy, err := c.Hooks.Policy(c.ctx, c.actor, model.HookRef(request.hookRef), request.Version)
	return hookVersionMetadataOf(policy.HookVersion), err
}

func showHookPolicy(c *call, request hookVersionRef) (download, error) {
	policy, err := c.Hooks.Policy(c.ctx, c.actor, model.HookRef(request.hookRef), request.Version)
	return download(policy.File), err
}

func deleteHookVersion(c *call, request hookVersionRef) (nothing, error) {
	return nothing{}, c.Hooks.DeleteVersion(c.ctx, c.actor, model.HookRef(request.hookRef), request.Version)
}
