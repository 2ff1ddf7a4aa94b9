package templates

import (
	"bytes"
	"context"
	"maps"
	"path"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// AnalyzeDraft is Analyze for a text that may be the main blueprint of a package, whose other files it can then name.
func (s *Service) AnalyzeDraft(ctx context.Context, actor model.Actor, draft Draft) (Analysis, error) {
	base, err := s.baseOf(ctx, actor, draft)
	if err != nil {
		return Analysis{}, err
	}
	if !draft.isPackage(base) {
		return s.Analyze(ctx, actor, draft.Text)
	}
	library, err := s.Library(ctx)
	if err != nil {
		return Analysis{}, err
	}
	var failure error
	var imported problem.List
	file, err := s.judge(ctx, limits.FileBytes.Value(), func() (language.Template, problem.List) {
		opened, _, err := s.openPackage(ctx, base, draft)
		if problem.AsRefusal(err) != nil {
			return nil, language.Unreadable(base.FileName, err)
		}
		if failure = err; err != nil {
			return nil, nil
		}
		template, problems := opened.Read(library)
		if opened.IsStandard() {
			problems, imported = partByFile(problems, opened)
		}
		return template, problems
	})
	if failure != nil {
		return Analysis{}, failure
	}
	file.Problems = append(file.Problems, imported...)
	return file.Analysis, err
}

// partByFile takes out the problems of a package's other files. The designer can open those, so they keep their
// places and are not moved to the line that imports them.
func partByFile(problems problem.List, opened language.Opened) (own, others problem.List) {
	for _, found := range problems {
		if _, inPackage := opened.Files[found.File]; inPackage && found.File != opened.Blueprint.File {
			others = append(others, found)
		} else {
			own = append(own, found)
		}
	}
	return own, others
}

// DraftSource is BlueprintSource for such a text.
func (s *Service) DraftSource(ctx context.Context, actor model.Actor, draft Draft) (model.Source, error) {
	base, err := s.baseOf(ctx, actor, draft)
	if err != nil {
		return model.Source{}, err
	}
	if !draft.isPackage(base) {
		return BlueprintSource(draft.Text)
	}
	return s.repack(ctx, base, draft)
}

// baseOf returns the draft's base if that is a blueprint's package, and otherwise nothing.
func (s *Service) baseOf(ctx context.Context, actor model.Actor, draft Draft) (model.Source, error) {
	if err := auth.MustBeSignedIn(actor); err != nil || draft.TemplateID == "" {
		return model.Source{}, err
	}
	version, err := s.store.TemplateVersion(ctx, draft.TemplateID, draft.BaseVersion)
	if problem.Is(refusalFor(err), problem.NotFound) {
		version, err = s.store.TemplateVersion(ctx, draft.TemplateID, 0) // as Save does
	}
	if problem.Is(refusalFor(err), problem.NotFound) {
		return model.Source{}, nil
	}
	if err != nil || model.TemplateFormat(version.Format) == model.HCL || !archive.Is(version.FileName) {
		return model.Source{}, err
	}
	content, err := s.store.TemplateSource(ctx, version.ID)
	return model.Source{Format: model.Blueprint, FileName: version.FileName, Content: content}, refusalFor(err)
}

// isPackage reports whether a blueprint has other files, or began as a package.
func (d Draft) isPackage(base model.Source) bool {
	return len(d.Package) > 0 || archive.Is(base.FileName)
}

// openPackage opens the package that a draft makes of its base, and returns the base's own files too.
func (s *Service) openPackage(ctx context.Context, base model.Source, draft Draft) (opened language.Opened, was archive.Files, err error) {
	if len(draft.Text) > limits.FileBytes.Value() {
		return opened, nil, TooLarge()
	}
	main := tosca.Source{Path: fileNameFor(draft.Text, ""), Content: base.Content}
	if archive.Is(base.FileName) {
		if opened, err = language.Open(base); err != nil {
			return opened, nil, err
		}
		main, was = *opened.Blueprint, opened.Files
	}
	files := maps.Clone(was)
	if draft.Package != nil {
		if files, err = s.filesOf(ctx, draft, was); err != nil {
			return opened, nil, err
		}
		if _, taken := files[main.Path]; taken {
			return opened, nil, problem.Refuse(problem.Invalid, "archive.repeated", "path", main.Path)
		}
	}
	main.File, main.Content, main.Package = main.Path, tosca.EncodeLike(draft.Text, main.Content), files
	files[main.Path] = main.Content
	opened.Files, opened.Blueprint = files, &main
	return opened, was, files.Check()
}

// repack refuses a draft whose text could not be opened again as the package's main blueprint.
func (s *Service) repack(ctx context.Context, base model.Source, draft Draft) (model.Source, error) {
	opened, was, err := s.openPackage(ctx, base, draft)
	if err != nil || maps.EqualFunc(was, opened.Files, bytes.Equal) {
		return base, err
	}
	if _, err := tosca.Decode(opened.Blueprint.Content); err != nil {
		return model.Source{}, problem.Refuse(problem.Invalid, "templates.text_invalid")
	}
	name := base.FileName
	if !archive.Is(name) {
		name = stem(fileNameFor(draft.Text, name)) + ".zip"
	}
	if err := keepMain(name, opened.Files, opened.Blueprint.Path); err != nil {
		return model.Source{}, err
	}
	return model.Source{Format: model.Blueprint, FileName: name, Content: opened.Files.Pack(name)}, nil
}

// keepMain refuses files among which another would be found as the package's blueprint, or none. If a second
// blueprint has only put that in doubt, the main one gets the name that settles it.
func keepMain(name string, files archive.Files, main string) error {
	found, err := language.MainBlueprint(name, files)
	refusal := problem.AsRefusal(err)
	switch {
	case found == main:
		return nil
	case refusal != nil && refusal.Message.Code == "files.several_blueprints" && path.Dir(main) == ".":
		files["blueprint"+path.Ext(main)] = files[main]
		delete(files, main)
		return nil
	case refusal != nil && len(refusal.Problems) > 0:
		return err // of TOSCA.meta
	}
	return problem.Refuse(problem.Invalid, "nest.main_lost", "file", main)
}
