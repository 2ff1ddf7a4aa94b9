package api

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/stacksets"
)

type (
	deploymentTargets struct {
		Regions     []string            `json:"regions,omitempty" required:"true"`
		Accounts    []string            `json:"domain_ids,omitempty" doc:"The accounts of environments."`
		AccountsURI string              `json:"domain_ids_uri,omitempty" max:"2048" doc:"In place of domain_ids, the address of a .csv file of them."`
		Folders     []string            `json:"organizational_unit_ids,omitempty" doc:"For a service-managed set: the folders of environments, such as prod/eu."`
		Filter      model.AccountFilter `json:"domain_id_filter_type,omitempty" enum:"NONE,INTERSECTION,DIFFERENCE,UNION"`
	}
	operationPreferences struct {
		RegionConcurrency model.RegionConcurrency `json:"region_concurrency_type,omitempty" enum:"SEQUENTIAL,PARALLEL"`
		RegionOrder       []string                `json:"region_order,omitempty"`
		ToleranceCount    *int                    `json:"failure_tolerance_count,omitempty"`
		TolerancePercent  *int                    `json:"failure_tolerance_percentage,omitempty"`
		ConcurrentCount   *int                    `json:"max_concurrent_count,omitempty"`
		ConcurrentPercent *int                    `json:"max_concurrent_percentage,omitempty"`
		Mode              model.ToleranceMode     `json:"failure_tolerance_mode,omitempty" enum:"STRICT_FAILURE_TOLERANCE,SOFT_FAILURE_TOLERANCE"`
	}
	// setOrder is what every request that starts an operation has. It travels in the body, even on DELETE.
	setOrder struct {
		Name        string               `json:"stack_set_name"`
		ID          string               `json:"stack_set_id" in:"body" doc:"Refuses the request unless the set has this ID."`
		Identity    string               `json:"call_identity" in:"body" enum:"SELF,DELEGATED_ADMIN" doc:"DELEGATED_ADMIN is refused for a self-managed set."`
		Targets     deploymentTargets    `json:"deployment_targets" in:"body" required:"true"`
		Preferences operationPreferences `json:"operation_preferences" in:"body"`
	}
	varOverrides struct {
		setVariableFields
		UseSetValues []string `json:"use_stack_set_vars" doc:"The three parts together name each of the set's variables once."`
	}
	instancesOrder struct {
		setOrder
		Overrides *varOverrides `json:"var_overrides" doc:"Replaces each instance's overrides. Without it they stay."`
	}
)

type (
	setOperationStarted struct {
		ID string `json:"stack_set_operation_id"`
	}
	// setOperationFacts lack the ID, which RFS names differently in a list.
	setOperationFacts struct {
		SetID         string                `json:"stack_set_id"`
		SetName       string                `json:"stack_set_name"`
		Action        model.SetAction       `json:"action" enum:"CREATE_STACK_INSTANCES,UPDATE_STACK_INSTANCES,DELETE_STACK_INSTANCES,DEPLOY_STACK_SET"`
		Status        model.OperationStatus `json:"status" enum:"QUEUE_IN_PROGRESS,OPERATION_IN_PROGRESS,OPERATION_COMPLETE,OPERATION_FAILED,STOP_IN_PROGRESS,STOP_COMPLETE"`
		StatusMessage string                `json:"status_message,omitempty"`
		CreateTime    milliseconds          `json:"create_time"`
		UpdateTime    milliseconds          `json:"update_time"`
	}
	setOperationSummary struct {
		ID string `json:"operation_id"`
		setOperationFacts
	}
	setOperationList struct {
		Operations []setOperationSummary `json:"stack_set_operations"`
		PageInfo   pageInfo              `json:"page_info"`
	}
	setOperationMetadata struct {
		ID string `json:"stack_set_operation_id"`
		setOperationFacts
		setAgencies
		Targets     deploymentTargets    `json:"deployment_targets"`
		Preferences operationPreferences `json:"operation_preferences" doc:"As they were given, with the defaults filled in."`
	}
)

// operate starts an operation. complete adds what only its action has, once the set has been found.
func (c *call) operate(order setOrder, action model.SetAction, complete func(*model.SetRequest) error) (setOperationStarted, error) {
	set, err := c.stackSet(setRef{order.Name, order.ID, callIdentity{order.Identity}})
	if err != nil {
		return setOperationStarted{}, err
	}
	request := model.SetRequest{SetID: set.ID, Action: action, Preferences: order.Preferences.wanted()}
	if request.Targets, err = c.setTargets(order.Targets); err != nil {
		return setOperationStarted{}, err
	}
	if err := complete(&request); err != nil {
		return setOperationStarted{}, err
	}
	started, err := c.StackSets.Operate(c.ctx, c.actor, request)
	return setOperationStarted{started.ID}, err
}

