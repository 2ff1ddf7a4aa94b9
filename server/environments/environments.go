// Package environments keeps the places that stacks go to, with their sealed connections and simulation settings.
package environments

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Options tune a Service.
type Options struct {
	// Offline forbids calls to Huawei Cloud.
	Offline bool
	// HuaweiEndpoint replaces the address at which keys are checked. Empty means the region's own.
	HuaweiEndpoint string
	// StackSecrets returns the secret values that a stack was given or holds. A simulated resource's attribute
	// that contains one is withheld, besides those that are secret by their schema or name. It may be nil.
	StackSecrets func(ctx context.Context, stackID string) ([]string, error)
}

// Service holds the rules of environments. Whoever has a role in one may read it; only admins change them.
type Service struct {
	store   *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	return &Service{store: db, options: options}
}

// Seed gives a new installation its "sandbox" and "local" environments. Call it at each start:
// it acts only once, so an environment that an admin deleted stays deleted.
func (s *Service) Seed(ctx context.Context) error {
	return s.store.SeedEnvironments(ctx, []store.Environment{
		newRow(model.EnvironmentSettings{Name: "sandbox", Simulated: true}),
		newRow(model.EnvironmentSettings{Name: "local"}),
	})
}

// List is Visible, with the number of each one's stacks.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Environment, error) {
	environments, err := s.Visible(ctx, actor)
	if err != nil {
		return nil, err
	}
	stacks, err := s.store.StackCounts(ctx)
	for i := range environments {
		environments[i].Stacks = stacks[environments[i].ID]
	}
	return environments, err
}

// Visible returns the environments that the actor may see: simulated ones first, then by name.
func (s *Service) Visible(ctx context.Context, actor model.Actor) ([]model.Environment, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.store.Environments(ctx)
	if err != nil {
		return nil, err
	}
	environments := make([]model.Environment, 0, len(rows))
	for _, row := range rows {
		if auth.MayView(actor, row.ID) != nil {
			continue
		}
		environment, err := toModel(row)
		if err != nil {
			return nil, err
		}
		environments = append(environments, environment)
	}
	return environments, nil
}

// Search returns a page of List: those whose name, description, account, region and folder hold every word.
func (s *Service) Search(ctx context.Context, actor model.Actor, words string, paging model.Paging) (model.Page[model.Environment], error) {
	all, err := s.List(ctx, actor)
	wanted := strings.Fields(strings.ToLower(words))
	found := slices.DeleteFunc(all, func(e model.Environment) bool {
		text := strings.ToLower(strings.Join([]string{e.Name, e.Description, e.Account, e.Region, e.Folder}, " "))
		return slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
	})
	paging = paging.Normalized()
	first := min(paging.Offset(), len(found))
	return model.Page[model.Environment]{Items: found[first:min(first+paging.Size, len(found))], Total: len(found), Paging: paging}, err
}

// Get returns one environment.
func (s *Service) Get(ctx context.Context, actor model.Actor, id string) (model.Environment, error) {
	if err := auth.MayView(actor, id); err != nil {
		return model.Environment{}, err
	}
	row, err := s.store.Environment(ctx, id)
	if err != nil {
		return model.Environment{}, refusalFor(err, "")
	}
	environment, err := toModel(row)
	if err != nil {
		return model.Environment{}, err
	}
	stacks, err := s.store.StackNamesInEnvironment(ctx, id)
	environment.Stacks = len(stacks)
	return environment, err
}

// OfProject returns the environment that a project ID names. Only an admin learns that there is none.
func (s *Service) OfProject(ctx context.Context, actor model.Actor, projectID string) (model.Environment, error) {
	row, err := s.store.EnvironmentOfProject(ctx, projectID)
	if err == nil && actor.Views(row.ID) {
		return toModel(row)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return model.Environment{}, err
	}
	code := "api.project_forbidden"
	if actor.Admin {
		code = "api.project_unknown"
	}
	err = problem.Refuse(problem.Forbidden, code)
	s.trace(ctx, actor, "useProject", row.ID).With("project_id", projectID).End(&err)
	return model.Environment{}, err
}

// Named finds an environment by its name, without counting its stacks. Only an admin learns that there is none.
func (s *Service) Named(ctx context.Context, actor model.Actor, name string) (model.Environment, error) {
	row, err := s.store.EnvironmentNamed(ctx, name)
	switch {
	case err == nil && actor.Views(row.ID):
		return toModel(row)
	case actor.Admin, err != nil && !errors.Is(err, store.ErrNotFound):
		return model.Environment{}, refusalFor(err, name)
	}
	err = problem.Refuse(problem.Forbidden, "api.environment_forbidden")
	s.trace(ctx, actor, "useEnvironment", row.ID).End(&err)
	return model.Environment{}, err
}

// Create makes an environment with no connections.
func (s *Service) Create(ctx context.Context, actor model.Actor, settings model.EnvironmentSettings) (_ model.Environment, err error) {
	trace := s.trace(ctx, actor, "createEnvironment", "").About("", settings.Name).With(traceable(settings)...)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Environment{}, err
	}
	settings, err = checkSettings(settings)
	if err != nil {
		return model.Environment{}, err
	}
	row := newRow(settings)
	if err := s.store.CreateEnvironment(ctx, &row); err != nil {
		return model.Environment{}, s.refusalOnSaving(ctx, err, row)
	}
	trace.About(row.ID, row.Name).In(row.ID)
	return toModel(row)
}

