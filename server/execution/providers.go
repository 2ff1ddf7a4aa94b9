package execution

import (
	"context"
	"slices"

	"stackwright/server/engine"
	"stackwright/server/gateway"
	"stackwright/server/model"
	"stackwright/server/provider/huawei"
	"stackwright/server/provider/sandbox"
	"stackwright/server/provider/script"
)

// Target is the environment that a job acts on, with its opened credentials.
type Target struct {
	StackID     string
	StackName   string
	Environment model.Environment
	Kubeconfig  []byte
	KubeContext string
	Huawei      *huawei.Keys
	SSH         *script.SSH
	// Objects holds a simulated environment's resources.
	Objects sandbox.Objects
	// AllowedProviders are the sources that an untrusted environment may use, beside the built-in ones.
	AllowedProviders []string
	// ProviderSettings are the environment's, by canonical source.
	ProviderSettings map[string]ProviderSettings
	// Added lets the sandbox stand in for more providers than the runner's Schemas.
	Added AddedSchemas
}

// lineup chooses what serves each provider of one job.
type lineup struct {
	*Runner
	job   Job
	state *engine.State
	// types are the resource and data source types of the configuration and the state.
	types []string
	pins  map[string]string
}

func (r *Runner) newLineup(job Job, state *engine.State) *lineup {
	l := &lineup{Runner: r, job: job, state: state, types: slices.Clone(job.Bundle.Types), pins: map[string]string{}}
	for _, instance := range state.Instances {
		l.types = append(l.types, instance.Type)
	}
	return l
}

func (l *lineup) providers(ctx context.Context, needs []need) (served []gateway.Provider, err error) {
	if err := l.check(needs, l.job.Target); err != nil {
		return nil, err
	}
	for _, needed := range needs {
		provider := gateway.Provider{Source: needed.Source, Aliases: engine.SourceAliases(needed.Source)}
		switch effect := Touches(needed.Source); {
		case effect == TouchesCluster:
			provider.Launcher, err = l.builtinKubernetes()
		case effect == TouchesHosts:
			provider.Launcher, err = l.builtinScript()
		case engine.IsPrivate(needed.Source):
			provider.Settings = l.job.Target.ProviderSettings[needed.Source].forGateway()
			provider.Launcher, err = l.private(ctx, needed)
		case l.job.Target.Environment.Simulated:
			provider.Launcher, err = l.simulated(ctx, needed)
		case effect == TouchesCloud:
			provider.Settings = huaweiSettings(l.job.Target)
			provider.Launcher, err = l.real(ctx, needed)
		default:
			provider.Settings = l.job.Target.ProviderSettings[needed.Source].forGateway()
			provider.Launcher, err = l.real(ctx, needed)
		}
		if err != nil {
			return nil, err
		}
		served = append(served, provider)
	}
	return served, nil
}

func (l *lineup) real(ctx context.Context, needed need) (gateway.Launcher, error) {
	installed, err := l.install(ctx, needed)
	return gateway.External(installed.Path), err
}

func (l *lineup) install(ctx context.Context, needed need) (engine.InstalledProvider, error) {
	installed, err := l.Installer.Install(ctx, needed.Source, needed.wanted(l.job.Pins))
	if err == nil {
		l.pins[needed.Source] = installed.Version
	}
	return installed, err
}
