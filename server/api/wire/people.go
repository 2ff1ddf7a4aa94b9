package wire

import "time"

// Identity is whom a request's key stands for.
type Identity struct {
	UserID    string            `json:"user_id"`
	UserName  string            `json:"user_name"`
	Admin     bool              `json:"admin"`
	AccessKey string            `json:"access_key"`
	Roles     map[string]string `json:"roles" doc:"viewer or deployer, by environment name. An admin deploys everywhere."`
}

// NewKey asks for a key that acts as the caller.
type NewKey struct {
	Description string `json:"description,omitempty"`
}

// KeyRef names a key by its public half.
type KeyRef struct {
	AccessKey string `json:"access_key"`
}

// Key is what may be shown of an access key.
type Key struct {
	AccessKey   string    `json:"access_key"`
	Description string    `json:"description"`
	UserName    string    `json:"user_name"`
	CreatedAt   time.Time `json:"created_at"`
	UsedAt      time.Time `json:"used_at,omitzero"`
	RevokedAt   time.Time `json:"revoked_at,omitzero"`
}

// CreatedKey is a key with its secret, which is given out only once.
type CreatedKey struct {
	Key
	SecretKey   string `json:"secret_key"`
	BearerToken string `json:"bearer_token"`
}

// Keys lists the caller's keys or, for an admin, everyone's.
type Keys struct {
	Keys []Key `json:"keys"`
}

// AuditQuery searches the audit trail. A field that is left out lets all through.
type AuditQuery struct {
	Search       string    `json:"search,omitempty"`
	User         string    `json:"user,omitempty"`
	Operation    string    `json:"operation,omitempty"`
	ResourceType string    `json:"resource_type,omitempty"`
	Environment  string    `json:"environment,omitempty"`
	Rating       string    `json:"rating,omitempty" enum:"normal,warning,incident"`
	From         time.Time `json:"from,omitzero" doc:"Included."`
	Until        time.Time `json:"until,omitzero" doc:"Not included."`
	Paging
}

// Trace is one record of the audit trail.
type Trace struct {
	ID           string            `json:"id"`
	Time         time.Time         `json:"time"`
	Operation    string            `json:"operation"`
	Rating       string            `json:"rating" enum:"normal,warning,incident" doc:"Done, refused, or failed through a fault of the server."`
	Code         int               `json:"code" doc:"The HTTP status that stands for the outcome."`
	Message      string            `json:"message,omitempty"`
	UserName     string            `json:"user_name,omitempty"`
	AccessKey    string            `json:"access_key,omitempty"`
	Channel      string            `json:"channel"`
	SourceIP     string            `json:"source_ip,omitempty"`
	RequestID    string            `json:"request_id,omitempty"`
	Environment  string            `json:"environment,omitempty"`
	ResourceType string            `json:"resource_type"`
	ResourceID   string            `json:"resource_id,omitempty"`
	ResourceName string            `json:"resource_name,omitempty"`
	Request      map[string]string `json:"request,omitempty"`
}

// Traces is a page of the audit trail, newest first.
type Traces struct {
	Traces []Trace `json:"traces"`
	More
}
