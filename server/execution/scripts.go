package execution

import (
	"context"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"stackwright/server/gateway"
	"stackwright/server/provider/sandbox"
	"stackwright/server/provider/script"
	"stackwright/server/tosca"
)

// WorkspacesFolder is in the data folder, and so closed to untrusted runs. Unlike a run's folder, it is never swept.
const WorkspacesFolder = "workspaces"

func (l *lineup) builtinScript() (gateway.Launcher, error) {
	target := l.job.Target
	workspaces, err := filepath.Abs(filepath.Join(l.DataDir, WorkspacesFolder))
	options := script.Options{
		Owner: target.StackID, Workspaces: workspaces, SSH: target.SSH, Offline: l.Installer.Offline,
		Decode: tosca.Decode, Follow: l.job.OnScript, Say: l.job.Phrasebook.recording(l.Say),
	}
	for _, instance := range l.state.Instances {
		if instance.Provider == script.Source {
			options.Existing = append(options.Existing, instance.Attributes)
		}
	}
	if target.Environment.Simulated {
		options.Simulate = func(ctx context.Context, key string, undo bool) error {
			change := sandbox.Change{Operation: sandbox.Create, Name: key, Types: []string{script.ResourceType}, Write: func(sandbox.Tx) error { return nil }}
			if undo {
				change.Operation = sandbox.Delete
			}
			return sandbox.Perform(ctx, target.Objects, target.Environment.Simulation, change)
		}
	}
	return gateway.InProcess(func() tfprotov6.ProviderServer { return script.New(options) }), err
}
