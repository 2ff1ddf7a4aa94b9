package model

import "fmt"

// Role is what someone may do in one environment.
type Role string

// A Viewer sees an environment and its stacks. A Deployer also plans, approves, deploys and deletes them.
const (
	Viewer   Role = "viewer"
	Deployer Role = "deployer"
)

// Actor is who makes a request. The zero Actor is a stranger, whom every service refuses.
type Actor struct {
	ID    string
	Name  string
	Admin bool
	// Roles is by environment ID. An admin needs none.
	Roles  map[string]Role
	Origin Origin
}

// Rights is a text that is equal for two actors just when they may see and do the same.
func (a Actor) Rights() string {
	if a.Admin {
		return "admin"
	}
	return fmt.Sprint(a.Roles) // maps print in the order of their keys
}

// Views reports whether the actor may see an environment and its stacks.
func (a Actor) Views(environmentID string) bool { return a.Admin || a.Roles[environmentID] != "" }

// Deploys reports whether the actor may change the stacks of an environment.
func (a Actor) Deploys(environmentID string) bool {
	return a.Admin || a.Roles[environmentID] == Deployer
}

// DeploysSomewhere reports whether the actor may deploy in any environment.
func (a Actor) DeploysSomewhere() bool {
	for _, role := range a.Roles {
		if role == Deployer {
			return true
		}
	}
	return a.Admin
}

// HasRole reports whether the actor may see any environment.
func (a Actor) HasRole() bool { return a.Admin || len(a.Roles) > 0 }

// Channel is the way that a request came. The values are CTS's trace types.
type Channel string

// The channels. The zero Channel counts as BySystem.
const (
	ByConsole Channel = "ConsoleAction"
	ByAPI     Channel = "ApiCall"
	BySystem  Channel = "SystemAction"
)

// Origin is where a request came from, for the audit trail. A stranger has one too.
type Origin struct {
	Channel   Channel
	SourceIP  string
	RequestID string
	// AccessKey is the public half of the key that signed the request.
	AccessKey string
}