func (c *call) setTargets(given deploymentTargets) (model.SetTargets, error) {
	targets := model.SetTargets{Regions: given.Regions, Accounts: given.Accounts, Folders: given.Folders, Filter: given.Filter}
	if given.AccountsURI == "" {
		return targets, nil
	}
	file, err := c.fetch("domain_ids_uri", given.AccountsURI, stacksets.MaxAccountsFile, ".csv")
	targets.AccountsFile = file.Content
	// Viewers are shown the address, so it loses what may be a credential.
	if address, err := url.Parse(given.AccountsURI); err == nil {
		targets.AccountsURI = (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
	}
	return targets, err
}

func (p operationPreferences) wanted() model.SetPreferences {
	return model.SetPreferences{
		RegionConcurrency: p.RegionConcurrency, RegionOrder: p.RegionOrder, ToleranceCount: p.ToleranceCount, TolerancePercent: p.TolerancePercent,
		ConcurrentCount: p.ConcurrentCount, ConcurrentPercent: p.ConcurrentPercent, Mode: p.Mode,
	}
}

func deploySet(c *call, request struct {
	setOrder
	templateFields
	setVariableFields
}) (setOperationStarted, error) {
	return c.operate(request.setOrder, model.DeploySet, func(wanted *model.SetRequest) error {
		source, err := c.source(request.templateFields)
		if err == nil {
			wanted.Template.Source = &source
			wanted.Variables, err = c.setVariables(request.setVariableFields)
		}
		return err
	})
}

func deployInstances(action model.SetAction) func(*call, instancesOrder) (setOperationStarted, error) {
	return func(c *call, request instancesOrder) (setOperationStarted, error) {
		return c.operate(request.setOrder, action, func(wanted *model.SetRequest) error {
			if request.Overrides == nil {
				return nil
			}
			variables, err := c.setVariables(request.Overrides.setVariableFields)
			wanted.Overrides = &model.Overrides{Variables: variables, UseSetValues: request.Overrides.UseSetValues}
			return err
		})
	}
}

func deleteInstances(c *call, request setOrder) (setOperationStarted, error) {
	return c.operate(request, model.DeleteInstances, func(*model.SetRequest) error { return nil })
}

func (c *call) setOperationFactsOf(o model.SetOperation) setOperationFacts {
	return setOperationFacts{o.SetID, o.SetName, o.Action, o.Status, c.say(o.StatusMessage), inMilliseconds(o.CreatedAt), inMilliseconds(o.UpdatedAt)}
}

func listSetOperations(c *call, request setListing) (setOperationList, error) {
	wanted, err := request.parse("status", "action")
	if err != nil {
		return setOperationList{}, err
	}
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return setOperationList{}, err
	}
	all, err := c.StackSets.Operations(c.ctx, c.actor, set.ID)
	if err != nil {
		return setOperationList{}, err
	}
	all = slices.DeleteFunc(all, func(o model.SetOperation) bool {
		return !wanted.allows("status", string(o.Status)) || !wanted.allows("action", string(o.Action))
	})
	shown, info, err := sortedPage(all, request.listing, func(o model.SetOperation) (string, time.Time) { return o.ID, o.CreatedAt })
	summarize := func(o model.SetOperation) setOperationSummary {
		return setOperationSummary{o.ID, c.setOperationFactsOf(o)}
	}
	return setOperationList{each(shown, summarize), info}, err
}

func showSetOperation(c *call, request struct {
	setRef
	OperationID string `json:"stack_set_operation_id"`
}) (setOperationMetadata, error) {
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return setOperationMetadata{}, err
	}
	found, err := c.StackSets.Operation(c.ctx, c.actor, request.OperationID)
	if err == nil && found.SetID != set.ID {
		err = problem.Refuse(problem.NotFound, "stacksets.operation_not_found")
	}
	return setOperationMetadata{
		found.ID, c.setOperationFactsOf(found.SetOperation), setAgencies(found.Agencies), deploymentTargetsOf(found), preferencesInForce(found.Preferences),
	}, err
}

// deploymentTargetsOf gives the targets as they were asked for or, where RFS has no words for that, the visible ones that were reached.
func deploymentTargetsOf(found model.OperationDetail) deploymentTargets {
	asked := found.Targets
	if len(asked.Regions) == 0 {
		return deploymentTargets{Regions: found.Regions, Accounts: found.Accounts}
	}
	return deploymentTargets{asked.Regions, asked.Accounts, asked.AccountsURI, asked.Folders, asked.Filter}
}

func preferencesInForce(p model.SetPreferences) operationPreferences {
	if p.ToleranceCount == nil && p.TolerancePercent == nil {
		p.ToleranceCount = new(0)
	}
	if p.ConcurrentCount == nil && p.ConcurrentPercent == nil {
		p.ConcurrentCount = new(1)
	}
	return operationPreferences{
		cmp.Or(p.RegionConcurrency, model.RegionsInSequence), p.RegionOrder, p.ToleranceCount, p.TolerancePercent,
		p.ConcurrentCount, p.ConcurrentPercent, cmp.Or(p.Mode, model.StrictTolerance),
	}
}
