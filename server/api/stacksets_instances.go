package api

import (
	"slices"
	"strings"
	"time"

	"stackwright/server/model"
)

type (
	instanceSummary struct {
		SetID             string               `json:"stack_set_id"`
		SetName           string               `json:"stack_set_name"`
		StackID           string               `json:"stack_id,omitempty"`
		StackName         string               `json:"stack_name,omitempty"`
		Account           string               `json:"stack_domain_id" doc:"The account of the instance's environment."`
		Region            string               `json:"region"`
		Status            model.InstanceStatus `json:"status" enum:"WAIT_IN_PROGRESS,OPERATION_IN_PROGRESS,OPERATION_COMPLETE,OPERATION_FAILED,CANCEL_COMPLETE,INOPERABLE"`
		StatusMessage     string               `json:"status_message,omitempty"`
		LatestOperationID string               `json:"latest_stack_set_operation_id"`
		CreateTime        milliseconds         `json:"create_time"`
		UpdateTime        milliseconds         `json:"update_time"`
	}
	instanceList struct {
		Instances []instanceSummary `json:"stack_instances"`
		PageInfo  pageInfo          `json:"page_info"`
	}
	instanceMetadata struct {
		instanceSummary
		Overrides *setVariablesEcho `json:"var_overrides,omitempty"`
	}
)

func (c *call) instanceSummaryOf(i model.StackInstance) instanceSummary {
	return instanceSummary{
		i.SetID, i.SetName, i.StackID, i.StackName, i.Account, i.Region, i.Status, c.say(i.StatusMessage),
		i.LatestOperationID, inMilliseconds(i.CreatedAt), inMilliseconds(i.UpdatedAt),
	}
}

// setListing asks for a page of a set's instances or operations.
type setListing struct {
	setRef
	filtering
	listing
}

func listInstances(c *call, request setListing) (instanceList, error) {
	wanted, err := request.parse("region", "stack_domain_id")
	if err != nil {
		return instanceList{}, err
	}
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return instanceList{}, err
	}
	all, err := c.StackSets.Instances(c.ctx, c.actor, set.ID)
	if err != nil {
		return instanceList{}, err
	}
	all = slices.DeleteFunc(all, func(i model.StackInstance) bool {
		return !wanted.allows("region", i.Region) || !wanted.allows("stack_domain_id", i.Account)
	})
	shown, info, err := sortedPage(all, request.listing, func(i model.StackInstance) (string, time.Time) { return i.ID, i.CreatedAt })
	return instanceList{each(shown, c.instanceSummaryOf), info}, err
}

// escapedSlashes are what is left when a caller escapes an address, as RFS tells them to, and the SDK escapes it again.
var escapedSlashes = strings.NewReplacer("%2F", "/", "%2f", "/")

func showInstance(c *call, request struct {
	setRef
	Address string `json:"stack_instance_addr" doc:"REGION/STACK_DOMAIN_ID. The slash may be escaped."`
}) (instanceMetadata, error) {
	set, err := c.stackSet(request.setRef)
	if err != nil {
		return instanceMetadata{}, err
	}
	region, account, _ := strings.Cut(escapedSlashes.Replace(request.Address), "/")
	instance, err := c.StackSets.InstanceAt(c.ctx, c.actor, set.ID, region, account)
	metadata := instanceMetadata{instanceSummary: c.instanceSummaryOf(instance.StackInstance)}
	if len(instance.Overridden) > 0 {
		metadata.Overrides = &setVariablesEcho{instance.Variables.Body, instance.Variables.URIContent}
	}
	return metadata, err
}
