package review_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/diagram"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/review"
)

func TestMaskerHidesEverySpelling(t *testing.T) {
	masker := review.NewMasker(`p<a"ss w`, "abcd", "cdef", "7")
	for text, want := range map[string]string{
		`refused p<a"ss w.`:         "refused ********.",
		`{"p":"p\u003ca\"ss w"}`:    `{"p":"********"}`,
		`value "p<a\"ss w"`:         `value "********"`,
		"?p=p%3Ca%22ss+w":           "?p=********",
		"data: cDxhInNzIHc=":        "data: ********",
		"abcdef overlap, then abcd": "******** overlap, then ********",
		"7":                         "********",
		"port 7070":                 "port 7070",
	} {
		assert.Equal(t, want, masker.Text(text))
	}
}

func TestMaskerLeavesNoSecretInRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) string {
		var text strings.Builder
		for range length {
			text.WriteString([]string{"a", "b", "密"}[random.IntN(3)])
		}
		return text.String()
	}
	for range 500 {
		secrets := []string{word(4), word(5), word(7)}
		masked := review.NewMasker(secrets...).Text(word(20) + secrets[random.IntN(3)] + word(20))
		for _, secret := range secrets {
			require.NotContains(t, masked, secret)
		}
	}
}

func TestAScriptsSecretOutputIsWithheldEvenIfItIsJSON(t *testing.T) {
	plan, err := engine.ParsePlan([]byte(`{"format_version": "1.2", "resource_changes": [
		{"address": "script_operation.a", "mode": "managed", "type": "script_operation", "provider_name": "stackwright.internal/builtin/script", "change": {
			"actions": ["delete"], "before": {"secret_outputs": ["login"], "outputs": {"login": "{\"token\": \"t0ken\"}", "open": "{\"port\": 80}"}}}}]}`))
	require.NoError(t, err)
	assert.Equal(t, []model.AttributeChange{
		{Path: "outputs.login", Before: new(""), Secret: true},
		{Path: "outputs.open.port", Before: new("80")},
		{Path: "secret_outputs.0", Before: new("login")},
	}, review.OfPlan(plan, review.NewMasker(), true).Changes[0].Attributes)
}

func TestPlanShowsWhatChangesAndHidesSecrets(t *testing.T) {
	plan, err := engine.ParsePlan([]byte(`{"format_version": "1.2", "resource_changes": [
		{"address": "db.main", "mode": "managed", "type": "db", "change": {
			"actions": ["delete", "create"], "replace_paths": [["volume", 0, "type"]],
			"before": {"id": "1", "name": "same", "volume": [{"type": "SAS", "size": 9007199254740993}], "password": "old-secret", "url": "x://old-secret@h",
				"manifest": "{\"spec\":{\"replicas\":1,\"paused\":false}}", "gone": "yes"},
			"after": {"name": "same", "volume": [{"type": "SSD", "size": 9007199254740992}], "password": "new-secret", "url": "x://new-secret@h",
				"manifest": "{\"spec\":{\"replicas\":2,\"paused\":false}}"},
			"after_unknown": {"id": true}, "before_sensitive": {"password": true}, "after_sensitive": {"password": true}}},
		{"address": "db.idle", "mode": "managed", "type": "db", "change": {"actions": ["no-op"], "before": {}, "after": {}}}],
		"output_changes": {"leak": {"actions": ["create"], "after": {"nested": ["new-secret"]}}}}`))
	require.NoError(t, err)

	described := review.OfPlan(plan, review.NewMasker(), false)

	assert.Equal(t, model.PlanSummary{Replace: 1}, described.Summary)
	assert.Equal(t, []model.Change{{Address: "db.main", Type: "db", PhysicalID: "1", Action: diagram.Replace, Attributes: []model.AttributeChange{
		{Path: "gone", Before: new("yes")},
		{Path: "id", Before: new("1"), Unknown: true},
		{Path: "manifest.spec.replicas", Before: new("1"), After: new("2")},
		{Path: "password", Before: new(""), After: new(""), Secret: true},
		{Path: "url", Before: new(""), After: new(""), Secret: true},
		{Path: "volume.0.size", Before: new("9007199254740993"), After: new("9007199254740992")},
		{Path: "volume.0.type", Before: new("SAS"), After: new("SSD"), ForcesReplacement: true},
	}}}, described.Changes)
	assert.Equal(t, []model.AttributeChange{{Path: "leak", After: new(""), Secret: true}}, described.Outputs)
}

func TestAPasswordInAManifestHidesOnlyItself(t *testing.T) {
	plan, err := engine.ParsePlan([]byte(`{"format_version": "1.2", "resource_changes": [
		{"address": "k8s_object.pod", "mode": "managed", "type": "k8s_object", "change": {"actions": ["update"],
			"before": {"manifest": "{\"image\":\"app:1\",\"token\":\"old-secret\"}"}, "before_sensitive": {"manifest": true},
			"after": {"manifest": "{\"image\":\"app:2\",\"token\":\"new-secret\"}"}, "after_sensitive": {"manifest": true}}},
		{"address": "k8s_object.secret", "mode": "managed", "type": "k8s_object", "change": {"actions": ["create"],
			"after": {"manifest": "{\"kind\":\"Secret\",\"data\":{\"a\":\"Yg==\"}}"}, "after_sensitive": {"manifest": true}}}]}`))
	require.NoError(t, err)

	changes := review.OfPlan(plan, review.NewMasker("old-secret", "new-secret"), true).Changes
	assert.Equal(t, []model.AttributeChange{
		{Path: "manifest.image", Before: new("app:1"), After: new("app:2")},
		{Path: "manifest.token", Before: new(""), After: new(""), Secret: true},
	}, changes[0].Attributes)
	assert.Equal(t, []model.AttributeChange{
		{Path: "manifest.data", After: new(""), Secret: true}, {Path: "manifest.kind", After: new("Secret")},
	}, changes[1].Attributes)

	assert.Equal(t, []model.AttributeChange{{Path: "manifest", Before: new(""), After: new(""), Secret: true}},
		review.OfPlan(plan, review.NewMasker(), false).Changes[0].Attributes)
}

func TestStateValuesWithholdSecrets(t *testing.T) {
	instance := engine.Instance{
		Attributes: map[string]any{
			"db": []any{map[string]any{"password": "generated"}}, "echo": "user:generated", "empty": "", "tags": map[string]any{"a": "<b>"},
		},
		Sensitive: [][]string{{"db", "0", "password"}},
	}
	masker := review.NewMasker()
	masker.LearnState(&engine.State{Instances: []engine.Instance{instance}})
	assert.Equal(t, []model.Value{{Name: "db", Secret: true}, {Name: "echo", Secret: true}, {Name: "tags", Text: `{"a":"<b>"}`}}, masker.Attributes(instance))
	assert.Equal(t, model.Value{Name: "o", Secret: true}, masker.Output("o", engine.Output{Value: []byte(`["generated"]`)}))
	assert.Equal(t, model.Value{Name: "o", Text: "10.0.0.1"}, masker.Output("o", engine.Output{Value: []byte(`"10.0.0.1"`)}))
}
