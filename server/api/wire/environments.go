package wire

import "time"

// EnvironmentRef names an environment.
type EnvironmentRef struct {
	Environment string `json:"environment" doc:"The environment's name."`
}

// Environment is where stacks go.
type Environment struct {
	ID               string    `json:"id"`
	Name             string    `json:"name"`
	Description      string    `json:"description"`
	ProjectID        string    `json:"project_id" doc:"Names the environment under /v1."`
	Account          string    `json:"account"`
	Region           string    `json:"region"`
	Folder           string    `json:"folder"`
	Simulated        bool      `json:"simulated"`
	Trusted          bool      `json:"trusted"`
	RequiresApproval bool      `json:"requires_approval"`
	Role             string    `json:"role" enum:"viewer,deployer" doc:"The caller's."`
	Stacks           int       `json:"stacks"`
	CreatedAt        time.Time `json:"created_at"`
	UpdatedAt        time.Time `json:"updated_at"`
}

// Environments lists those that the caller may view.
type Environments struct {
	Environments []Environment `json:"environments"`
}

// NewEnvironment asks for an environment.
type NewEnvironment struct {
	Name             string `json:"name" required:"true"`
	Description      string `json:"description,omitempty"`
	ProjectID        string `json:"project_id,omitempty" doc:"The Huawei Cloud project's. One is generated when it is left out."`
	Account          string `json:"account,omitempty"`
	Region           string `json:"region,omitempty"`
	Folder           string `json:"folder,omitempty"`
	Simulated        bool   `json:"simulated,omitempty" doc:"It cannot be changed later."`
	Trusted          bool   `json:"trusted,omitempty"`
	RequiresApproval bool   `json:"requires_approval,omitempty"`
}

// EnvironmentChange alters the fields that it gives.
type EnvironmentChange struct {
	EnvironmentRef
	Name             *string `json:"name,omitempty"`
	Description      *string `json:"description,omitempty"`
	ProjectID        *string `json:"project_id,omitempty"`
	Account          *string `json:"account,omitempty"`
	Region           *string `json:"region,omitempty"`
	Folder           *string `json:"folder,omitempty"`
	Trusted          *bool   `json:"trusted,omitempty"`
	RequiresApproval *bool   `json:"requires_approval,omitempty"`
}
