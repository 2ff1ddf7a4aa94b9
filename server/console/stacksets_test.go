package console_test

import (
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
)

const setBlueprint = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  range: {type: string, default: 10.0.0.0/16}
  token: {type: password}
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: {get_input: range}
`

// pageWith returns the page at address once it holds text.
func pageWith(t *testing.T, v *visitor, address, text string) (page string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		page = v.get(address).body
		assert.Contains(c, page, text)
	}, 2*time.Minute, 50*time.Millisecond)
	return page
}

// reviewOf waits for a preview, and returns what its form says has been seen.
func reviewOf(t *testing.T, v *visitor, rollout string) string {
	t.Helper()
	return regexp.MustCompile(`value="(\w+)"`).FindStringSubmatch(controlOf(t, pageWith(t, v, rollout, "Start the rollout"), "seen"))[1]
}

func TestASetByFolderFromItsFormsToItsDeletion(t *testing.T) {
	t.Parallel()
	const secret = "Marker-secret-1"
	s := servertest.Start(t)
	admin := newAdmin(t, s)
	made, err := s.Environments.CreateSimulatedGrid(t.Context(), s.Admin, model.Grid{Prefix: "sim", Accounts: 3, Regions: []string{"cn-north-4"}, Folder: "prod/eu"})
	require.NoError(t, err)
	create := "/stack-sets/new?template=" + s.Upload(t, "base.yaml", setBlueprint).ID

	refused := admin.post(create, "name", "bad/name", "permissionModel", "SERVICE_MANAGED", "input.range", "10.5.0.0/16", "input.token", secret)
	assert.Equal(t, http.StatusUnprocessableEntity, refused.status)
	assert.Contains(t, controlOf(t, refused.body, "name"), `aria-invalid`)
	assert.Contains(t, controlOf(t, refused.body, "input.range"), `value="10.5.0.0/16"`)
	assert.NotContains(t, refused.body, secret)

	add := admin.submit(create, "name", "base", "permissionModel", "SERVICE_MANAGED", "input.range", "10.0.0.0/16", "input.token", secret)
	set := path.Dir(add)
	assert.Contains(t, admin.page(add), `name="folders" value="prod"`)
	chosen := []string{"folders", "prod", "regions", "cn-north-4", "filter", "DIFFERENCE", "accounts", "sim-03"}
	assert.Equal(t, 2, strings.Count(admin.post(set+"/check", chosen...).body, "data-target="))
	rollout := admin.submit(add, chosen...)
	seen := reviewOf(t, admin, rollout)
	assert.Contains(t, admin.post(rollout+"/start", "seen", "earlier").body, "Some plans have been made again")

	for field, pace := range map[string][]string{
		"tolerance":   {"tolerance", "many"},
		"concurrency": {"concurrency", "3", "mode", string(model.StrictTolerance)},
	} {
		assert.Contains(t, controlOf(t, admin.post(rollout+"/start", append(pace, "seen", seen)...).body, field), "aria-invalid")
	}
	admin.submit(rollout+"/start", "seen", seen, "concurrency", "100", "concurrencyUnit", "percent", "mode", string(model.SoftTolerance))
	assert.Contains(t, pageWith(t, admin, rollout, "Back to the set"), "100% at a time")

	override := []string{"environment", made[0].ID, "override", "token", "override", "range", "input.range"}
	admin.submit(set+"/overrides", append(override, "10.7.0.0/16", "input.token", secret+"b")...)
	admin.submit(set+"/overrides", append(override, "10.8.0.0/16", "input.token", "")...)
	instance := set + "/instances/" + made[0].ID
	assert.Contains(t, admin.page(instance), "10.8.0.0/16")
	assert.Contains(t, admin.page(set), "2 overrides")
	assert.Contains(t, admin.page(set), "1 target is not up to date")
	for _, address := range []string{instance, set + "?tab=values", set + "/update", set + "/overrides?environment=" + made[0].ID} {
		assert.NotContains(t, admin.page(address), secret, address)
	}

	s.AddUser(t, "vera", map[string]model.Role{made[0].ID: model.Viewer})
	viewer := newVisitor(t, s, "vera")
	for _, address := range []string{set, set + "?tab=values", set + "?tab=drift", set + "?tab=operations", instance, rollout} {
		page := viewer.page(address)
		assert.NotContains(t, page, "sim-02", address)
		for _, action := range []string{"/add", "/update", "/overrides", "/remove", "/catch-up", "/drift", "/settings"} {
			assert.NotContains(t, page, set+action, address)
		}
	}

	assert.Equal(t, http.StatusConflict, admin.post(set+"/delete").status)
	assert.Contains(t, admin.post(set+"/remove", "resources", "delete").body, "Tick at least one target.")
	removal := admin.submit(set+"/remove", "resources", "delete", "environment", made[0].ID, "environment", made[1].ID)
	assert.Contains(t, pageWith(t, admin, removal, "Start the rollout"), "These plans delete or replace 2 resources")
	assert.Contains(t, admin.post(removal+"/start", "seen", reviewOf(t, admin, removal)).body, "Confirm that to start the rollout.")
	admin.submit(removal+"/start", "seen", reviewOf(t, admin, removal), "confirm", "true")
	pageWith(t, admin, removal, "Back to the set")

	update := admin.submit(set+"/update", "scope", "all", "input.range", "10.6.0.0/16")
	admin.submit(update+"/start", "seen", reviewOf(t, admin, update))
	pageWith(t, admin, update, "Back to the set")
	assert.Contains(t, admin.page(set+"?tab=values"), "10.6.0.0/16", "a set with no targets can still be changed")
	assert.Equal(t, "/stack-sets", admin.submit(set+"/delete"))
}

// addStackSet gives the walked world a set whose preview waits for review.
func (w *world) addStackSet(t *testing.T, templateID, environmentID string) {
	set := must(w.StackSets.Create(t.Context(), w.Admin, model.NewStackSet{
		Name: "baseline", Template: model.SetTemplate{TemplateID: templateID},
		Variables: model.Variables{Values: map[string]string{"password": hiddenSecret}},
	}))
	operation := must(w.StackSets.Operate(t.Context(), w.Admin, model.SetRequest{
		SetID: set.ID, Action: model.CreateInstances, Targets: model.SetTargets{EnvironmentIDs: []string{environmentID}}, Preview: true,
	}))
	require.Eventually(t, func() bool {
		return must(w.StackSets.Operation(t.Context(), w.Admin, operation.ID)).Stage == model.StageReview
	}, 2*time.Minute, 50*time.Millisecond)
	w.objects["set"], w.objects["rollout"] = set.ID, operation.ID
}

func TestASetOutlivesItsTemplateInTheLibrary(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t)
	admin, template := newAdmin(t, s), s.Upload(t, "base.yaml", setBlueprint)
	must(s.Environments.CreateSimulatedGrid(t.Context(), s.Admin, model.Grid{Prefix: "sim", Accounts: 1, Regions: []string{"cn-north-4"}}))
	set := path.Dir(admin.submit("/stack-sets/new?template="+template.ID, "name", "base", "input.range", "10.5.0.0/16", "input.token", "Marker-secret-1"))
	require.NoError(t, s.Templates.Delete(t.Context(), s.Admin, template.ID))

	assert.Contains(t, controlOf(t, admin.page(set+"/update"), "input.range"), `value="10.5.0.0/16"`)
	rollout := admin.submit(set+"/add", "regions", "cn-north-4", "accounts", "sim-01")
	admin.submit(rollout+"/start", "seen", reviewOf(t, admin, rollout))
	pageWith(t, admin, rollout, "Back to the set")
	assert.Equal(t, 1, must(s.StackSets.Get(t.Context(), s.Admin, path.Base(set))).Instances.Complete)
}
