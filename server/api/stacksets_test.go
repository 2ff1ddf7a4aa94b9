package api_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/model"
)

const (
	setTemplate = `terraform {
  required_providers {
    huaweicloud = { source = "huawei.com/provider/huaweicloud" }
  }
}
variable "owner" { type = string }
variable "token" {
  type      = string
  sensitive = true
}
resource "huaweicloud_vpc" "base" {
  name        = "base-${var.owner}"
  cidr        = "10.0.0.0/16"
  description = var.token
}
`
	agencyFields = `"administration_agency_name": "admin", "managed_agency_name": "member"`
	baselineSet  = `{"stack_set_name": "baseline"}`
	onFirstTeam  = `"deployment_targets": {"regions": ["cn-north-4"], "domain_ids": ["team-01"]}`
)

// setWorld has two simulated accounts in one region, and the set "baseline".
type setWorld struct {
	*world
	grid      []model.Environment
	id, files string
}

func driveStackSets(t *testing.T) {
	w := &setWorld{world: newWorld(t)}
	w.grid = must(w.Environments.CreateSimulatedGrid(t.Context(), w.Admin, model.Grid{Prefix: "team", Accounts: 2, Regions: []string{"cn-north-4"}, Folder: "prod/eu"}))
	w.files = w.publish(map[string]string{
		"main.tf":      setTemplate,
		"accounts.csv": "\uFEFFteam-01,\r\n\r\n team-02\r\n",
		"token.tfvars": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# 密钥\r\ntoken = \"set-secret\"\r\n")),
	})
	w.createSets(t)
	w.changeSettings(t)
	w.createInstances(t)
	w.overrideAndDeploy(t)
	w.refuseWhileBusy(t)
	w.refuseOtherIDs(t)
	w.deleteEverything(t)
}

// orderOf asks for an operation on the baseline.
func orderOf[Request, Response any](method func(*Request) (*Response, error), fields string, arguments ...any) (*Response, error) {
	return askSDK(method, `{"stack_set_name": "baseline", "body": {%s}}`, fmt.Sprintf(fields, arguments...))
}

func (w *setWorld) requireEnds(t *testing.T, operationID *string, status model.OperationStatus) {
	t.Helper()
	var operation model.OperationDetail
	ended := errors.New("ended")
	require.ErrorIs(t, w.StackSets.Watch(t.Context(), w.Admin, "", func() error {
		if operation = must(w.StackSets.Operation(t.Context(), w.Admin, *operationID)); operation.Status.Live() {
			return nil
		}
		return ended
	}), ended)
	require.Equal(t, status, operation.Status, "%v", operation.Items)
}

// networkIn is the name of the one network that an account really holds.
func (w *setWorld) networkIn(account int) string {
	held := must(w.Environments.Resources(w.t.Context(), w.Admin, w.grid[account].ID, model.Paging{})).Items
	if len(held) == 0 {
		return ""
	}
	return held[0].Name
}

