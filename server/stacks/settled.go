package stacks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// SettledTemplate returns the template of a stack's latest deployment that has ended, however it ended.
func (s *Service) SettledTemplate(ctx context.Context, actor model.Actor, stackID string) (model.Source, error) {
	configurationID, err := s.settledConfiguration(ctx, actor, stackID)
	if err != nil {
		return model.Source{}, err
	}
	if configurationID == "" {
		return model.Source{}, problem.Refuse(problem.NotFound, "stacks.no_template")
	}
	row, err := s.db.Configuration(ctx, configurationID, store.ConfigurationSource)
	if err != nil {
		return model.Source{}, err
	}
	return sourceOf(row), nil
}

// settledConfiguration is empty until a deployment has ended.
func (s *Service) settledConfiguration(ctx context.Context, actor model.Actor, stackID string) (string, error) {
	if _, err := stackFor(ctx, s.db, actor, stackID, auth.MayView); err != nil {
		return "", err
	}
	runs, err := s.db.Deployments(ctx, stackID, 0, 2)
	for _, run := range runs {
		if run.FinishedAt != nil {
			return run.ConfigurationID, err
		}
	}
	return "", err
}

// SettledOutputs is Outputs with their types. A busy stack has none, as they are about to change.
func (s *Service) SettledOutputs(ctx context.Context, actor model.Actor, stackID string) (outputs []model.TypedOutput, err error) {
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		stack, err := stackFor(ctx, view, actor, stackID, auth.MayView)
		if err != nil || stack.ActiveRunID != "" || stack.ConfigurationID == "" {
			return err
		}
		stored, outputsErr := view.CurrentOutputs(ctx, stackID)
		values, decodeErr := decode[[]model.Value](stored)
		content, stateErr := view.CurrentState(ctx, stackID)
		state, parseErr := engine.ParseState(content)
		shown, summaryErr := loadSummary(ctx, view, stack.ConfigurationID)
		if err := errors.Join(outputsErr, decodeErr, stateErr, parseErr, summaryErr); err != nil {
			return err
		}
		labels := map[string]string{}
		for _, declared := range shown.Map.Outputs {
			labels[declared.Name] = declared.Label
		}
		for _, value := range values {
			outputs = append(outputs, typedOutput(value, state.Outputs[cmp.Or(labels[value.Name], value.Name)].Type))
		}
		return nil
	})
	return outputs, err
}

// typedOutput takes only the type from the state. The text is the masked one.
func typedOutput(value model.Value, stateType []byte) model.TypedOutput {
	if value.Secret {
		return model.TypedOutput{Value: value}
	}
	kind, err := ctyjson.UnmarshalType(stateType)
	if err != nil || kind == cty.String {
		return model.TypedOutput{Value: value, Type: "string", JSON: quoted(value.Text)}
	}
	return model.TypedOutput{Value: value, Type: typeexpr.TypeString(kind), JSON: cmp.Or(value.Text, "null")}
}

// quoted leaves <, > and & as they are, since clients often just strip the quotes.
func quoted(text string) string {
	var written strings.Builder
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(written.String(), "\n")
}
