package views

import "stackwright/server/model"

// PreviewStep is a change, with its operation if it is a step of a node's lifecycle.
type PreviewStep struct {
	model.Change
	Step string `json:"step,omitempty"`
}

// PreviewSteps names and orders the changes of the designer's preview as a plan's page does.
func PreviewSteps(changes []model.Change) (steps []PreviewStep) {
	for _, change := range ChangesInStepOrder(changes) {
		_, operation := stepAt(change.Address)
		steps = append(steps, PreviewStep{change, operation})
	}
	return steps
}