func (w *setWorld) createSets(t *testing.T) {
	sdk := w.sdk
	create := func(fields string) error { return errorOf(askSDK(sdk.CreateStackSet, `{"body": {%s}}`, fields)) }
	w.id = *must(askSDK(sdk.CreateStackSet, `{"body": {"stack_set_name": "baseline", "stack_set_description": "Everywhere\n", "initial_stack_description": "From the set", %s,
		"template_body": %q, "vars_body": "owner = \"ops\" # who pays", "vars_uri": "%s/token.tfvars", "call_identity": "SELF"}}`, agencyFields, setTemplate, w.files)).StackSetId
	assertDecoded(t, must(askSDK(sdk.ShowStackSetMetadata, baselineSet)), `{"stack_set_id": %q, "stack_set_name": "baseline", "stack_set_description": "Everywhere\n",
		"initial_stack_description": "From the set", "permission_model": "SELF_MANAGED", "status": "IDLE", %s, "managed_operation": {"enable_parallel_operation": false},
		"vars_body": "owner = \"ops\" # who pays", "vars_uri_content": "# 密钥\r\ntoken = \"<sensitive>\"\r\n"}`, w.id, agencyFields)
	assert.Equal(t, setTemplate, string(w.fetch(*must(askSDK(sdk.ShowStackSetTemplate, baselineSet)).Location).body))

	const byFolder = `"stack_set_name": "组织", "permission_model": "SERVICE_MANAGED"`
	for fields, code := range map[string]string{
		`"stack_set_name": "new"`:                                                      "RF.10011000",
		`"stack_set_name": "new", "managed_agency_name": "member"`:                     "RF.10011000",
		`"stack_set_name": "new", "administration_agency_urn": "urn", ` + agencyFields: "RF.10011000",
		`"stack_set_name": "new", "call_identity": "DELEGATED_ADMIN", ` + agencyFields: "RF.10031098",
		`"stack_set_name": "new", "permission_model": "OTHER"`:                         "RF.10031028",
		`"stack_set_name": "1st", ` + agencyFields:                                     "RF.10011010",
		byFolder + `, "managed_agency_name": "member"`:                                 "RF.10031098",
	} {
		requireRefused(t, create(fields), 400, code)
	}
	requireRefused(t, create(`"stack_set_name": "baseline", `+agencyFields), 409, "RF.10013500")
	require.NoError(t, create(`"stack_set_name": "empty", `+agencyFields))
	requireRefused(t, errorOf(askSDK(sdk.ShowStackSetTemplate, `{"stack_set_name": "empty"}`)), 404, "RF.10013000")
	require.NoError(t, create(byFolder+`, "call_identity": "DELEGATED_ADMIN", "template_body": "output \"a\" { value = 1 }"`))

	assert.Equal(t, []string{"组织", "empty", "baseline"}, columnOf(must(askSDK(sdk.ListStackSets, `{}`)).StackSets, "stack_set_name"))
	filtered := must(askSDK(sdk.ListStackSets, `{"filter": "permission_model==SELF_MANAGED", "sort_key": ["create_time"], "sort_dir": ["asc"]}`))
	assert.Equal(t, []string{"baseline", "empty"}, columnOf(filtered.StackSets, "stack_set_name"))
	requireRefused(t, errorOf(askSDK(sdk.ListStackSets, `{"filter": "region==cn-north-4"}`)), 400, "RF.10011087")
	requireRefused(t, errorOf(askSDK(sdk.ShowStackSetMetadata, `{"stack_set_name": "baseline", "call_identity": "DELEGATED_ADMIN"}`)), 400, "RF.10031098")

	const targets = `{"regions": ["cn-north-4"], "organizational_unit_ids": ["prod"], "domain_ids": ["team-01"], "domain_id_filter_type": "DIFFERENCE"}`
	const delegated = `"stack_set_name": "组织", "call_identity": "DELEGATED_ADMIN"`
	started := must(askSDK(sdk.CreateStackInstance, `{"stack_set_name": "组织", "body": {"call_identity": "DELEGATED_ADMIN", "deployment_targets": %s}}`, targets)).StackSetOperationId
	w.requireEnds(t, started, model.OperationComplete)
	assert.Equal(t, []string{"team-02"}, columnOf(must(askSDK(sdk.ListStackInstances, `{%s}`, delegated)).StackInstances, "stack_domain_id"))
	assert.Equal(t, []string{"prod"}, *must(askSDK(sdk.ShowStackSetMetadata, `{%s}`, delegated)).OrganizationalUnitIds)
	requireRefused(t, errorOf(askSDK(sdk.ShowStackSetOperationMetadata, `{"stack_set_name": "baseline", "stack_set_operation_id": %q}`, *started)), 404, "RF.10013000")
	requireRefused(t, errorOf(askSDK(sdk.UpdateStackSet, `{"stack_set_name": "组织", "body": {"managed_agency_name": "member"}}`)), 400, "RF.10031098")
}

func (w *setWorld) changeSettings(t *testing.T) {
	requireRefused(t, errorOf(orderOf(w.sdk.UpdateStackSet, `"stack_set_id": %q, "managed_operation": {}`, w.id)), 400, "RF.10011084")
	must(orderOf(w.sdk.UpdateStackSet, `"stack_set_description": "", "administration_agency_urn": "iam::1:agency:admin"`))
	set := must(askSDK(w.sdk.ShowStackSetMetadata, baselineSet))
	assert.Equal(t, []*string{nil, nil}, []*string{set.StackSetDescription, set.AdministrationAgencyName})
	assert.Equal(t, []string{"From the set", "iam::1:agency:admin", "member"}, []string{*set.InitialStackDescription, *set.AdministrationAgencyUrn, *set.ManagedAgencyName})
	must(orderOf(w.sdk.UpdateStackSet, agencyFields))
}

