package stacksets_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
)

func TestTargets(t *testing.T) {
	f := startFleet(t, 3, "cn-east-3", "cn-north-4")
	ctx, north := t.Context(), []string{"cn-north-4"}
	f.configure(5, func(settings *model.EnvironmentSettings) { settings.Folder = "production" })
	byFolder := must(f.StackSets.Create(ctx, f.Admin, model.NewStackSet{Name: "组织", PermissionModel: model.ServiceManaged, Template: inline("network.yaml")}))
	reached := func(set model.StackSet, action model.SetAction, targets model.SetTargets) string {
		checks, err := f.StackSets.CheckTargets(ctx, f.Admin, model.SetRequest{SetID: set.ID, Action: action, Targets: targets})
		if err != nil {
			return problem.AsRefusal(err).Message.Code
		}
		var names []string
		for _, check := range checks {
			if name := check.EnvironmentName; check.Check.OK {
				names = append(names, name)
			} else {
				names = append(names, "no "+check.Account)
			}
		}
		return strings.Join(names, " ")
	}
	one, prod := []string{"team-01"}, []string{"prod"}
	for want, targets := range map[string]model.SetTargets{
		"team-01-cn-east-3 team-01-cn-north-4":  {Accounts: one, Regions: []string{"cn-north-4", "cn-east-3"}},
		"team-02-cn-north-4 team-03-cn-north-4": {AccountsFile: []byte("team-03,\r\nteam-02"), Regions: north},
		"no team-09 team-01-cn-north-4":         {Accounts: []string{"team-01", "team-09"}, Regions: north},
		"stacksets.regions_required":            {Accounts: one},
		"stacksets.accounts_required":           {Regions: north},
		"stacksets.two_account_lists":           {Accounts: one, AccountsFile: []byte("team-02"), Regions: north},
		"stacksets.folders_not_allowed":         {Folders: prod, Regions: north},
		"stacksets.mixed_targets":               {All: true},
		"stacksets.no_place":                    {EnvironmentIDs: []string{f.Local.ID}},
	} {
		assert.Equal(t, want, reached(f.set, model.CreateInstances, targets))
	}
	for want, targets := range map[string]model.SetTargets{
		"team-01-cn-north-4 team-02-cn-north-4": {Folders: prod, Regions: north},
		"team-01-cn-north-4":                    {Folders: prod, Regions: north, Accounts: []string{"team-01", "team-03"}, Filter: model.FilterIntersection},
		"team-02-cn-north-4":                    {Folders: prod, Regions: north, Accounts: one, Filter: model.FilterDifference},
		"stacksets.union_on_create":             {Folders: prod, Regions: north, Accounts: one, Filter: model.FilterUnion},
		"stacksets.filter_required":             {Folders: prod, Regions: north, Accounts: one},
		"stacksets.folders_required":            {Regions: north, Accounts: one},
		"stacksets.unknown_folder":              {Folders: []string{"pro"}, Regions: north},
	} {
		assert.Equal(t, want, reached(byFolder, model.CreateInstances, targets))
	}
	requireRefusal(t, errorOf(f.try(f.Admin, model.SetRequest{Action: model.CreateInstances, Targets: model.SetTargets{Accounts: []string{"team-09"}, Regions: north}})),
		problem.Invalid, "stacksets.no_environment")

	f.set = byFolder
	created := f.run(model.SetRequest{Action: model.CreateInstances, Targets: model.SetTargets{Folders: []string{"prod", "production"}, Regions: north}, Preview: true})
	groups := must(f.StackSets.Plans(ctx, f.Admin, created.ID))
	require.Len(t, groups, 1, "generated names set no plan apart")
	require.NoError(t, f.proceed(created.ID, new(allAtOnce())))
	f.requireComplete(f.settle(created.ID))
	for want, targets := range map[string]model.SetTargets{
		"team-01-cn-north-4 team-03-cn-north-4": {Folders: []string{"production"}, Regions: north, Accounts: one, Filter: model.FilterUnion},
		"stacksets.unmanaged_regions":           {Folders: prod, Regions: []string{"cn-east-3"}},
		"stacksets.unmanaged_accounts":          {Accounts: []string{"team-09"}, Regions: north},
		"stacksets.unmanaged_folders":           {Folders: []string{"test"}, Regions: north},
	} {
		assert.Equal(t, want, reached(byFolder, model.DeploySet, targets))
	}
	assert.Equal(t, "stacksets.instances_exist", reached(byFolder, model.CreateInstances, model.SetTargets{Folders: prod, Regions: north}))
	f.complete(model.SetRequest{Action: model.DeleteInstances, Targets: model.SetTargets{Folders: []string{"production"}, Regions: north}})
	assert.Equal(t, prod, must(f.StackSets.Named(ctx, f.Admin, "组织")).Folders)
	assert.Empty(t, f.held(5))
}

