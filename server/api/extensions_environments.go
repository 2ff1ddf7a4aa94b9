package api

import (
	"stackwright/server/api/wire"
	"stackwright/server/model"
	"stackwright/server/problem"
)

func registerEnvironments(in section) {
	route(in, operation{id: "ListEnvironments", route: "GET /api/environments", status: 200, summary: "List the caller's environments, with their project IDs"}, listEnvironments)
	route(in, operation{id: "CreateEnvironment", route: "POST /api/environments", status: 201, summary: "Create an environment, as an admin"}, createEnvironment)
	route(in, operation{id: "GetEnvironment", route: "GET " + environmentPath, status: 200, summary: "Describe an environment"}, getEnvironment)
	route(in, operation{id: "UpdateEnvironment", route: "PATCH " + environmentPath, status: 200, summary: "Change an environment's settings, as an admin"}, updateEnvironment)
	route(in, operation{id: "DeleteEnvironment", route: "DELETE " + environmentPath, status: 204, summary: "Delete an environment that has no stacks, as an admin"}, deleteEnvironment)
}

func listEnvironments(c *call, _ nothing) (wire.Environments, error) {
	visible, err := c.Environments.List(c.ctx, c.actor)
	return wire.Environments{Environments: each(visible, c.wireEnvironment)}, err
}

func createEnvironment(c *call, request wire.NewEnvironment) (wire.Environment, error) {
	created, err := c.Environments.Create(c.ctx, c.actor, model.EnvironmentSettings(request))
	return c.wireEnvironment(created), err
}

func getEnvironment(c *call, request wire.EnvironmentRef) (wire.Environment, error) {
	environment, err := c.Environments.Named(c.ctx, c.actor, request.Environment)
	if err == nil {
		environment, err = c.Environments.Get(c.ctx, c.actor, environment.ID)
	}
	return c.wireEnvironment(environment), err
}

func updateEnvironment(c *call, request wire.EnvironmentChange) (wire.Environment, error) {
	environment, err := c.Environments.Named(c.ctx, c.actor, request.Environment)
	if err != nil {
		return wire.Environment{}, err
	}
	if request == (wire.EnvironmentChange{EnvironmentRef: request.EnvironmentRef}) {
		return wire.Environment{}, problem.Refuse(problem.Invalid, "api.nothing_to_update")
	}
	settings := environment.Settings()
	overwrite(&settings.Name, request.Name)
	overwrite(&settings.Description, request.Description)
	overwrite(&settings.ProjectID, request.ProjectID)
	overwrite(&settings.Account, request.Account)
	overwrite(&settings.Region, request.Region)
	overwrite(&settings.Folder, request.Folder)
	overwrite(&settings.Trusted, request.Trusted)
	overwrite(&settings.RequiresApproval, request.RequiresApproval)
	environment, err = c.Environments.Update(c.ctx, c.actor, environment.ID, settings)
	return c.wireEnvironment(environment), err
}

func overwrite[Value any](setting, given *Value) {
	if given != nil {
		*setting = *given
	}
}

func deleteEnvironment(c *call, request wire.EnvironmentRef) (nothing, error) {
	environment, err := c.Environments.Named(c.ctx, c.actor, request.Environment)
	if err != nil {
		return nothing{}, err
	}
	return nothing{}, c.Environments.Delete(c.ctx, c.actor, environment.ID)
}

func (c *call) wireEnvironment(environment model.Environment) wire.Environment {
	return wire.Environment{
		ID: environment.ID, Name: environment.Name, Description: environment.Description, ProjectID: environment.ProjectID,
		Account: environment.Account, Region: environment.Region, Folder: environment.Folder,
		Simulated: environment.Simulated, Trusted: environment.Trusted, RequiresApproval: environment.RequiresApproval,
		Role: c.roleIn(environment), Stacks: environment.Stacks, CreatedAt: environment.CreatedAt.UTC(), UpdatedAt: environment.UpdatedAt.UTC(),
	}
}

// roleIn is for an environment that the caller may view.
func (c *call) roleIn(environment model.Environment) string {
	if c.actor.Deploys(environment.ID) {
		return string(model.Deployer)
	}
	return string(model.Viewer)
}