func (w *setWorld) createInstances(t *testing.T) {
	sdk := w.sdk
	for fields, words := range map[string]string{
		`"deployment_targets": {"regions": ["cn-north-4"], "domain_ids": ["team-09"]}`: "team-09",
		onFirstTeam + `, "var_overrides": {"vars_body": "owner = \"me\""}`:             "token",
		onFirstTeam + `, "operation_preferences": {"max_concurrent_count": 2}`:         "tolerance",
	} {
		assert.Contains(t, requireRefused(t, errorOf(orderOf(sdk.CreateStackInstance, "%s", fields)), 400, "RF.10011000"), words)
	}
	requireRefused(t, errorOf(orderOf(sdk.CreateStackInstance, `"deployment_targets": {"domain_ids": ["team-01"]}`)), 400, "RF.10011001")

	started := must(orderOf(sdk.CreateStackInstance, `"deployment_targets": {"regions": ["cn-north-4"], "domain_ids_uri": "%s/accounts.csv?signature=private"},
		"operation_preferences": {"region_order": ["cn-north-4"], "max_concurrent_percentage": 100, "failure_tolerance_mode": "SOFT_FAILURE_TOLERANCE"}`, w.files)).StackSetOperationId
	w.requireEnds(t, started, model.OperationComplete)
	assert.Equal(t, []string{"base-ops", "base-ops"}, []string{w.networkIn(0), w.networkIn(1)})
	facts := fmt.Sprintf(`"stack_set_id": %q, "stack_set_name": "baseline", "status": "OPERATION_COMPLETE"`, w.id)
	assertDecoded(t, (*must(askSDK(sdk.ListStackSetOperations, baselineSet)).StackSetOperations)[0], `{"operation_id": %q, "action": "CREATE_STACK_INSTANCES", %s}`, *started, facts)
	assertDecoded(t, must(askSDK(sdk.ShowStackSetOperationMetadata, `{"stack_set_name": "baseline", "stack_set_operation_id": %q}`, *started)),
		`{"stack_set_operation_id": %q, "action": "CREATE_STACK_INSTANCES", %s, %s, "deployment_targets": {"regions": ["cn-north-4"], "domain_ids_uri": "%s/accounts.csv"},
		"operation_preferences": {"region_concurrency_type": "SEQUENTIAL", "region_order": ["cn-north-4"], "failure_tolerance_count": 0,
		"max_concurrent_percentage": 100, "failure_tolerance_mode": "SOFT_FAILURE_TOLERANCE"}}`, *started, facts, agencyFields, w.files)

	listed := must(askSDK(sdk.ListStackInstances, `{"stack_set_name": "baseline", "filter": "region==cn-north-4|region==cn-east-3,stack_domain_id==team-02"}`)).StackInstances
	require.Len(t, *listed, 1)
	stack := must(w.Stacks.Snapshot(t.Context(), w.Admin, *(*listed)[0].StackId)).Stack
	instance := fmt.Sprintf(`{%s, "stack_id": %q, "stack_name": %q, "region": "cn-north-4", "stack_domain_id": "team-02", "latest_stack_set_operation_id": %q}`,
		facts, stack.ID, stack.Name, *started)
	assertDecoded(t, (*listed)[0], "%s", instance)
	show := `{"stack_set_name": "baseline", "stack_instance_addr": %q}`
	for _, address := range []string{"cn-north-4/team-02", "cn-north-4%2Fteam-02"} {
		assertDecoded(t, must(askSDK(sdk.ShowStackInstance, show, address)), "%s", instance)
	}
	for _, slash := range []string{"/", "%2F", "%252F"} {
		assert.Equal(t, stack.ID, w.curl("GET", "/v1/stack-sets/baseline/stack-instances/cn-north-4"+slash+"team-02", "").get("stack_id"), slash)
	}
	requireRefused(t, errorOf(askSDK(sdk.ShowStackInstance, show, "cn-north-4/team-09")), 404, "RF.10013000")

	viewer := w.client(w.keyOf(w.AddUser(t, "viewer", map[string]model.Role{w.grid[0].ID: model.Viewer})), w.grid[0])
	assert.Equal(t, []string{"team-01"}, columnOf(must(askSDK(viewer.ListStackInstances, baselineSet)).StackInstances, "stack_domain_id"))
	seen := must(askSDK(viewer.ShowStackSetOperationMetadata, `{"stack_set_name": "baseline", "stack_set_operation_id": %q}`, *started))
	assert.Equal(t, []string{"team-01"}, *seen.DeploymentTargets.DomainIds)
	requireRefused(t, errorOf(orderOf(viewer.DeleteStackInstance, onFirstTeam)), 403, "RF.10012507")
}

