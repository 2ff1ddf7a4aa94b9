package api

import (
	"cmp"
	"slices"
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
)

var stackSetCodes = codes{
	"stacksets.bad_name": "RF.10011010", "stacksets.body_too_large": "RF.10011141", "stacksets.uri_content_too_large": "RF.10011014",
	"stacksets.changed_meanwhile": "RF.10013503", "stacksets.call_identity": "RF.10031098", "stacksets.agencies_not_allowed": "RF.10031098",
}

func registerStackSets(in section) {
	in.codes = codes{"api.bad_enum": "RF.10031028"}
	const set, instances = "/v1/stack-sets/{stack_set_name}", "/v1/stack-sets/{stack_set_name}/stack-instances"
	route(in, operation{id: "CreateStackSet", route: "POST /v1/stack-sets", status: 201, summary: "Create a stack set with no instances"}, createSet)
	route(in, operation{id: "ListStackSets", route: "GET /v1/stack-sets", status: 200, summary: "List the stack sets; filters by permission_model"}, listSets)
	route(in, operation{id: "ShowStackSetMetadata", route: "GET " + set + "/metadata", status: 200, summary: "Describe a stack set"}, showSet)
	route(in, operation{id: "UpdateStackSet", route: "PATCH " + set, status: 204, summary: "Change an idle set's settings"}, updateSet)
	route(in, operation{id: "DeleteStackSet", route: "DELETE " + set, status: 204, summary: "Delete an idle set that has no instances"}, deleteSet)
	route(in, operation{id: "ShowStackSetTemplate", route: "GET " + set + "/templates", status: 307, summary: "Download a set's template"}, showSetTemplate)
	route(in, operation{id: "DeployStackSet", route: "POST " + set + "/deployments", status: 202, summary: "Replace a set's template and variables, and roll them out"}, deploySet)
	route(in, operation{id: "CreateStackInstance", route: "POST " + instances, status: 202, summary: "Deploy a set to new targets"}, deployInstances(model.CreateInstances))
	route(in, operation{id: "UpdateStackInstances", route: "PATCH " + instances, status: 202, summary: "Deploy instances again, with new overrides if given"}, deployInstances(model.UpdateInstances))
	route(in, operation{id: "DeleteStackInstance", route: "POST " + instances + "/deletion", status: 202, summary: "Delete instances with their resources"}, deleteInstances)
	route(in, operation{id: "DeleteStackInstanceDeprecated", route: "DELETE " + instances, status: 202, summary: "The same as DeleteStackInstance, with a body on DELETE"}, deleteInstances)
	route(in, operation{id: "ListStackInstances", route: "GET " + instances, status: 200, summary: "List a set's instances; filters by region and stack_domain_id"}, listInstances)
	route(in, operation{id: "ShowStackInstance", route: "GET " + instances + "/{stack_instance_addr...}", status: 200, summary: "Describe an instance, with its overrides"}, showInstance)
	route(in, operation{id: "ListStackSetOperations", route: "GET " + set + "/operations", status: 200, summary: "List a set's operations; filters by status and action"}, listSetOperations)
	route(in, operation{id: "ShowStackSetOperationMetadata", route: "GET " + set + "/operations/{stack_set_operation_id}/metadata", status: 200, summary: "Describe an operation"}, showSetOperation)
}

type (
	callIdentity struct {
		Identity string `json:"call_identity" enum:"SELF,DELEGATED_ADMIN" doc:"Has no effect, as the caller's roles decide. DELEGATED_ADMIN is refused for a self-managed set."`
	}
	setRef struct {
		Name string `json:"stack_set_name"`
		ID   string `json:"stack_set_id" doc:"Refuses the request unless the set has this ID."`
		callIdentity
	}
	// setAgencies are recorded and echoed. The credentials that count are each environment's own.
	setAgencies struct {
		AdministrationName string `json:"administration_agency_name,omitempty" doc:"A self-managed set has this or the URN, and a service-managed one no agency at all."`
		AdministrationURN  string `json:"administration_agency_urn,omitempty"`
		ManagedName        string `json:"managed_agency_name,omitempty" doc:"A self-managed set needs it. No agency has any effect."`
	}
	managedOperation struct {
		Parallel *bool `json:"enable_parallel_operation,omitempty"`
	}
	setVariableFields struct {
		VarsBody string `json:"vars_body" doc:"tfvars text."`
		VarsURI  string `json:"vars_uri" max:"2048" doc:"The address of a .tfvars file."`
	}
)

type (
	setCreated struct {
		ID string `json:"stack_set_id"`
	}
	setSummary struct {
		ID              string                `json:"stack_set_id"`
		Name            string                `json:"stack_set_name"`
		Description     string                `json:"stack_set_description,omitempty"`
		PermissionModel model.PermissionModel `json:"permission_model" enum:"SELF_MANAGED,SERVICE_MANAGED"`
		Status          model.SetStatus       `json:"status" enum:"IDLE,OPERATION_IN_PROGRESS"`
		CreateTime      milliseconds          `json:"create_time"`
		UpdateTime      milliseconds          `json:"update_time"`
	}
	setList struct {
		Sets     []setSummary `json:"stack_sets"`
		PageInfo pageInfo     `json:"page_info"`
	}
	setVariablesEcho struct {
		Body       string `json:"vars_body,omitempty" doc:"As it was given, but a secret reads <sensitive>."`
		URIContent string `json:"vars_uri_content,omitempty" doc:"What vars_uri held, masked in the same way."`
	}
	setMetadata struct {
		setSummary
		setAgencies
		setVariablesEcho
		StackDescription string           `json:"initial_stack_description,omitempty"`
		Managed          managedOperation `json:"managed_operation"`
		Folders          []string         `json:"organizational_unit_ids,omitempty"`
	}
)

