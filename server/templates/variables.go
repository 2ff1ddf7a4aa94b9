package templates

import (
	"context"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// ParseVariables lists what a template that is not in the library declares. A template with errors is refused with them.
func (s *Service) ParseVariables(ctx context.Context, actor model.Actor, source model.Source) (variables []model.Variable, err error) {
	defer audit.Begin(ctx, s.store, actor, "template", "parseTemplateVariables").End(&err)
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	library, err := s.Library(ctx)
	if err != nil {
		return nil, err
	}
	file, err := s.judge(ctx, weightOf(source.FileName, source.Content), func() (language.Template, problem.List) {
		template, problems := language.Read(source, library)
		if template != nil {
			variables = template.Variables()
		}
		return template, problems
	})
	switch {
	case err != nil:
		return nil, err
	case file.Problems.HasErrors():
		return nil, problem.Refuse(problem.Invalid, "templates.has_errors").With(file.Problems)
	}
	return variables, nil
}
