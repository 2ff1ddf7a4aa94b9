package model

// Withheld is RFS's word for a value that is not shown.
const Withheld = "<sensitive>"

// WrittenVariables are input values in RFS's three forms, of which no two may name the same input.
// They hold secrets on the way in, and Withheld in their place on the way out. Their JSON is a released format.
type WrittenVariables struct {
	Pairs []VariablePair `json:"pairs,omitempty"`
	// Body and File are tfvars.
	Body string `json:"body,omitempty"`
	File string `json:"file,omitempty"`
}

// VariablePair is one value, as it would be typed.
type VariablePair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// StackAgency is what a stack says that a provider acts as. It has either a Name or a URN.
type StackAgency struct{ Provider, Name, URN string }

// NewStack asks for a stack that stays, deployed or not, until it is deleted.
type NewStack struct {
	EnvironmentID      string
	Name               string
	Description        string
	AutoRollback       bool
	DeletionProtection bool
	Agencies           []StackAgency
	// Source, if set, is deployed at once with the Variables.
	Source    *Source
	Variables WrittenVariables
}

// StackChange replaces the settings that it has, and leaves the others.
type StackChange struct {
	Description        *string
	AutoRollback       *bool
	DeletionProtection *bool
	Agencies           *[]StackAgency
}

// TypedOutput is an output with its type, as HCL writes types. Type and JSON are empty for a secret.
type TypedOutput struct {
	Value
	Type, JSON string
}

// EventSearch asks for events, newest first.
type EventSearch struct {
	// From is the number to start at; 0 means the newest. A Limit of 0 means all.
	From         int64
	Limit        int
	DeploymentID string
	Matches      func(Event) bool
}

// EventPage answers an EventSearch. Next and Previous are the From of the pages beside it, or 0 where there is none.
type EventPage struct {
	Items          []Event
	Next, Previous int64
}
