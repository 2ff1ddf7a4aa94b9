package templates

import (
	"context"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/tosca"
)

// DraftForm lists the fields that the deploy form would have for a draft, whatever problems the text has.
// A text that cannot be read has none.
func (s *Service) DraftForm(ctx context.Context, actor model.Actor, draft Draft) ([]model.InputField, error) {
	template, err := s.readDraft(ctx, actor, draft)
	if template == nil {
		return nil, err
	}
	return template.Form(), nil
}

// DraftDefinitions is language.DefinitionsOf for a draft.
func (s *Service) DraftDefinitions(ctx context.Context, actor model.Actor, draft Draft) (map[string][]*tosca.NodeType, error) {
	template, err := s.readDraft(ctx, actor, draft)
	return language.DefinitionsOf(template), err
}

// readDraft gives no template for a text that cannot be read.
func (s *Service) readDraft(ctx context.Context, actor model.Actor, draft Draft) (language.Template, error) {
	source, err := s.DraftSource(ctx, actor, draft)
	if err != nil {
		return nil, err
	}
	release, err := s.roomToParse(ctx, weightOf(source.FileName, source.Content))
	if err != nil {
		return nil, err
	}
	defer release()

	library, err := s.Library(ctx)
	if err != nil {
		return nil, err
	}
	template, _ := language.Read(source, library)
	return template, nil
}
