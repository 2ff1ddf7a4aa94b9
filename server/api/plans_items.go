package api

import (
	"cmp"
	"encoding/json"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"stackwright/server/diagram"
	"stackwright/server/language"
	"stackwright/server/model"
)

const (
	unknownValue = "(will be generated after apply)"
	noOperation  = "NO_OPERATION"
)

// itemActions leaves out what changes nothing in a resource: taking it in, and letting it go.
var itemActions = map[diagram.State]string{
	diagram.Add: "ADD", diagram.Change: "UPDATE", diagram.Remove: "DELETE", diagram.Replace: "DELETE_THEN_ADD",
	diagram.Drifted: "UPDATE", diagram.Missing: "DELETE",
}

type planItem struct {
	ResourceType string          `json:"resource_type"`
	ResourceName string          `json:"resource_name"`
	Index        string          `json:"index,omitempty"`
	Action       string          `json:"action" enum:"ADD,UPDATE,DELETE,ADD_THEN_DELETE,DELETE_THEN_ADD,NO_OPERATION"`
	ActionReason string          `json:"action_reason,omitempty" doc:"OpenTofu's own, such as replace_because_cannot_update."`
	ProviderName string          `json:"provider_name,omitempty"`
	Mode         string          `json:"mode" enum:"RESOURCE,DATA"`
	Drifted      bool            `json:"drifted" doc:"Such an item tells what was done outside the stack. The next one tells what the plan does about it."`
	Imported     bool            `json:"imported"`
	ResourceID   string          `json:"resource_id,omitempty"`
	Attributes   []itemAttribute `json:"attributes,omitempty"`
}

type itemAttribute struct {
	Name     string  `json:"name"`
	Previous *string `json:"previous_value,omitempty"`
	Target   *string `json:"target_value,omitempty"`
}

type planItemList struct {
	Items []planItem `json:"execution_plan_items,omitzero" doc:"There once the plan is made."`
}

func getExecutionPlan(c *call, request planRef) (planItemList, error) {
	_, plan, err := c.plan(request)
	if err != nil || !isMade(plan) {
		return planItemList{}, err
	}
	detail, err := c.Stacks.Plan(c.ctx, c.actor, plan.ID)
	if err != nil {
		return planItemList{}, err
	}
	masked, err := c.Stacks.MaskedPlan(c.ctx, c.actor, plan.ID)
	if err != nil {
		return planItemList{}, err
	}
	var engine enginePlan
	err = json.Unmarshal(masked, &engine)
	return planItemList{planItemsOf(detail, engine)}, err
}

// enginePlan is what the engine's plan tells beyond the review.
type enginePlan struct {
	Changes []engineChange `json:"resource_changes"`
	Drift   []engineChange `json:"resource_drift"`
}

type engineChange struct {
	Address  string `json:"address"`
	Type     string `json:"type"`
	Provider string `json:"provider_name"`
	Reason   string `json:"action_reason"`
	Change   struct {
		Actions tfjson.Actions `json:"actions"`
	} `json:"change"`
}

func planItemsOf(plan model.PlanDetail, engine enginePlan) []planItem {
	planned, drifted, changes := map[string]engineChange{}, map[string]bool{}, map[string][]model.Change{}
	for _, change := range slices.Concat(engine.Drift, engine.Changes) {
		planned[change.Address] = change
	}
	for _, change := range plan.Changes {
		changes[change.Address] = append(changes[change.Address], change)
	}
	items := []planItem{}
	add := func(change model.Change) { items = append(items, planItemOf(change, planned[change.Address])) }
	for _, drift := range plan.Drift {
		add(drift)
		if drifted[drift.Address] = true; changes[drift.Address] == nil {
			add(model.Change{Address: drift.Address, Type: drift.Type, PhysicalID: drift.PhysicalID})
		}
		for _, change := range changes[drift.Address] {
			add(change)
		}
	}
	for _, change := range plan.Changes {
		if !drifted[change.Address] {
			add(change)
		}
	}
	for _, change := range engine.Changes {
		if change.Change.Actions.Read() {
			add(model.Change{Address: change.Address, Type: change.Type})
		}
	}
	return items
}

func planItemOf(change model.Change, planned engineChange) planItem {
	item := planItem{
		ResourceType: change.Type, Action: cmp.Or(itemActions[change.Action], noOperation), ProviderName: planned.Provider, Mode: "RESOURCE",
		Imported: change.Imported, ResourceID: change.PhysicalID, Attributes: each(change.Attributes, itemAttributeOf),
	}
	item.ResourceName, item.Index = language.NameAndKey(change.Address)
	if item.Drifted = change.Action == diagram.Drifted || change.Action == diagram.Missing; !item.Drifted {
		item.ActionReason = planned.Reason
	}
	switch actions := planned.Change.Actions; {
	case actions.Read():
		item.Mode = "DATA"
	case change.Action == diagram.Replace && actions.CreateBeforeDestroy():
		item.Action = "ADD_THEN_DELETE"
	}
	return item
}

func itemAttributeOf(change model.AttributeChange) itemAttribute {
	shown := func(side *string) *string {
		if side != nil && change.Secret {
			return new(model.Withheld)
		}
		return side
	}
	if change.Unknown {
		return itemAttribute{change.Path, shown(change.Before), new(unknownValue)}
	}
	return itemAttribute{change.Path, shown(change.Before), shown(change.After)}
}
