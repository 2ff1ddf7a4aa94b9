package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// Provider is a row of providers.
type Provider struct {
	Name                   string `gorm:"primaryKey"`
	Source                 string
	Version                string
	Origin                 string
	Revision               string
	Resources, DataSources int
	UpdatedBy              string
	UpdatedAt              time.Time
	TypeNames              []byte
	Packed                 []byte
}

// Providers lists the providers by name, without TypeNames and Packed.
func (s *Store) Providers(ctx context.Context) (rows []Provider, err error) {
	err = s.reader(ctx).Omit("type_names", "packed").Order("name").Find(&rows).Error
	return rows, err
}

// Provider returns a whole row, or ErrNotFound.
func (s *Store) Provider(ctx context.Context, name string) (Provider, error) {
	return takeOne[Provider](s.reader(ctx).Where("name = ?", name))
}

// SaveProvider inserts a provider, or replaces the one of that name.
func (s *Store) SaveProvider(ctx context.Context, row *Provider) error {
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).Create(row).Error
}

// DeleteProvider removes a provider, or returns ErrNotFound.
func (s *Store) DeleteProvider(ctx context.Context, name string) error {
	return mustAffect(s.writer(ctx).Where("name = ?", name).Delete(&Provider{}))
}

// ProviderUsers names the templates, in any version, and the live stacks whose diagrams have a node of one of a
// provider's types. With a source, it also names the simulated stacks that have a resource of that provider.
// The name must hold none of LIKE's wildcards.
func (s *Store) ProviderUsers(ctx context.Context, name, source string) (templates, stacks []string, err error) {
	resource, data := `%"type":"Provider.`+name+`.%`, `%"type":"Data.`+name+`.%`
	err = s.reader(ctx).Table("template_contents AS c").
		Joins("JOIN template_versions AS v ON v.id = c.version_id").Joins("JOIN templates AS t ON t.id = v.template_id").
		Where("c.diagram LIKE ? OR c.diagram LIKE ?", resource, data).Distinct().Order("t.name").Pluck("t.name", &templates).Error
	if err != nil {
		return nil, nil, err
	}
	err = s.reader(ctx).Table("stacks AS s").
		Joins("JOIN configurations AS c ON c.id IN (s.configuration_id, s.good_configuration_id)").
		Where("s.removed_at IS NULL").
		Where(s.asText("c.diagram")+" LIKE ? OR "+s.asText("c.diagram")+" LIKE ? OR s.simulated AND "+s.asText("c.summary")+" LIKE ?",
			resource, data, `%"provider":"`+source+`"%`).
		Distinct().Order("s.name").Pluck("s.name", &stacks).Error
	return templates, stacks, err
}
