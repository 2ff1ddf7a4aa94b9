package auth

import (
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// MustBeSignedIn refuses a stranger.
func MustBeSignedIn(actor model.Actor) error {
	if actor.ID == "" {
		return problem.Refuse(problem.Unauthenticated, "auth.sign_in_required")
	}
	return nil
}

// MustBeAdmin refuses everyone but an admin.
func MustBeAdmin(actor model.Actor) error {
	if err := MustBeSignedIn(actor); err != nil {
		return err
	}
	if !actor.Admin {
		return problem.Refuse(problem.Forbidden, "auth.admin_required")
	}
	return nil
}

// MayView refuses an actor who may not see the environment with the given ID, or its stacks.
func MayView(actor model.Actor, environmentID string) error {
	if err := MustBeSignedIn(actor); err != nil {
		return err
	}
	if !actor.Views(environmentID) {
		return problem.Refuse(problem.Forbidden, "auth.viewer_required")
	}
	return nil
}

// MayAuthor refuses an actor who may not write templates, which takes a deployer of some environment.
func MayAuthor(actor model.Actor) error {
	if err := MustBeSignedIn(actor); err != nil {
		return err
	}
	if !actor.DeploysSomewhere() {
		return problem.Refuse(problem.Forbidden, "auth.author_required")
	}
	return nil
}

// MayDeploy refuses an actor who may not plan, deploy or delete stacks in the environment with the given ID.
func MayDeploy(actor model.Actor, environmentID string) error {
	if err := MayView(actor, environmentID); err != nil {
		return err
	}
	if !actor.Deploys(environmentID) {
		return problem.Refuse(problem.Forbidden, "auth.deployer_required")
	}
	return nil
}

// VisibleNames names those of the stacks that the actor may see.
func VisibleNames(actor model.Actor, stacks []store.StackName) (names []string) {
	for _, stack := range stacks {
		if actor.Views(stack.EnvironmentID) {
			names = append(names, stack.Name)
		}
	}
	return names
}
