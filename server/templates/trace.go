package templates

import (
	"context"
	"strconv"

	"stackwright/server/audit"
	"stackwright/server/model"
)

// trace begins the audit trace of an operation on a template, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation, id string) *audit.Trace {
	trace := audit.Begin(ctx, s.store, actor, "rf-template", operation).About(id, "")
	if row, err := s.store.Template(ctx, id); err == nil {
		trace.About("", row.Name)
	}
	return trace
}

// noteVersion adds the version that an operation made, if it made one.
func noteVersion(trace *audit.Trace, version model.TemplateVersion) {
	if version.ID != "" {
		trace.About(version.TemplateID, version.TemplateName).With("version_id", versionID(version.Number))
	}
}

func versionID(number int) string { return "V" + strconv.Itoa(number) }

// nameInTrace is a requested name, which may be refused for what it holds.
func nameInTrace(name string) string { return truncate(storable(name), maxNameLength) }
