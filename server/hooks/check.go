package hooks

import (
	"context"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Check evaluates a hook that is switched on. Whatever goes wrong with the policy is in the verdict.
func (s *Service) Check(ctx context.Context, hook store.ActiveHook, input []byte) (model.Verdict, error) {
	var answered answer
	policy, err := s.policyOf(ctx, hook.Hook, hook.DefaultVersion)
	if refusal := problem.AsRefusal(err); refusal != nil {
		answered.Failure, err = refusal.Message, nil
	} else if err == nil {
		answered, err = s.ask(ctx, s.gating, question{Modules: policy.Modules}, input)
	}
	verdict := answered.verdict()
	verdict.HookID, verdict.HookName, verdict.Mode = hook.ID, hook.Name, model.FailureMode(hook.FailureMode)
	verdict.VersionID, verdict.Version = hook.VersionID, hook.DefaultVersion
	return verdict, err
}

// Try evaluates what Policy or Draft returned, to no effect.
func (s *Service) Try(ctx context.Context, policy model.HookPolicy, input []byte) (model.Verdict, error) {
	answered, err := s.ask(ctx, s.trying, question{Modules: policy.Modules}, input)
	return answered.verdict(), err
}

// HitLimit reports whether an evaluation ran out of time or memory.
func HitLimit(verdict model.Verdict) bool {
	return verdict.Message.Code == "hooks.timed_out" || verdict.Message.Code == "hooks.out_of_memory"
}
