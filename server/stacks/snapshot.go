package stacks

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/store"
)

// Snapshot returns a stack with its progress and the marks for its diagram, all as of one event.
func (s *Service) Snapshot(ctx context.Context, actor model.Actor, stackID string) (model.Snapshot, error) {
	return s.snapshot(ctx, actor, stackID, livePicture)
}

// noPicture spares a reader who draws nothing the diagram and the resources, which grow with the stack.
func noPicture(context.Context, *store.Store, *store.Stack) (markedPicture, error) {
	return markedPicture{}, nil
}

func (s *Service) snapshot(ctx context.Context, actor model.Actor, stackID string,
	picture func(context.Context, *store.Store, *store.Stack) (markedPicture, error),
) (model.Snapshot, error) {
	var snapshot model.Snapshot
	err := s.db.Consistently(ctx, func(view *store.Store) error {
		stack, err := stackFor(ctx, view, actor, stackID, auth.MayView)
		if err != nil {
			return err
		}
		shown, err := picture(ctx, view, stack)
		if err != nil {
			return err
		}
		snapshot = model.Snapshot{Stack: stackOf(stack), Marks: shown.marks, LastEvent: stack.LastEvent, ConfigurationID: shown.id}
		latest, latestErr := view.Deployments(ctx, stackID, 0, 1)
		unsettled, inFlightErr := view.InFlightChanges(ctx, stackID)
		check, checkErr := view.LatestRun(ctx, stackID, store.DriftRun)
		drift, driftErr := driftOf(ctx, view, stack)
		taken, takenErr := view.FeedsInto(ctx, stackID)
		offered, offeredErr := view.FeedsFrom(ctx, stackID)
		if err := errors.Join(latestErr, inFlightErr, checkErr, driftErr, takenErr, offeredErr); err != nil {
			return err
		}
		offered = visibleConsumers(actor, offered)
		snapshot.Feeds = convertAll(slices.Concat(taken, offered), feedOf)
		snapshot.InFlight, snapshot.HeldPlanID = convertAll(unsettled, inFlightOf), stack.HeldPlanID
		// A scheduled check that finds nothing new tells of itself in no event, so it is not shown as under way.
		snapshot.CheckingDrift = check != nil && check.FinishedAt == nil && check.StartedBy != ""
		markTroubles(snapshot, drift)
		if len(latest) > 0 {
			snapshot.Deployment = new(deploymentOf(&latest[0]))
			snapshot.Deployment.Waiting, err = s.waitingFor(ctx, view, actor, &latest[0])
		}
		snapshot.Can = abilities(actor, stack, snapshot)
		return err
	})
	return snapshot, err
}

// markTroubles draws drift and unanswered changes over an idle stack's marks.
func markTroubles(snapshot model.Snapshot, drift model.Drift) {
	if snapshot.Stack.Status.Busy() {
		return
	}
	mark := func(nodeID string, state diagram.State) {
		if present, drawn := snapshot.Marks[nodeID]; drawn && present.State != diagram.Missing {
			snapshot.Marks[nodeID] = diagram.Mark{State: state}
		}
	}
	for _, change := range drift.Changes {
		mark(change.NodeID, change.Action)
	}
	for _, change := range snapshot.InFlight {
		mark(change.NodeID, diagram.InFlight)
	}
}

func abilities(actor model.Actor, stack *store.Stack, snapshot model.Snapshot) model.Abilities {
	if stack.RemovedAt != nil || auth.MayDeploy(actor, stack.EnvironmentID) != nil {
		return model.Abilities{}
	}
	idle, deployed, status := stack.ActiveRunID == "", stack.ConfigurationID != "", snapshot.Stack.Status
	settled := !slices.ContainsFunc(snapshot.InFlight, func(change model.InFlightChange) bool { return change.Action == createAction })
	cancelling := snapshot.Deployment != nil && snapshot.Deployment.Cancelling
	return model.Abilities{
		Update:           idle,
		Delete:           idle && !stack.DeletionProtection,
		Continue:         settled && status == model.DeploymentFailed,
		Rollback:         settled && deployed && status == model.DeploymentFailed,
		ContinueRollback: settled && status == model.RollbackFailed,
		Cancel:           !idle && !cancelling,
		Force:            cancelling,
		CheckDrift:       idle && stack.ResourceCount > 0 && !snapshot.CheckingDrift,
		Reveal:           deployed,
		ManageState:      deployed && auth.MustBeAdmin(actor) == nil,
	}
}

