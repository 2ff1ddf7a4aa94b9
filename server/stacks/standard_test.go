package stacks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/diagram"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
	"stackwright/server/testkit/sshtest"
	"stackwright/views/i18n"
)

const hostileText = "$(touch owned) `id` ${var.x} %{if} $${ \"'\\ 你好\n-n *"

var (
	dbUp    = []string{"db create", "db start"}
	dbDown  = []string{"db stop on 5432", "db delete"}
	appUp   = []string{"app create", "pre_configure_source", "pre_configure_target", "app configure", "post_configure_source", "post_configure_target", "app start as shop", "add_target", "add_source"}
	appDown = []string{"remove_target", "app stop", "app delete"}
)

// twoTier is a stack of testdata/two-tier, whose scripts note in a journal that they ran.
type twoTier struct {
	*servertest.Server
	t        *testing.T
	files    archive.Files
	journal  string
	proposal model.Proposal
}

func startTwoTier(t *testing.T) *twoTier {
	testkit.FirstPassOnly(t)
	t.Parallel()
	w := &twoTier{Server: servertest.Start(t), t: t, files: must(archive.ReadFolder(os.DirFS("testdata/two-tier"))), journal: filepath.Join(t.TempDir(), "journal")}
	w.proposal = model.Proposal{Name: "shop", EnvironmentID: w.Local.ID, Inputs: map[string]string{"journal": w.journal, "password": password, "greeting": hostileText}}
	return w
}

func (w *twoTier) proposed() model.Proposal {
	w.proposal.Source = &model.Source{Format: model.Blueprint, FileName: "two-tier.zip", Content: w.files.Zip()}
	return w.proposal
}

func (w *twoTier) deploy() model.Snapshot {
	deployed := w.Deploy(w.t, w.proposed())
	w.proposal.StackID = deployed.Stack.ID
	return deployed
}

func (w *twoTier) remove() {
	require.Equal(w.t, model.DeletionComplete, w.Apply(w.t, w.PlanDeletion(w.t, w.proposal.StackID)).Stack.Status)
}

// ran lists what has run since it was last asked.
func (w *twoTier) ran() []string {
	content := must(os.ReadFile(w.journal))
	require.NoError(w.t, os.Truncate(w.journal, 0))
	return strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
}

func (w *twoTier) told(node string) (lines []string) {
	for _, event := range slices.Backward(must(w.Stacks.Events(w.t.Context(), w.Admin, w.proposal.StackID, model.EventQuery{}))) {
		if event.NodeName == node {
			lines = append(lines, i18n.English.Say(event.Message))
		}
	}
	return lines
}

func (w *twoTier) deployAndCheck(host, loaded string) {
	t, deployed := w.t, w.deploy()
	assert.Equal(t, slices.Concat(dbUp, appUp), w.ran())
	assert.Equal(t, hostileText+"|"+password+`|{"debug":true,"ports":[5432]}|`, string(must(os.ReadFile(w.journal+".inputs"))))
	assert.Equal(t, map[string]string{"port": "5432"}, shownOutputs(t, w.Server, deployed.Stack.ID))
	assert.Equal(t, map[string]diagram.State{"machine": diagram.Ready, "db": diagram.Ready, "app": diagram.Ready}, liveStates(t, w.Server, deployed))
	told := w.told("db")
	require.Len(t, told, 8)
	assert.Equal(t, []string{"Started the step create", loaded, "Finished the step create"}, []string{told[0], told[2], told[3]})
	assert.Regexp(t, `^Running create \(scripts/db-create.sh\) on `+host, told[1])
	assert.Contains(t, told, "the key is ********")
	assert.NotContains(t, fmt.Sprint(must(w.Stacks.Resources(t.Context(), w.Admin, deployed.Stack.ID, model.Paging{}))), "made-42")
	assert.Contains(t, w.told("app"), "signing in with ********")
}