func TestBadRequestsChangeNothing(t *testing.T) {
	f := startFleet(t, 1, "cn-east-3", "cn-north-4")
	ctx := t.Context()
	for code, preferences := range map[string]model.SetPreferences{
		"stacksets.bad_region_concurrency":      {RegionConcurrency: "parallel"},
		"stacksets.order_in_parallel":           {RegionConcurrency: model.RegionsInParallel, RegionOrder: []string{"cn-east-3", "cn-north-4"}},
		"stacksets.bad_region_order":            {RegionOrder: []string{"cn-east-3"}},
		"stacksets.two_tolerances":              {ToleranceCount: new(0), TolerancePercent: new(0)},
		"stacksets.bad_tolerance":               {TolerancePercent: new(101)},
		"stacksets.bad_concurrency":             {ConcurrentCount: new(0)},
		"stacksets.concurrency_above_tolerance": {ConcurrentCount: new(3), ToleranceCount: new(1)},
		"stacksets.bad_canary":                  {CanaryID: f.Sandbox.ID},
	} {
		requireRefusal(t, errorOf(f.try(f.Admin, model.SetRequest{Action: model.CreateInstances, Targets: f.at(), Preferences: preferences})), problem.Invalid, code)
	}
	values := func(name, text string) model.Variables { return model.Variables{Values: map[string]string{name: text}} }
	for code, wanted := range map[string]model.NewStackSet{
		"stacksets.bad_name":             {Name: "9lives"},
		"stacksets.agencies_incomplete":  {Name: "a", SetSettings: model.SetSettings{Agencies: model.SetAgencies{ManagedName: "m"}}},
		"stacksets.agencies_not_allowed": {Name: "a", PermissionModel: model.ServiceManaged, SetSettings: model.SetSettings{Agencies: model.SetAgencies{ManagedName: "m"}}},
		"stacksets.undeclared_variables": {Name: "a", Template: inline("baseline.tf"), Variables: values("tokn", token)},
		"stacksets.repeated_variables":   {Name: "a", Variables: model.Variables{Body: "a = 1", URIContent: "a = 2"}},
		"stacks.inputs_refused":          {Name: "a", Template: inline("baseline.tf"), Variables: values("size", "large")},
	} {
		requireRefusal(t, errorOf(f.StackSets.Create(ctx, f.Admin, wanted)), problem.Invalid, code)
	}
	requireRefusal(t, errorOf(f.StackSets.Create(ctx, f.Admin, model.NewStackSet{Name: "baseline"})), problem.Conflict, "stacksets.name_taken")
	requireRefusal(t, errorOf(f.try(f.Admin, model.SetRequest{Action: model.DeploySet, Targets: everywhere, Variables: values("owner", "a")})), problem.Invalid, "stacks.inputs_refused")
	assert.Len(t, must(f.StackSets.List(ctx, f.Admin)), 1)
	assert.Empty(t, must(f.StackSets.Instances(ctx, f.Admin, f.set.ID)))
	assert.Empty(t, must(f.StackSets.Operations(ctx, f.Admin, f.set.ID)))

	// With no instances, deploying only changes what the set holds.
	f.complete(model.SetRequest{Action: model.DeploySet, Targets: everywhere, Template: inline("network.yaml")})
	assert.Equal(t, model.Blueprint, must(f.StackSets.Template(ctx, f.Admin, f.set.ID)).Format)
	require.NoError(t, f.StackSets.Delete(ctx, f.Admin, f.set.ID))
	requireRefusal(t, errorOf(f.StackSets.Get(ctx, f.Admin, f.set.ID)), problem.NotFound, "stacksets.not_found")
}

