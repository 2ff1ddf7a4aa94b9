package stacks

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// checkedAgencies lets a stack name only what its environment assumes. Naming one grants nothing: otherwise any
// deployer could act as any agency that the management keys reach.
func checkedAgencies(ctx context.Context, db *store.Store, stack *store.Stack, named []model.StackAgency) ([]store.Agency, error) {
	environment, environmentErr := db.Environment(ctx, stack.EnvironmentID)
	assumed, decodeErr := decode[[]model.Agency]([]byte(environment.Agencies))
	if err := errors.Join(environmentErr, decodeErr); err != nil {
		return nil, err
	}
	var checked []store.Agency
	for _, agency := range named {
		isRepeat := func(earlier store.Agency) bool { return strings.EqualFold(earlier.Provider, agency.Provider) }
		isAssumed := func(own model.Agency) bool {
			return (agency.Provider == own.Provider || strings.EqualFold(agency.Provider, path.Base(own.Provider))) &&
				(agency.Name == own.Name || agency.URN == "iam::"+environment.Account+":agency:"+own.Name)
		}
		switch {
		case (agency.Name == "") == (agency.URN == ""):
			return nil, problem.Refuse(problem.Invalid, "stacks.agency_name_or_urn", "provider", agency.Provider)
		case slices.ContainsFunc(checked, isRepeat):
			return nil, problem.Refuse(problem.Invalid, "stacks.agency_repeated", "provider", agency.Provider)
		case !environment.Simulated && !slices.ContainsFunc(assumed, isAssumed):
			return nil, problem.Refuse(problem.Invalid, "stacks.agency_not_assumed",
				"provider", agency.Provider, "agency", agency.Name+agency.URN, "name", environment.Name)
		}
		checked = append(checked, store.Agency(agency))
	}
	return checked, nil
}
