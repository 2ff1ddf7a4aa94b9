package templates

import (
	"context"

	"stackwright/server/language"
	"stackwright/server/model"
)

// LoadCSAR is Load for a standard blueprint that is to go elsewhere, with the profiles that it imports.
func (s *Service) LoadCSAR(ctx context.Context, actor model.Actor, id string, number int) (model.TemplateVersion, model.Source, error) {
	version, source, err := s.Load(ctx, actor, id, number)
	if err != nil {
		return version, model.Source{}, err
	}
	library, err := s.Library(ctx)
	if err != nil {
		return version, model.Source{}, err
	}
	release, err := s.roomToParse(ctx, weightOf(source.FileName, source.Content))
	if err != nil {
		return version, model.Source{}, err
	}
	defer release()

	opened, err := language.Open(source)
	if err != nil {
		return version, model.Source{}, err
	}
	files, err := opened.CSAR(library)
	if err != nil {
		return version, model.Source{}, err
	}
	return version, model.Source{Format: model.Blueprint, FileName: version.TemplateName + ".csar", Content: files.Zip()}, nil
}
