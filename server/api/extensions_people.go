package api

import (
	"time"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

func registerPeople(in section) {
	route(in, operation{id: "WhoAmI", route: "GET /api/me", status: 200, summary: "Tell whom the key stands for, and their roles"}, whoAmI)
	route(in, operation{id: "ListAccessKeys", route: "GET /api/keys", status: 200, summary: "List the caller's access keys or, for an admin, everyone's"}, listAccessKeys)
	route(in, operation{id: "CreateAccessKey", route: "POST /api/keys", status: 201, summary: "Create an access key that acts as the caller"}, createAccessKey)
	route(in, operation{id: "RevokeAccessKey", route: "DELETE /api/keys/{access_key}", status: 204, summary: "Revoke an access key for good"}, revokeAccessKey)
	route(in, operation{id: "SearchAuditTrail", route: "GET /api/audit", status: 200, summary: "Search the audit trail, as an admin"}, searchAuditTrail)
}

func whoAmI(c *call, _ nothing) (wire.Identity, error) {
	visible, err := c.Environments.List(c.ctx, c.actor)
	roles := make(map[string]string, len(visible))
	for _, environment := range visible {
		roles[environment.Name] = c.roleIn(environment)
	}
	return wire.Identity{UserID: c.actor.ID, UserName: c.actor.Name, Admin: c.actor.Admin, AccessKey: c.actor.Origin.AccessKey, Roles: roles}, err
}

func listAccessKeys(c *call, _ nothing) (wire.Keys, error) {
	keys, err := c.Auth.Keys(c.ctx, c.actor)
	return wire.Keys{Keys: each(keys, wireKey)}, err
}

func createAccessKey(c *call, request wire.NewKey) (wire.CreatedKey, error) {
	key, err := c.Auth.CreateKey(c.ctx, c.actor, request.Description)
	return wire.CreatedKey{Key: wireKey(key.AccessKey), SecretKey: key.Secret, BearerToken: key.BearerToken()}, err
}

func revokeAccessKey(c *call, request wire.KeyRef) (nothing, error) {
	return nothing{}, c.Auth.RevokeKey(c.ctx, c.actor, request.AccessKey)
}

func wireKey(key model.AccessKey) wire.Key {
	optional := func(moment *time.Time) time.Time {
		if moment == nil {
			return time.Time{}
		}
		return moment.UTC()
	}
	return wire.Key{
		AccessKey: key.ID, Description: key.Description, UserName: key.UserName,
		CreatedAt: key.CreatedAt.UTC(), UsedAt: optional(key.UsedAt), RevokedAt: optional(key.RevokedAt),
	}
}

func searchAuditTrail(c *call, request wire.AuditQuery) (wire.Traces, error) {
	before, limit, err := stretchOf(request.Paging)
	if err != nil {
		return wire.Traces{}, err
	}
	found, err := c.Trail.Search(c.ctx, c.actor, model.TraceFilter{
		Text: request.Search, User: request.User, Operation: request.Operation, ResourceType: request.ResourceType,
		Environment: request.Environment, Rating: model.Rating(request.Rating), From: request.From, Until: request.Until,
	}, before, limit)
	return wire.Traces{Traces: each(found.Items, c.wireTrace), More: moreBefore(found.Next)}, err
}

func (c *call) wireTrace(trace model.Trace) wire.Trace {
	return wire.Trace{
		ID: trace.ID, Time: trace.Time, Operation: trace.Operation, Rating: string(trace.Rating), Code: trace.Code, Message: c.say(trace.Message),
		UserName: trace.UserName, AccessKey: trace.Origin.AccessKey, Channel: string(trace.Origin.Channel),
		SourceIP: trace.Origin.SourceIP, RequestID: trace.Origin.RequestID, Environment: trace.EnvironmentName,
		ResourceType: trace.ResourceType, ResourceID: trace.ResourceID, ResourceName: trace.ResourceName, Request: trace.Request,
	}
}
