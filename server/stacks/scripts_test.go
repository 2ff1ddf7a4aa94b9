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

	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
	"stackwright/server/testkit/sshtest"
	"stackwright/views/i18n"
)

func startScripts(t *testing.T) (*servertest.Server, model.Proposal) {
	testkit.FirstPassOnly(t)
	t.Parallel()
	s := servertest.Start(t)
	template := s.Upload(t, "scripts.tf", fixture(t, "scripts.tf"))
	return s, model.Proposal{
		Name: "site", EnvironmentID: s.Local.ID, TemplateID: template.ID, Inputs: map[string]string{"password": "first-half\nsecond-half"},
	}
}

func trustLocal(t *testing.T, s *servertest.Server, trusted bool) {
	settings := s.Local.Settings()
	settings.Trusted = trusted
	must(s.Environments.Update(t.Context(), s.Admin, s.Local.ID, settings))
}

// scriptStory lists, oldest first, what a stack's events say of the operation with a key.
func scriptStory(t *testing.T, s *servertest.Server, stackID, key string) (story []string) {
	for _, event := range slices.Backward(must(s.Stacks.Events(t.Context(), s.Admin, stackID, model.EventQuery{}))) {
		if event.Address != script.ResourceType+"."+key {
			continue
		}
		assert.Equal(t, event.Address, event.NodeName)
		if event.Type == model.EventLog {
			story = append(story, strings.TrimSpace(i18n.English.Say(event.Message)))
		} else {
			story = append(story, string(event.Type))
		}
	}
	return story
}

func TestScriptsRunOnlyWithTrustAndTheirOutputIsMasked(t *testing.T) {
	s, proposal := startScripts(t)
	ctx := t.Context()
	require.NoError(t, s.Environments.SetAllowedProviders(ctx, s.Admin, []string{script.Source}))
	_, err := s.Stacks.Propose(ctx, s.Admin, proposal)
	require.NotNil(t, problem.AsRefusal(err), "%v", err)
	assert.Equal(t, "hcl.trust.script", problem.AsRefusal(err).Problems[0].Message.Code)

	trustLocal(t, s, true)
	proposal.Inputs["last_line"] = "exit 3"
	failed := s.Apply(t, s.Plan(t, proposal)).Stack
	assert.Contains(t, i18n.English.Say(failed.StatusMessage), "start.sh failed on localhost with exit status 3.\ngot ********")
	assert.Equal(t, []string{
		"CREATION_IN_PROGRESS", "Running Standard.create (create.sh) on localhost.", "********", "********", ".********…", "CREATION_COMPLETE",
	}, scriptStory(t, s, failed.ID, "create"))
	assert.Equal(t, "scripts.no_export", problem.AsRefusal(errorOf(s.Stacks.Export(ctx, s.Admin, failed.ID))).Message.Code)

	plan := s.Plan(t, update(failed, map[string]string{"last_line": "echo started"}))
	require.Len(t, plan.Changes, 1)
	assert.Equal(t, "An earlier run did not finish this step. Runs stop.sh on localhost to clean up, then start.sh on localhost again.", i18n.English.Say(plan.Changes[0].Reason))
	text := plan.Changes[0].Attributes[0]
	assert.Equal(t, []string{"run.files.start.sh", "echo \"got $token\"\nexit 3\n", "echo \"got $token\"\necho started\n"}, []string{text.Path, *text.Before, *text.After})
	deployed := s.Apply(t, plan)
	require.Equal(t, model.DeploymentComplete, deployed.Stack.Status)
	assert.Equal(t, []string{
		"CREATION_FAILED", "ERROR", "DELETION_IN_PROGRESS", "Running stop.sh on localhost.", "stopped", "DELETION_COMPLETE",
		"CREATION_IN_PROGRESS", "Running start.sh on localhost.", "got ********", "started", "CREATION_COMPLETE",
	}, scriptStory(t, s, failed.ID, "start")[3:])
	shown := fmt.Sprint(deployed, must(s.Stacks.Resources(ctx, s.Admin, failed.ID, model.Paging{})), string(must(s.Stacks.MaskedPlan(ctx, s.Admin, plan.ID))), s.Log())
	assert.NotContains(t, shown, "token-42", "the output of a script with a secret input is secret")
	assert.NotContains(t, shown, "second-half")

	trustLocal(t, s, false)
	_, err = s.Stacks.ProposeDeletion(ctx, s.Admin, failed.ID)
	require.NotNil(t, problem.AsRefusal(err), "%v", err)
	assert.Equal(t, "hcl.trust.script", problem.AsRefusal(err).Problems[0].Message.Code)
	trustLocal(t, s, true)
	s.Restart(t)
	workspaces := filepath.Join(s.Config.DataDir, execution.WorkspacesFolder)
	assert.Len(t, must(os.ReadDir(workspaces)), 1)
	assert.Equal(t, model.DeletionComplete, s.Apply(t, s.PlanDeletion(t, failed.ID)).Stack.Status)
	assert.Contains(t, scriptStory(t, s, failed.ID, "create"), "deleting with ********")
	assert.Empty(t, must(os.ReadDir(workspaces)))
}

func TestTheSandboxOnlySaysWhatWouldRun(t *testing.T) {
	s, proposal := startScripts(t)
	proposal.EnvironmentID, proposal.Inputs["address"] = s.Sandbox.ID, "web.invalid"
	plan := s.Plan(t, proposal)
	assert.Equal(t, "Runs Standard.create (create.sh) on web.invalid.", i18n.English.Say(plan.Changes[0].Reason))
	stack := s.Apply(t, plan).Stack
	assert.Equal(t, []string{
		"CREATION_IN_PROGRESS", "Simulated: Standard.create (create.sh) would run on web.invalid with the inputs late, password, port.", "CREATION_COMPLETE",
	}, scriptStory(t, s, stack.ID, "create"))
	assert.Contains(t, string(must(s.Stacks.DownloadState(t.Context(), s.Admin, stack.ID, 1)).Content), `"simulated-token"`)
	assert.NoDirExists(t, filepath.Join(s.Config.DataDir, execution.WorkspacesFolder))
}

func TestScriptsReachAHostOnceItsKeyIsKnown(t *testing.T) {
	testkit.Long(t)
	s, proposal := startScripts(t)
	sshd := sshtest.Start(t)
	trustLocal(t, s, true)
	settings := sshd.Settings()
	settings.KnownHosts, proposal.Inputs["address"] = "", sshtest.Address
	must(s.Environments.SetSSH(t.Context(), s.Admin, s.Local.ID, settings))
	refused := s.Apply(t, s.Plan(t, proposal)).Stack
	require.Equal(t, "scripts.ssh.key_unknown", refused.StatusMessage.Code)

	settings.PrivateKey, settings.KnownHosts = nil, refused.StatusMessage.Args["line"]
	must(s.Environments.SetSSH(t.Context(), s.Admin, s.Local.ID, settings))
	s.Deploy(t, update(refused, map[string]string{"address": sshtest.Address}))
	assert.Contains(t, scriptStory(t, s, refused.ID, "start"), "got ********")
	workspaces := filepath.Join(sshd.Home, ".stackwright", "workspaces")
	assert.Len(t, must(os.ReadDir(workspaces)), 1)
	assert.Equal(t, model.DeletionComplete, s.Apply(t, s.PlanDeletion(t, refused.ID)).Stack.Status)
	assert.Empty(t, must(os.ReadDir(workspaces)))
}
