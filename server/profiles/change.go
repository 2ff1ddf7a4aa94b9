package profiles

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"unicode"

	"stackwright/server/archive"
	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	// MaxSize is the limit on a profile, packed and unpacked, in bytes. Each check of a blueprint reads it again.
	MaxSize        = 4 << 20
	maxDescription = 1024
)

// TooLarge is the refusal of a profile past MaxSize.
func TooLarge() *problem.Refusal {
	return problem.Refuse(problem.TooLarge, "profiles.too_large", "max", strconv.Itoa(MaxSize>>20)).At("file")
}

// Upload adds a profile that has no errors. The name may be blank if its file has the profile keyname.
func (s *Service) Upload(ctx context.Context, actor model.Actor, name string, file model.File) (_ model.Profile, err error) {
	trace := s.trace(ctx, actor, "createProfile", name)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Profile{}, err
	}
	file.Name = storableName(file.Name)
	opened, refusal := unpack(file)
	if refusal != nil {
		return model.Profile{}, refusal.At("file")
	}
	head := opened.Head()
	name = cmp.Or(strings.TrimSpace(name), head.Name)
	trace.About("", fit(name, model.MaxProfileName))
	found, err := s.examine(ctx, opened)
	if err != nil {
		return model.Profile{}, err
	}
	if refusal := checkContent(head, found); refusal != nil {
		return model.Profile{}, refusal.At("file")
	}
	if refusal := checkName(name, head); refusal != nil {
		return model.Profile{}, refusal.At("name")
	}
	sum := sha256.Sum256(file.Content)
	row := store.Profile{
		Name: name, Description: fit(head.Description, maxDescription), ToscaVersion: head.Version,
		FileName: file.Name, SHA256: hex.EncodeToString(sum[:]), CreatedBy: actor.Name, Content: file.Content,
	}
	if err = s.db.CreateProfile(ctx, &row, found.imports); errors.Is(err, store.ErrDuplicate) {
		err = problem.Refuse(problem.Conflict, "profiles.name_taken", "name", name).At("name")
	}
	return profileOf(row), err
}

// storableName drops the folders that some browsers send, and what could not stand in a header or in TOSCA.meta.
func storableName(name string) string {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	extension := language.Extension(name)
	return cmp.Or(strings.TrimLeft(fit(strings.TrimSuffix(name, extension), model.MaxProfileName), ". "), "profile") + extension
}

func unpack(file model.File) (language.Opened, *problem.Refusal) {
	if len(file.Content) > MaxSize {
		return language.Opened{}, TooLarge()
	}
	opened, err := language.OpenProfile(file)
	if err == nil && sizeOf(opened.Files) > MaxSize {
		return opened, TooLarge()
	}
	return opened, problem.AsRefusal(err)
}

func sizeOf(files archive.Files) (size int) {
	for _, content := range files {
		size += len(content)
	}
	return size
}

func checkContent(head language.ProfileHead, found examined) *problem.Refusal {
	switch {
	case head.Version == "":
		return problem.Refuse(problem.Invalid, "profiles.not_standard")
	case head.HasTopology:
		return problem.Refuse(problem.Invalid, "profiles.has_topology")
	case found.problems.HasErrors():
		return problem.Refuse(problem.Invalid, "profiles.has_errors").With(found.problems)
	case len(found.types)+len(found.imports) == 0:
		return problem.Refuse(problem.Invalid, "profiles.no_types")
	}
	return nil
}

func checkName(name string, head language.ProfileHead) *problem.Refusal {
	switch {
	case name == "":
		return problem.Refuse(problem.Invalid, "profiles.name_required")
	case head.Name != "" && head.Name != name:
		return problem.Refuse(problem.Invalid, "profiles.name_differs", "name", fit(head.Name, model.MaxProfileName))
	case !model.IsProfileName(name):
		return problem.Refuse(problem.Invalid, "profiles.name_invalid", "max", strconv.Itoa(model.MaxProfileName))
	case isReserved(name):
		return problem.Refuse(problem.Invalid, "profiles.name_reserved", "name", name)
	}
	return nil
}

// Delete removes a profile, unless a live stack, a template's version or another profile imports it.
func (s *Service) Delete(ctx context.Context, actor model.Actor, name string) (err error) {
	defer s.trace(ctx, actor, "deleteProfile", name).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	if !model.IsProfileName(name) {
		return refusalFor(store.ErrNotFound, name)
	}
	if isReserved(name) {
		return problem.Refuse(problem.Invalid, "profiles.name_reserved", "name", name)
	}
	return refusalFor(s.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.LockProfile(ctx, name); err != nil {
			return err
		}
		if err := refuseIfImported(ctx, tx, actor, name); err != nil {
			return err
		}
		return tx.DeleteProfile(ctx, name)
	}), name)
}

// refuseIfImported names everything that is in the way at once, each kind as a problem.
func refuseIfImported(ctx context.Context, tx *store.Store, actor model.Actor, name string) error {
	stacks, stacksErr := tx.StackNamesImporting(ctx, name)
	versions, versionsErr := tx.VersionsImporting(ctx, name)
	others, othersErr := tx.ProfilesImporting(ctx, name)
	var users problem.List
	note := func(code string, names []string) {
		if len(names) > 0 {
			users = append(users, problem.Problem{Severity: problem.Error, Message: problem.Say(code, "names", model.SomeNames(names))})
		}
	}
	note("profiles.in_stacks", auth.VisibleNames(actor, stacks))
	note("profiles.in_templates", versions)
	note("profiles.in_profiles", others)
	if err := errors.Join(stacksErr, versionsErr, othersErr); err != nil || len(users) == 0 {
		return err
	}
	return problem.Refuse(problem.WrongState, "profiles.in_use", "name", name).With(users)
}

func (s *Service) trace(ctx context.Context, actor model.Actor, operation, name string) *audit.Trace {
	return audit.Begin(ctx, s.db, actor, "profile", operation).About("", fit(name, model.MaxProfileName))
}
