package hooks

import (
	"encoding/json"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// What is kept of a result.
const (
	maxFindings = 200
	maxText     = 1024
)

// result is the value of hook_result. Resources is ours; the rest is RFS's.
type result struct {
	IsPassed  *bool           `json:"is_passed"`
	Message   string          `json:"err_msg"`
	Resources []namedResource `json:"resources"`
}

// namedResource is an address, or an object with an address and a message.
type namedResource struct {
	Address string `json:"address"`
	Message string `json:"err_msg"`
}

func (r *namedResource) UnmarshalJSON(content []byte) error {
	type object namedResource
	if content[0] == '"' {
		return json.Unmarshal(content, &r.Address)
	}
	return json.Unmarshal(content, (*object)(r))
}

func readResult(encoded []byte) answer {
	var given result
	if json.Unmarshal(encoded, &given) != nil || given.IsPassed == nil {
		return answer{Failure: problem.Say("hooks.bad_result", "text", shortened(string(encoded)))}
	}
	if *given.IsPassed {
		return answer{Passed: true}
	}
	failed := answer{Text: shortened(given.Message), More: max(len(given.Resources)-maxFindings, 0)}
	for _, resource := range given.Resources[:min(len(given.Resources), maxFindings)] {
		failed.Findings = append(failed.Findings, model.HookFinding{Address: shortened(resource.Address), Text: shortened(resource.Message)})
	}
	return failed
}

func shortened(text string) string {
	letters := 0
	for at := range text {
		if letters++; letters > maxText {
			return text[:at] + "…"
		}
	}
	return text
}

// verdict words an answer, and leaves it to the caller to say whose it is.
func (a answer) verdict() model.Verdict {
	switch {
	case len(a.Problems) > 0:
		return model.Verdict{Outcome: model.HookBroken, Message: a.Problems[0].Message}
	case !a.Failure.IsZero():
		return model.Verdict{Outcome: model.HookBroken, Message: a.Failure}
	case a.Undefined:
		return model.Verdict{Outcome: model.HookPassed, Message: problem.Say("hooks.undefined")}
	case a.Passed:
		return model.Verdict{Outcome: model.HookPassed}
	}
	failed := model.Verdict{Outcome: model.HookFailed, Message: problem.Say("hooks.not_passed"), Findings: a.Findings, More: a.More}
	if a.Text != "" {
		failed.Message = problem.Verbatim(a.Text)
	}
	return failed
}
