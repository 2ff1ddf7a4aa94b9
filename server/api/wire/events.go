package wire

import "time"

// Event is one line of a stack's history.
type Event struct {
	Number         int64     `json:"number" doc:"From 1, with no gaps within a stack."`
	Type           string    `json:"type" doc:"A resource's status, or LOG, WARNING, ERROR, SUMMARY, DRIFT or STATUS."`
	Time           time.Time `json:"time"`
	Message        string    `json:"message"`
	DeploymentID   string    `json:"deployment_id,omitempty"`
	Node           string    `json:"node,omitempty"`
	Address        string    `json:"address,omitempty"`
	ResourceType   string    `json:"resource_type,omitempty"`
	PhysicalID     string    `json:"physical_id,omitempty"`
	ElapsedSeconds float64   `json:"elapsed_seconds,omitempty"`
}

// EventQuery asks for a page of a stack's events.
type EventQuery struct {
	StackRef
	DeploymentID string `json:"deployment_id,omitempty"`
	Paging
}

// Events is a page of events, newest first.
type Events struct {
	Events []Event `json:"events"`
	More
}

// StreamQuery asks for a stack's events, oldest first, as server-sent events of the kinds below. A comment is sent
// every few seconds as a heartbeat. A stream that closes with neither StreamEnd nor StreamError was cut off: resume it.
type StreamQuery struct {
	StackRef
	After        int64 `json:"after,omitempty" min:"0" doc:"The number of the last event seen. A Last-Event-ID header outranks it."`
	UntilSettled bool  `json:"until_settled,omitempty" doc:"Ends the stream once no deployment, deletion or rollback is under way."`
}

// The kinds of server-sent event, each with one line of JSON as its data.
const (
	// StreamEvent carries an Event, and has its number as id.
	StreamEvent = "event"
	// StreamStack carries a StackSummary, after the events that led to it.
	StreamStack = "stack"
	// StreamEnd carries the StackSummary of a stack that has settled or is deleted, and is the last.
	StreamEnd = "end"
	// StreamError carries an Error, such as that of a revoked key, and is the last.
	StreamError = "error"
)
