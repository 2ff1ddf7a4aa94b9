package api

import "stackwright/server/model"

var stackCodes = codes{"stacks.not_found": "RF.10013001", "stacks.plan_not_found": "RF.10013002"}

func registerStacks(section) {}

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
