package console_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/api/wire"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/providers"
	"stackwright/server/servertest"
	"stackwright/static"
	"stackwright/store"
	"stackwright/views"
)

// hiddenName is in the name of all that belongs to the walked environments, and of nothing else.
var hiddenName = regexp.MustCompile(`.{0,40}classified.{0,40}`)

const hiddenSecret = "Never-shown-1"

// world is a server with one of everything, and a visitor of each kind.
type world struct {
	*servertest.Server
	visitors map[string]*visitor
	// programs have the same users' access keys, and no session.
	programs map[string]*visitor
	// objects is what the rules' $names stand for.
	objects map[string]string
	db      *store.Store
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newWorld puts the outsider in the sandbox, with a stack that shares a template with the walked one and feeds it.
func newWorld(t *testing.T) *world {
	s, ctx := servertest.Start(t), t.Context()
	simulated := must(s.Environments.Create(ctx, s.Admin, model.EnvironmentSettings{Name: "classified-simulated", Simulated: true, Account: "classified-account", Region: "cn-north-4", Folder: "classified-folder"}))
	connected := must(s.Environments.Create(ctx, s.Admin, model.EnvironmentSettings{Name: "classified-real"}))
	must(s.Environments.SetSimulation(ctx, s.Admin, simulated.ID, model.Simulation{}))
	outsider := s.AddUser(t, "outsider", map[string]model.Role{s.Sandbox.ID: model.Deployer})
	users := map[string]model.Actor{"admin": s.Admin, "outsider": outsider, "newcomer": s.AddUser(t, "newcomer", nil)}
	for _, role := range []model.Role{model.Viewer, model.Deployer} {
		users[string(role)] = s.AddUser(t, string(role), map[string]model.Role{simulated.ID: role, connected.ID: role})
	}
	bystander := s.AddUser(t, "bystander", nil)

	template := s.Upload(t, "net.yaml", networkBlueprint)
	own := s.Deploy(t, model.Proposal{Name: "outpost", TemplateID: template.ID})
	walked := s.Deploy(t, model.Proposal{
		Name: "classified-stack", EnvironmentID: simulated.ID, TemplateID: template.ID,
		Inputs: map[string]string{"password": hiddenSecret}, Bound: map[string]string{"label": "sandbox/outpost/label"},
	})
	plan := s.Plan(t, model.Proposal{
		StackID: walked.Stack.ID, TemplateID: template.ID, PlanName: "classified-plan",
		Inputs: map[string]string{"label": "classified-input", "password": hiddenSecret},
	})
	resource := must(s.Environments.Resources(ctx, s.Admin, simulated.ID, model.Paging{})).Items[0]

	hook := addExtras(t, s, "guard", "part", "dice")
	must(s.Profiles.Upload(ctx, s.Admin, "part", model.File{Name: "part.yaml", Content: []byte("tosca_definitions_version: tosca_2_0\nnode_types: {Part: {description: A part}}")}))
	price := must(s.Prices.Create(ctx, s.Admin, model.PriceText{ResourceType: "huaweicloud_vpc", Billing: "prepaid", Per: "month", Price: "1"}))
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(receiver.Close)
	webhook, _, err := s.Webhooks.Create(ctx, s.Admin, model.WebhookSettings{Name: "classified-webhook", URL: receiver.URL + "/" + hiddenSecret, Kinds: []string{model.NoticeRunFinished}})
	require.NoError(t, err)

	w := &world{Server: s, visitors: map[string]*visitor{}, db: must(store.OpenAt(ctx, s.Config.Location())), objects: map[string]string{
		"simulated": simulated.ID, "real": connected.ID, "sandbox": s.Sandbox.ID,
		"resource": url.Values{"type": {resource.Type}, "resource": {resource.ID}}.Encode(),
		"template": template.ID, "hcl": s.Upload(t, "main.tf", `output "a" { value = 1 }`).ID,
		"stack": walked.Stack.ID, "deployment": walked.Deployment.ID, "plan": plan.ID, "outpost": own.Stack.ID,
		"planState": url.QueryEscape(views.PlanState(plan.Plan)),
		"hook":      hook.ID, "price": price.ID, "webhook": webhook.ID, "delivery": must(s.Webhooks.SendTest(ctx, s.Admin, webhook.ID)).ID,
		"user": bystander.ID, "outsider": outsider.ID, "key": must(s.Auth.CreateKey(ctx, bystander, "classified-key")).ID,
		"password": url.QueryEscape(servertest.AdminPassword), "asset": static.URL("logo.svg"),
	}}
	w.addStackSet(t, template.ID, simulated.ID)
	w.addAPI(t, users, simulated, receiver.URL)
	t.Cleanup(func() { require.NoError(t, w.db.Close()) })
	for _, name := range anyone {
		v := newStranger(t, s)
		if v.page("/signin"); name != "stranger" {
			v = newVisitor(t, s, name)
		}
		v.header.Set("X-CSRF-Token", v.csrf)
		w.visitors[name] = v
	}
	return w
}

// addExtras adds a hook, a module and a private provider.
func addExtras(t *testing.T, s *servertest.Server, hookName, moduleName, providerName string) model.Hook {
	ctx := t.Context()
	hook := must(s.Hooks.Create(ctx, s.Admin, model.NewHook{Name: hookName, First: model.NewHookVersion{
		Version: "1.0.0", Policy: model.File{Content: []byte(`package policy
hook_result := {"is_passed": false, "err_msg": json.marshal(input)}`)},
	}}))
	must(s.Modules.Create(ctx, s.Admin, moduleName, "", &modules.Upload{Version: "1.0.0", File: model.File{Name: "part.zip", Content: []byte(zipped(t, "main.tf", `output "a" { value = 1 }`))}}))
	must(s.Providers.CreatePrivate(ctx, s.Admin, providers.PrivateRequest{Name: providerName, First: providers.VersionRequest{Version: "1.0.0", FunctionGraphURN: "urn:fss:r:p:function:default:f"}}))
	return hook
}

// addAPI adds the programs, the spare objects and the parts of requests that apiRules use.
func (w *world) addAPI(t *testing.T, users map[string]model.Actor, simulated model.Environment, receiver string) {
	const text = `output "a" { value = 1 }`
	addExtras(t, w.Server, "spare", "spare", "spare")
	w.Upload(t, "spare.tf", text)
	plan := w.Plan(t, model.Proposal{
		Name: "classified-spare", EnvironmentID: simulated.ID, TemplateID: w.objects["hcl"], PlanName: "classified-plan", DeletionProtection: true,
	})
	maps.Copy(w.objects, map[string]string{
		"project": "/v1/" + simulated.ProjectID, "in": "/api/environments/" + simulated.Name, "sparePlan": plan.ID, "archive": receiver + "/part.zip",
		"file":    string(must(json.Marshal(wire.File{Name: "main.tf", Content: []byte(text)}))),
		"body":    `"template_body": ` + strconv.Quote(text),
		"policy":  `"policy_body": ` + strconv.Quote("package policy\nhook_result := {\"is_passed\": true}"),
		"targets": `"deployment_targets": {"regions": ["cn-north-4"], "domain_ids": ["classified-account"]}`,
	})
	w.programs = map[string]*visitor{}
	for _, name := range anyone {
		w.programs[name] = newStranger(t, w.Server)
		if user, ok := users[name]; ok {
			key := must(w.Auth.CreateKey(t.Context(), user, ""))
			w.objects[name+"Key"] = key.ID
			w.programs[name].header.Set("Authorization", "Bearer "+key.BearerToken())
		}
	}
}

// changes lists what the audit trail has of operations that were not refused.
func (w *world) changes(t *testing.T) (done []string) {
	for _, trace := range must(w.db.Traces(t.Context(), store.TraceFilter{Rating: "normal"}, 0, 1000)) {
		done = append(done, strings.Join([]string{trace.UserName, trace.Name, trace.ResourceName}, " "))
	}
	require.NotEmpty(t, done)
	return done
}
