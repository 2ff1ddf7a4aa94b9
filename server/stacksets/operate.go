package stacksets

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// maxLive is how many operations a set that allows parallel ones may have queued or running.
const maxLive = 10

var traceNames = map[model.SetAction]string{
	model.CreateInstances: "createStackInstances",
	model.UpdateInstances: "updateStackInstances",
	model.DeleteInstances: "deleteStackInstances",
	model.DeploySet:       "deployStackSet",
}

// order is a request whose template and values have been read.
type order struct {
	model.SetRequest
	content content
	// changed says that the content is not the set's.
	changed   bool
	overrides *overriding
}

// Operate starts an operation, or queues it behind those that share an instance with it.
// The actor must be a deployer in every target and, to deploy the set or add to it, in every instance that it has.
func (s *Service) Operate(ctx context.Context, actor model.Actor, request model.SetRequest) (started model.SetOperation, err error) {
	trace := s.trace(ctx, actor, cmp.Or(traceNames[request.Action], "operateStackSet"), request.SetID).
		With("preview", strconv.FormatBool(request.Preview), "retain_all_resources", strconv.FormatBool(request.KeepResources))
	defer trace.End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return started, err
	}
	var id string
	err = s.withOrder(ctx, actor, request, func(tx *store.Store, set *store.StackSet, wanted order, places []place) (err error) {
		id, err = enqueue(ctx, tx, actor, set, wanted, places)
		return err
	})
	if err != nil {
		return started, err
	}
	detail, err := s.Operation(ctx, actor, id)
	trace.With("stack_set_operation_id", id, "template_name", detail.TemplateName, "targets", strconv.Itoa(len(detail.Items)))
	return detail.SetOperation, err
}

// withOrder reads a request, which takes time, and then acts on it with the set locked and still as it was read.
func (s *Service) withOrder(ctx context.Context, actor model.Actor, request model.SetRequest, act func(*store.Store, *store.StackSet, order, []place) error) error {
	seen, present, err := s.contentFor(ctx, actor, request.SetID)
	if err != nil {
		return err
	}
	// Who asks is judged first: a refusal of values could tell of the set's secrets.
	if _, err := placesFor(ctx, s.db, actor, seen, request); err != nil {
		return err
	}
	wanted, err := s.readOrder(ctx, actor, request, present)
	if err != nil {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		set, err := setFor(ctx, actor, request.SetID, tx.LockStackSet)
		if err != nil {
			return err
		}
		if set.Revision != seen.Revision {
			return problem.Refuse(problem.Conflict, "stacksets.changed_meanwhile")
		}
		places, err := placesFor(ctx, tx, actor, set, request)
		if err != nil {
			return err
		}
		return act(tx, set, wanted, places)
	})
}

// placesFor is resolve, with the rules on who may ask for what.
func placesFor(ctx context.Context, db *store.Store, actor model.Actor, set *store.StackSet, request model.SetRequest) ([]place, error) {
	if traceNames[request.Action] == "" {
		return nil, invalid("stacksets.bad_action")
	}
	// A new instance gets the set's secrets, and changes who manages it.
	if request.Action == model.CreateInstances || request.Action == model.DeploySet {
		if err := mustManage(ctx, db, actor, set); err != nil {
			return nil, err
		}
	}
	places, missing, err := resolve(ctx, db, actor, set, request.Action, request.Targets)
	if len(missing) > 0 {
		return nil, noEnvironment(missing...)
	}
	return places, err
}

func mustManage(ctx context.Context, db *store.Store, actor model.Actor, set *store.StackSet) error {
	instances, err := db.SetInstances(ctx, set.ID)
	if err == nil && !manages(actor, set, instances) {
		return notManager()
	}
	return err
}

