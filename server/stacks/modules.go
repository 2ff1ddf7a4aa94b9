package stacks

import (
	"context"
	"errors"

	"stackwright/server/language"
	"stackwright/server/problem"
	"stackwright/store"
)

// parse reads a configuration's source. One that is stored gets the very modules and private providers that it was
// made with. A new one, whose payload is empty, gets the library's, and its stack's copy of any module that has been deleted.
func (s *Service) parse(ctx context.Context, origin *store.Configuration, stored payload) (language.Template, problem.List, error) {
	library, err := s.templates.Library(ctx)
	if err == nil {
		library.Types, err = s.withPrivateVersions(ctx, library.Types, stored.Bundle)
	}
	if err != nil {
		return nil, nil, err
	}
	template, problems := language.Read(sourceOf(origin), library.Keeping(stored.Modules, true))
	if origin.StackID == "" || len(stored.Modules) > 0 || !problems.HasErrors() {
		return template, problems, nil
	}
	stack, err := s.db.Stack(ctx, origin.StackID)
	if errors.Is(err, store.ErrNotFound) || err == nil && stack.ConfigurationID == "" {
		return template, problems, nil
	} else if err != nil {
		return nil, nil, err
	}
	deployed, err := loadPayload(ctx, s.db, stack.ConfigurationID)
	if len(deployed.Modules) > 0 {
		template, problems = language.Read(sourceOf(origin), library.Keeping(deployed.Modules, false))
	}
	return template, problems, err
}
