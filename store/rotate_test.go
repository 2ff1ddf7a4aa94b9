package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryBinaryColumnIsRotatedOrKnownToBePlain(t *testing.T) {
	db, err := Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	defer db.Close()
	known := []string{
		"configurations.source", "configurations.diagram", "configurations.summary", "deliveries.payload", "hook_versions.content",
		"module_versions.archive", "profiles.content", "provider_binaries.packed", "provider_binaries.type_names", "provider_binary_chunks.content",
		"providers.packed", "providers.type_names", "resources.attributes", "run_reports.content", "simulated_entries.entry_key",
		"simulated_entries.entry_value", "states.outputs", "template_contents.source",
	}
	for _, column := range sealedColumns {
		known = append(known, column.name())
	}
	var binary []string
	require.NoError(t, db.read.Raw(`SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'river%' AND c.type = 'BLOB'`).Scan(&binary).Error)
	assert.ElementsMatch(t, known, binary, "a sealed column belongs in sealedColumns, and a plain one in this test")
	_, err = db.seal("states.outputs", "id", []byte("secret"))
	assert.ErrorContains(t, err, "sealedColumns")
}

// sealEverywhere stores a value in each sealed column, by the queries that services use.
func sealEverywhere(t *testing.T, db *Store) {
	ctx, secret := t.Context(), []byte("secret")
	require.NoError(t, db.Transaction(ctx, func(tx *Store) error {
		lease, err := tx.TakeLease(ctx, "run", 0)
		err = errors.Join(err,
			tx.write.Create(&User{ID: "user"}).Error,
			tx.CreateAccessKey(ctx, AccessKey{ID: "key", UserID: "user", Secret: secret}),
			tx.CreateConfiguration(ctx, Configuration{ID: "configuration", StackID: "stack", Payload: secret}),
			tx.PutDraft(ctx, Draft{UserID: "user", Subject: "模板/1", Files: secret}),
			tx.SaveEnvironment(ctx, &Environment{ID: "environment", Name: "sandbox"}, secret),
			tx.SaveIdentityProvider(ctx, IdentityProvider{ClientSecret: secret}),
			tx.SaveManagementCredential(ctx, "hint", secret),
			tx.AppendState(ctx, lease, State{StackID: "stack", Content: secret}),
			tx.SaveWebhook(ctx, &Webhook{ID: "webhook", Kinds: []string{}, EnvironmentIDs: []string{}}, WebhookSecrets{}),
			tx.CreatePlan(ctx, &Plan{ID: "plan", StackID: "stack", ConfigurationID: "configuration"}),
			tx.CreateStackSet(ctx, &StackSet{ID: "stack_sets"}),
			tx.CreateSetInstances(ctx, []SetInstance{{ID: "set_instances", SetID: "stack_sets", EnvironmentID: "environment"}}),
			tx.SaveSetOperation(ctx, &SetOperation{ID: "set_operations", SetID: "stack_sets"}),
		)
		for _, part := range []PlanPart{PlanRequest, PlanReview, PlanArtifact, PlanMasked} {
			err = errors.Join(err, tx.SetPlanPart(ctx, "plan", part, secret))
		}
		for _, part := range []SetPart{SetTemplate, SetVariables, InstanceOverrides, OperationTemplate, OperationVariables, OperationOverrides} {
			err = errors.Join(err, tx.SaveSetPart(ctx, part, part.table, secret))
		}
		for i := range sealedBatch + 1 {
			err = errors.Join(err, tx.AppendJournal(ctx, lease, int64(i+1), [][]byte{secret}),
				tx.PutSimulatedObject(ctx, SimulatedObject{EnvironmentID: "environment", Type: fmt.Sprint(i % 3), ID: fmt.Sprint(i), Attributes: secret}, nil))
		}
		return err
	}))
}

func TestARotationThatIsCutShortLosesNothingAndIsTakenUp(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	db, keyFile, alone := openWithRun(t, dir), filepath.Join(dir, KeyFile), func() error { return nil }
	if db.Shared() {
		t.Skip("the rotation is cut short by a trigger in SQLite's dialect")
	}
	sealEverywhere(t, db)
	filled := map[string]bool{}
	total, err := db.eachSealed(ctx, func(batch []sealedValue) error { filled[batch[0].name()] = true; return nil })
	require.NoError(t, err)
	require.Len(t, filled, len(sealedColumns), "sealEverywhere must fill every sealed column")
	require.Equal(t, len(sealedColumns)+2*sealedBatch, total)
	oldKey, err := os.ReadFile(keyFile)
	require.NoError(t, err)
	var oldValue struct{ Content []byte }
	require.NoError(t, db.read.Table("states").Select("content").Take(&oldValue).Error)
	reopen := func() {
		require.NoError(t, db.Close())
		db, err = Open(ctx, dir)
		require.NoError(t, err)
		require.NoError(t, db.Verify(ctx))
	}

	for _, table := range []string{sealedColumns[0].table, "plans", "webhooks"} {
		require.NoError(t, db.write.Exec("CREATE TEMP TRIGGER cut BEFORE UPDATE ON "+table+" BEGIN SELECT RAISE(ABORT, 'cut short'); END").Error)
		_, err = db.RotateKey(ctx, keyFile, alone)
		require.ErrorContains(t, err, "cut short")
		reopen()
	}
	count, err := db.RotateKey(ctx, keyFile, alone)
	require.NoError(t, err)
	assert.Equal(t, total, count)
	reopen()
	state, err := db.CurrentState(ctx, "stack")
	require.NoError(t, err)
	assert.Equal(t, "secret", string(state))
	require.NoError(t, db.Close())

	newKey, _ := os.ReadFile(keyFile)
	assert.Equal(t, 1, bytes.Count(newKey, []byte(`"keyId"`)))
	content, _ := os.ReadFile(filepath.Join(dir, DatabaseFile))
	assert.False(t, bytes.Contains(content, oldValue.Content))
	require.NoError(t, os.WriteFile(keyFile, oldKey, 0o600))
	_, err = Open(ctx, dir)
	assert.ErrorIs(t, err, ErrWrongKey)
}

func TestARotationLeavesTheOldKeyForAnotherDatabaseThatHasIt(t *testing.T) {
	ctx, rotated := t.Context(), Location{Dir: t.TempDir()}
	other := Location{Dir: t.TempDir(), KeyFile: rotated.KeyPath()}
	db, err := OpenAt(ctx, other)
	require.NoError(t, err)
	require.NoError(t, db.Close())
	db, err = OpenAt(ctx, rotated)
	require.NoError(t, err)
	for range 2 {
		_, err = db.RotateKey(ctx, rotated.KeyPath(), func() error { return nil })
		require.NoError(t, err)
	}
	require.NoError(t, db.Close())

	retired, err := filepath.Glob(rotated.KeyPath() + RetiredKeySuffix + "*")
	require.NoError(t, err)
	require.Len(t, retired, 2, "a later rotation replaces no earlier copy")
	opened := 0
	for _, other.KeyFile = range retired {
		info, err := os.Stat(other.KeyFile)
		require.NoError(t, err)
		assert.EqualValues(t, 0o600, info.Mode())
		if db, err := OpenAt(ctx, other); err == nil {
			opened++
			require.NoError(t, db.Close())
		}
	}
	assert.Equal(t, 1, opened)
}