func (w *setWorld) overrideAndDeploy(t *testing.T) {
	sdk := w.sdk
	w.requireEnds(t, must(orderOf(sdk.UpdateStackInstances, `%s, "var_overrides": {"vars_body": %q}`, onFirstTeam, "owner = \"finance\"\ntoken = \"own-secret\"")).StackSetOperationId, model.OperationComplete)
	overridden := must(askSDK(sdk.ShowStackInstance, `{"stack_set_name": "baseline", "stack_instance_addr": "cn-north-4/team-01"}`))
	const echoed = "owner = \"finance\"\ntoken = \"<sensitive>\""
	assert.Equal(t, map[string]any{"vars_body": echoed}, *overridden.VarOverrides)
	sentBack := errorOf(orderOf(sdk.UpdateStackInstances, `%s, "var_overrides": {"vars_body": %q}`, onFirstTeam, echoed))
	assert.Contains(t, requireRefused(t, sentBack, 400, "RF.10011000"), "real value of: token")

	deploy := `"deployment_targets": {"regions": [%q], "domain_ids": ["team-01", "team-02"]}, "template_uri": "%s/main.tf", "vars_body": %q,
		"operation_preferences": {"max_concurrent_count": 2, "failure_tolerance_count": 1}`
	const values = "owner = \"platform\"\ntoken = \"set-secret\""
	assert.Contains(t, requireRefused(t, errorOf(orderOf(sdk.DeployStackSet, deploy, "cn-east-3", w.files, values)), 400, "RF.10011000"), "cn-east-3")
	requireRefused(t, errorOf(orderOf(sdk.DeployStackSet, onFirstTeam)), 400, "RF.10011056")
	w.requireEnds(t, must(orderOf(sdk.DeployStackSet, deploy, "cn-north-4", w.files, values)).StackSetOperationId, model.OperationComplete)
	assert.Equal(t, []string{"base-finance", "base-platform"}, []string{w.networkIn(0), w.networkIn(1)})

	operations := must(askSDK(sdk.ListStackSetOperations, `{"stack_set_name": "baseline", "filter": "status==OPERATION_COMPLETE,action==DEPLOY_STACK_SET|action==UPDATE_STACK_INSTANCES"}`))
	assert.Equal(t, []string{"DEPLOY_STACK_SET", "UPDATE_STACK_INSTANCES"}, columnOf(operations.StackSetOperations, "action"))
	assert.NotContains(t, w.Log(), "-secret")
}

