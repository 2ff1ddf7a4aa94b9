package store

import (
	"context"
	"time"
)

// Template is a row of templates.
type Template struct {
	ID     string
	Name   string
	Public bool
	// Position orders the public templates.
	Position                     int
	TitleEn, TitleZh             string
	DescriptionEn, DescriptionZh string
	// SearchText is what TemplateFilter.Words are looked for in.
	SearchText   string
	LatestNumber int
	CreatedAt    time.Time
	UpdatedAt    time.Time
}

// TemplateVersion is a row of template_versions: a version without its large parts.
type TemplateVersion struct {
	ID         string
	TemplateID string
	Number     int
	Note       string
	Format     string
	FileName   string
	Size       int
	SHA256     string `gorm:"column:sha256"`
	Errors     int
	Nodes      int
	CreatedBy  string
	CreatedAt  time.Time
	Thumbnail  string
}

// TemplateContent is the large parts of a version.
type TemplateContent struct {
	VersionID string `gorm:"primaryKey"`
	Diagram   string
	Source    []byte
	Nests     []TemplateNest `gorm:"-"`
	Profiles  []string       `gorm:"-"`
}

// TemplateFilter narrows Templates.
type TemplateFilter struct {
	// Words must all be in the search text, exactly as given.
	Words []string
	// Own and Public say which kinds to include.
	Own, Public   bool
	Offset, Limit int
}

// ListedTemplate is a template with its latest version.
type ListedTemplate struct {
	Template Template
	Latest   TemplateVersion
}

// Templates returns one page, and the number of templates that match: own ones by latest change, then the public ones.
func (s *Store) Templates(ctx context.Context, filter TemplateFilter) (listed []ListedTemplate, total int, err error) {
	err = s.Consistently(ctx, func(view *Store) error {
		query := view.reader(ctx)
		if filter.Own != filter.Public {
			query = query.Where("public = ?", filter.Public)
		}
		for _, word := range filter.Words {
			query = query.Where(`search_text LIKE ? ESCAPE '\'`, containing(word))
		}
		var templates []Template
		if templates, total, err = takePage[Template](query, "public, position, updated_at DESC, id", filter.Offset, filter.Limit); err != nil {
			return err
		}
		listed, err = view.withLatestVersions(ctx, templates)
		return err
	})
	return listed, total, err
}

func (s *Store) withLatestVersions(ctx context.Context, templates []Template) ([]ListedTemplate, error) {
	listed := make([]ListedTemplate, len(templates))
	ids, places := make([]string, len(templates)), make(map[string]int, len(templates))
	for i, template := range templates {
		listed[i].Template, ids[i], places[template.ID] = template, template.ID, i
	}
	var versions []TemplateVersion
	err := s.reader(ctx).Joins("JOIN templates t ON t.id = template_id AND t.latest_number = number").
		Where("t.id IN ?", ids).Find(&versions).Error
	for _, version := range versions {
		listed[places[version.TemplateID]].Latest = version
	}
	return listed, err
}

// Template finds a template.
func (s *Store) Template(ctx context.Context, id string) (Template, error) {
	return takeOne[Template](s.reader(ctx).Where("id = ?", id))
}

// LockTemplate finds a template and holds it, and so its numbering, until the transaction ends.
func (s *Store) LockTemplate(ctx context.Context, id string) (Template, error) {
	return takeOne[Template](s.writer(ctx).Clauses(lockRows).Where("id = ?", id))
}

// CreateTemplate stores a template with its first version. It returns ErrDuplicate when the name or ID is taken.
func (s *Store) CreateTemplate(ctx context.Context, template *Template, version *TemplateVersion, content TemplateContent) error {
	template.LatestNumber = 1
	version.TemplateID, version.Number = template.ID, 1
	return s.Transaction(ctx, func(tx *Store) error {
		if err := tx.writer(ctx).Create(template).Error; err != nil {
			return err
		}
		return tx.insertTemplateVersion(ctx, version, content)
	})
}

// DescribeTemplate writes a template's titles, descriptions, search text and position.
func (s *Store) DescribeTemplate(ctx context.Context, template Template) error {
	return mustAffect(s.writer(ctx).Model(&template).
		Select("position", "title_en", "title_zh", "description_en", "description_zh", "search_text").Updates(template))
}