func TestOverrides(t *testing.T) {
	f := startFleet(t, 1, "cn-north-4")
	ctx := t.Context()
	effective := func() map[string]string {
		values := map[string]string{}
		for _, value := range f.instance(0).Variables.Values {
			values[value.Name] = string(value.Source) + " " + value.Text
		}
		return values
	}
	update := func(overrides *model.Overrides) model.SetRequest {
		return model.SetRequest{Action: model.UpdateInstances, Targets: everywhere, Overrides: overrides}
	}
	f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at(), Overrides: &model.Overrides{
		Variables: model.Variables{Body: "cidr = \"10.9.0.0/16\"\ntoken = \"Own-" + token + "\""}, UseSetValues: []string{"owner"},
	}})
	assert.Equal(t, map[string]string{"owner": "set ops", "cidr": "override 10.9.0.0/16", "size": "default 1", "token": "override "}, effective())
	assert.Equal(t, "10.9.0.0/16", f.deployed(0, "cidr"))
	assert.Equal(t, "from the set", must(f.Stacks.Get(ctx, f.Admin, f.instance(0).StackID)).Description)
	recorded := must(f.StackSets.Variables(ctx, f.Admin, f.set.ID))
	assert.Equal(t, "owner = \"ops\" # who pays\ntoken = \"<sensitive>\"\n", recorded.Body)
	everything := must(json.Marshal([]any{
		recorded, f.instance(0), must(f.StackSets.Form(ctx, f.Admin, f.set.ID, model.SetTemplate{})),
		must(f.StackSets.Plans(ctx, f.Admin, f.instance(0).LatestOperationID)), f.Log(),
	}))
	assert.NotContains(t, string(everything), token)

	for code, names := range map[string][]string{
		"stacksets.overrides_incomplete": {"cidr"},
		"stacksets.repeated_variables":   {"cidr", "token", "owner"},
		"stacksets.not_recorded":         {"cidr", "token", "size"},
	} {
		requireRefusal(t, errorOf(f.try(f.Admin, update(&model.Overrides{Variables: owner("x").Variables, UseSetValues: names}))), problem.Invalid, code)
	}
	deploy := model.SetRequest{Action: model.DeploySet, Targets: everywhere, Variables: model.Variables{Keep: []string{"owner", "token"}}}
	requireRefusal(t, errorOf(f.try(f.Admin, deploy)), problem.Invalid, "stacksets.dropped_override")

	// A version that no longer keeps the token secret gets neither the set's nor the instance's.
	deploy.Template, deploy.Variables = inline("baseline.tf"), withOwner("ops")
	deploy.Template.Source.Content = []byte(strings.Replace(string(deploy.Template.Source.Content), "sensitive = true", "", 1))
	requireRefusal(t, errorOf(f.try(f.Admin, deploy)), problem.Invalid, "stacks.inputs_refused")
	deploy.Variables.Values["token"] = "plain"
	requireRefusal(t, errorOf(f.try(f.Admin, deploy)), problem.Invalid, "stacksets.secret_exposed")

	f.complete(update(nil))
	assert.Equal(t, []string{"cidr", "token"}, f.instance(0).Overridden, "overrides that are left out stay")

	f.simulate(0, model.FailureRule{Match: "base", Operation: "update"})
	failed := f.run(update(owner("finance")))
	assert.Equal(t, model.OperationFailed, failed.Status)
	assert.Equal(t, []string{"owner"}, f.instance(0).Overridden, "given overrides replace the old ones, and outlast a failure")
	assert.Equal(t, "rollback", f.deployments(0)[0].Kind)

	f.simulate(0)
	require.NoError(t, f.StackSets.Override(ctx, f.Admin, f.set.ID, f.at().EnvironmentIDs, model.Overrides{UseSetValues: []string{"owner", "cidr", "token"}}))
	assert.True(t, f.instance(0).Outdated)
	require.NoError(t, f.StackSets.Resume(ctx, f.Admin, failed.ID, false))
	f.requireComplete(f.settle(failed.ID))
	assert.Equal(t, map[string]string{"owner": "set ops", "cidr": "set 10.0.0.0/16", "size": "default 1", "token": "set "}, effective())
	assert.Equal(t, "10.0.0.0/16", f.deployed(0, "cidr"))
	assert.False(t, f.instance(0).Outdated)
}

func TestRolesBoundWhatIsDoneAndSeen(t *testing.T) {
	f := startFleet(t, 3, "cn-north-4")
	ctx, first := t.Context(), f.deployer("first", 0, 2)
	created := f.complete(model.SetRequest{Action: model.CreateInstances, Targets: f.at(0, 1), Preferences: allAtOnce()})

	requireRefusal(t, errorOf(f.try(first, model.SetRequest{Action: model.UpdateInstances, Targets: everywhere})), problem.Forbidden, "stacksets.deployer_required")
	requireRefusal(t, f.StackSets.Resume(ctx, first, created.ID, false), problem.Forbidden, "stacksets.deployer_required")
	for _, err := range []error{
		errorOf(f.try(first, model.SetRequest{Action: model.DeploySet, Targets: f.at(0), Variables: withOwner("me")})),
		errorOf(f.try(first, model.SetRequest{Action: model.CreateInstances, Targets: f.at(2)})),
		f.StackSets.Configure(ctx, first, f.set.ID, model.SetSettings{}),
	} {
		requireRefusal(t, err, problem.Forbidden, "stacksets.manager_required")
	}
	assert.True(t, problem.Is(errorOf(f.StackSets.List(ctx, model.Actor{})), problem.Unauthenticated))
	assert.True(t, problem.Is(errorOf(f.StackSets.Instance(ctx, first, f.set.ID, f.grid[1].ID)), problem.Forbidden))
	seen := must(f.StackSets.Operation(ctx, first, created.ID))
	assert.Equal(t, 1, seen.Hidden)
	text := string(must(json.Marshal([]any{seen, must(f.StackSets.Instances(ctx, first, f.set.ID)), must(f.StackSets.Plans(ctx, first, created.ID))})))
	assert.Contains(t, text, "team-01")
	assert.NotContains(t, text, "team-02")

	f.requireComplete(f.settle(must(f.try(first, model.SetRequest{Action: model.UpdateInstances, Targets: f.at(0), Overrides: owner("me")})).ID))
	assert.Equal(t, "first", f.deployments(0)[0].StartedBy)
	requireRefusal(t, f.StackSets.Delete(ctx, f.Admin, f.set.ID), problem.WrongState, "stacksets.has_instances")
}
