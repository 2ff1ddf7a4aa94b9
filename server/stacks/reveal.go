package stacks

import (
	"context"
	"errors"
	"regexp"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/review"
	"stackwright/store"
)

// disclose hands out a secret, once the stack's history says who asked for it.
func disclose[Secret any](ctx context.Context, db *store.Store, stack *store.Stack, news problem.Message, secret Secret) (Secret, error) {
	if err := db.AppendEvents(ctx, stack.ID, store.Event{Type: string(model.EventLog), Message: store.Message(news)}); err != nil {
		return *new(Secret), err
	}
	return secret, nil
}

// openState returns a stack's state, with the summary of its configuration, for a deployer.
func (s *Service) openState(ctx context.Context, actor model.Actor, stackID string) (*store.Stack, *engine.State, summary, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayDeploy)
	if err != nil || stack.ConfigurationID == "" {
		return stack, &engine.State{}, summary{}, err
	}
	content, stateErr := s.db.CurrentState(ctx, stackID)
	shown, summaryErr := loadSummary(ctx, s.db, stack.ConfigurationID)
	state, parseErr := engine.ParseState(content)
	return stack, state, shown, errors.Join(stateErr, summaryErr, parseErr)
}

// RevealOutput returns an output's value, however secret, and notes that in the stack's history.
func (s *Service) RevealOutput(ctx context.Context, actor model.Actor, stackID, name string) (_ string, err error) {
	defer s.traceStack(ctx, actor, "revealStackOutput", stackID).With("output", name).End(&err)
	stack, state, shown, err := s.openState(ctx, actor, stackID)
	if err != nil {
		return "", err
	}
	for _, declared := range shown.Map.Outputs {
		if output, ok := state.Outputs[declared.Label]; ok && declared.Name == name {
			return disclose(ctx, s.db, stack, problem.Say("stacks.event.revealed", "user", actor.Name, "name", name), outputText(output.Value))
		}
	}
	return "", problem.Refuse(problem.NotFound, "stacks.output_not_found")
}

var notInFileName = regexp.MustCompile(`[^\p{L}\p{N}_-]+`)

// DownloadKey returns the private key that a resource generated, and notes that in the stack's history.
func (s *Service) DownloadKey(ctx context.Context, actor model.Actor, stackID, address string) (_ model.File, err error) {
	defer s.traceStack(ctx, actor, "downloadPrivateKey", stackID).With("address", address).End(&err)
	stack, state, shown, err := s.openState(ctx, actor, stackID)
	if err != nil {
		return model.File{}, err
	}
	for _, instance := range state.Instances {
		if key := review.PrivateKey(instance.Attributes); key != "" && instance.Address == address && instance.Deposed == "" {
			node := originsOf(shown, nil).of(address).NodeName
			file := model.File{Name: stack.Name + "-" + notInFileName.ReplaceAllString(node, "-") + ".pem", Content: []byte(key)}
			return disclose(ctx, s.db, stack, problem.Say("stacks.event.key_downloaded", "user", actor.Name, "node", node), file)
		}
	}
	return model.File{}, problem.Refuse(problem.NotFound, "stacks.key_not_found")
}

// Secrets lists the secret values that a stack was given or holds, for another service to withhold.
func Secrets(ctx context.Context, db *store.Store, stackID string) ([]string, error) {
	stack, err := db.Stack(ctx, stackID)
	if errors.Is(err, store.ErrNotFound) || (err == nil && stack.ConfigurationID == "") {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	stored, payloadErr := loadPayload(ctx, db, stack.ConfigurationID)
	content, stateErr := db.CurrentState(ctx, stackID)
	state, parseErr := engine.ParseState(content)
	if err := errors.Join(payloadErr, stateErr, parseErr); err != nil {
		return nil, err
	}
	masker := review.NewMasker(stored.Secrets...)
	masker.LearnState(state)
	return masker.Secrets(), nil
}
