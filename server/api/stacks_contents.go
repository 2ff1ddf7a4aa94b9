package api

import (
	"math"

	"stackwright/server/language"
	"stackwright/server/model"
)

type stackPageRequest struct {
	stackRef
	paging
}

type stackResource struct {
	Name          string              `json:"logical_resource_name"`
	Type          string              `json:"logical_resource_type"`
	IndexKey      string              `json:"index_key,omitempty"`
	PhysicalID    string              `json:"physical_resource_id,omitempty"`
	PhysicalName  string              `json:"physical_resource_name,omitempty"`
	Status        string              `json:"resource_status"`
	StatusMessage string              `json:"status_message,omitempty"`
	Attributes    []resourceAttribute `json:"resource_attributes,omitempty" doc:"Left out while the stack is busy."`
}

type resourceAttribute struct {
	Key   string `json:"key"`
	Value string `json:"value" doc:"A string bare, anything else as JSON, or <sensitive>."`
}

type stackResourceList struct {
	Resources []stackResource `json:"stack_resources"`
	Page      pageInfo        `json:"page_info"`
}

func listStackResources(c *call, request stackPageRequest) (stackResourceList, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return stackResourceList{}, err
	}
	var resources []model.Resource
	for number, pages := 1, 1; number <= pages; number++ {
		part, err := c.Stacks.Resources(c.ctx, c.actor, stack.ID, model.Paging{Number: number, Size: math.MaxInt})
		if err != nil {
			return stackResourceList{}, err
		}
		resources, pages = append(resources, part.Items...), part.Pages()
	}
	resources, info, err := page(resources, request.paging, func(resource model.Resource) string { return resource.Address })
	return stackResourceList{each(resources, func(resource model.Resource) stackResource {
		told := stackResource{
			Type: resource.Type, PhysicalID: resource.PhysicalID, PhysicalName: resource.PhysicalName,
			Status: string(resource.Status), StatusMessage: c.say(resource.StatusMessage),
		}
		told.Name, told.IndexKey = language.NameAndKey(resource.Address)
		if !stack.Status.Busy() {
			told.Attributes = each(resource.Attributes, resourceAttributeOf)
		}
		return told
	}), info}, err
}

func resourceAttributeOf(value model.Value) resourceAttribute {
	if value.Secret {
		return resourceAttribute{value.Name, model.Withheld}
	}
	return resourceAttribute{value.Name, value.Text}
}

type stackOutput struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Type        string `json:"type"`
	Value       string `json:"value" doc:"JSON text, so a string has its quotes. If sensitive, it and the type are <sensitive>."`
	Sensitive   bool   `json:"sensitive"`
}

type stackOutputList struct {
	Outputs []stackOutput `json:"outputs" doc:"Empty while the stack is busy."`
	Page    pageInfo      `json:"page_info"`
}

func listStackOutputs(c *call, request stackPageRequest) (stackOutputList, error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return stackOutputList{}, err
	}
	outputs, err := c.Stacks.SettledOutputs(c.ctx, c.actor, stack.ID)
	if err != nil {
		return stackOutputList{}, err
	}
	outputs, info, err := page(outputs, request.paging, func(output model.TypedOutput) string { return output.Name })
	return stackOutputList{each(outputs, func(output model.TypedOutput) stackOutput {
		if output.Secret {
			output.Type, output.JSON = model.Withheld, model.Withheld
		}
		return stackOutput{output.Name, c.lang.Pick(output.Description), output.Type, output.JSON, output.Secret}
	}), info}, err
}
