package api

import (
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/providers"
)

var providerCodes = codes{
	"private_providers.name_invalid": "RF.10011166", "private_providers.name_unusable": "RF.10011166", "private_providers.urn_invalid": "RF.10011167",
	"private_providers.version_missing": "RF.10011001",
}

func registerProviders(in section) {
	in.codes = providerCodes
	const provider, version = "/v1/private-providers/{provider_name}", "/v1/private-providers/{provider_name}/versions/{provider_version}"
	route(in, operation{id: "CreatePrivateProvider", route: "POST /v1/private-providers", status: 201, summary: "Create a private provider, with or without a version"}, createProvider)
	route(in, operation{id: "ListPrivateProviders", route: "GET /v1/private-providers", status: 200, summary: "List the private providers"}, listProviders)
	route(in, operation{id: "ShowPrivateProviderMetadata", route: "GET " + provider + "/metadata", status: 200, summary: "Describe a private provider"}, showProvider)
	route(in, operation{id: "UpdatePrivateProviderMetadata", route: "PATCH " + provider + "/metadata", status: 204, summary: "Change a provider's description"}, updateProvider)
	route(in, operation{id: "DeletePrivateProvider", route: "DELETE " + provider, status: 204, summary: "Delete a provider that no stack needs"}, deleteProvider)
	route(in, operation{id: "CreatePrivateProviderVersion", route: "POST " + provider + "/versions", status: 201, summary: "Add a version, which runs once it has a binary"}, createProviderVersion)
	route(in, operation{id: "ListPrivateProviderVersions", route: "GET " + provider + "/versions", status: 200, summary: "List a provider's versions"}, listProviderVersions)
	route(in, operation{id: "ShowPrivateProviderVersionMetadata", route: "GET " + version + "/metadata", status: 200, summary: "Describe a provider's version"}, showProviderVersion)
	route(in, operation{id: "DeletePrivateProviderVersion", route: "DELETE " + version, status: 204, summary: "Delete a version that no stack needs"}, deleteProviderVersion)
}

type (
	providerRef struct {
		Name string `json:"provider_name"`
		ID   string `json:"provider_id" doc:"Refuses the request unless the provider has this ID."`
	}
	providerVersionRef struct {
		providerRef
		Version string `json:"provider_version"`
	}
)

type (
	providerCreated struct {
		ID     string `json:"provider_id"`
		Source string `json:"provider_source"`
	}
	providerMetadata struct {
		providerCreated
		Name        string       `json:"provider_name"`
		Description string       `json:"provider_description,omitempty"`
		AgencyName  string       `json:"provider_agency_name,omitempty"`
		AgencyURN   string       `json:"provider_agency_urn,omitempty"`
		CreateTime  milliseconds `json:"create_time"`
		UpdateTime  milliseconds `json:"update_time"`
	}
	providerList struct {
		Providers []providerMetadata `json:"providers"`
		PageInfo  pageInfo           `json:"page_info"`
	}
	providerVersionSummary struct {
		ProviderID   string       `json:"provider_id"`
		ProviderName string       `json:"provider_name"`
		Version      string       `json:"provider_version"`
		Description  string       `json:"version_description,omitempty"`
		URN          string       `json:"function_graph_urn,omitempty"`
		CreateTime   milliseconds `json:"create_time"`
	}
	providerVersionMetadata struct {
		providerVersionSummary
		Source string `json:"provider_source"`
	}
	providerVersionList struct {
		Versions []providerVersionSummary `json:"versions"`
		PageInfo pageInfo                 `json:"page_info"`
	}
)

func providerMetadataOf(p model.PrivateProvider) providerMetadata {
	return providerMetadata{providerCreated{p.ID, p.Source}, p.Name, p.Description, p.AgencyName, p.AgencyURN, inMilliseconds(p.CreatedAt), inMilliseconds(p.UpdatedAt)}
}

func providerVersionSummaryOf(v model.PrivateProviderVersion) providerVersionSummary {
	return providerVersionSummary{v.ProviderID, v.ProviderName, v.Version, v.Description, v.FunctionGraphURN, inMilliseconds(v.CreatedAt)}
}