func (s *Service) readOrder(ctx context.Context, actor model.Actor, request model.SetRequest, present content) (wanted order, err error) {
	wanted = order{SetRequest: request, content: present}
	wanted.KeepResources = request.KeepResources && request.Action == model.DeleteInstances
	wanted.Preview = request.Preview && !wanted.KeepResources
	switch request.Action {
	case model.DeleteInstances:
		return wanted, nil
	case model.DeploySet:
		if wanted.content, err = s.choose(ctx, actor, request.Template, present); err != nil {
			return wanted, err
		}
	}
	template, err := s.read(ctx, wanted.content)
	switch {
	case err != nil:
	case request.Action == model.DeploySet:
		wanted.content, err = withVariables(wanted.content, template, request.Variables)
		wanted.changed = !bytes.Equal(wanted.content.source, present.source) || wanted.content.SetContent != present.SetContent ||
			encode(wanted.content.variables) != encode(present.variables)
	case request.Overrides != nil:
		wanted.overrides, err = readOverrides(*request.Overrides, present.variables)
	}
	if err != nil {
		return wanted, err
	}
	inputs, err := merge(wanted.content.variables, wanted.overrides.over(variables{}))
	if err != nil {
		return wanted, err
	}
	return wanted, checkInputs(template, inputs, func(string) bool { return true })
}

// enqueue stores an operation with its targets, and the instances that it is to create.
func enqueue(ctx context.Context, tx *store.Store, actor model.Actor, set *store.StackSet, wanted order, places []place) (id string, err error) {
	if err := mustHaveRoom(ctx, tx, set); err != nil {
		return "", err
	}
	if set.Operations++; wanted.changed {
		wanted.content.Revision = set.Operations + 1
	}
	o := &operation{set: set, SetOperation: &store.SetOperation{
		ID: uuid.NewString(), SetID: set.ID, Number: set.Operations, Action: string(wanted.Action), Status: string(model.OperationQueued),
		Preview: wanted.Preview, KeepResources: wanted.KeepResources, SetContent: wanted.content.SetContent,
		Targets: encode(wanted.Targets), Preferences: encode(wanted.Preferences), Agencies: set.Agencies,
		StartedBy: actor.Name, StartedByID: actor.ID, CreatedAt: store.Now(), QueuedAt: store.Now(), UpdatedAt: store.Now(),
	}}
	var created []store.SetInstance
	for _, place := range places {
		if place.instanceID == "" {
			place.instanceID = uuid.NewString()
			created = append(created, store.SetInstance{
				ID: place.instanceID, SetID: set.ID, EnvironmentID: place.EnvironmentID, Status: string(model.InstanceWaiting), LatestOperationID: o.ID,
			})
		}
		o.targets = append(o.targets, store.SetTarget{
			OperationID: o.ID, InstanceID: place.instanceID, Status: string(model.InstanceWaiting),
			EnvironmentID: place.EnvironmentID, EnvironmentName: place.EnvironmentName, Account: place.Account, Region: place.Region, Simulated: place.Simulated,
		})
	}
	if err := arrange(o.targets, wanted.Preferences); err != nil {
		return "", err
	}
	err = errors.Join(tx.SaveStackSet(ctx, set), tx.CreateSetInstances(ctx, created), o.save(ctx, tx))
	if err == nil && wanted.Action == model.DeploySet {
		err = inOperation(o.SetOperation).seal(ctx, tx, wanted.content)
	}
	if err == nil && wanted.overrides != nil {
		err = tx.SaveSetPart(ctx, store.OperationOverrides, o.ID, []byte(encode(wanted.overrides)))
	}
	if err == nil {
		err = o.checkOverrides(ctx, tx, wanted.content.variables)
	}
	if err != nil {
		return "", err
	}
	return o.ID, admit(ctx, tx, set.ID)
}

func mustHaveRoom(ctx context.Context, tx *store.Store, set *store.StackSet) error {
	switch live, err := tx.LiveSetOperations(ctx, set.ID); {
	case len(live) > 0 && !set.ParallelOperations:
		return busy(set)
	case len(live) >= maxLive:
		return problem.Refuse(problem.WrongState, "stacksets.too_many_operations", "limit", strconv.Itoa(maxLive))
	default:
		return err
	}
}
