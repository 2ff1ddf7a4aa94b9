package execution

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/google/uuid"

	"stackwright/server/engine"
	"stackwright/server/gateway"
	"stackwright/server/problem"
	"stackwright/server/schema"
)

// PrivateRelease is a version of a private provider that has a binary.
type PrivateRelease struct {
	Program engine.PrivateProgram
	Schema  func(context.Context) (*schema.Complete, error)
}

// PrivateFinder finds a version of a private provider. It refuses an empty version, an unknown one and one that has no
// binary. Only an unknown provider is a refusal of the kind NotFound.
type PrivateFinder func(ctx context.Context, name, version string) (PrivateRelease, error)

// privateVersion is the one that the configuration names. The pin serves only resources that it no longer has.
func (n need) privateVersion(pins map[string]string) string {
	switch {
	case n.onlyInState:
		return pins[n.Source]
	case engine.Meets(n.Version, n.Constraint):
		return n.Version
	}
	return engine.ExactVersion(n.Constraint)
}

// PrivateVersion is the version of a private provider that a run of the bundle would use, or "". The state may be empty.
func PrivateVersion(source string, bundle Bundle, state *engine.State, pins map[string]string) string {
	for _, needed := range needsOf(bundle.Providers, cmp.Or(state, &engine.State{})) {
		if needed.Source == source {
			return needed.privateVersion(pins)
		}
	}
	return ""
}

// private serves a private provider, which never comes from a mirror or a registry.
func (l *lineup) private(ctx context.Context, needed need) (gateway.Launcher, error) {
	name, _ := engine.PrivateName(needed.Source)
	version, target := needed.privateVersion(l.job.Pins), l.job.Target
	release, err := PrivateRelease{}, error(problem.Refuse(problem.NotFound, "private_providers.needs_server", "source", needed.Source))
	if l.Private != nil {
		release, err = l.Private(ctx, name, version)
	}
	if problem.Is(err, problem.NotFound) && target.Environment.Simulated && slices.Contains(l.StandsInFor(target), needed.Source) {
		return l.standIn(l.held(needed.Source)), nil // a schema file describes it
	} else if err != nil {
		return nil, err
	}
	l.pins[needed.Source] = version
	if target.Environment.Simulated {
		described, err := release.Schema(ctx)
		if err != nil {
			return nil, err
		}
		return l.standIn(described), nil
	}
	path, err := l.Installer.InstallPrivate(ctx, release.Program)
	if errors.Is(err, engine.ErrChecksum) {
		return nil, problem.Refuse(problem.Unavailable, "private_providers.damaged", "name", name, "version", version)
	}
	return gateway.External(path), err
}

// DescribeProgram asks a provider's program for its schema, confined as in an untrusted run. It is never configured.
func (r *Runner) DescribeProgram(ctx context.Context, source, program string) (*schema.Complete, error) {
	folder := r.Folder(uuid.NewString())
	described, err := r.describe(ctx, folder, Target{}, source, program)
	return described, errors.Join(err, os.RemoveAll(folder))
}
