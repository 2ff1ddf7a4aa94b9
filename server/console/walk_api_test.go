package console_test

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"stackwright/server/api/wire"
)

func (p probe) isAPI() bool {
	return strings.HasPrefix(p.address, "/v1/") || strings.HasPrefix(p.address, "/api/") || p.address == "/metrics"
}

// call sends a probe to the API. RFS answers 403 to a wrong state too, which here becomes the console's 409.
func (v *visitor) call(p probe) reply {
	got := v.send(p.method, p.address, echo.MIMEApplicationJSON, strings.NewReader(p.body))
	var refusal wire.Error
	if got.status == http.StatusForbidden && json.Unmarshal([]byte(got.body), &refusal) == nil && refusal.Code != "RF.10012507" {
		got.status = http.StatusConflict
	}
	return got
}

// apiRules are walked before the console's, and so destroy only spare objects.
var apiRules = []ruleGroup{
	{anyone, `
		GET /api/openapi.json
		GET /api/downloads/main.tf?token=none => 403`},
	{admins, `
		GET /metrics`},

	// Beyond RFS.
	{signedIn, `
		GET /api/me
		GET /api/keys
		POST /api/keys
		GET /api/environments
		GET /api/templates
		GET /api/templates/net/content
		GET /api/stacks
		GET /api/stacks?search=class
		GET /api/approvals`},
	{authors, `
		POST /api/templates/pushed/versions {"file": $file}
		POST /api/templates/main/versions {"file": $file}`},
	{outsiders, `
		GET /api/environments/sandbox/stacks/outpost/events/stream?until_settled=true`},
	{admins, `
		GET /api/environments/sandbox/stacks/outpost?stack_id=$stack => 404`},
	{viewers, `
		GET /api/environments/classified-real
		GET /api/stacks?environment=classified-simulated
		GET $in/stacks/classified-stack
		GET $in/stacks/classified-stack?stack_id=$stack
		GET $in/stacks/classified-stack/resources
		GET $in/stacks/classified-stack/outputs
		GET $in/stacks/classified-stack/events
		GET $in/stacks/classified-stack/events/stream?until_settled=true
		GET $in/stacks/classified-stack/drift?wait=1
		GET $in/stacks/classified-stack/plans
		GET /api/plans/$plan
		GET /api/plans/$plan?wait=1`},
	{deployers, `
		POST $in/stacks/classified-stack/outputs/label/reveal
		POST $in/stacks/classified-spare/cancel
		POST $in/stacks/classified-spare/cancel {"force": true}
		POST $in/stacks/classified-spare/rollback
		POST $in/stacks/classified-spare/drift
		DELETE $in/stacks/classified-spare
		POST /api/plans/$sparePlan/approve
		POST /api/plans/$sparePlan/apply
		DELETE /api/plans/$sparePlan
		POST $in/stacks/classified-spare/plans {"destroy": true}
		POST $in/stacks/classified-spare/plans {"template_name": "net", "keep_inputs": true}
		POST $in/stacks/classified-new/plans {"file": $file}`},
	{admins, `
		GET /api/audit
		DELETE /api/keys/$key
		POST /api/environments {"name": "posted", "simulated": true}
		PATCH /api/environments/classified-real {"description": "new"}
		DELETE /api/environments/classified-simulated`},

	// Templates. The library is shared, but the path names an environment.
	{viewers, `
		GET $project/templates
		GET $project/templates/net/metadata
		GET $project/templates/net/versions
		GET $project/templates/net/versions/V1/metadata
		GET $project/templates/net/versions/V1
		POST $project/template-analyses/variables {$body}`},
	{deployers, `
		POST $project/templates {"template_name": "posted", $body}
		PATCH $project/templates/spare/metadata {"template_description": "new"}
		POST $project/templates/spare/versions {$body}
		DELETE $project/templates/spare/versions/V1
		DELETE $project/templates/spare`},

	// Stacks and execution plans.
	{viewers, `
		GET $project/stacks
		GET $project/stacks/classified-stack/metadata
		GET $project/stacks/classified-stack/templates
		GET $project/stacks/classified-stack/events
		GET $project/stacks/classified-stack/resources
		GET $project/stacks/classified-stack/outputs
		GET $project/stacks/classified-stack/execution-plans
		GET $project/stacks/classified-stack/execution-plans/classified-plan
		GET $project/stacks/classified-stack/execution-plans/classified-plan/metadata
		GET $project/stacks/classified-stack/execution-plans/classified-plan/prices`},
	{deployers, `
		POST $project/stacks {"stack_name": "classified-posted"}
		POST $project/stacks {"stack_name": "classified-deployed", $body}
		PATCH $project/stacks/classified-spare {"description": "new"}
		POST $project/stacks/classified-spare/execution-plans {"execution_plan_name": "posted", $body}
		POST $project/stacks/classified-spare/execution-plans/classified-plan
		DELETE $project/stacks/classified-spare/execution-plans/classified-plan
		POST $project/stacks/classified-spare/deployments {$body}
		POST $project/stacks/classified-spare/continuations
		POST $project/stacks/classified-spare/rollbacks
		POST $project/stacks/classified-spare/deletion {"retain_all_resources": true}
		DELETE $project/stacks/classified-spare`},

	// Stack sets. The set's rollout is under review, so no other operation begins.
	{signedIn, `
		GET /v1/stack-sets
		GET /v1/stack-sets/baseline/metadata
		GET /v1/stack-sets/baseline/templates
		GET /v1/stack-sets/baseline/stack-instances
		GET /v1/stack-sets/baseline/operations
		GET /v1/stack-sets/baseline/operations/$rollout/metadata`},
	{viewers, `
		GET /v1/stack-sets/baseline/stack-instances/cn-north-4/classified-account else 404`},
	{authors, `
		POST /v1/stack-sets {"stack_set_name": "posted", "managed_agency_name": "a", "administration_agency_name": "b", $body}`},
	{deployers, `
		PATCH /v1/stack-sets/baseline {"stack_set_description": "new"}
		POST /v1/stack-sets/baseline/deployments {$targets, $body}
		POST /v1/stack-sets/baseline/stack-instances {$targets}
		PATCH /v1/stack-sets/baseline/stack-instances {$targets}
		POST /v1/stack-sets/baseline/stack-instances/deletion {$targets}
		DELETE /v1/stack-sets/baseline/stack-instances {$targets}
		DELETE /v1/stack-sets/baseline`},

	// Hooks, private providers and modules. The fetcher refuses $archive, which is on loopback.
	{signedIn, `
		GET /v1/private-hooks
		GET /v1/private-hooks/guard/metadata
		GET /v1/private-hooks/guard/versions
		GET /v1/private-hooks/guard/versions/1.0.0/metadata
		GET /v1/private-hooks/guard/versions/1.0.0/policies
		GET /v1/private-providers
		GET /v1/private-providers/dice/metadata
		GET /v1/private-providers/dice/versions
		GET /v1/private-providers/dice/versions/1.0.0/metadata
		GET /v1/private-modules
		GET /v1/private-modules/part/metadata
		GET /v1/private-modules/part/versions
		GET /v1/private-modules/part/versions/1.0.0/metadata
		GET /v1/private-modules/part/versions/1.0.0`},
	{admins, `
		POST /v1/private-hooks {"hook_name": "posted", "hook_version": "1.0.0", $policy}
		PATCH /v1/private-hooks/spare/metadata {"hook_description": "new"}
		POST /v1/private-hooks/spare/versions {"hook_version": "2.0.0", $policy}
		POST /v1/private-hooks/spare/versions {"hook_version": "3.0.0", "policy_uri": "$archive"} => 400
		DELETE /v1/private-hooks/spare/versions/1.0.0
		DELETE /v1/private-hooks/spare
		POST /v1/private-providers {"provider_name": "posted"}
		PATCH /v1/private-providers/spare/metadata {"provider_description": "new"}
		POST /v1/private-providers/spare/versions {"provider_version": "2.0.0", "function_graph_urn": "urn:fss:r:p:function:default:f"}
		DELETE /v1/private-providers/spare/versions/1.0.0
		DELETE /v1/private-providers/spare
		POST /v1/private-modules {"module_name": "posted"}
		PATCH /v1/private-modules/spare/metadata {"module_description": "new"}
		POST /v1/private-modules/spare/versions {"module_version": "2.0.0", "module_uri": "$archive"} => 400
		DELETE /v1/private-modules/spare/versions/1.0.0
		DELETE /v1/private-modules/spare`},
}