// Update replaces the settings, all but Simulated. A simulated environment keeps an account or region left blank.
func (s *Service) Update(ctx context.Context, actor model.Actor, id string, settings model.EnvironmentSettings) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "updateEnvironment", id).With(traceable(settings)...).End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		settings.Simulated = row.Simulated
		settings, err := checkSettings(settings)
		if err != nil {
			return err
		}
		if secrets.Huawei != nil && settings.Region == "" {
			return problem.Refuse(problem.Invalid, "environments.region_required").At("region")
		}
		if row.Agencies != "" && (settings.Region == "" || settings.Account == "") {
			return problem.Refuse(problem.Invalid, "agencies.needs_place")
		}
		applySettings(row, settings)
		return nil
	})
}

// Delete removes an environment that has no live stacks. Its deleted stacks keep their history.
func (s *Service) Delete(ctx context.Context, actor model.Actor, id string) (err error) {
	defer s.trace(ctx, actor, "deleteEnvironment", id).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return refusalFor(s.store.Transaction(ctx, func(tx *store.Store) error {
		row, err := tx.LockEnvironment(ctx, id)
		if err != nil {
			return err
		}
		stacks, err := tx.StackNamesInEnvironment(ctx, id)
		if err != nil {
			return err
		}
		if len(stacks) > 0 {
			return problem.Refuse(problem.WrongState, "environments.in_use",
				"name", row.Name, "count", strconv.Itoa(len(stacks)), "stacks", model.SomeNames(stacks))
		}
		return tx.DeleteEnvironment(ctx, id)
	}), "")
}

// change edits an environment and its credentials in one transaction, and raises the revision if a plan could differ.
func (s *Service) change(ctx context.Context, actor model.Actor, id string, edit func(*store.Environment, *Credentials) error) (model.Environment, error) {
	return s.changeWithin(ctx, actor, id, func(_ *store.Store, row *store.Environment, secrets *Credentials) error { return edit(row, secrets) })
}

// changeWithin is change, for an edit that reads more in the same transaction.
func (s *Service) changeWithin(ctx context.Context, actor model.Actor, id string, edit func(*store.Store, *store.Environment, *Credentials) error) (model.Environment, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Environment{}, err
	}
	var row store.Environment
	err := s.store.Transaction(ctx, func(tx *store.Store) (err error) {
		if row, err = tx.LockEnvironment(ctx, id); err != nil {
			return err
		}
		secrets, err := openCredentials(ctx, tx, id)
		if err != nil {
			return err
		}
		before := planningFactsOf(row, secrets)
		if err := edit(tx, &row, &secrets); err != nil {
			return err
		}
		if planningFactsOf(row, secrets) != before {
			row.Revision++
		}
		return tx.SaveEnvironment(ctx, &row, secrets.encode())
	})
	if err != nil {
		return model.Environment{}, s.refusalOnSaving(ctx, err, row)
	}
	return s.Get(ctx, actor, id)
}

// planningFacts is everything about an environment that could alter a plan.
type planningFacts struct {
	project, account, region, credentials, agencies string
	trusted                                         bool
}

func planningFactsOf(row store.Environment, secrets Credentials) planningFacts {
	return planningFacts{
		project: row.ProjectID, account: row.Account, region: row.Region, trusted: row.Trusted,
		credentials: string(secrets.encode()), agencies: row.Agencies,
	}
}

func refusalFor(err error, name string) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return problem.Refuse(problem.NotFound, "environments.not_found")
	case errors.Is(err, store.ErrDuplicate):
		return problem.Refuse(problem.Conflict, "environments.name_taken", "name", name).At("name")
	}
	return err
}

// refusalOnSaving tells which of a row's two unique values is taken.
func (s *Service) refusalOnSaving(ctx context.Context, err error, row store.Environment) error {
	if errors.Is(err, store.ErrDuplicate) {
		if holder, err := s.store.EnvironmentOfProject(ctx, row.ProjectID); err == nil && holder.ID != row.ID {
			return projectTaken(holder.Name)
		}
	}
	return refusalFor(err, row.Name)
}

func projectTaken(holder string) error {
	return problem.Refuse(problem.Conflict, "environments.project_taken", "name", holder).At("projectId")
}

func newRow(settings model.EnvironmentSettings) store.Environment {
	row := store.Environment{ID: uuid.NewString(), ProjectID: newHexID(), Simulated: settings.Simulated, Revision: 1}
	if row.Simulated {
		row.Account, row.Region = newHexID(), DefaultRegion
		row.Simulation = encode(model.Simulation{Pace: DefaultPace})
	}
	applySettings(&row, settings)
	return row
}

// newHexID has the shape of Huawei Cloud's project and account IDs: 32 hexadecimal digits.
func newHexID() string { return strings.ReplaceAll(uuid.NewString(), "-", "") }

func toModel(row store.Environment) (model.Environment, error) {
	environment := model.Environment{
		ID: row.ID, Name: row.Name, Description: row.Description, ProjectID: row.ProjectID, ProjectIDGiven: row.ProjectIDGiven,
		Account: row.Account, Region: row.Region, Folder: row.Folder,
		Simulated: row.Simulated, Trusted: row.Trusted, RequiresApproval: row.RequiresApproval, Revision: row.Revision,
		CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
	err := errors.Join(
		decode(row.Simulation, &environment.Simulation),
		decode(row.Kubernetes, &environment.Kubernetes),
		decode(row.Agencies, &environment.Agencies),
		decode(row.Huawei, &environment.Huawei),
		decode(row.SSH, &environment.SSH),
	)
	if err != nil {
		return model.Environment{}, fmt.Errorf("reading environment %s: %w", row.ID, err)
	}
	return environment, nil
}

// encode is for plain structs, which always marshal.
func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func decode(text string, into any) error {
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), into)
}
