package stacksets

import (
	"context"
	"errors"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// operation is an operation with its set and its targets, as one transaction sees them.
type operation struct {
	*store.SetOperation
	set     *store.StackSet
	targets []store.SetTarget
}

// readOperation takes the way to find the set, so that a writer can lock it.
func readOperation(ctx context.Context, db *store.Store, id string, findSet func(context.Context, string) (*store.StackSet, error)) (*operation, error) {
	row, err := db.SetOperation(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, problem.Refuse(problem.NotFound, "stacksets.operation_not_found")
	} else if err != nil {
		return nil, err
	}
	set, setErr := findSet(ctx, row.SetID)
	row, rowErr := db.SetOperation(ctx, id) // it may have changed while the lock was waited for
	targets, targetsErr := db.SetTargets(ctx, id)
	return &operation{row, set, targets}, errors.Join(setErr, rowErr, targetsErr)
}

func awaitsReview(row *store.SetOperation) bool {
	return row.Status == string(model.OperationRunning) && row.Stage == string(model.StageReview)
}

func does(row *store.SetOperation, action model.SetAction) bool { return row.Action == string(action) }

func (o *operation) save(ctx context.Context, tx *store.Store) error {
	return errors.Join(tx.SaveSetOperation(ctx, o.SetOperation), tx.SaveSetTargets(ctx, o.SetID, o.targets...))
}

// eachInstance visits the targets whose instances still exist.
func (o *operation) eachInstance(ctx context.Context, tx *store.Store, visit func(*store.SetTarget, *store.SetInstance) error) error {
	instances, err := tx.SetInstances(ctx, o.SetID)
	byID := make(map[string]*store.SetInstance, len(instances))
	for i := range instances {
		byID[instances[i].ID] = &instances[i]
	}
	for i := 0; i < len(o.targets) && err == nil; i++ {
		if instance := byID[o.targets[i].InstanceID]; instance != nil {
			err = visit(&o.targets[i], instance)
		}
	}
	return err
}

// pendingOverrides are those that an operation was given and has yet to record. They are nil when there are none.
func pendingOverrides(ctx context.Context, db *store.Store, operationID string) (*overriding, error) {
	content, err := db.OpenSetPart(ctx, store.OperationOverrides, operationID)
	pending, decodeErr := decode[*overriding](string(content))
	return pending, errors.Join(err, decodeErr)
}

// checkOverrides holds what each target would override against the variables that it is to be deployed with.
func (o *operation) checkOverrides(ctx context.Context, tx *store.Store, recorded variables) error {
	pending, err := pendingOverrides(ctx, tx, o.ID)
	if err != nil || o.Recorded || (pending == nil && !does(o.SetOperation, model.DeploySet)) {
		return err
	}
	return o.eachInstance(ctx, tx, func(_ *store.SetTarget, instance *store.SetInstance) error {
		present, err := openVariables(ctx, tx, store.InstanceOverrides, instance.ID)
		if err != nil {
			return err
		}
		overrides := pending.over(present)
		if dropped := filtered(sortedKeys(overrides.Values), func(name string) bool { return !recorded.has(name) }); len(dropped) > 0 {
			return invalid("stacksets.dropped_override", "names", model.SomeNames(dropped), "environment", instance.EnvironmentName).At("values")
		}
		if len(overrides.Values) > 0 {
			_, err = merge(recorded, overrides)
		}
		return err
	})
}

// admit begins each queued operation that shares no instance with a running one, or with one ahead of it in the queue.
func admit(ctx context.Context, tx *store.Store, setID string) error {
	live, err := tx.LiveSetOperations(ctx, setID)
	if err != nil {
		return err
	}
	queued := func(row store.SetOperation) bool { return row.Status == string(model.OperationQueued) }
	held := map[string]bool{}
	for _, row := range slices.Concat(filtered(live, func(row store.SetOperation) bool { return !queued(row) }), filtered(live, queued)) {
		o, err := readOperation(ctx, tx, row.ID, tx.StackSet)
		if err != nil {
			return err
		}
		if queued(row) && !slices.ContainsFunc(o.targets, func(target store.SetTarget) bool { return held[target.InstanceID] }) {
			// What was right when it was queued may no longer be.
			if err = o.begin(ctx, tx); problem.AsRefusal(err) != nil {
				return o.finish(ctx, tx, model.OperationFailed, problem.AsRefusal(err).Message)
			} else if err != nil {
				return err
			}
		}
		for _, target := range o.targets {
			held[target.InstanceID] = true
		}
	}
	return nil
}

// begin settles what an operation deploys: its own template and variables, or the set's as they are by now.
func (o *operation) begin(ctx context.Context, tx *store.Store) error {
	if err := mustBeCurrent(o.set, o.SetOperation); err != nil {
		return err
	}
	from := inSet(o.set)
	if does(o.SetOperation, model.DeploySet) && !o.Recorded {
		from = inOperation(o.SetOperation)
	}
	deployed, err := from.open(ctx, tx)
	if err == nil {
		err = o.checkOverrides(ctx, tx, deployed.variables)
	}
	if err == nil {
		err = inOperation(o.SetOperation).seal(ctx, tx, deployed)
	}
	if err == nil && !o.Preview {
		err = o.record(ctx, tx)
	}
	if err != nil {
		return err
	}
	o.Status, o.Stage = string(model.OperationRunning), string(model.StageChecking)
	return o.save(ctx, tx)
}

// mustBeCurrent keeps a resumed operation from taking instances back to what the set no longer has.
func mustBeCurrent(set *store.StackSet, row *store.SetOperation) error {
	if row.Recorded && row.Revision != set.Revision && !does(row, model.DeleteInstances) {
		return problem.Refuse(problem.WrongState, "stacksets.overtaken")
	}
	return nil
}

// record makes what the operation was given the set's and the instances', where it stays whether or not the rollout succeeds.
func (o *operation) record(ctx context.Context, tx *store.Store) error {
	pending, err := pendingOverrides(ctx, tx, o.ID)
	if err != nil {
		return err
	}
	if o.Revision > o.set.Revision {
		own, err := inOperation(o.SetOperation).open(ctx, tx)
		if err != nil {
			return err
		}
		if err := inSet(o.set).seal(ctx, tx, own); err != nil {
			return err
		}
	}
	if does(o.SetOperation, model.CreateInstances) {
		wanted, err := decode[model.SetTargets](o.Targets)
		if err != nil {
			return err
		}
		o.set.Folders = sortedKeys(setOf(append(foldersOf(wanted), o.set.Folders...)))
	}
	err = o.eachInstance(ctx, tx, func(target *store.SetTarget, instance *store.SetInstance) error {
		if is(target, model.InstanceComplete) {
			return nil
		}
		if pending.of(target) != nil {
			present, err := openVariables(ctx, tx, store.InstanceOverrides, instance.ID)
			if err := errors.Join(err, saveOverrides(ctx, tx, instance, pending.over(present))); err != nil {
				return err
			}
		}
		instance.LatestOperationID, instance.Status, instance.StatusMessage = o.ID, target.Status, target.StatusMessage
		return tx.SaveSetInstance(ctx, instance)
	})
	o.Recorded = true
	return errors.Join(err, tx.SaveSetPart(ctx, store.OperationOverrides, o.ID, nil), tx.SaveStackSet(ctx, o.set))
}

// finish ends an operation, and lets in those that waited for it.
func (o *operation) finish(ctx context.Context, tx *store.Store, status model.OperationStatus, why problem.Message) error {
	for i := range o.targets {
		if target := &o.targets[i]; is(target, model.InstanceWaiting) {
			conclude(target, model.InstanceCancelled, problem.Say("stacksets.not_started.stopped"))
			if err := saveTarget(ctx, tx, o.SetOperation, target); err != nil {
				return err
			}
		}
	}
	o.Status, o.StatusMessage, o.Stage, o.FinishedAt = string(status), store.Message(why), "", new(store.Now())
	o.release()
	err := errors.Join(
		o.forgetUnmade(ctx, tx), o.forgetEmptyFolders(ctx, tx), tx.SaveSetOperation(ctx, o.SetOperation),
		tx.SaveSetPart(ctx, store.OperationTemplate, o.ID, nil), tx.SaveSetPart(ctx, store.OperationVariables, o.ID, nil), tx.SaveSetPart(ctx, store.OperationOverrides, o.ID, nil),
	)
	if err != nil {
		return err
	}
	return admit(ctx, tx, o.SetID)
}

func (o *operation) release() { o.Lease, o.LeasedUntil = o.Lease+1, nil }

// forgetUnmade drops the instances of a creation that ended before it was let loose, unless someone deployed one themselves.
func (o *operation) forgetUnmade(ctx context.Context, tx *store.Store) error {
	if o.Recorded || !does(o.SetOperation, model.CreateInstances) {
		return nil
	}
	return o.eachInstance(ctx, tx, func(_ *store.SetTarget, instance *store.SetInstance) error {
		if instance.TemplateName != "" {
			return nil
		}
		return tx.DeleteSetInstance(ctx, instance)
	})
}

func (o *operation) forgetEmptyFolders(ctx context.Context, tx *store.Store) error {
	if !does(o.SetOperation, model.DeleteInstances) || len(o.set.Folders) == 0 {
		return nil
	}
	left, err := candidatesOf(ctx, tx, o.set, false)
	o.set.Folders = filtered(o.set.Folders, func(folder string) bool {
		return slices.ContainsFunc(left, func(p place) bool { return p.within(folder) })
	})
	return errors.Join(err, tx.SaveStackSet(ctx, o.set))
}

func conclude(target *store.SetTarget, status model.InstanceStatus, why problem.Message) {
	target.Status, target.StatusMessage, target.Step, target.FinishedAt = string(status), store.Message(why), "", new(store.Now())
}

// saveTarget stores a target, and has its instance follow it while the operation is that instance's latest.
func saveTarget(ctx context.Context, tx *store.Store, row *store.SetOperation, target *store.SetTarget) error {
	if err := tx.SaveSetTargets(ctx, row.SetID, *target); err != nil {
		return err
	}
	instance, err := tx.SetInstance(ctx, target.InstanceID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	case is(target, model.InstanceComplete) && does(row, model.DeleteInstances):
		return tx.DeleteSetInstance(ctx, instance)
	case is(target, model.InstanceComplete):
		instance.Revision, instance.OverridesAhead = row.Revision, false
	}
	if instance.StackName == "" && target.StackID != "" {
		instance.StackID = target.StackID
	}
	if instance.LatestOperationID == row.ID {
		instance.Status, instance.StatusMessage = target.Status, target.StatusMessage
	}
	return tx.SaveSetInstance(ctx, instance)
}
