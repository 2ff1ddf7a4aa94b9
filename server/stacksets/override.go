package stacksets

import (
	"context"
	"errors"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/store"
)

// Override records overrides for instances and deploys nothing: they take effect at each one's next rollout.
// A preview that waits for review plans those targets again. Any other live operation on them refuses the change.
func (s *Service) Override(ctx context.Context, actor model.Actor, setID string, environmentIDs []string, overrides model.Overrides) (err error) {
	defer s.trace(ctx, actor, "overrideStackInstances", setID).With("targets", strconv.Itoa(len(environmentIDs))).End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return err
	}
	request := model.SetRequest{SetID: setID, Action: model.UpdateInstances, Targets: model.SetTargets{EnvironmentIDs: environmentIDs}, Overrides: &overrides}
	return s.withOrder(ctx, actor, request, func(tx *store.Store, set *store.StackSet, wanted order, places []place) error {
		chosen := setOf(distinct(places, func(p place) string { return p.instanceID }))
		pending, err := reopenPreviews(ctx, tx, actor, set, chosen)
		if err != nil {
			return err
		}
		for id := range chosen {
			instance, instanceErr := tx.SetInstance(ctx, id)
			present, presentErr := openVariables(ctx, tx, store.InstanceOverrides, id)
			replaced := wanted.overrides.over(pending[id].over(present))
			_, mergeErr := merge(wanted.content.variables, replaced)
			instance.OverridesAhead = true
			if err := errors.Join(instanceErr, presentErr, mergeErr, saveOverrides(ctx, tx, instance, replaced), tx.SaveSetInstance(ctx, instance)); err != nil {
				return err
			}
		}
		return nil
	})
}

// saveOverrides lists their names on the instance too, which the caller saves.
func saveOverrides(ctx context.Context, tx *store.Store, instance *store.SetInstance, overrides variables) error {
	instance.Overridden = sortedKeys(overrides.Values)
	return tx.SaveSetPart(ctx, store.InstanceOverrides, instance.ID, []byte(encode(overrides)))
}

// reopenPreviews has the chosen instances planned again, and returns the overrides that their previews had for them.
func reopenPreviews(ctx context.Context, tx *store.Store, actor model.Actor, set *store.StackSet, chosen map[string]bool) (map[string]*overriding, error) {
	live, err := tx.LiveSetOperations(ctx, set.ID)
	if err != nil {
		return nil, err
	}
	replaced := map[string]*overriding{}
	for _, row := range live {
		o, readErr := readOperation(ctx, tx, row.ID, tx.StackSet)
		pending, pendingErr := pendingOverrides(ctx, tx, row.ID)
		if err := errors.Join(readErr, pendingErr); err != nil {
			return nil, err
		}
		affected := false
		for i := range o.targets {
			if target := &o.targets[i]; chosen[target.InstanceID] {
				replaced[target.InstanceID] = pending.of(target)
				reopen(target)
				target.PlanID, target.Summary, target.OwnOverrides, affected = "", "", true, true
			}
		}
		switch {
		case !affected:
			continue
		case !awaitsReview(o.SetOperation) || does(o.SetOperation, model.DeleteInstances):
			return nil, busy(set)
		case !steers(actor, o.targets):
			return nil, notDeployer()
		}
		// The new plans must be this actor's, who could otherwise approve their own change.
		o.Stage, o.StartedBy, o.StartedByID = string(model.StageChecking), actor.Name, actor.ID
		if err := o.save(ctx, tx); err != nil {
			return nil, err
		}
	}
	return replaced, nil
}

// of returns an operation's overrides, unless the target has been given its own since.
func (o *overriding) of(target *store.SetTarget) *overriding {
	if target.OwnOverrides {
		return nil
	}
	return o
}
