package stacks

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// outputRef names an output of a stack. Its JSON is a released format.
type outputRef struct {
	StackID string `json:"stack"`
	Output  string `json:"output"`
	// Secret says that the output was secret when it was bound, and so that the rules for secrets were met.
	Secret bool `json:"secret,omitempty"`
}

// given is what a configuration's inputs are made of: text, and for some of them the output that it came from.
type given struct {
	typed map[string]string
	bound map[string]outputRef
	// written is the form in which typed came, if it came through the API.
	written *model.WrittenVariables
}

type outputValue struct {
	text   string
	secret bool
}

// outputReader reads each stack's state once.
type outputReader struct {
	db    *store.Store
	known map[string]map[string]*outputValue
}

func newOutputReader(db *store.Store) *outputReader {
	return &outputReader{db, map[string]map[string]*outputValue{}}
}

// read returns nil for an output that has no value now.
func (r *outputReader) read(ctx context.Context, from outputRef) (*outputValue, error) {
	if values, ok := r.known[from.StackID]; ok {
		return values[from.Output], nil
	}
	values := map[string]*outputValue{}
	producer, err := r.db.Stack(ctx, from.StackID)
	if errors.Is(err, store.ErrNotFound) || (err == nil && producer.Status == string(model.DeletionInProgress)) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	number, err := r.db.CurrentStateNumber(ctx, from.StackID)
	if err != nil || number == 0 {
		return nil, err
	}
	stored, err := r.db.State(ctx, from.StackID, number)
	if err != nil {
		return nil, err
	}
	shown, summaryErr := loadSummary(ctx, r.db, stored.ConfigurationID)
	listed, listErr := decode[[]model.Value](stored.Outputs)
	state, parseErr := engine.ParseState(stored.Content)
	if err := errors.Join(summaryErr, listErr, parseErr); err != nil {
		return nil, err
	}
	for _, declared := range shown.Map.Outputs {
		if output, ok := state.Outputs[declared.Label]; ok {
			secret := slices.ContainsFunc(listed, func(value model.Value) bool { return value.Name == declared.Name && value.Secret })
			values[declared.Name] = &outputValue{outputText(output.Value), secret}
		}
	}
	r.known[from.StackID] = values
	return values[from.Output], nil
}

// outputText gives a string bare, and anything else as JSON.
func outputText(value json.RawMessage) string {
	text := string(value)
	_ = json.Unmarshal(value, &text)
	return text
}

// bind looks up the outputs that a proposal names as ENVIRONMENT/STACK/OUTPUT. A refusal names the field "bound.INPUT".
func (s *Service) bind(ctx context.Context, actor model.Actor, stack *store.Stack, proposal model.Proposal) (map[string]outputRef, error) {
	present, presentNames, err := boundInputs(ctx, s.db, stack.ConfigurationID)
	if err != nil {
		return nil, err
	}
	bound, outputs, wanted := map[string]outputRef{}, newOutputReader(s.db), proposal.Bound
	for input, from := range present {
		// Leave to take a secret is given once. Any other binding is checked again, as its output may have become one.
		if from.Secret && wanted[input] != "" && wanted[input] == presentNames[input] || wanted == nil && slices.Contains(proposal.Keep, input) {
			bound[input] = from
		}
	}
	for _, input := range slices.Sorted(maps.Keys(wanted)) {
		if _, stays := bound[input]; stays {
			continue
		}
		refuse := func(code string) error {
			return problem.Refuse(problem.Invalid, code, "name", wanted[input]).At(boundField + input)
		}
		environment, rest, _ := strings.Cut(strings.TrimSpace(wanted[input]), "/")
		name, output, _ := strings.Cut(rest, "/")
		producer, err := s.db.StackAt(ctx, environment, name)
		if errors.Is(err, store.ErrNotFound) || (err == nil && auth.MayView(actor, producer.EnvironmentID) != nil) {
			return nil, refuse("feeds.unknown")
		} else if err != nil {
			return nil, err
		}
		bound[input] = outputRef{StackID: producer.ID, Output: output}
		value, readErr := outputs.read(ctx, bound[input])
		circular, walkErr := dependsOn(ctx, s.db, producer.ID, stack.ID)
		switch err := errors.Join(readErr, walkErr); {
		case err != nil:
			return nil, err
		case value == nil:
			return nil, refuse("feeds.unknown")
		case circular:
			return nil, refuse("feeds.circular")
		case producer.Simulated && !stack.Simulated:
			return nil, refuse("feeds.simulated")
		case producer.Simulated != stack.Simulated && value.secret:
			return nil, refuse("feeds.real_secret")
		case value.secret && auth.MayDeploy(actor, producer.EnvironmentID) != nil:
			return nil, refuse("feeds.not_entitled")
		}
		bound[input] = outputRef{producer.ID, output, value.secret}
	}
	return bound, nil
}

const boundField = "bound."

// refreshed gives each bound input its output's present value.
func (g given) refreshed(ctx context.Context, db *store.Store, fields []model.InputField) (given, error) {
	fresh, outputs := given{typed: map[string]string{}, bound: map[string]outputRef{}}, newOutputReader(db)
	maps.Copy(fresh.typed, g.typed)
	for _, field := range fields {
		from, isBound := g.bound[field.Name]
		if !isBound {
			continue
		}
		switch value, err := outputs.read(ctx, from); {
		case err != nil:
			return given{}, err
		case value == nil:
			return given{}, problem.Refuse(problem.Invalid, "feeds.gone", "input", field.Name, "output", from.Output).At(boundField + field.Name)
		case value.secret && !field.Secret:
			return given{}, problem.Refuse(problem.Invalid, "feeds.needs_secret", "input", field.Name).At(boundField + field.Name)
		case value.secret && !from.Secret:
			return given{}, problem.Refuse(problem.Invalid, "feeds.became_secret", "input", field.Name).At(boundField + field.Name)
		default:
			fresh.typed[field.Name], fresh.bound[field.Name] = value.text, from
		}
	}
	return fresh, nil
}

// boundInputs lists a configuration's bindings, also as a proposal would spell them.
func boundInputs(ctx context.Context, db *store.Store, configurationID string) (map[string]outputRef, map[string]string, error) {
	if configurationID == "" {
		return nil, nil, nil
	}
	shown, err := loadSummary(ctx, db, configurationID)
	if err != nil {
		return nil, nil, err
	}
	names := map[string]string{}
	for input, from := range shown.Bound {
		producer, err := db.Stack(ctx, from.StackID)
		if errors.Is(err, store.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		names[input] = outputName(producer.EnvironmentName, producer.Name, from.Output)
	}
	return shown.Bound, names, nil
}

func outputName(environment, stack, output string) string {
	return environment + "/" + stack + "/" + output
}

// BindableOutputs lists the outputs of the first stacks whose name holds the search.
func (s *Service) BindableOutputs(ctx context.Context, actor model.Actor, search string) ([]model.Choice, error) {
	const mostStacks = 30
	if parts := strings.SplitN(search, "/", 3); len(parts) > 1 {
		search = parts[1]
	}
	page, err := s.List(ctx, actor, model.StackQuery{Search: search, Paging: model.Paging{Size: mostStacks}})
	if err != nil {
		return nil, err
	}
	var choices []model.Choice
	for _, stack := range page.Items {
		outputs, err := s.Outputs(ctx, actor, stack.ID)
		if err != nil {
			return nil, err
		}
		for _, output := range outputs {
			choices = append(choices, model.Choice{Value: outputName(stack.EnvironmentName, stack.Name, output.Name), Label: output.Text})
		}
	}
	return choices, nil
}
