package server_test

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
)

// awaitOperation waits until an operation has ended or waits for review.
func awaitOperation(t *testing.T, s *servertest.Server, started model.SetOperation) (operation model.OperationDetail) {
	reached := errors.New("reached")
	require.ErrorIs(t, s.StackSets.Watch(t.Context(), s.Admin, started.SetID, func() error {
		if operation = must(s.StackSets.Operation(t.Context(), s.Admin, started.ID)); operation.Status.Live() && !operation.Can.Proceed {
			return nil
		}
		return reached
	}), reached)
	return operation
}

func TestRetentionSparesARolloutsPlansAndARestoreStopsIt(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), servertest.Start(t, func(config *server.Config) { config.Retention.Plans = time.Hour })
	team, set := addBaseline(t, s)
	deploy := func(name string, preview bool) model.SetOperation {
		return must(s.StackSets.Operate(ctx, s.Admin, model.SetRequest{
			SetID: set.ID, Action: model.DeploySet, Targets: model.SetTargets{All: true}, Preview: preview,
			Variables: model.Variables{Values: map[string]string{"name": name}},
		}))
	}
	created := must(s.StackSets.Operations(ctx, s.Admin, set.ID))[0]
	firstPlanID := awaitOperation(t, s, created).Items[0].PlanID
	must(s.Environments.SetSimulation(ctx, s.Admin, team.ID, model.Simulation{Failures: []model.FailureRule{{Match: "doomed"}}}))
	failed := awaitOperation(t, s, deploy("doomed", false))
	require.Equal(t, model.OperationFailed, failed.Status)
	require.Equal(t, model.OperationComplete, awaitOperation(t, s, deploy("mended", false)).Status)

	require.NoError(t, s.Pruner.Prune(ctx, time.Now().UTC().Add(2*time.Hour)))
	_, err := s.Stacks.Plan(ctx, s.Admin, firstPlanID)
	assert.True(t, problem.Is(err, problem.NotFound), "%v", err)
	assert.Empty(t, awaitOperation(t, s, created).Items[0].PlanID)
	_, err = s.Stacks.Plan(ctx, s.Admin, failed.Items[0].PlanID)
	assert.NoError(t, err)

	require.NoError(t, s.StackSets.Amend(ctx, s.Admin, set.ID, func(settings *model.SetSettings) { settings.ParallelOperations = true }))
	previewed := deploy("previewed", true)
	require.True(t, awaitOperation(t, s, previewed).Can.Proceed)
	queued := deploy("queued", false)
	require.Equal(t, model.OperationQueued, queued.Status)
	backup, data := filepath.Join(t.TempDir(), "backup"), t.TempDir()
	require.NoError(t, server.Backup(ctx, s.Config, backup))
	s.Config.KeyFile = s.Config.Location().KeyPath()
	s.Config.DataDir, s.Config.Database = data, ""
	require.NoError(t, server.Restore(ctx, s.Config, backup))
	s.Restart(t)
	for _, operation := range []model.SetOperation{previewed, queued} {
		stopped := awaitOperation(t, s, operation)
		assert.Equal(t, []any{model.OperationStopped, "upkeep.stopped_by_restore"}, []any{stopped.Status, stopped.StatusMessage.Code})
	}
	assert.Equal(t, "mended", must(s.Environments.Resources(ctx, s.Admin, team.ID, model.Paging{})).Items[0].Name)
}

// addBaseline makes a stack set, with an instance in a new environment.
func addBaseline(t *testing.T, s *servertest.Server) (model.Environment, model.StackSet) {
	ctx := t.Context()
	team := must(s.Environments.CreateSimulatedGrid(ctx, s.Admin, model.Grid{Prefix: "team", Accounts: 1, Regions: []string{"cn-north-4"}}))[0]
	must(s.Environments.SetSimulation(ctx, s.Admin, team.ID, model.Simulation{}))
	set := must(s.StackSets.Create(ctx, s.Admin, model.NewStackSet{
		Name: "baseline", Template: model.SetTemplate{Source: &model.Source{FileName: "network.tf", Content: []byte(releasedInput(t, "network.tf"))}},
		Variables: model.Variables{Values: map[string]string{"name": "baseline"}},
	}))
	rollOut(t, s, model.SetRequest{SetID: set.ID, Action: model.CreateInstances, Targets: model.SetTargets{EnvironmentIDs: []string{team.ID}}})
	return team, set
}

// rollOut requires that an operation completes.
func rollOut(t *testing.T, s *servertest.Server, request model.SetRequest) {
	operation := awaitOperation(t, s, must(s.StackSets.Operate(t.Context(), s.Admin, request)))
	require.Equal(t, model.OperationComplete, operation.Status, "%+v", operation)
}