func (c *call) provider(ref providerRef) (model.PrivateProvider, error) {
	provider, err := c.Providers.Private(c.ctx, c.actor, ref.Name)
	if err != nil {
		return provider, err
	}
	return provider, guard("provider_id", ref.ID, provider.ID)
}

func createProvider(c *call, request struct {
	Name               string `json:"provider_name" required:"true"`
	Description        string `json:"provider_description" max:"1024"`
	AgencyName         string `json:"provider_agency_name" doc:"Recorded, with no effect."`
	AgencyURN          string `json:"provider_agency_urn" doc:"In place of provider_agency_name."`
	Version            string `json:"provider_version" doc:"Goes with function_graph_urn."`
	VersionDescription string `json:"version_description" max:"1024"`
	URN                string `json:"function_graph_urn" doc:"Recorded, and never called."`
}) (providerCreated, error) {
	if request.Version != "" && request.URN == "" {
		return providerCreated{}, problem.Refuse(problem.Invalid, "api.missing", "name", "function_graph_urn")
	}
	provider, err := c.Providers.CreatePrivate(c.ctx, c.actor, providers.PrivateRequest{
		Name: request.Name, Description: request.Description, AgencyName: request.AgencyName, AgencyURN: request.AgencyURN,
		First: providers.VersionRequest{Version: request.Version, Description: request.VersionDescription, FunctionGraphURN: request.URN},
	})
	return providerCreated{provider.ID, provider.Source}, err
}

func listProviders(c *call, request listing) (providerList, error) {
	all, err := c.Providers.ListPrivate(c.ctx, c.actor)
	if err != nil {
		return providerList{}, err
	}
	shown, info, err := sortedPage(all, request, func(p model.PrivateProvider) (string, time.Time) { return p.ID, p.CreatedAt })
	return providerList{each(shown, providerMetadataOf), info}, err
}

func showProvider(c *call, request providerRef) (providerMetadata, error) {
	provider, err := c.provider(request)
	return providerMetadataOf(provider), err
}

func updateProvider(c *call, request struct {
	providerRef
	Description *string `json:"provider_description" max:"1024"`
}) (nothing, error) {
	if request.Description == nil {
		return nothing{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	if _, err := c.provider(request.providerRef); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Providers.DescribePrivate(c.ctx, c.actor, request.Name, *request.Description)
}

func deleteProvider(c *call, request providerRef) (nothing, error) {
	if _, err := c.provider(request); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Providers.DeletePrivate(c.ctx, c.actor, request.Name)
}

func createProviderVersion(c *call, request struct {
	providerRef
	Version     string `json:"provider_version" required:"true" doc:"SemVer, such as 1.0.0."`
	Description string `json:"version_description" max:"1024"`
	URN         string `json:"function_graph_urn" required:"true" doc:"Recorded, and never called."`
}) (nothing, error) {
	if _, err := c.provider(request.providerRef); err != nil {
		return nothing{}, err
	}
	_, err := c.Providers.CreatePrivateVersion(c.ctx, c.actor, request.Name, providers.VersionRequest{
		Version: request.Version, Description: request.Description, FunctionGraphURN: request.URN,
	})
	return nothing{}, err
}

func listProviderVersions(c *call, request struct {
	providerRef
	listing
}) (providerVersionList, error) {
	provider, err := c.provider(request.providerRef)
	if err != nil {
		return providerVersionList{}, err
	}
	shown, info, err := sortedPage(provider.Versions, request.listing, func(v model.PrivateProviderVersion) (string, time.Time) { return v.ID, v.CreatedAt })
	return providerVersionList{each(shown, providerVersionSummaryOf), info}, err
}

func showProviderVersion(c *call, request providerVersionRef) (providerVersionMetadata, error) {
	if _, err := c.provider(request.providerRef); err != nil {
		return providerVersionMetadata{}, err
	}
	version, err := c.Providers.PrivateVersion(c.ctx, c.actor, request.Name, request.Version)
	return providerVersionMetadata{providerVersionSummaryOf(version), version.ProviderSource}, err
}

func deleteProviderVersion(c *call, request providerVersionRef) (nothing, error) {
	if _, err := c.provider(request.providerRef); err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Providers.DeletePrivateVersion(c.ctx, c.actor, request.Name, request.Version)
}
