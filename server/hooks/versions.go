package hooks

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/Masterminds/semver/v3"
	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// RFS's limits.
const (
	maxVersions      = 200
	maxVersionLength = 128
)

// Versions returns all of a hook's versions, newest first.
func (s *Service) Versions(ctx context.Context, actor model.Actor, ref model.HookRef) ([]model.HookVersion, error) {
	hook, err := find(ctx, s.db, actor, ref)
	if err != nil {
		return nil, err
	}
	rows, err := s.db.HookVersions(ctx, hook.ID)
	versions := make([]model.HookVersion, len(rows))
	for i, row := range rows {
		versions[i] = versionOf(hook, row)
	}
	return versions, err
}

// Policy returns one version of a hook, or the default one for "".
func (s *Service) Policy(ctx context.Context, actor model.Actor, ref model.HookRef, version string) (model.HookPolicy, error) {
	hook, err := find(ctx, s.db, actor, ref)
	if err != nil {
		return model.HookPolicy{}, err
	}
	return s.policyOf(ctx, hook, cmp.Or(version, hook.DefaultVersion))
}

func (s *Service) policyOf(ctx context.Context, hook store.Hook, version string) (model.HookPolicy, error) {
	row, err := findVersion(ctx, s.db, hook, version)
	if err != nil {
		return model.HookPolicy{}, err
	}
	policy := model.HookPolicy{HookVersion: versionOf(hook, row), File: model.File{Name: row.FileName, Content: row.Content}}
	policy.Modules, err = modulesOf(policy.File)
	return policy, err
}

// AddVersion stores a version, which runs only once it is made the default.
// A refusal names the field "version", "note" or "policy".
func (s *Service) AddVersion(ctx context.Context, actor model.Actor, ref model.HookRef, wanted model.NewHookVersion) (err error) {
	defer s.trace(ctx, actor, "createPrivateHookVersion", ref).With("hook_version", wanted.Version).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	hook, err := find(ctx, s.db, actor, ref)
	if err != nil {
		return err
	}
	row, err := s.checkedVersion(ctx, actor, hook.ID, wanted)
	if err != nil {
		return err
	}
	return s.change(ctx, actor, model.HookRef{ID: hook.ID}, func(tx *store.Store, hook store.Hook) error {
		if existing, err := tx.HookVersions(ctx, hook.ID); err != nil {
			return err
		} else if len(existing) >= maxVersions {
			return problem.Refuse(problem.WrongState, "hooks.too_many_versions", "limit", strconv.Itoa(maxVersions))
		}
		err := tx.CreateHookVersion(ctx, row)
		if errors.Is(err, store.ErrDuplicate) {
			return problem.Refuse(problem.Conflict, "hooks.version_taken", "version", row.Version).At("version")
		}
		return err
	})
}

// DeleteVersion removes any version but the default one.
func (s *Service) DeleteVersion(ctx context.Context, actor model.Actor, ref model.HookRef, version string) (err error) {
	defer s.trace(ctx, actor, "deletePrivateHookVersion", ref).With("hook_version", version).End(&err)
	return s.change(ctx, actor, ref, func(tx *store.Store, hook store.Hook) error {
		if version == hook.DefaultVersion {
			return problem.Refuse(problem.WrongState, "hooks.default_version", "version", version)
		}
		row, err := findVersion(ctx, tx, hook, version)
		if err != nil {
			return err
		}
		return tx.DeleteHookVersion(ctx, row.ID)
	})
}

// NextVersion suggests a version above all the given ones.
func NextVersion(versions []model.HookVersion) string {
	highest := semver.New(0, 0, 0, "", "")
	for _, version := range versions {
		if parsed, err := semver.StrictNewVersion(version.Version); err == nil && parsed.GreaterThan(highest) {
			highest = parsed
		}
	}
	return highest.IncMinor().String()
}

func (s *Service) checkedVersion(ctx context.Context, actor model.Actor, hookID string, wanted model.NewHookVersion) (*store.HookVersion, error) {
	if _, err := semver.StrictNewVersion(wanted.Version); err != nil || len(wanted.Version) > maxVersionLength {
		return nil, problem.Refuse(problem.Invalid, "hooks.bad_version").At("version")
	}
	if err := checkDescription(wanted.Description, "note"); err != nil {
		return nil, err
	}
	policy, err := s.Draft(ctx, actor, wanted.Policy)
	return &store.HookVersion{
		ID: uuid.NewString(), HookID: hookID, Version: wanted.Version, Description: wanted.Description,
		FileName: policy.File.Name, Content: policy.File.Content, CreatedBy: actor.Name,
	}, err
}

func findVersion(ctx context.Context, db *store.Store, hook store.Hook, version string) (store.HookVersion, error) {
	row, err := db.HookVersion(ctx, hook.ID, version)
	if errors.Is(err, store.ErrNotFound) {
		err = problem.Refuse(problem.NotFound, "hooks.version_not_found", "name", hook.Name, "version", version).At("version")
	}
	return row, err
}

func versionOf(hook store.Hook, row store.HookVersion) model.HookVersion {
	return model.HookVersion{
		HookID: hook.ID, HookName: hook.Name, Version: row.Version, Description: row.Description, CreatedBy: row.CreatedBy, CreatedAt: row.CreatedAt,
	}
}
