package stacksets

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// RFS's rules for names and descriptions.
var namePattern = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z\p{Han}0-9_-]{0,127}$`)

const (
	maxDescription = 1024
	maxAgencyName  = 64
)

// Create makes a set with no instances. It may lack a template, or required values, until it is deployed.
func (s *Service) Create(ctx context.Context, actor model.Actor, wanted model.NewStackSet) (_ model.StackSet, err error) {
	trace := s.trace(ctx, actor, "createStackSet", "").About("", wanted.Name)
	defer trace.End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return model.StackSet{}, err
	}
	permission := cmp.Or(wanted.PermissionModel, model.SelfManaged)
	set := &store.StackSet{ID: uuid.NewString(), Name: strings.TrimSpace(wanted.Name), PermissionModel: string(permission), CreatedBy: actor.Name, CreatedByID: actor.ID}
	switch {
	case !namePattern.MatchString(set.Name):
		return model.StackSet{}, invalid("stacksets.bad_name").At("name")
	case permission != model.SelfManaged && permission != model.ServiceManaged:
		return model.StackSet{}, invalid("stacksets.bad_permission_model").At("permissionModel")
	}
	if err := applySettings(set, wanted.SetSettings); err != nil {
		return model.StackSet{}, err
	}
	first, err := s.firstContent(ctx, actor, wanted)
	if err != nil {
		return model.StackSet{}, err
	}
	set.SetContent = first.SetContent
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.CreateStackSet(ctx, set); err != nil {
			return err
		}
		return inSet(set).seal(ctx, tx, first)
	})
	if errors.Is(err, store.ErrDuplicate) {
		err = problem.Refuse(problem.Conflict, "stacksets.name_taken", "name", set.Name).At("name")
	}
	if err != nil {
		return model.StackSet{}, err
	}
	trace.About(set.ID, set.Name).With("permission_model", set.PermissionModel, "template_name", set.TemplateName)
	return stackSetOf(actor, set, nil)
}

func (s *Service) firstContent(ctx context.Context, actor model.Actor, wanted model.NewStackSet) (content, error) {
	first, err := s.choose(ctx, actor, wanted.Template, content{SetContent: store.SetContent{Revision: 1}})
	if err != nil {
		return first, err
	}
	if first.FileName == "" {
		first.variables, err = gather(wanted.Variables, variables{}, nil)
		return first, err
	}
	template, err := s.read(ctx, first)
	if err != nil {
		return first, err
	}
	if first, err = withVariables(first, template, wanted.Variables); err != nil {
		return first, err
	}
	return first, checkInputs(template, first.variables.Values, first.variables.has)
}

func applySettings(set *store.StackSet, settings model.SetSettings) error {
	set.Description, set.StackDescription = settings.Description, settings.StackDescription
	set.Agencies, set.ParallelOperations = encode(settings.Agencies), settings.ParallelOperations
	unfit := func(text string, limit int) bool {
		return utf8.RuneCountInString(text) > limit || !utf8.ValidString(text) || strings.ContainsRune(text, 0)
	}
	switch agencies, limit := settings.Agencies, strconv.Itoa(maxDescription); {
	case unfit(set.Description, maxDescription):
		return invalid("stacks.bad_description", "limit", limit).At("description")
	case unfit(set.StackDescription, maxDescription):
		return invalid("stacks.bad_description", "limit", limit).At("stackDescription")
	case agencies == model.SetAgencies{}:
	case set.PermissionModel == string(model.ServiceManaged):
		return invalid("stacksets.agencies_not_allowed").At("agencies")
	case agencies.ManagedName == "" || (agencies.AdministrationName == "") == (agencies.AdministrationURN == ""):
		return invalid("stacksets.agencies_incomplete").At("agencies")
	case unfit(agencies.ManagedName, maxAgencyName) || unfit(agencies.AdministrationName, maxAgencyName) || unfit(agencies.AdministrationURN, maxDescription):
		return invalid("stacksets.bad_agency").At("agencies")
	}
	return nil
}

// Configure replaces an idle set's settings.
func (s *Service) Configure(ctx context.Context, actor model.Actor, setID string, settings model.SetSettings) error {
	return s.Amend(ctx, actor, setID, func(present *model.SetSettings) { *present = settings })
}

// Amend changes some of an idle set's settings, and loses no change that someone else makes to the others.
func (s *Service) Amend(ctx context.Context, actor model.Actor, setID string, change func(*model.SetSettings)) (err error) {
	trace := s.trace(ctx, actor, "updateStackSet", setID)
	defer trace.End(&err)
	return s.changeIdle(ctx, actor, setID, func(tx *store.Store, set *store.StackSet, _ []store.SetInstance) error {
		present, err := stackSetOf(actor, set, nil)
		if err != nil {
			return err
		}
		change(&present.SetSettings)
		trace.With("enable_parallel_operation", strconv.FormatBool(present.ParallelOperations))
		if err := applySettings(set, present.SetSettings); err != nil {
			return err
		}
		return tx.SaveStackSet(ctx, set)
	})
}

// Delete removes an idle set that has no instances, with its operations.
func (s *Service) Delete(ctx context.Context, actor model.Actor, setID string) (err error) {
	defer s.trace(ctx, actor, "deleteStackSet", setID).End(&err)
	return s.changeIdle(ctx, actor, setID, func(tx *store.Store, set *store.StackSet, instances []store.SetInstance) error {
		if len(instances) > 0 {
			return problem.Refuse(problem.WrongState, "stacksets.has_instances", "name", set.Name)
		}
		return tx.DeleteStackSet(ctx, setID)
	})
}

func (s *Service) changeIdle(ctx context.Context, actor model.Actor, setID string, change func(*store.Store, *store.StackSet, []store.SetInstance) error) error {
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		set, err := setFor(ctx, actor, setID, tx.LockStackSet)
		if err != nil {
			return err
		}
		switch instances, err := tx.SetInstances(ctx, setID); {
		case err != nil:
			return err
		case !manages(actor, set, instances):
			return notManager()
		case set.Busy:
			return busy(set)
		default:
			return change(tx, set, instances)
		}
	})
}

// manages reports whether the actor may change what every instance of a set is deployed from.
func manages(actor model.Actor, set *store.StackSet, instances []store.SetInstance) bool {
	if len(instances) == 0 {
		return actor.Admin || (actor.ID == set.CreatedByID && actor.DeploysSomewhere())
	}
	return !slices.ContainsFunc(instances, func(instance store.SetInstance) bool { return !actor.Deploys(instance.EnvironmentID) })
}

func notManager() error { return problem.Refuse(problem.Forbidden, "stacksets.manager_required") }

func busy(set *store.StackSet) error {
	return problem.Refuse(problem.WrongState, "stacksets.busy", "name", set.Name)
}

// setFor finds a set for anyone who is signed in.
func setFor(ctx context.Context, actor model.Actor, key string, find func(context.Context, string) (*store.StackSet, error)) (*store.StackSet, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	set, err := find(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, problem.Refuse(problem.NotFound, "stacksets.not_found")
	}
	return set, err
}

// trace begins the audit trace of an operation on a set, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation, setID string) *audit.Trace {
	trace := audit.Begin(ctx, s.db, actor, "stackSet", operation).About(setID, "")
	if set, err := s.db.StackSet(ctx, setID); err == nil {
		trace.About("", set.Name)
	}
	return trace
}
