package console_test

// audience is who may make a request, the least entitled first.
// The viewer and the deployer have those roles in the walked environments. The outsider deploys in another.
type audience []string

var (
	anyone    = audience{"stranger", "newcomer", "outsider", "viewer", "deployer", "admin"}
	signedIn  = audience{"newcomer", "outsider", "viewer", "deployer", "admin"}
	authors   = audience{"outsider", "deployer", "admin"}
	viewers   = audience{"viewer", "deployer", "admin"}
	deployers = audience{"deployer", "admin"}
	outsiders = audience{"outsider", "admin"}
	admins    = audience{"admin"}
)

type ruleGroup struct {
	who      audience
	requests string
}

// rules and apiRules give every route at least one line: METHOD ADDRESS [BODY] [=> STATUS] [else 404]. WS opens a websocket.
// A body is a form, JSON, or @FIELD=CONTENT for a file. $names are the objects of newWorld.
//
// Everyone outside the audience must be refused. Then everyone inside it makes each read, and the first of them
// makes each change, in the order given here.
var rules = []ruleGroup{
	{anyone, `
		GET /healthz
		HEAD /healthz
		GET /readyz
		HEAD /readyz
		GET $asset
		HEAD $asset
		GET /signin
		GET /setup
		GET /signin/oidc => 404
		GET /signin/oidc/callback => 401
		POST /setup
		POST /preferences theme=dark`},

	// The account.
	{signedIn, `
		GET /
		GET /engine
		GET /account/password
		POST /account/password
		GET /account/keys
		POST /account/keys`},
	{audience{"newcomer", "admin"}, `
		POST /account/keys/$newcomerKey/revoke`},
	{audience{"viewer", "admin"}, `
		DELETE /api/keys/$viewerKey
		POST /account/keys/$viewerKey/revoke`},
	{deployers, `
		POST /account/keys/$deployerKey/revoke`},
	{admins, `
		POST /engine/retry
		POST /account/keys/$key/revoke
		GET /people
		GET /people/new
		POST /people/new name=mallory&password=$password&repeat=$password&admin=true
		GET /people/$user
		POST /people/$user/access admin=true
		GET /people/$user/password
		POST /people/$user/password password=$password&repeat=$password
		POST /people/$user/disable
		POST /people/$user/enable
		POST /people/$user/delete
		GET /people/single-sign-on
		POST /people/single-sign-on
		POST /people/single-sign-on/delete`},

	// The library.
	{signedIn, `
		GET /templates
		GET /templates/$template
		GET /templates/$template?tab=versions
		GET /templates/$hcl
		GET /templates/$template/download
		GET /templates/$template/diff?from=1&to=1
		GET /elements
		GET /elements/HuaweiCloud.VPC.VPC
		GET /providers
		GET /designer/api/status
		GET /designer/api/types
		GET /designer/api/types/search?q=vpc
		GET /designer/api/types/HuaweiCloud.VPC.VPC
		GET /designer/api/library
		GET /designer/api/library/$template
		GET /designer/api/templates/$template
		GET /designer/api/templates/$template/file?sum=none => 404
		GET /designer/api/stacks?template=$template
		POST /designer/api/analysis {"text": "a: b"}
		POST /designer/api/arrangement {"text": "a: b"}
		POST /designer/api/definitions {"text": "a: b"}
		POST /designer/api/form {"text": "a: b"}
		POST /editor/api/analysis {"files": {"main.tf": ""}}`},
	{authors, `
		GET /designer
		GET /designer/$template
		GET /editor
		GET /editor/$hcl
		POST /designer/api/versions {"name": "drawn", "text": "a: b"}
		POST /editor/api/versions {"name": "written", "files": {"main.tf": ""}}
		POST /designer/api/presence {"templateId": "$template", "tab": "one"}
		POST /drafts/$template/discard
		GET /templates/upload
		POST /templates/upload @file=a: b
		GET /templates/$template/upload
		POST /templates/$template/upload @file=a: b
		GET /templates/$template/description
		POST /templates/$template/description description=new
		POST /templates/$template/delete-version?version=1
		POST /templates/$template/delete
		GET /deploy?template=$template`},
	{audience{"outsider"}, `
		POST /designer/api/draft {"user": "$outsider", "subject": "$template", "files": {"": "a: b"}}`},
	{admins, `
		GET /providers/add
		POST /providers/add
		GET /providers/upload
		POST /providers/upload @file={}
		POST /providers/none/remove => 404`},

	// Stacks and plans.
	{signedIn, `
		GET /stacks
		GET /stacks?q=class
		GET /stacks?environment=$simulated
		WS /stacks/live
		GET /deploy/outputs
		GET /deploy/outputs?search=class`},
	{outsiders, `
		GET /stacks/$outpost
		WS /stacks/$outpost/live
		POST /stacks/$outpost/delete => 409
		GET /deploy?stack=$outpost&plan=$plan => 404
		POST /stacks/$outpost/redeploy deployment=$deployment => 404`},
	{viewers, `
		GET /stacks/$stack
		GET /stacks/$stack?tab=resources
		GET /stacks/$stack?tab=outputs
		GET /stacks/$stack?tab=inputs
		GET /stacks/$stack?tab=template
		GET /stacks/$stack?tab=drift
		GET /stacks/$stack?tab=history
		GET /stacks/$stack?tab=plans
		GET /stacks/$stack?tab=state
		GET /stacks/$stack?tab=settings
		GET /stacks/$stack/events
		GET /stacks/$stack/timeline/download
		WS /stacks/$stack/live
		GET /plans/$plan
		GET /plans/$plan/cost
		GET /plans/$plan/cost/unpriced
		WS /plans/$plan/live?state=$planState`},
	{deployers, `
		GET /deploy?stack=$stack
		GET /deploy/choices?environment=$simulated&type=HuaweiCloud.VPC.VPC.Id
		POST /deploy?template=$template name=new&environment=$simulated&input.size=9
		POST /deploy?stack=$stack input.size=9
		POST /designer/api/preview {"stackId": "$stack", "text": "a: b"}
		POST /stacks/$stack/reveal name=label
		POST /stacks/$stack/key address=none => 404
		POST /stacks/$stack/continue
		POST /stacks/$stack/rollback
		POST /stacks/$stack/cancel
		POST /stacks/$stack/force confirm=true
		POST /stacks/$stack/dismiss address=none => 404
		POST /plans/$plan/approve
		POST /plans/$plan/import import.none=id
		POST /plans/$plan/again
		POST /plans/$plan/apply
		POST /plans/$plan/discard
		POST /stacks/$stack/import import.none=id
		POST /stacks/$stack/redeploy deployment=$deployment
		POST /stacks/$stack/catch-up
		POST /stacks/$stack/keep node=none&keep=true
		POST /stacks/$stack/drift/check
		POST /stacks/$stack/drift/accept
		POST /stacks/$stack/drift/revert
		POST /stacks/$stack/settings deletionProtection=true
		POST /stacks/$stack/delete`},
	{admins, `
		POST /stacks/$stack/export
		POST /stacks/$stack/states/1/download
		POST /stacks/$stack/states/1/restore confirm=true`},

	// Stack sets. Anyone may see a set, but not the targets in others' environments.
	{signedIn, `
		GET /stack-sets
		WS /stack-sets/live
		GET /stack-sets/$set
		GET /stack-sets/$set?tab=values
		GET /stack-sets/$set?tab=operations
		GET /stack-sets/$set?tab=drift
		WS /stack-sets/$set/live
		GET /rollouts/$rollout
		WS /rollouts/$rollout/live`},
	{viewers, `
		GET /stack-sets/$set/instances/$simulated`},
	{authors, `
		GET /stack-sets/new
		GET /stack-sets/new?template=$template
		POST /stack-sets/new?template=$template name=another
		GET /stack-sets/$set/settings
		GET /stack-sets/$set/update
		GET /stack-sets/$set/add
		POST /stack-sets/$set/check regions=cn-north-4&accounts=none
		GET /stack-sets/$set/overrides
		GET /stack-sets/$set/remove`},
	{deployers, `
		GET /stack-sets/$set/overrides?environment=$simulated
		POST /rollouts/$rollout/start concurrency=0
		POST /rollouts/$rollout/replan
		POST /rollouts/$rollout/resume
		POST /stack-sets/$set/settings description=new
		POST /stack-sets/$set/update
		POST /stack-sets/$set/add regions=cn-north-4&accounts=classified-account
		POST /stack-sets/$set/overrides environment=$simulated
		POST /stack-sets/$set/catch-up environment=$simulated
		POST /stack-sets/$set/remove environment=$simulated&resources=delete
		POST /stack-sets/$set/drift
		POST /stack-sets/$set/delete
		POST /rollouts/$rollout/stop`},

	// Environments.
	{signedIn, `
		GET /environments`},
	{viewers, `
		GET /environments/$simulated
		GET /environments/$real`},
	{admins, `
		GET /environments/providers
		POST /environments/providers
		GET /environments/management
		POST /environments/management
		POST /environments/management/remove
		GET /environments/bulk
		GET /environments/bulk/example.csv
		POST /environments/bulk/import @file=name
		POST /environments/bulk/simulated
		GET /environments/new
		POST /environments/new name=new&kind=simulated
		GET /environments/$real/edit
		POST /environments/$real/edit name=classified-renamed
		POST /environments/$real/trust confirm=true
		POST /environments/$real/kubernetes
		POST /environments/$real/kubernetes/contexts
		POST /environments/$real/kubernetes/check
		POST /environments/$real/kubernetes/remove
		POST /environments/$real/huawei
		POST /environments/$real/huawei/check
		POST /environments/$real/huawei/remove
		POST /environments/$real/ssh
		POST /environments/$real/ssh/remove
		POST /environments/$real/agencies
		POST /environments/$real/agencies/check
		POST /environments/$real/agencies/remove
		GET /environments/$real/providers/none => 404
		POST /environments/$real/providers/none => 404
		POST /environments/$real/provider-settings/remove
		POST /environments/$simulated/simulation
		GET /environments/$simulated/resource?$resource
		POST /environments/$simulated/resource?$resource
		POST /environments/$simulated/resource/delete?$resource
		POST /environments/$real/delete`},

	// Hooks, modules, profiles and private providers.
	{signedIn, `
		GET /hooks
		GET /hooks/$hook
		GET /hooks/$hook?try=1
		GET /hooks/$hook/download
		GET /modules
		GET /modules/part
		GET /modules/part?tab=versions
		GET /modules/part/download?version=1.0.0
		GET /profiles
		GET /profiles/stackwright.catalog
		GET /profiles/part
		GET /profiles/part?file=part.yaml
		GET /profiles/part/download
		GET /designer/api/profiles
		GET /providers/private
		GET /providers/private/dice`},
	{admins, `
		GET /hooks/new
		POST /hooks/new
		POST /hooks/new try=1&policy=package+policy
		POST /hooks/$hook/settings effect=NONE
		GET /hooks/$hook/versions/new
		POST /hooks/$hook/versions/new
		POST /hooks/$hook/versions/default version=1.0.0
		POST /hooks/$hook/versions/delete version=1.0.0
		POST /hooks/$hook/delete
		GET /modules/_upload
		POST /modules/_upload @file=no zip
		GET /modules/part/upload
		POST /modules/part/upload @file=no zip
		GET /modules/part/description
		POST /modules/part/description
		POST /modules/part/delete-version?version=1.0.0
		POST /modules/part/delete
		GET /profiles/_upload
		POST /profiles/_upload @file=no profile
		POST /profiles/part/delete
		GET /providers/new-private
		POST /providers/new-private @file=no program
		GET /providers/private/dice/versions
		POST /providers/private/dice/versions @file=no program
		GET /providers/private/dice/versions/1.0.0/binary
		POST /providers/private/dice/versions/1.0.0/binary @file=no program
		POST /providers/private/dice/description
		POST /providers/private/dice/versions/1.0.0/delete
		POST /providers/private/dice/delete`},

	// Prices, webhooks and the audit trail.
	{signedIn, `
		GET /prices
		GET /prices?book=sample
		GET /prices/export`},
	{admins, `
		GET /prices/import
		POST /prices/import @file=price
		POST /prices/currency currency=EUR
		GET /prices/new
		POST /prices/new
		GET /prices/$price
		POST /prices/$price
		POST /prices/$price/delete
		GET /webhooks
		GET /webhooks/new
		POST /webhooks/new
		GET /webhooks/$webhook
		GET /webhooks/$webhook/edit
		POST /webhooks/$webhook/edit
		POST /webhooks/$webhook/test
		POST /webhooks/$webhook/redeliver delivery=$delivery
		POST /webhooks/$webhook/rotate rotations=0
		POST /webhooks/$webhook/enable enabled=false
		POST /webhooks/$webhook/delete
		GET /allowed-hosts
		POST /allowed-hosts
		GET /audit
		GET /audit/export`},

	// These end the session of whoever makes them.
	{signedIn, `
		POST /signout`},
	{anyone, `
		POST /signin name=newcomer&password=$password`},
}