// DeleteTemplate removes a template with its versions.
func (s *Store) DeleteTemplate(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Delete(&Template{}, "id = ?", id))
}

// AddTemplateVersion numbers a version one above the highest and stores it.
// allow, if given, is shown the latest version while no other can be added; its error stops the change.
func (s *Store) AddTemplateVersion(ctx context.Context, version *TemplateVersion, content TemplateContent, allow func(latest TemplateVersion) error) error {
	return s.Transaction(ctx, func(tx *Store) error {
		if _, err := tx.LockTemplate(ctx, version.TemplateID); err != nil {
			return err
		}
		latest, err := tx.TemplateVersion(ctx, version.TemplateID, 0)
		if err == nil && allow != nil {
			err = allow(latest)
		}
		if err != nil {
			return err
		}
		version.Number = latest.Number + 1
		if err := tx.insertTemplateVersion(ctx, version, content); err != nil {
			return err
		}
		return tx.noteLatestVersion(ctx, version.TemplateID)
	})
}

func (s *Store) insertTemplateVersion(ctx context.Context, version *TemplateVersion, content TemplateContent) error {
	if err := s.writer(ctx).Create(version).Error; err != nil {
		return err
	}
	for _, nest := range content.Nests {
		nest.VersionID = version.ID
		if err := s.writer(ctx).Create(&nest).Error; err != nil {
			return err
		}
	}
	for _, profile := range content.Profiles {
		if err := s.writer(ctx).Create(&templateProfile{version.ID, profile}).Error; err != nil {
			return err
		}
	}
	content.VersionID = version.ID
	if content.Source == nil {
		content.Source = []byte{}
	}
	return s.writer(ctx).Create(&content).Error
}

func (s *Store) noteLatestVersion(ctx context.Context, templateID string) error {
	return s.writer(ctx).Exec(`UPDATE templates SET updated_at = ?,
		latest_number = (SELECT MAX(number) FROM template_versions WHERE template_id = templates.id) WHERE id = ?`, Now(), templateID).Error
}

// DeleteTemplateVersion removes a version, not the only one, of a template that was locked in the same transaction.
func (s *Store) DeleteTemplateVersion(ctx context.Context, templateID string, number int) error {
	if err := mustAffect(s.writer(ctx).Delete(&TemplateVersion{}, "template_id = ? AND number = ?", templateID, number)); err != nil {
		return err
	}
	return s.noteLatestVersion(ctx, templateID)
}

// TemplateVersion finds a version by its number, or the latest when number is 0.
func (s *Store) TemplateVersion(ctx context.Context, templateID string, number int) (TemplateVersion, error) {
	query := s.reader(ctx).Where("template_id = ?", templateID)
	if number != 0 {
		query = query.Where("number = ?", number)
	}
	return takeOne[TemplateVersion](query.Order("number DESC"))
}

// TemplateVersionByID finds a version.
func (s *Store) TemplateVersionByID(ctx context.Context, id string) (TemplateVersion, error) {
	return takeOne[TemplateVersion](s.reader(ctx).Where("id = ?", id))
}

// TemplateVersions returns one page of a template's versions, newest first and without thumbnails, and their number.
func (s *Store) TemplateVersions(ctx context.Context, templateID string, offset, limit int) ([]TemplateVersion, int, error) {
	return takePage[TemplateVersion](s.reader(ctx).Omit("thumbnail").Where("template_id = ?", templateID), "number DESC", offset, limit)
}

// TemplateDiagram returns a version's whole diagram.
func (s *Store) TemplateDiagram(ctx context.Context, versionID string) (string, error) {
	content, err := takeOne[TemplateContent](s.reader(ctx).Select("diagram").Where("version_id = ?", versionID))
	return content.Diagram, err
}

// TemplateSource returns a version's file.
func (s *Store) TemplateSource(ctx context.Context, versionID string) ([]byte, error) {
	content, err := takeOne[TemplateContent](s.reader(ctx).Select("source").Where("version_id = ?", versionID))
	return content.Source, err
}

// OwnTemplateNamed finds a template that is not a public one.
func (s *Store) OwnTemplateNamed(ctx context.Context, name string) (Template, error) {
	return takeOne[Template](s.reader(ctx).Where("public = ? AND name = ?", false, name))
}
