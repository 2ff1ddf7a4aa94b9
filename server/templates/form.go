package templates

import (
	"context"

	"stackwright/server/language"
	"stackwright/server/model"
)

// DraftForm lists the fields that the deploy form would have for a draft, whatever problems the text has.
// A text that cannot be read has none.
func (s *Service) DraftForm(ctx context.Context, actor model.Actor, draft Draft) ([]model.InputField, error) {
	source, err := s.DraftSource(ctx, actor, draft)
	if err != nil {
		return nil, err
	}
	weight := int64(weightOf(source.FileName, source.Content))
	if err := s.parsing.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	defer s.parsing.Release(weight)

	library, err := s.Library(ctx)
	if err != nil {
		return nil, err
	}
	template, _ := language.Read(source, library)
	if template == nil {
		return nil, nil
	}
	return template.Form(), nil
}