func (w *setWorld) refuseWhileBusy(t *testing.T) {
	sdk := w.sdk
	assert.Contains(t, requireRefused(t, errorOf(askSDK(sdk.DeleteStackSet, baselineSet)), 403, "RF.10012500"), "instances")
	// A preview keeps the set busy until it is stopped.
	hold := func() string {
		targets := model.SetTargets{EnvironmentIDs: []string{w.grid[0].ID}}
		return must(w.StackSets.Operate(t.Context(), w.Admin, model.SetRequest{SetID: w.id, Action: model.UpdateInstances, Targets: targets, Preview: true})).ID
	}
	stop := func(id string) {
		require.NoError(t, w.StackSets.StopOperation(t.Context(), w.Admin, id))
		w.requireEnds(t, &id, model.OperationStopped)
	}
	const parallel = `"managed_operation": {"enable_parallel_operation": true}`

	held := hold()
	assert.Equal(t, "OPERATION_IN_PROGRESS", must(askSDK(sdk.ShowStackSetMetadata, baselineSet)).Status.Value())
	busy := requireRefused(t, errorOf(orderOf(sdk.UpdateStackSet, parallel)), 403, "RF.10012500")
	for _, err := range []error{
		errorOf(askSDK(sdk.DeleteStackSet, baselineSet)),
		errorOf(orderOf(sdk.UpdateStackInstances, onFirstTeam)),
		errorOf(orderOf(sdk.DeleteStackInstance, onFirstTeam)),
		errorOf(orderOf(sdk.DeployStackSet, `%s, "template_body": %q, "vars_body": "owner = \"a\"\ntoken = \"b\""`, onFirstTeam, setTemplate)),
	} {
		assert.Equal(t, busy, requireRefused(t, err, 403, "RF.10012500"))
	}
	stop(held)

	must(orderOf(sdk.UpdateStackSet, parallel))
	held = hold()
	queued := *must(orderOf(sdk.UpdateStackInstances, `%s, "var_overrides": {"use_stack_set_vars": ["owner", "token"]}`, onFirstTeam)).StackSetOperationId
	waiting := must(askSDK(sdk.ListStackSetOperations, `{"stack_set_name": "baseline", "filter": "status==QUEUE_IN_PROGRESS"}`))
	assert.Equal(t, []string{queued}, columnOf(waiting.StackSetOperations, "operation_id"))
	stop(held)
	w.requireEnds(t, &queued, model.OperationComplete)
	assert.Equal(t, "base-platform", w.networkIn(0))
	assert.Nil(t, must(askSDK(sdk.ShowStackInstance, `{"stack_set_name": "baseline", "stack_instance_addr": "cn-north-4/team-01"}`)).VarOverrides)
}

func (w *setWorld) refuseOtherIDs(t *testing.T) {
	sdk := w.sdk
	const other = `{"stack_set_name": "baseline", "stack_set_id": "` + anotherID + `", "stack_instance_addr": "cn-north-4/team-01", "stack_set_operation_id": "any",
		"body": {"stack_set_id": "` + anotherID + `", "stack_set_description": "", ` + onFirstTeam + `}}`
	requireGuarded(t,
		errorOf(askSDK(sdk.ShowStackSetMetadata, other)), errorOf(askSDK(sdk.UpdateStackSet, other)), errorOf(askSDK(sdk.DeleteStackSet, other)),
		errorOf(askSDK(sdk.ShowStackSetTemplate, other)), errorOf(askSDK(sdk.DeployStackSet, other)), errorOf(askSDK(sdk.CreateStackInstance, other)),
		errorOf(askSDK(sdk.UpdateStackInstances, other)), errorOf(askSDK(sdk.DeleteStackInstance, other)), errorOf(askSDK(sdk.DeleteStackInstanceDeprecated, other)),
		errorOf(askSDK(sdk.ListStackInstances, other)), errorOf(askSDK(sdk.ShowStackInstance, other)),
		errorOf(askSDK(sdk.ListStackSetOperations, other)), errorOf(askSDK(sdk.ShowStackSetOperationMetadata, other)))
}

func (w *setWorld) deleteEverything(t *testing.T) {
	sdk := w.sdk
	first := must(orderOf(sdk.DeleteStackInstance, onFirstTeam))
	second := must(orderOf(sdk.DeleteStackInstanceDeprecated, `"stack_set_id": %q, "deployment_targets": {"regions": ["cn-north-4"], "domain_ids": ["team-02"]}`, w.id))
	w.requireEnds(t, first.StackSetOperationId, model.OperationComplete)
	w.requireEnds(t, second.StackSetOperationId, model.OperationComplete)
	assert.Empty(t, w.networkIn(0)+w.networkIn(1))
	assert.Empty(t, *must(askSDK(sdk.ListStackInstances, baselineSet)).StackInstances)
	must(askSDK(sdk.DeleteStackSet, baselineSet))
	requireRefused(t, errorOf(askSDK(sdk.ShowStackSetMetadata, baselineSet)), 404, "RF.10013000")
}
