package webhooks

import (
	"encoding/json"
	"strconv"
	"time"

	"stackwright/server/problem"
	"stackwright/store"
)

// payload is the body of a delivery. It holds names, statuses and counts, and no value or error text from a run.
type payload struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// Text and URL are added when it is sent.
	Text string `json:"text,omitempty"`
	URL  string `json:"url,omitempty"`
	Data data   `json:"data"`
}

type data struct {
	Environment environmentData `json:"environment,omitzero"`
	Stack       stackData       `json:"stack,omitzero"`
	Run         runData         `json:"run,omitzero"`
	Drift       driftData       `json:"drift,omitzero"`
	Plan        planData        `json:"plan,omitzero"`
}

type environmentData struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Account   string `json:"account"`
	Region    string `json:"region"`
	Simulated bool   `json:"simulated"`
}

type stackData struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Status string `json:"status"`
}

type runData struct {
	ID         string `json:"id"`
	Kind       string `json:"kind"`
	Status     string `json:"status"`
	StartedBy  string `json:"started_by"`
	ApprovedBy string `json:"approved_by,omitempty"`
}

type driftData struct {
	Resources int `json:"resources"`
}

type planData struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	CreatedBy string `json:"created_by"`
	Add       int    `json:"add"`
	Change    int    `json:"change"`
	Replace   int    `json:"replace"`
	Remove    int    `json:"remove"`
}

func payloadOf(notice Notice, environment store.Environment) payload {
	about := data{
		Environment: environmentData{environment.ID, environment.Name, environment.Account, environment.Region, environment.Simulated},
		Stack:       stackData{notice.Stack.ID, notice.Stack.Name, notice.Stack.Status},
	}
	if run := notice.Run; run != nil {
		about.Run = runData{run.ID, run.Kind, run.Status, run.StartedBy, run.ApprovedBy}
	}
	if plan := notice.Plan; plan != nil {
		about.Plan = planData{plan.ID, plan.Name, plan.CreatedBy, plan.Adds, plan.Changes, plan.Replaces, plan.Removes}
	}
	if notice.Kind == DriftFound {
		about.Drift.Resources = notice.Stack.Drifted
	}
	return payload{Type: notice.Kind, Timestamp: store.Now(), Data: about}
}

// body completes a stored payload with a sentence and a link to the console.
func (s *Service) body(delivery store.Delivery) ([]byte, error) {
	var content payload
	if err := json.Unmarshal(delivery.Payload, &content); err != nil {
		return nil, err
	}
	about := content.Data
	text, path := problem.Say("webhooks.text.test"), "/webhooks/"+delivery.WebhookID
	say := func(code string, more ...string) problem.Message {
		return problem.Say(code, append(more, "stack", about.Stack.Name, "environment", about.Environment.Name)...)
	}
	switch content.Type {
	case RunFinished:
		text, path = say("webhooks.text.run", "status", about.Stack.Status, "result", about.Run.Status), "/stacks/"+about.Stack.ID
	case DriftFound:
		text, path = say("webhooks.text.drift", "count", strconv.Itoa(about.Drift.Resources)), "/stacks/"+about.Stack.ID
	case ApprovalWaiting:
		text, path = say("webhooks.text.approval"), "/plans/"+about.Plan.ID
	}
	if about.Environment.Simulated {
		text = problem.Say("webhooks.text.simulated", "text", s.options.Say(text))
	}
	content.Text, content.URL = s.options.Say(text), s.options.PublicURL+path
	return json.Marshal(content)
}
