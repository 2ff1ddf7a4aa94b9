package stacks

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/helm"
	"stackwright/server/provider/kubernetes"
	"stackwright/server/recovery"
	"stackwright/store"
)

const createAction = string(engine.ActionCreate)

func inFlightOf(row *store.InFlightChange) model.InFlightChange {
	return model.InFlightChange{
		Address: row.Address, Type: row.Type, NodeID: row.NodeID, NodeName: row.NodeName,
		Action: row.Action, Name: row.Name, ImportID: row.ImportID,
	}
}

// Dismiss drops a change that was in flight, on the word of someone who has looked into it.
func (s *Service) Dismiss(ctx context.Context, actor model.Actor, stackID, address string) (err error) {
	defer s.traceStack(ctx, actor, "dismissInFlightChange", stackID).With("address", address).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := idleStack(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil {
			return err
		}
		unsettled, err := tx.InFlightChanges(ctx, stackID)
		if err != nil {
			return err
		}
		matches := func(change store.InFlightChange) bool { return change.Address == address }
		at := slices.IndexFunc(unsettled, matches)
		if at < 0 {
			return problem.Refuse(problem.NotFound, "stacks.in_flight_not_found")
		}
		news := problem.Say("stacks.event.dismissed", "user", actor.Name, "node", unsettled[at].NodeName)
		return errors.Join(tx.ReplaceInFlightChanges(ctx, stackID, slices.DeleteFunc(unsettled, matches)), tell(ctx, tx, stack, news))
	})
}

// mustBeSettled refuses while a resource may exist that no state holds: deploying would make it twice, and deleting
// would leave it behind.
func mustBeSettled(ctx context.Context, db *store.Store, stack *store.Stack, imports map[string]string) error {
	unsettled, err := db.InFlightChanges(ctx, stack.ID)
	var names []string
	for _, change := range unsettled {
		if change.Action == createAction && imports[change.Address] == "" {
			names = append(names, change.NodeName)
		}
	}
	if len(names) > 0 {
		return problem.Refuse(problem.WrongState, "stacks.unsettled", "names", listed(names))
	}
	return err
}

// isHarmless reports an unanswered change that can have left nothing behind.
func (j *job) isHarmless(change recovery.Change) bool {
	planned := j.planned[change.Address]
	return planned != nil && execution.Touches(planned.ProviderName) == execution.TouchesNothing
}

// unsettledAfter lists the run's unanswered changes, and the earlier ones that it did not settle. Applying any plan
// settles updates and deletions, as planning read those resources afresh.
func (j *job) unsettledAfter(ctx context.Context, final settlement) ([]store.InFlightChange, error) {
	inState := map[string]bool{}
	owned := map[string]bool{}
	for _, instance := range final.parsed.Instances {
		inState[instance.Address], owned[instance.ID()] = true, true
	}
	unsettled, err := j.db.InFlightChanges(ctx, j.run.StackID)
	if err != nil {
		return nil, err
	}
	unsettled = slices.DeleteFunc(unsettled, func(change store.InFlightChange) bool {
		imported := j.request.Imports[change.Address] != "" && inState[change.Address]
		gone := j.run.Kind == deleteRun && final.status == runSucceeded
		return imported || gone || (change.Action != createAction && j.applying())
	})
	for _, change := range final.inFlight {
		described, err := j.describeInFlight(ctx, change, final.asked[change.Address], owned)
		if err != nil {
			return nil, err
		}
		unsettled = append(unsettled, described)
	}
	return unsettled, nil
}

// describeInFlight names a change and, for a creation, finds the id to import by where that can be told.
func (j *job) describeInFlight(ctx context.Context, change recovery.Change, values map[string]any, owned map[string]bool) (store.InFlightChange, error) {
	address := cmp.Or(change.Address, change.Type)
	origin := j.origins.of(address)
	row := store.InFlightChange{
		StackID: j.run.StackID, Address: address, Action: string(change.Action), Type: change.Type,
		NodeID: origin.NodeID, NodeName: origin.NodeName, ImportID: change.ID,
	}
	if planned := j.planned[address]; planned != nil {
		row.Provider = planned.ProviderName
	}
	text := func(name string) string { value, _ := values[name].(string); return value }
	row.Name = cmp.Or(text("name"), text("bucket"), text("filename"))
	switch {
	case change.Action != engine.ActionCreate:
	case change.Type == helm.ResourceType:
		row.ImportID = helm.ImportID(text("cluster_id"), text("namespace"), text("name"))
	case execution.Touches(row.Provider) == execution.TouchesCluster:
		row.ImportID = kubernetes.ImportID(text("cluster_id"), text("manifest"), text("namespace"))
	case j.stack.Simulated:
		made, err := j.db.SimulatedObjectsMadeBy(ctx, j.stack, change.Type)
		if err != nil {
			return row, err
		}
		if at := slices.IndexFunc(made, func(object store.SimulatedObject) bool {
			return !owned[object.ID] && (row.Name == "" || object.Name == row.Name)
		}); at >= 0 {
			row.ImportID, owned[made[at].ID] = made[at].ID, true
		}
	}
	row.Name, row.ImportID = j.masker.Text(row.Name), j.masker.Text(row.ImportID)
	return row, nil
}
