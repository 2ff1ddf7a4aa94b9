package environments

import (
	"context"
	"strconv"

	"stackwright/server/audit"
	"stackwright/server/model"
)

// trace begins the audit trace of an operation on an environment, which need not exist.
func (s *Service) trace(ctx context.Context, actor model.Actor, operation, id string) *audit.Trace {
	trace := audit.Begin(ctx, s.store, actor, "environment", operation).About(id, "").In(id)
	if row, err := s.store.Environment(ctx, id); err == nil {
		trace.About("", row.Name)
	}
	return trace
}

func traceable(settings model.EnvironmentSettings) []string {
	return []string{
		"name", settings.Name, "account", settings.Account, "region", settings.Region, "folder", settings.Folder,
		"trusted", strconv.FormatBool(settings.Trusted), "requires_approval", strconv.FormatBool(settings.RequiresApproval),
	}
}
