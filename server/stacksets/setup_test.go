package stacksets_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/stacksets"
)

const token = "Marker-s3cret"

var everywhere = model.SetTargets{All: true}

func TestMain(m *testing.M) {
	if orders := os.Getenv(victimVariable); orders != "" {
		serveUntilKilled(orders)
	}
	m.Run()
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[Value any](_ Value, err error) error { return err }

func requireRefusal(t *testing.T, err error, kind problem.Kind, code string) {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "wanted %s, got %v", code, err)
	require.Equal(t, code, refusal.Message.Code)
	require.Equal(t, kind, refusal.Kind)
}

func inline(name string) model.SetTemplate {
	return model.SetTemplate{Source: &model.Source{FileName: name, Content: must(os.ReadFile("testdata/" + name))}}
}

// fleet is a server with a grid of simulated environments, by account and then region, and a set of baseline.tf.
type fleet struct {
	*servertest.Server
	t    *testing.T
	grid []model.Environment
	set  model.StackSet
}

func startFleet(t *testing.T, accounts int, regions ...string) *fleet {
	t.Parallel()
	f := &fleet{Server: servertest.Start(t), t: t}
	f.grid = must(f.Environments.CreateSimulatedGrid(t.Context(), f.Admin, model.Grid{Prefix: "team", Accounts: accounts, Regions: regions, Folder: "prod/eu"}))
	f.set = must(f.StackSets.Create(t.Context(), f.Admin, model.NewStackSet{
		Name: "baseline", SetSettings: model.SetSettings{StackDescription: "from the set"}, Template: inline("baseline.tf"),
		Variables: model.Variables{Body: "owner = \"ops\" # who pays\ntoken = \"" + token + "\"\n", Values: map[string]string{"cidr": "10.0.0.0/16"}},
	}))
	return f
}

// at names some of the grid's environments, or all of them.
func (f *fleet) at(indices ...int) (targets model.SetTargets) {
	for i, environment := range f.grid {
		if len(indices) == 0 || slices.Contains(indices, i) {
			targets.EnvironmentIDs = append(targets.EnvironmentIDs, environment.ID)
		}
	}
	return targets
}

func (f *fleet) try(actor model.Actor, request model.SetRequest) (model.SetOperation, error) {
	request.SetID = f.set.ID
	return f.StackSets.Operate(f.t.Context(), actor, request)
}

// run starts an operation and waits until it ends or waits for review.
func (f *fleet) run(request model.SetRequest) model.OperationDetail {
	f.t.Helper()
	operation, err := f.try(f.Admin, request)
	require.NoError(f.t, err)
	return f.settle(operation.ID)
}

// proceed accepts a preview's plans as they are now.
func (f *fleet) proceed(operationID string, preferences *model.SetPreferences) error {
	seen := must(f.StackSets.Operation(f.t.Context(), f.Admin, operationID)).PlansDigest
	return f.StackSets.Proceed(f.t.Context(), f.Admin, operationID, stacksets.Review{Seen: seen, ConfirmDestructive: true, Preferences: preferences})
}

func (f *fleet) complete(request model.SetRequest) model.OperationDetail {
	f.t.Helper()
	operation := f.run(request)
	f.requireComplete(operation)
	return operation
}

func (f *fleet) requireComplete(operation model.OperationDetail) {
	f.t.Helper()
	require.Equal(f.t, model.OperationComplete, operation.Status, "%v", causes(operation))
	require.Equal(f.t, operation.Counts.Total, operation.Counts.Complete, "%v", causes(operation))
}

func (f *fleet) settle(operationID string) model.OperationDetail {
	return f.until(operationID, func(operation model.OperationDetail) bool { return !operation.Status.Live() || operation.Can.Proceed })
}

func (f *fleet) until(operationID string, condition func(model.OperationDetail) bool) (operation model.OperationDetail) {
	f.watch(func() bool {
		operation = must(f.StackSets.Operation(f.t.Context(), f.Admin, operationID))
		return condition(operation)
	})
	return operation
}

func (f *fleet) watch(condition func() bool) {
	reached := errors.New("reached")
	require.ErrorIs(f.t, f.StackSets.Watch(f.t.Context(), f.Admin, f.set.ID, func() error {
		if condition() {
			return reached
		}
		return nil
	}), reached)
}

func (f *fleet) instance(i int) model.InstanceDetail {
	return must(f.StackSets.Instance(f.t.Context(), f.Admin, f.set.ID, f.grid[i].ID))
}

// deployed is the value that an instance's stack was last deployed with.
func (f *fleet) deployed(i int, input string) string {
	inputs := must(f.Stacks.Inputs(f.t.Context(), f.Admin, f.instance(i).StackID))
	return inputs[slices.IndexFunc(inputs, func(value model.Value) bool { return value.Name == input })].Text
}

func (f *fleet) deployments(i int) []model.Deployment {
	return must(f.Stacks.Deployments(f.t.Context(), f.Admin, f.instance(i).StackID, model.Paging{})).Items
}

// held lists what one of the grid's environments really holds.
func (f *fleet) held(i int) []model.SimulatedResource {
	return must(f.Environments.Resources(f.t.Context(), f.Admin, f.grid[i].ID, model.Paging{})).Items
}

func (f *fleet) simulate(i int, failures ...model.FailureRule) {
	must(f.Environments.SetSimulation(f.t.Context(), f.Admin, f.grid[i].ID, model.Simulation{Failures: failures}))
}

func (f *fleet) configure(i int, change func(*model.EnvironmentSettings)) {
	settings := f.grid[i].Settings()
	change(&settings)
	f.grid[i] = must(f.Environments.Update(f.t.Context(), f.Admin, f.grid[i].ID, settings))
}

func (f *fleet) deployer(name string, indices ...int) model.Actor {
	roles := map[string]model.Role{}
	for _, id := range f.at(indices...).EnvironmentIDs {
		roles[id] = model.Deployer
	}
	return f.AddUser(f.t, name, roles)
}

func statuses(operation model.OperationDetail) (all []model.InstanceStatus) {
	for _, target := range operation.Items {
		all = append(all, target.Status)
	}
	return all
}

func owner(name string) *model.Overrides {
	return &model.Overrides{Variables: model.Variables{Values: map[string]string{"owner": name}}, UseSetValues: []string{"cidr", "token"}}
}

func withOwner(name string) model.Variables {
	return model.Variables{Values: map[string]string{"owner": name}, Keep: []string{"cidr", "token"}}
}

func allAtOnce() model.SetPreferences {
	return model.SetPreferences{RegionConcurrency: model.RegionsInParallel, ConcurrentPercent: new(100), Mode: model.SoftTolerance}
}

func causes(operation model.OperationDetail) (all []problem.Message) {
	for _, target := range operation.Items {
		all = append(all, target.StatusMessage)
	}
	return all
}
