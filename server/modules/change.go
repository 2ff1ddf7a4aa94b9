package modules

import (
	"context"
	"errors"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// Create makes a module and, unless first is nil, its first version.
func (s *Service) Create(ctx context.Context, actor model.Actor, name, description string, first *Upload) (_ model.Module, err error) {
	trace := s.trace(ctx, actor, "createPrivateModule", name)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Module{}, err
	}
	if !model.IsModuleName(name) {
		return model.Module{}, problem.Refuse(problem.Invalid, "modules.name_invalid", "max", strconv.Itoa(model.MaxModuleName)).At("name")
	}
	row := store.Module{ID: uuid.NewString(), Name: name, Description: description}
	if err := checkProse(description, "description"); err != nil {
		return model.Module{}, err
	}
	var versions []store.ModuleVersion
	if first != nil {
		trace.With("module_version", quotable(first.Version))
		version, err := first.row(actor)
		if err != nil {
			return model.Module{}, err
		}
		version.ModuleID = row.ID
		versions = append(versions, version)
	}
	err = s.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.CreateModule(ctx, &row); err != nil || first == nil {
			return err
		}
		return tx.AddModuleVersion(ctx, &versions[0])
	})
	if errors.Is(err, store.ErrDuplicate) {
		return model.Module{}, problem.Refuse(problem.Conflict, "modules.name_taken", "name", name).At("name")
	} else if err != nil {
		return model.Module{}, err
	}
	trace.About(row.ID, "")
	return moduleOf(row, versions), nil
}

// AddVersion adds a version, which never changes. As in RFS, an archive whose HCL has errors is accepted.
func (s *Service) AddVersion(ctx context.Context, actor model.Actor, name string, upload Upload) (_ model.ModuleVersion, err error) {
	defer s.trace(ctx, actor, "createPrivateModuleVersion", name).With("module_version", quotable(upload.Version)).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.ModuleVersion{}, err
	}
	row, err := upload.row(actor)
	if err != nil {
		return model.ModuleVersion{}, err
	}
	err = s.change(ctx, actor, name, func(tx *store.Store, module store.Module) error {
		row.ModuleID = module.ID
		return tx.AddModuleVersion(ctx, &row)
	})
	if errors.Is(err, store.ErrDuplicate) {
		err = problem.Refuse(problem.Conflict, "modules.version_taken", "name", name, "version", row.Version).At("version")
	}
	return versionOf(name, row), err
}

// SetDescription replaces a module's description.
func (s *Service) SetDescription(ctx context.Context, actor model.Actor, name, description string) (err error) {
	defer s.trace(ctx, actor, "updatePrivateModuleMetadata", name).End(&err)
	return s.change(ctx, actor, name, func(tx *store.Store, module store.Module) error {
		if err := checkProse(description, "description"); err != nil {
			return err
		}
		return tx.DescribeModule(ctx, module.ID, description)
	})
}

// Delete removes a module with all its versions. Stacks have their own copies.
func (s *Service) Delete(ctx context.Context, actor model.Actor, name string) (err error) {
	defer s.trace(ctx, actor, "deletePrivateModule", name).End(&err)
	return s.change(ctx, actor, name, func(tx *store.Store, module store.Module) error { return tx.DeleteModule(ctx, module.ID) })
}

// DeleteVersion removes one version, which may be the last.
func (s *Service) DeleteVersion(ctx context.Context, actor model.Actor, ref model.ModuleRef) (err error) {
	defer s.trace(ctx, actor, "deletePrivateModuleVersion", ref.Name).With("module_version", quotable(ref.Version)).End(&err)
	return s.change(ctx, actor, ref.Name, func(tx *store.Store, module store.Module) error {
		if !model.IsModuleVersion(ref.Version) {
			return versionRefusal(store.ErrNotFound, ref)
		}
		return versionRefusal(tx.DeleteModuleVersion(ctx, module.ID, ref.Version), ref)
	})
}

// change runs an admin's edit in a transaction that holds the module.
func (s *Service) change(ctx context.Context, actor model.Actor, name string, edit func(*store.Store, store.Module) error) error {
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	if !model.IsModuleName(name) {
		return moduleRefusal(store.ErrNotFound, name)
	}
	return s.db.Transaction(ctx, func(tx *store.Store) error {
		module, err := tx.LockModule(ctx, name)
		if err != nil {
			return moduleRefusal(err, name)
		}
		return edit(tx, module)
	})
}

// trace begins the audit trace of an operation on a module, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation, name string) *audit.Trace {
	row, _ := s.find(ctx, name)
	return audit.Begin(ctx, s.db, actor, "privateModule", operation).About(row.ID, quotable(name))
}
