package store

import (
	"context"
	"strconv"
)

// TemplateNest is a row of template_nests: a version's text names a library template.
type TemplateNest struct {
	VersionID string
	// Target is a template's name or ID, or else a version's ID with a Number of 0.
	Target string
	Number int
}

// TemplateByNameOrID finds a template. Of two with one name it is the older, so that what a name means never changes.
func (s *Store) TemplateByNameOrID(ctx context.Context, target string) (Template, error) {
	return takeOne[Template](s.reader(ctx).Where("id = ? OR name = ?", target, target).Order("created_at"))
}

// VersionsNesting names the versions, as NAME@V2, that nest a version of the template. With the number 0 it is about
// all its versions, and leaves its own out.
func (s *Store) VersionsNesting(ctx context.Context, template Template, number int) ([]string, error) {
	targets := []string{template.ID}
	if meant, err := s.TemplateByNameOrID(ctx, template.Name); err != nil {
		return nil, err
	} else if meant.ID == template.ID {
		targets = append(targets, template.Name)
	}
	var users []struct {
		Name   string
		Number int
	}
	err := s.reader(ctx).Raw(`SELECT DISTINCT t.name, outer_version.number FROM template_versions nested
		JOIN template_nests n ON n.target = nested.id OR (n.target IN @targets AND n.number = nested.number)
		JOIN template_versions outer_version ON outer_version.id = n.version_id AND outer_version.id <> nested.id
		JOIN templates t ON t.id = outer_version.template_id
		WHERE nested.template_id = @id AND (nested.number = @number OR (CAST(@number AS BIGINT) = 0 AND t.id <> @id))
		ORDER BY t.name, outer_version.number`,
		map[string]any{"targets": targets, "id": template.ID, "number": number}).Scan(&users).Error
	names := make([]string, len(users))
	for i, user := range users {
		names[i] = user.Name + "@V" + strconv.Itoa(user.Number)
	}
	return names, err
}

// StackNamesNesting names the live stacks whose configuration, or the one that they would roll back to, nests a
// version of the template, however deep. The number 0 is any version.
func (s *Store) StackNamesNesting(ctx context.Context, templateID string, number int) ([]StackName, error) {
	var names []StackName
	err := s.liveStacks(ctx).Where(`EXISTS (SELECT 1 FROM configurations c
		CROSS JOIN `+s.mapList("nested")+` nested JOIN template_versions v ON v.id = nested.value
		WHERE c.id IN (stacks.configuration_id, stacks.good_configuration_id) AND v.template_id = ? AND CAST(? AS BIGINT) IN (0, v.number))`,
		templateID, number).Order("name").Select("name", "environment_id").Scan(&names).Error
	return names, err
}

// mapList is the table of the strings that the source map of the configuration c lists under a key.
func (s *Store) mapList(key string) string {
	if s.Shared() { // whose JSON has no NUL
		return "jsonb_array_elements_text(jsonb_path_query_array(CAST(replace(" + s.asText("c.summary") + `, '\u0000', '\ufffd') AS jsonb), '$.map.` + key + "[*]'))"
	}
	return "json_each(" + s.asText("c.summary") + ", '$.map." + key + "')"
}