// Diagram returns the picture of a stack's latest deployment. It is empty before the first.
func (s *Service) Diagram(ctx context.Context, actor model.Actor, stackID string) (diagram.Diagram, error) {
	stack, err := stackFor(ctx, s.db, actor, stackID, auth.MayView)
	if err != nil {
		return diagram.Diagram{}, err
	}
	shown, err := livePicture(ctx, s.db, stack)
	return shown.diagram, err
}

type markedPicture struct {
	id      string
	diagram diagram.Diagram
	marks   diagram.Marks
}

// livePicture keeps the nodes that left the template in the picture for as long as they have resources.
func livePicture(ctx context.Context, db *store.Store, stack *store.Stack) (markedPicture, error) {
	shown := markedPicture{id: stack.ConfigurationID, diagram: diagram.Diagram{Nodes: []diagram.Node{}, Edges: []diagram.Edge{}}, marks: diagram.Marks{}}
	if stack.ConfigurationID == "" {
		return shown, nil
	}
	stored, err := loadPictures(ctx, db, stack.ConfigurationID)
	if err != nil {
		return shown, err
	}
	resources, err := db.ResourceProgress(ctx, stack.ID)
	if err != nil {
		return shown, err
	}
	byNode := map[string][]store.Resource{}
	for _, resource := range resources {
		byNode[resource.NodeID] = append(byNode[resource.NodeID], resource)
	}
	shown.diagram = stored.Own
	if slices.ContainsFunc(stored.Leaving, func(id string) bool { return len(byNode[id]) > 0 }) {
		shown.id, shown.diagram = shown.id+"+leaving", stored.WithLeaving
	}
	for _, node := range shown.diagram.Nodes {
		shown.marks[node.ID] = markOf(byNode[node.ID])
		if stack.RemovedAt != nil {
			shown.marks[node.ID] = diagram.Mark{State: diagram.Deleted}
		}
	}
	markStandIns(shown.diagram, shown.marks)
	for _, id := range stack.KeptNodes {
		if _, drawn := shown.marks[id]; drawn && stack.RemovedAt != nil {
			shown.marks[id] = diagram.Mark{State: diagram.Keep}
		}
	}
	return shown, nil
}

// markOf sums up one node's resources.
func markOf(resources []store.Resource) diagram.Mark {
	var first, last time.Time
	var working diagram.State
	var failed, pending, exists bool
	for _, resource := range resources {
		status := model.ResourceStatus(resource.Status)
		failed = failed || status.Failed()
		pending = pending || resource.Pending > 0
		exists = exists || (status != "" && status != model.ResourceDeleted)
		if resource.StartedAt == nil {
			continue
		}
		if first.IsZero() || resource.StartedAt.Before(first) {
			first = *resource.StartedAt
		}
		if finished := orZero(resource.FinishedAt); finished.After(last) {
			last = finished
		}
		if working == "" || status.Busy() {
			working = workingState(status)
		}
	}
	elapsed := max(last.Sub(first).Milliseconds(), 0)
	switch {
	case failed:
		return diagram.Mark{State: diagram.Failed, ElapsedMs: elapsed}
	case pending && working != "":
		return diagram.Mark{State: working, StartedAt: first.UnixMilli()}
	case pending:
		return diagram.Mark{State: diagram.Waiting}
	case exists:
		return diagram.Mark{State: diagram.Ready, ElapsedMs: elapsed}
	case working != "":
		return diagram.Mark{State: diagram.Deleted, ElapsedMs: elapsed}
	default:
		return diagram.Mark{State: diagram.Absent}
	}
}

func workingState(status model.ResourceStatus) diagram.State {
	switch {
	case strings.HasPrefix(string(status), "DELETION_"):
		return diagram.Deleting
	case strings.HasPrefix(string(status), "UPDATE_"):
		return diagram.Updating
	default:
		return diagram.Creating
	}
}