func setSummaryOf(set model.StackSet) setSummary {
	return setSummary{set.ID, set.Name, set.Description, set.PermissionModel, set.Status, inMilliseconds(set.CreatedAt), inMilliseconds(set.UpdatedAt)}
}

func (i callIdentity) mustSuit(permission model.PermissionModel) error {
	if i.Identity == "DELEGATED_ADMIN" && permission == model.SelfManaged {
		return problem.Refuse(problem.Invalid, "stacksets.call_identity")
	}
	return nil
}

func (c *call) stackSet(ref setRef) (model.StackSet, error) {
	set, err := c.StackSets.Named(c.ctx, c.actor, ref.Name)
	return set, cmp.Or(err, guard("stack_set_id", ref.ID, set.ID), ref.mustSuit(set.PermissionModel))
}

func (c *call) setVariables(f setVariableFields) (model.Variables, error) {
	fetched, err := c.fetchVariables(f.VarsURI)
	return model.Variables{Body: f.VarsBody, URIContent: fetched}, err
}

func createSet(c *call, request struct {
	Name             string                `json:"stack_set_name" required:"true"`
	Description      string                `json:"stack_set_description" max:"1024"`
	StackDescription string                `json:"initial_stack_description" max:"1024" doc:"Copied to each stack when it is created."`
	PermissionModel  model.PermissionModel `json:"permission_model" enum:"SELF_MANAGED,SERVICE_MANAGED" doc:"SELF_MANAGED unless given. It never changes."`
	Managed          managedOperation      `json:"managed_operation"`
	setAgencies
	templateFields
	setVariableFields
	callIdentity
}) (_ setCreated, err error) {
	wanted := model.NewStackSet{Name: request.Name, PermissionModel: cmp.Or(request.PermissionModel, model.SelfManaged), SetSettings: model.SetSettings{
		Description: request.Description, StackDescription: request.StackDescription, Agencies: model.SetAgencies(request.setAgencies),
		ParallelOperations: request.Managed.Parallel != nil && *request.Managed.Parallel,
	}}
	if err := request.mustSuit(wanted.PermissionModel); err != nil {
		return setCreated{}, err
	}
	// RFS requires them, though the service lets the console leave them out.
	if wanted.PermissionModel == model.SelfManaged && request.setAgencies == (setAgencies{}) {
		return setCreated{}, problem.Refuse(problem.Invalid, "stacksets.agencies_incomplete")
	}
	if request.given() {
		source, err := c.source(request.templateFields)
		if err != nil {
			return setCreated{}, err
		}
		wanted.Template.Source = &source
	}
	if wanted.Variables, err = c.setVariables(request.setVariableFields); err != nil {
		return setCreated{}, err
	}
	set, err := c.StackSets.Create(c.ctx, c.actor, wanted)
	return setCreated{set.ID}, err
}

func listSets(c *call, request struct {
	filtering
	listing
	callIdentity
}) (setList, error) {
	wanted, err := request.parse("permission_model")
	if err != nil {
		return setList{}, err
	}
	all, err := c.StackSets.List(c.ctx, c.actor)
	if err != nil {
		return setList{}, err
	}
	all = slices.DeleteFunc(all, func(set model.StackSet) bool { return !wanted.allows("permission_model", string(set.PermissionModel)) })
	shown, info, err := sortedPage(all, request.listing, func(set model.StackSet) (string, time.Time) { return set.ID, set.CreatedAt })
	return setList{each(shown, setSummaryOf), info}, err
}

func showSet(c *call, request setRef) (setMetadata, error) {
	set, err := c.stackSet(request)
	if err != nil {
		return setMetadata{}, err
	}
	variables, err := c.StackSets.Variables(c.ctx, c.actor, set.ID)
	return setMetadata{
		setSummaryOf(set), setAgencies(set.Agencies), setVariablesEcho{variables.Body, variables.URIContent},
		set.StackDescription, managedOperation{&set.ParallelOperations}, set.Folders,
	}, err
}

type setChange struct {
	Description      *string          `json:"stack_set_description" max:"1024"`
	StackDescription *string          `json:"initial_stack_description" max:"1024"`
	Managed          managedOperation `json:"managed_operation"`
	setAgencies
}

func (change setChange) applyTo(settings *model.SetSettings) {
	settings.Description = *cmp.Or(change.Description, &settings.Description)
	settings.StackDescription = *cmp.Or(change.StackDescription, &settings.StackDescription)
	settings.ParallelOperations = *cmp.Or(change.Managed.Parallel, &settings.ParallelOperations)
	agencies := &settings.Agencies
	agencies.ManagedName = cmp.Or(change.ManagedName, agencies.ManagedName)
	// The name and the URN are two ways to give one agency, so either replaces both.
	if change.AdministrationName+change.AdministrationURN != "" {
		agencies.AdministrationName, agencies.AdministrationURN = change.AdministrationName, change.AdministrationURN
	}
}

func updateSet(c *call, request struct {
	setRef
	setChange
}) (nothing, error) {
	if request.setChange == (setChange{}) {
		return nothing{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.StackSets.Amend(c.ctx, c.actor, set.ID, request.applyTo)
}

func deleteSet(c *call, request setRef) (nothing, error) {
	set, err := c.stackSet(request)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.StackSets.Delete(c.ctx, c.actor, set.ID)
}

func showSetTemplate(c *call, request struct {
	setRef
	linkLimits
}) (download, error) {
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return download{}, err
	}
	source, err := c.StackSets.Template(c.ctx, c.actor, set.ID)
	return download{Name: source.FileName, Content: source.Content}, err
}
