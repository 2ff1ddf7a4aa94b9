// Package hooks keeps Rego policies and checks plans against them.
//
// OPA is embedded, but each policy is compiled and evaluated in a fresh process of this same program, because
// nothing else bounds the time and the memory of Go code.
package hooks

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// DefaultTimeLimit is how long one evaluation may take.
const DefaultTimeLimit = 10 * time.Second

// RFS's rules for names and descriptions.
var namePattern = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z\p{Han}0-9_-]{0,127}$`)

const maxDescription = 1024

// Options are what the service works with.
type Options struct {
	// TimeLimit is DefaultTimeLimit when zero.
	TimeLimit time.Duration
	Log       *slog.Logger
}

// Service holds the rules of hooks.
type Service struct {
	db      *store.Store
	options Options
	// gating and trying bound the processes. They are apart so that trying a policy never holds up a deployment.
	gating, trying *semaphore.Weighted
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	options.TimeLimit, options.Log = cmp.Or(options.TimeLimit, DefaultTimeLimit), cmp.Or(options.Log, slog.Default())
	return &Service{db: db, options: options, gating: semaphore.NewWeighted(int64(min(runtime.GOMAXPROCS(0), 4))), trying: semaphore.NewWeighted(2)}
}

// List returns every hook, by name.
func (s *Service) List(ctx context.Context, actor model.Actor) ([]model.Hook, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.Hooks(ctx)
	hooks := make([]model.Hook, len(rows))
	for i, row := range rows {
		hooks[i] = hookOf(row)
	}
	return hooks, err
}

// Get finds a hook.
func (s *Service) Get(ctx context.Context, actor model.Actor, ref model.HookRef) (model.Hook, error) {
	row, err := find(ctx, s.db, actor, ref)
	return hookOf(row), err
}

// Create makes a hook, whose first version is its default.
// A refusal names the field "name", "description", "target", "mode", "version", "note" or "policy".
func (s *Service) Create(ctx context.Context, actor model.Actor, wanted model.NewHook) (_ model.Hook, err error) {
	trace := s.trace(ctx, actor, "createPrivateHook", model.HookRef{Name: wanted.Name}).With("hook_version", wanted.First.Version)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Hook{}, err
	}
	if !namePattern.MatchString(wanted.Name) {
		return model.Hook{}, problem.Refuse(problem.Invalid, "hooks.bad_name").At("name")
	}
	row := store.Hook{ID: uuid.NewString(), Name: wanted.Name, TargetStacks: string(model.TargetNone), FailureMode: string(model.ModeWarn)}
	if err := alter(&row, model.HookChange{Description: &wanted.Description, DefaultVersion: wanted.First.Version, Target: wanted.Target, Mode: wanted.Mode}); err != nil {
		return model.Hook{}, err
	}
	first, err := s.checkedVersion(ctx, actor, row.ID, wanted.First)
	if err != nil {
		return model.Hook{}, err
	}
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.CreateHook(ctx, &row); errors.Is(err, store.ErrDuplicate) {
			return problem.Refuse(problem.Conflict, "hooks.name_taken", "name", row.Name).At("name")
		} else if err != nil {
			return err
		}
		trace.About(row.ID, "").With("target_stacks", row.TargetStacks, "failure_mode", row.FailureMode)
		return tx.CreateHookVersion(ctx, first)
	})
	return hookOf(row), err
}

// Update changes a hook's settings, which then also hold for the plans that were made before.
// A refusal names the field "description", "target", "mode" or "version".
func (s *Service) Update(ctx context.Context, actor model.Actor, ref model.HookRef, change model.HookChange) (err error) {
	defer s.trace(ctx, actor, "updatePrivateHookMetadata", ref).
		With("default_version", change.DefaultVersion, "target_stacks", string(change.Target), "failure_mode", string(change.Mode)).End(&err)
	return s.change(ctx, actor, ref, func(tx *store.Store, row store.Hook) error {
		if err := alter(&row, change); err != nil {
			return err
		}
		if _, err := findVersion(ctx, tx, row, row.DefaultVersion); err != nil {
			return err
		}
		return tx.SaveHook(ctx, &row)
	})
}

// Delete removes a hook with all its versions. The plans that it blocked can then be applied.
func (s *Service) Delete(ctx context.Context, actor model.Actor, ref model.HookRef) (err error) {
	defer s.trace(ctx, actor, "deletePrivateHook", ref).End(&err)
	return s.change(ctx, actor, ref, func(tx *store.Store, row store.Hook) error { return tx.DeleteHook(ctx, row.ID) })
}

func (s *Service) change(ctx context.Context, actor model.Actor, ref model.HookRef, do func(*store.Store, store.Hook) error) error {
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		row, err := find(ctx, tx, actor, ref)
		if err != nil {
			return err
		}
		return do(tx, row)
	})
}

func alter(row *store.Hook, change model.HookChange) error {
	target, mode := cmp.Or(change.Target, model.HookTarget(row.TargetStacks)), cmp.Or(change.Mode, model.FailureMode(row.FailureMode))
	switch {
	case target != model.TargetNone && target != model.TargetAll:
		return problem.Refuse(problem.Invalid, "hooks.bad_target").At("target")
	case mode != model.ModeWarn && mode != model.ModeFail:
		return problem.Refuse(problem.Invalid, "hooks.bad_mode").At("mode")
	case change.Description != nil:
		row.Description = *change.Description
	}
	row.TargetStacks, row.FailureMode, row.DefaultVersion = string(target), string(mode), cmp.Or(change.DefaultVersion, row.DefaultVersion)
	return checkDescription(row.Description, "description")
}

func checkDescription(description, field string) error {
	if utf8.RuneCountInString(description) > maxDescription || !utf8.ValidString(description) || strings.ContainsRune(description, 0) {
		return problem.Refuse(problem.Invalid, "hooks.bad_description", "limit", strconv.Itoa(maxDescription)).At(field)
	}
	return nil
}

func find(ctx context.Context, db *store.Store, actor model.Actor, ref model.HookRef) (row store.Hook, err error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return row, err
	}
	if ref.Name != "" {
		row, err = db.HookNamed(ctx, ref.Name)
	} else {
		row, err = db.Hook(ctx, ref.ID)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return row, problem.Refuse(problem.NotFound, "hooks.not_found")
	case err == nil && ref.ID != "" && ref.ID != row.ID:
		return store.Hook{}, problem.Refuse(problem.Invalid, "hooks.id_mismatch", "name", row.Name)
	}
	return row, err
}

// trace begins the audit trace of an operation on a hook, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation string, ref model.HookRef) *audit.Trace {
	known, _ := find(ctx, s.db, actor, ref) // the operation itself reports what is wrong
	return audit.Begin(ctx, s.db, actor, "privateHook", operation).About(ref.ID, ref.Name).About(known.ID, known.Name)
}

func hookOf(row store.Hook) model.Hook {
	return model.Hook{
		ID: row.ID, Name: row.Name, Description: row.Description, DefaultVersion: row.DefaultVersion,
		Target: model.HookTarget(row.TargetStacks), Mode: model.FailureMode(row.FailureMode), CreatedAt: row.CreatedAt, UpdatedAt: row.UpdatedAt,
	}
}
