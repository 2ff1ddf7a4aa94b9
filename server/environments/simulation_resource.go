package environments

import (
	"context"
	"fmt"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/kubernetes"
	"stackwright/server/provider/sandbox"
	"stackwright/server/schema"
)

// Resource returns one simulated resource with its attributes, secrets withheld. It is for admins.
// An ID may contain slashes, so it belongs in a query or a form and not in a path.
func (s *Service) Resource(ctx context.Context, actor model.Actor, environmentID, resourceType, id string) (model.SimulatedDetail, error) {
	found, err := s.findResource(ctx, actor, environmentID, sandbox.Ref{Type: resourceType, ID: id})
	if err != nil {
		return model.SimulatedDetail{}, err
	}
	fields, _, err := found.open(found.Object)
	if err != nil {
		return model.SimulatedDetail{}, err
	}
	stackName, err := s.store.LiveStackName(ctx, found.Owner)
	return model.SimulatedDetail{
		SimulatedResource: model.SimulatedResource{
			ID: id, Type: resourceType, Name: found.Name, StackID: found.Owner, StackName: stackName, CreatedAt: found.CreatedAt,
		},
		ImportID: found.editor.ImportID(found.Object), Attributes: fields.Show(),
	}, err
}

// EditResource changes a simulated resource behind its stack's back, wholly or not at all. Values go by attribute name,
// written as Resource shows them; those left out or unchanged stay. A refusal's Field is the attribute, when one is at fault.
func (s *Service) EditResource(ctx context.Context, actor model.Actor, environmentID, resourceType, id string, values map[string]string) (err error) {
	defer s.trace(ctx, actor, "updateSimulatedResource", environmentID).With("type", resourceType, "id", id).End(&err)
	found, err := s.findResource(ctx, actor, environmentID, sandbox.Ref{Type: resourceType, ID: id})
	if err != nil {
		return err
	}
	return s.Objects(environmentID).Change(ctx, func(tx sandbox.Tx) error {
		current, err := existing(tx.Get(found.Ref))
		if err != nil {
			return err
		}
		fields, save, err := found.open(current)
		if err != nil {
			return err
		}
		if err := fields.Change(values); err != nil {
			return err
		}
		return save(tx)
	})
}

// DeleteResource deletes a simulated resource behind its stack's back. Like a cloud, it refuses while another one uses it.
func (s *Service) DeleteResource(ctx context.Context, actor model.Actor, environmentID, resourceType, id string) (err error) {
	defer s.trace(ctx, actor, "deleteSimulatedResource", environmentID).With("type", resourceType, "id", id).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return s.Objects(environmentID).Change(ctx, func(tx sandbox.Tx) error {
		object, err := existing(tx.Get(sandbox.Ref{Type: resourceType, ID: id}))
		if err != nil {
			return err
		}
		return sandbox.Remove(tx, object.Ref)
	})
}

// foundResource is a simulated resource with what it takes to show it.
type foundResource struct {
	sandbox.Object
	editor  sandbox.Editor
	secrets []string
}

func (r foundResource) open(object sandbox.Object) (sandbox.Fields, func(sandbox.Tx) error, error) {
	fields, save, err := r.editor.Open(object)
	sandbox.Fields(fields).Withhold(r.secrets)
	return fields, save, err
}

func (s *Service) findResource(ctx context.Context, actor model.Actor, environmentID string, ref sandbox.Ref) (found foundResource, err error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return found, err
	}
	environment, err := s.store.Environment(ctx, environmentID)
	if err != nil {
		return found, refusalFor(err, "")
	}
	if found.Object, err = existing(s.Objects(environmentID).Get(ctx, ref)); err != nil {
		return found, err
	}
	if s.options.StackSecrets != nil {
		if found.secrets, err = s.options.StackSecrets(ctx, found.Owner); err != nil {
			return found, err
		}
	}
	if ref.Type == kubernetes.ResourceType {
		found.editor = kubernetes.SimulatedEditor{}
		return found, nil
	}
	var block schema.Block
	described, err := s.store.SimulatedSchema(ctx, environmentID, ref.Type)
	if err == nil {
		err = decode(described.Definition, &block)
	}
	if err != nil {
		return found, fmt.Errorf("reading the schema of %s: %w", ref.Type, err)
	}
	found.editor = sandbox.NewEditor(ref.Type, &block, environment.Region)
	return found, nil
}

func existing(object *sandbox.Object, err error) (sandbox.Object, error) {
	switch {
	case err != nil:
		return sandbox.Object{}, err
	case object == nil:
		return sandbox.Object{}, problem.Refuse(problem.NotFound, "environments.no_such_resource")
	}
	return *object, nil
}