func TestTwoNodesDeployUpdateAndGoOnThisMachine(t *testing.T) {
	w := startTwoTier(t)
	_, err := w.Stacks.Propose(t.Context(), w.Admin, w.proposed())
	require.NotNil(t, problem.AsRefusal(err), "%v", err)
	refused := problem.AsRefusal(err).Problems[0]
	assert.Equal(t, "hcl.trust.script", refused.Message.Code)
	assert.Contains(t, strings.Split(string(w.files[refused.File]), "\n")[refused.Range.Start.Line-1], "scripts/db-create.sh")

	trustLocal(t, w.Server, true)
	w.deployAndCheck("localhost", "loaded: create table orders")

	w.proposal.Inputs["greeting"] = "goodbye"
	blueprint := strings.Replace(string(w.files["blueprint.yaml"]), "note: db delete", "note: db delete anew", 1)
	blueprint = strings.Replace(blueprint, "scripts/db-create.sh", "{primary: scripts/db-create.sh, timeout: 600}", 1)
	w.files["blueprint.yaml"] = []byte(blueprint)
	w.deploy()
	assert.Equal(t, slices.Concat(appDown[:2], appUp[3:]), w.ran())
	assert.Subset(t, w.told("app"), []string{"Finished the step stop", "Dropped the step configure"})
	assert.Contains(t, w.told("db"), "Kept the script of delete for later")

	withoutApp, _, _ := strings.Cut(blueprint, "    app:\n")
	w.files["blueprint.yaml"] = []byte(withoutApp)
	w.deploy()
	assert.Equal(t, appDown, w.ran())

	w.remove()
	assert.Equal(t, []string{dbDown[0], "db delete anew"}, w.ran())
	assert.Empty(t, must(os.ReadDir(filepath.Join(w.Config.DataDir, execution.WorkspacesFolder))))
	assertInNoFile(t, w.Config.DataDir, password)
}

func TestTwoNodesDeployUpdateAndGoOverSSH(t *testing.T) {
	w := startTwoTier(t)
	sshd := sshtest.Start(t)
	trustLocal(t, w.Server, true)
	must(w.Environments.SetSSH(t.Context(), w.Admin, w.Local.ID, sshd.Settings()))
	w.proposal.Inputs["address"] = sshtest.Address
	w.deployAndCheck(".*@127.0.0.1:", "loaded: create table orders, over SSH")
	workspaces := filepath.Join(sshd.Home, ".stackwright", "workspaces")
	assert.Len(t, must(os.ReadDir(workspaces)), 2)

	w.files["blueprint.yaml"] = []byte(strings.Replace(string(w.files["blueprint.yaml"]), "value: add_source", "value: add_source anew", 1))
	w.deploy()
	assert.Equal(t, []string{"add_source anew"}, w.ran())

	w.remove()
	assert.Equal(t, slices.Concat(appDown, dbDown), w.ran())
	assert.Empty(t, must(os.ReadDir(workspaces)))
}

func TestAMissingScriptIsNotBlamedOnTheValues(t *testing.T) {
	w := startTwoTier(t)
	w.proposal.Source = &model.Source{Format: model.Blueprint, FileName: "blueprint.yaml", Content: w.files["blueprint.yaml"]}
	requireRefusal(t, errorOf(w.Stacks.Propose(t.Context(), w.Admin, w.proposal)), problem.Invalid, "lifecycle.refused")
}

func TestTheSandboxSaysWhatTwoNodesWouldRun(t *testing.T) {
	w := startTwoTier(t)
	w.proposal.EnvironmentID = w.Sandbox.ID
	plan := w.Plan(t, w.proposed())
	assert.Equal(t, map[string]diagram.State{"machine": diagram.Ready, "db": diagram.Add, "app": diagram.Add}, statesByName(plan.Diagram, plan.Marks))
	deployed := w.Apply(t, plan).Stack
	require.Equal(t, model.DeploymentComplete, deployed.Status, i18n.English.Say(deployed.StatusMessage))
	w.proposal.StackID = deployed.ID
	assert.Contains(t, w.told("app"), "Simulated: configure (scripts/app-configure.sh) would run on localhost with the inputs greeting, journal, password, settings.")
	assert.NoFileExists(t, w.journal)
}
