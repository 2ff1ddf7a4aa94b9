package api

import (
	"stackwright/server/model"
	"stackwright/server/problem"
)

var stackCodes = codes{
	"stacks.not_found": "RF.10013001", "stacks.plan_not_found": "RF.10013002", "stacks.no_template": "RF.10013023",
	"stacks.plan_name_taken": "RF.10013501", "stacks.name_taken": "RF.10013502",
	"stacks.changed_meanwhile": "RF.10013503", "hooks.changed_meanwhile": "RF.10013503",
	"stacks.bad_name": "RF.10011010", "stacks.bad_description": "RF.10011005", "stacks.agency_repeated": "RF.10011065",
	"stacks.template_has_errors": "RF.10011074", "api.event_field": "RF.10011087",
	"stacks.bad_values@vars_body": "RF.10011051", "stacks.bad_values@vars_uri": "RF.10011050",
	"stacks.rollback_while_failed": "RF.10012546", "stacks.cannot_continue": "RF.10012547", "stacks.plan_busy": "RF.10012549",
}

func registerStacks(in section) {
	const stacks, stack = "/v1/{project_id}/stacks", "/v1/{project_id}/stacks/{stack_name}"
	route(in, operation{id: "CreateStack", route: "POST " + stacks, status: 201, summary: "Create a stack, and deploy its template if it has one"}, createStack)
	route(in, operation{id: "ListStacks", route: "GET " + stacks, status: 200, summary: "List stacks"}, listStacks)
	route(in, operation{id: "GetStackMetadata", route: "GET " + stack + "/metadata", status: 200, summary: "Describe a stack"}, getStackMetadata)
	route(in, operation{id: "UpdateStack", route: "PATCH " + stack, status: 204, summary: "Change a stack's settings"}, updateStack)
	route(in, operation{id: "DeployStack", route: "POST " + stack + "/deployments", status: 202, summary: "Deploy a template with no review"}, deployStack)
	route(in, operation{id: "ContinueDeployStack", route: "POST " + stack + "/continuations", status: 202, summary: "Continue a failed deployment"}, continueDeployStack)
	route(in, operation{id: "ContinueRollbackStack", route: "POST " + stack + "/rollbacks", status: 202, summary: "Continue a failed rollback"}, continueRollbackStack)
	route(in, operation{id: "DeleteStack", route: "DELETE " + stack, status: 202, summary: "Delete a stack and its resources"}, deleteStack)
	route(in, operation{id: "DeleteStackEnhanced", route: "POST " + stack + "/deletion", status: 202, summary: "Delete a stack, with or without its resources"}, deleteStackEnhanced)
	route(in, operation{id: "GetStackTemplate", route: "GET " + stack + "/templates", status: 307, summary: "Download a stack's template"}, getStackTemplate)
	route(in, operation{id: "ListStackEvents", route: "GET " + stack + "/events", status: 200, summary: "List a stack's events, newest first"}, listStackEvents)
	route(in, operation{id: "ListStackResources", route: "GET " + stack + "/resources", status: 200, summary: "List a stack's resources"}, listStackResources)
	route(in, operation{id: "ListStackOutputs", route: "GET " + stack + "/outputs", status: 200, summary: "List a stack's outputs"}, listStackOutputs)
}

// stackRef names a stack of the path's environment.
type stackRef struct {
	StackName string `json:"stack_name"`
	StackID   string `json:"stack_id" doc:"If given, it must be the stack's."`
}

func (c *call) stack(ref stackRef) (model.Stack, error) {
	stack, err := c.Stacks.Named(c.ctx, c.actor, c.environment.ID, ref.StackName)
	if err != nil {
		return stack, err
	}
	return stack, guard("stack_id", ref.StackID, stack.ID)
}

type agency struct {
	Provider string `json:"provider_name" required:"true" max:"128"`
	Name     string `json:"agency_name,omitempty" max:"64"`
	URN      string `json:"agency_urn,omitempty" max:"256"`
}

func (a agency) named() model.StackAgency { return model.StackAgency(a) }

type createStackRequest struct {
	Name               string   `json:"stack_name" required:"true"`
	Description        string   `json:"description"`
	Agencies           []agency `json:"agencies" max:"10" doc:"Recorded only. A real environment must itself assume each one."`
	DeletionProtection bool     `json:"enable_deletion_protection"`
	AutoRollback       bool     `json:"enable_auto_rollback"`
	templateFields
	variableFields
}

type createStackReply struct {
	StackID      string `json:"stack_id"`
	DeploymentID string `json:"deployment_id,omitempty"`
}

func createStack(c *call, request createStackRequest) (createStackReply, error) {
	wanted := model.NewStack{
		EnvironmentID: c.environment.ID, Name: request.Name, Description: request.Description,
		AutoRollback: request.AutoRollback, DeletionProtection: request.DeletionProtection, Agencies: each(request.Agencies, agency.named),
	}
	if request.templateFields.given() || request.variableFields.given() {
		source, variables, err := c.content(request.templateFields, request.variableFields)
		if err != nil {
			return createStackReply{}, err
		}
		wanted.Source, wanted.Variables = &source, variables
	}
	stack, deployment, err := c.Stacks.Create(c.ctx, c.actor, wanted)
	return createStackReply{stack.ID, deployment.ID}, err
}

