package stacksets

import (
	"context"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// MaxAccountsFile is RFS's limit on a file of accounts, in bytes.
const MaxAccountsFile = 100 << 10

const (
	maxTargets = 2000
	// atOnce is how many targets are checked, or previewed, at a time.
	atOnce = 8
)

// place is an environment that a request could reach. Its instanceID is empty while the set has no instance there.
type place struct {
	model.Cell
	folder, instanceID string
}

func (p place) pair() string { return p.Account + " / " + p.Region }

func (p place) within(folders ...string) bool { return inFolders(p.folder, folders) }

func inFolders(folder string, folders []string) bool {
	return slices.ContainsFunc(folders, func(above string) bool { return folder == above || strings.HasPrefix(folder, above+"/") })
}

// CheckTargets lists the environments that a request would reach and tries their credentials. A pair of an account and
// a region that has no environment is listed as not OK. The request's SetID is empty for a set that is yet to be made.
func (s *Service) CheckTargets(ctx context.Context, actor model.Actor, request model.SetRequest) ([]model.TargetCheck, error) {
	if err := auth.MayAuthor(actor); err != nil {
		return nil, err
	}
	set := &store.StackSet{PermissionModel: string(model.SelfManaged)}
	var err error
	if request.SetID != "" {
		set, err = setFor(ctx, actor, request.SetID, s.db.StackSet)
	} else if request.Action = model.CreateInstances; len(request.Targets.Folders) > 0 {
		set.PermissionModel = string(model.ServiceManaged)
	}
	if err != nil {
		return nil, err
	}
	places, missing, err := resolve(ctx, s.db, actor, set, request.Action, request.Targets)
	if err != nil {
		return nil, err
	}
	var checks []model.TargetCheck
	for _, place := range slices.Concat(missing, places) {
		checks = append(checks, model.TargetCheck{Cell: place.Cell, Check: model.ConnectionCheck{Message: noEnvironment(place).Message}})
	}
	return checks, s.tryCredentials(ctx, actor, checks[len(missing):])
}

func (s *Service) tryCredentials(ctx context.Context, actor model.Actor, targets []model.TargetCheck) error {
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := range targets {
		group.Go(func() (err error) {
			targets[i].Check, err = s.environments.Ready(ctx, actor, targets[i].EnvironmentID)
			if refusal := problem.AsRefusal(err); refusal != nil {
				targets[i].Check, err = model.ConnectionCheck{Message: refusal.Message}, nil
			}
			return err
		})
	}
	return group.Wait()
}

func noEnvironment(missing ...place) *problem.Refusal {
	return invalid("stacksets.no_environment", "pairs", model.SomeNames(distinct(missing, place.pair))).At("targets")
}

// resolve finds the places that a request names, in each of which the actor must be a deployer.
// Creating reaches environments that have no instance yet, and every other action reaches instances.
func resolve(ctx context.Context, db *store.Store, actor model.Actor, set *store.StackSet, action model.SetAction, wanted model.SetTargets) (places, missing []place, err error) {
	creating := action == model.CreateInstances
	candidates, err := candidatesOf(ctx, db, set, creating)
	if err != nil {
		return nil, nil, err
	}
	byGrid := len(wanted.Regions)+len(wanted.Accounts)+len(wanted.Folders) > 0 || wanted.AccountsFile != nil
	switch byID := len(wanted.EnvironmentIDs) > 0; {
	case byGrid && (byID || wanted.All), wanted.All && (byID || creating):
		err = invalid("stacksets.mixed_targets").At("targets")
	case wanted.All:
		places = candidates
	case byID && creating && set.PermissionModel == string(model.ServiceManaged):
		err = invalid("stacksets.folders_required").At("folders")
	case byID:
		places, err = pickByID(candidates, wanted.EnvironmentIDs)
	default:
		places, missing, err = pickByGrid(candidates, set, action, wanted)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(places)+len(missing) == 0 && (!wanted.All || action != model.DeploySet) {
		return nil, nil, invalid("stacksets.no_targets").At("targets")
	}
	if creating && len(places) > 0 {
		if places = slices.DeleteFunc(places, func(p place) bool { return p.instanceID != "" }); len(places)+len(missing) == 0 {
			return nil, nil, problem.Refuse(problem.Conflict, "stacksets.instances_exist").At("targets")
		}
	}
	if len(places) > maxTargets {
		return nil, nil, tooManyTargets()
	}
	if slices.ContainsFunc(places, func(p place) bool { return !actor.Deploys(p.EnvironmentID) }) {
		return nil, nil, notDeployer()
	}
	if creating {
		err = mustBeAddressable(places, candidates)
	}
	return places, missing, err
}

func tooManyTargets() error {
	return problem.Refuse(problem.TooLarge, "stacksets.too_many_targets", "limit", strconv.Itoa(maxTargets)).At("targets")
}

func notDeployer() error { return problem.Refuse(problem.Forbidden, "stacksets.deployer_required") }

func candidatesOf(ctx context.Context, db *store.Store, set *store.StackSet, creating bool) (places []place, err error) {
	instances, err := db.SetInstances(ctx, set.ID)
	instanceIn := map[string]string{}
	for _, instance := range instances {
		instanceIn[instance.EnvironmentID] = instance.ID
	}
	if err != nil {
		return nil, err
	}
	environments, err := db.Environments(ctx)
	for _, e := range environments {
		if creating || instanceIn[e.ID] != "" {
			cell := model.Cell{EnvironmentID: e.ID, EnvironmentName: e.Name, Account: e.Account, Region: e.Region, Simulated: e.Simulated}
			places = append(places, place{cell, strings.Trim(e.Folder, "/"), instanceIn[e.ID]})
		}
	}
	return places, err
}

// mustBeAddressable keeps a set to one instance for each account and region, which is how RFS finds one.
func mustBeAddressable(places, candidates []place) error {
	taken := map[string]bool{}
	for _, candidate := range candidates {
		taken[candidate.pair()] = taken[candidate.pair()] || candidate.instanceID != ""
	}
	for _, place := range places {
		switch {
		case place.Account == "" || place.Region == "":
			return invalid("stacksets.no_place", "name", place.EnvironmentName).At("targets")
		case taken[place.pair()]:
			return invalid("stacksets.ambiguous", "pair", place.pair()).At("targets")
		}
		taken[place.pair()] = true
	}
	return nil
}

func pickByID(candidates []place, ids []string) ([]place, error) {
	wanted := setOf(ids)
	places := filtered(candidates, func(p place) bool { return wanted[p.EnvironmentID] })
	if len(places) < len(wanted) {
		return nil, invalid("stacksets.unknown_target").At("targets")
	}
	return places, nil
}

func pickByGrid(candidates []place, set *store.StackSet, action model.SetAction, wanted model.SetTargets) (places, missing []place, err error) {
	listed, err := accountsOf(wanted)
	if err != nil {
		return nil, nil, err
	}
	regions, accounts, folders := setOf(wanted.Regions), setOf(listed), foldersOf(wanted)
	if err := checkGrid(set, action, wanted.Filter, len(regions) > 0, len(accounts) > 0, folders); err != nil {
		return nil, nil, err
	}
	// Accounts that only narrow a folder need not exist.
	required := accounts
	if len(folders) > 0 && wanted.Filter != model.FilterUnion {
		required = nil
	}
	places = filtered(candidates, func(p place) bool {
		inFolder, isListed := p.within(folders...), accounts[p.Account]
		switch {
		case !regions[p.Region] || p.Account == "":
			return false
		case wanted.Filter == model.FilterIntersection:
			return inFolder && isListed
		case wanted.Filter == model.FilterDifference:
			return inFolder && !isListed
		}
		return inFolder || isListed
	})
	if action != model.CreateInstances {
		return places, nil, mustBeManaged(candidates, set, regions, required, folders)
	}
	for _, folder := range folders {
		if !slices.ContainsFunc(candidates, func(p place) bool { return p.within(folder) }) {
			return nil, nil, invalid("stacksets.unknown_folder", "name", folder).At("folders")
		}
	}
	if len(required)*len(regions) > maxTargets {
		return nil, nil, tooManyTargets()
	}
	found := setOf(distinct(places, place.pair))
	for _, account := range sortedKeys(required) {
		for _, region := range sortedKeys(regions) {
			if absent := (place{Cell: model.Cell{Account: account, Region: region}}); !found[absent.pair()] {
				missing = append(missing, absent)
			}
		}
	}
	return places, missing, nil
}

// checkGrid holds RFS's rules on which of folders, accounts and filter go together.
func checkGrid(set *store.StackSet, action model.SetAction, filter model.AccountFilter, hasRegions, hasAccounts bool, folders []string) error {
	filters := filter != "" && filter != model.FilterNone
	byFolder := set.PermissionModel == string(model.ServiceManaged)
	switch {
	case !hasRegions:
		return invalid("stacksets.regions_required").At("regions")
	case filters && !slices.Contains([]model.AccountFilter{model.FilterIntersection, model.FilterDifference, model.FilterUnion}, filter):
		return invalid("stacksets.bad_filter").At("filter")
	case !byFolder && (len(folders) > 0 || filters):
		return invalid("stacksets.folders_not_allowed").At("folders")
	case byFolder && len(folders) == 0 && (filters || action == model.CreateInstances || action == model.DeleteInstances):
		return invalid("stacksets.folders_required").At("folders")
	case !hasAccounts && (filters || len(folders) == 0):
		return invalid("stacksets.accounts_required").At("accounts")
	case hasAccounts && !filters && len(folders) > 0:
		return invalid("stacksets.filter_required").At("filter")
	case filter == model.FilterUnion && action == model.CreateInstances:
		return invalid("stacksets.union_on_create").At("filter")
	}
	return nil
}

func mustBeManaged(instances []place, set *store.StackSet, regions, accounts map[string]bool, folders []string) error {
	managedRegions := setOf(distinct(instances, func(p place) string { return p.Region }))
	managedAccounts := setOf(distinct(instances, func(p place) string { return p.Account }))
	if names := filtered(sortedKeys(regions), func(region string) bool { return !managedRegions[region] }); len(names) > 0 {
		return invalid("stacksets.unmanaged_regions", "names", model.SomeNames(names)).At("regions")
	}
	if names := filtered(sortedKeys(accounts), func(account string) bool { return !managedAccounts[account] }); len(names) > 0 {
		return invalid("stacksets.unmanaged_accounts", "names", model.SomeNames(names)).At("accounts")
	}
	if names := filtered(folders, func(folder string) bool { return !inFolders(folder, set.Folders) }); len(names) > 0 {
		return invalid("stacksets.unmanaged_folders", "names", model.SomeNames(names)).At("folders")
	}
	return nil
}

func foldersOf(wanted model.SetTargets) []string {
	return sortedKeys(setOf(distinct(wanted.Folders, func(folder string) string { return strings.Trim(strings.TrimSpace(folder), "/") })))
}

// accountsOf reads the list of accounts. In a file they are separated by commas and line ends.
func accountsOf(wanted model.SetTargets) ([]string, error) {
	switch {
	case wanted.AccountsFile == nil:
		return wanted.Accounts, nil
	case len(wanted.Accounts) > 0:
		return nil, invalid("stacksets.two_account_lists").At("accounts")
	case len(wanted.AccountsFile) > MaxAccountsFile:
		return nil, problem.Refuse(problem.TooLarge, "stacksets.accounts_file_too_large").At("accounts")
	}
	text, err := tosca.Decode(wanted.AccountsFile)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, invalid("stacksets.bad_accounts_file", "text", err.Error()).At("accounts")
	}
	return slices.Concat(rows...), nil
}

// setOf holds the names that are not blank, trimmed.
func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[strings.TrimSpace(name)] = true
	}
	delete(set, "")
	return set
}
