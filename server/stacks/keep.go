package stacks

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// KeepOnDelete marks a node so that its resources are let go of, rather than deleted, when the node or the stack is.
func (s *Service) KeepOnDelete(ctx context.Context, actor model.Actor, stackID, nodeID string, keep bool) (err error) {
	defer s.traceStack(ctx, actor, "updateStack", stackID).With("node", nodeID, "keep_on_delete", strconv.FormatBool(keep)).End(&err)
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		stack, err := deployedStack(ctx, tx, actor, stackID, auth.MayDeploy)
		if err != nil || slices.Contains(stack.KeptNodes, nodeID) == keep {
			return err
		}
		drawn, err := loadPictures(ctx, tx, stack.ConfigurationID)
		if err != nil {
			return err
		}
		nodes := drawn.widest().Nodes
		at := slices.IndexFunc(nodes, func(node diagram.Node) bool { return node.ID == nodeID })
		if at < 0 {
			return problem.Refuse(problem.NotFound, "stacks.node_not_found")
		}
		code := "stacks.event.unmarked"
		stack.KeptNodes = slices.DeleteFunc(stack.KeptNodes, func(id string) bool { return id == nodeID })
		if keep {
			code, stack.KeptNodes = "stacks.event.marked", append(stack.KeptNodes, nodeID)
		}
		outdatePlans(stack, "stacks.stale_marks")
		return tell(ctx, tx, stack, problem.Say(code, "user", actor.Name, "node", nodes[at].Name))
	})
}

// setAsideKept takes out of the job's state what a plan would delete of the marked nodes, and whatever those
// depend on: a subnet cannot go while a kept database is in it. The caller then plans again.
func (j *job) setAsideKept(planned *engine.Plan) ([]model.Change, error) {
	if len(j.stack.KeptNodes) == 0 {
		return nil, nil
	}
	state, err := engine.ParseState(j.state)
	if err != nil {
		return nil, err
	}
	j.learn(planned.Detail)
	deleted := map[string]bool{}
	for _, change := range planned.Detail.ResourceChanges {
		if change.DeposedKey == "" && change.Change.Actions.Delete() {
			// The state still has a moved resource at its earlier address, as when count = 0 is added to it.
			deleted[cmp.Or(change.PreviousAddress, change.Address)] = true
		}
	}
	doomed := slices.DeleteFunc(state.Instances, func(instance engine.Instance) bool {
		return instance.Data || instance.Deposed != "" || !deleted[instance.Address]
	})
	marked := func(instance engine.Instance) bool {
		return slices.Contains(j.stack.KeptNodes, j.origins.of(instance.Address).NodeID)
	}
	// A state lists indirect dependencies too, so one pass finds them all.
	needed := map[string]bool{}
	for _, instance := range doomed {
		if marked(instance) {
			for _, dependency := range instance.Dependencies {
				needed[dependency] = true
			}
		}
	}
	var kept []model.Change
	for _, instance := range doomed {
		change := model.Change{Address: instance.Address, Type: instance.Type, PhysicalID: j.masker.Text(instance.ID()), Action: diagram.Keep}
		if !marked(instance) {
			change.Reason = problem.Say("stacks.reason.needed_by_kept")
		}
		if marked(instance) || needed[language.WithoutKeys(instance.Address)] {
			kept, j.artifact.Kept = append(kept, change), append(j.artifact.Kept, instance.Address)
		}
	}
	if len(kept) > 0 {
		j.state, err = engine.WithoutInstances(j.state, j.artifact.Kept)
		j.artifact.State = j.state
	}
	return kept, err
}