type stackSummary struct {
	Name          string  `json:"stack_name"`
	ID            string  `json:"stack_id"`
	Description   string  `json:"description,omitempty"`
	Status        string  `json:"status" enum:"CREATION_COMPLETE,DEPLOYMENT_IN_PROGRESS,DEPLOYMENT_FAILED,DEPLOYMENT_COMPLETE,ROLLBACK_IN_PROGRESS,ROLLBACK_FAILED,ROLLBACK_COMPLETE,DELETION_IN_PROGRESS,DELETION_FAILED"`
	StatusMessage string  `json:"status_message,omitempty"`
	Created       seconds `json:"create_time"`
	Updated       seconds `json:"update_time"`
}

func (c *call) stackSummaryOf(stack model.Stack) stackSummary {
	return stackSummary{stack.Name, stack.ID, stack.Description, string(stack.Status), c.say(stack.StatusMessage), inSeconds(stack.CreatedAt), inSeconds(stack.UpdatedAt)}
}

type stackList struct {
	Stacks []stackSummary `json:"stacks"`
	Page   pageInfo       `json:"page_info"`
}

func listStacks(c *call, request paging) (stackList, error) {
	stacks, err := c.Stacks.InEnvironment(c.ctx, c.actor, c.environment.ID)
	if err != nil {
		return stackList{}, err
	}
	stacks, info, err := page(stacks, request, func(stack model.Stack) string { return stack.ID })
	return stackList{each(stacks, c.stackSummaryOf), info}, err
}

type stackMetadata struct {
	stackSummary
	variablesReply
	Agencies           []agency `json:"agencies,omitempty"`
	DeletionProtection bool     `json:"enable_deletion_protection"`
	AutoRollback       bool     `json:"enable_auto_rollback"`
}

func getStackMetadata(c *call, request stackRef) (stackMetadata, error) {
	stack, err := c.stack(request)
	if err != nil {
		return stackMetadata{}, err
	}
	variables, err := c.Stacks.Variables(c.ctx, c.actor, stack.ID)
	agencies := each(stack.Agencies, func(named model.StackAgency) agency { return agency(named) })
	return stackMetadata{c.stackSummaryOf(stack), variablesReplyOf(variables), agencies, stack.DeletionProtection, stack.AutoRollback}, err
}

type updateStackRequest struct {
	stackRef
	Description        *string  `json:"description"`
	Agencies           []agency `json:"agencies" max:"10" doc:"Replaces the whole list."`
	DeletionProtection *bool    `json:"enable_deletion_protection"`
	AutoRollback       *bool    `json:"enable_auto_rollback"`
}

func updateStack(c *call, request updateStackRequest) (nothing, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return nothing{}, err
	}
	change := model.StackChange{Description: request.Description, AutoRollback: request.AutoRollback, DeletionProtection: request.DeletionProtection}
	if request.Agencies != nil {
		change.Agencies = new(each(request.Agencies, agency.named))
	}
	if change == (model.StackChange{}) {
		return nothing{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	return nothing{}, codes{"stacks.busy": "RF.10012519"}.apply(c.Stacks.Update(c.ctx, c.actor, stack.ID, change))
}

type deployStackRequest struct {
	stackRef
	templateFields
	variableFields
}

type deploymentReply struct {
	DeploymentID string `json:"deployment_id"`
}

func deployStack(c *call, request deployStackRequest) (deploymentReply, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return deploymentReply{}, err
	}
	source, variables, err := c.content(request.templateFields, request.variableFields)
	if err != nil {
		return deploymentReply{}, err
	}
	deployment, err := c.Stacks.Deploy(c.ctx, c.actor, stack.ID, source, variables)
	return deploymentReply{deployment.ID}, err
}

func continueDeployStack(c *call, request stackRef) (deploymentReply, error) {
	stack, err := c.stack(request)
	if err != nil {
		return deploymentReply{}, err
	}
	deployment, err := c.Stacks.Continue(c.ctx, c.actor, stack.ID)
	return deploymentReply{deployment.ID}, codes{"stacks.busy": "RF.10012547"}.apply(err)
}

func continueRollbackStack(c *call, request stackRef) (deploymentReply, error) {
	stack, err := c.stack(request)
	if err != nil {
		return deploymentReply{}, err
	}
	deployment, err := c.Stacks.ContinueRollback(c.ctx, c.actor, stack.ID)
	return deploymentReply{deployment.ID}, err
}

func deleteStack(c *call, request stackRef) (nothing, error) {
	return deleteStackEnhanced(c, deleteStackRequest{stackRef: request})
}

type deleteStackRequest struct {
	stackRef
	KeepResources bool `json:"retain_all_resources"`
}

func deleteStackEnhanced(c *call, request deleteStackRequest) (nothing, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, codes{"stacks.busy": "RF.10012544"}.apply(c.Stacks.Delete(c.ctx, c.actor, stack.ID, request.KeepResources))
}

type stackTemplateRequest struct {
	stackRef
	linkLimits
}

func getStackTemplate(c *call, request stackTemplateRequest) (download, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return download{}, err
	}
	source, err := c.Stacks.SettledTemplate(c.ctx, c.actor, stack.ID)
	return download{Name: source.FileName, Content: source.Content}, err
}
