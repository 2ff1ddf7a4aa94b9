package execution

import (
	"slices"
	"strings"

	"stackwright/server/engine"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/server/provider/kubernetes"
	"stackwright/server/provider/script"
)

// Effect is what a provider acts on.
type Effect int

// The effects.
const (
	// TouchesOther is that of a provider which we know nothing about.
	TouchesOther Effect = iota
	// TouchesNothing is that of a provider whose resources exist only in the state.
	TouchesNothing
	// TouchesCluster and TouchesCloud use the environment's kubeconfig and its Huawei Cloud account.
	TouchesCluster
	TouchesCloud
	// TouchesHosts is that of scripts, which run on this machine or over the environment's SSH connection.
	TouchesHosts
)

var effectless = []string{
	"registry.opentofu.org/hashicorp/null", "registry.opentofu.org/hashicorp/random",
	"registry.opentofu.org/hashicorp/time", "registry.opentofu.org/hashicorp/tls",
}

// Touches tells what a provider acts on. Its source may be spelled in any way.
func Touches(source string) Effect {
	switch source = engine.CanonicalSource(source); {
	case source == kubernetes.Source:
		return TouchesCluster
	case source == script.Source:
		return TouchesHosts
	case source == huawei.Source:
		return TouchesCloud
	case source == engine.BuiltinProvider || slices.Contains(effectless, source):
		return TouchesNothing
	}
	return TouchesOther
}

// DefaultAllowedProviders is the allow-list until an admin changes it.
func DefaultAllowedProviders() []string { return append(slices.Clone(effectless), huawei.Source) }

// Check refuses a run that needs a connection which the environment lacks, or a provider that it may not use.
// The state may be empty. Open makes the same check before it starts anything.
func (r *Runner) Check(bundle Bundle, state []byte, target Target) error {
	parsed, err := engine.ParseState(state)
	if err != nil {
		return err
	}
	return r.check(needsOf(bundle.Providers, parsed), target)
}

// CheckConnections is Check for a bundle's connections alone.
func CheckConnections(bundle Bundle, target Target) error {
	target.Environment.Trusted = true
	return new(Runner).Check(bundle, nil, target)
}

// check must pass before a real provider starts: one without credentials goes looking for some.
func (r *Runner) check(needs []need, target Target) error {
	name := target.Environment.Name
	for _, needed := range needs {
		switch effect := Touches(needed.Source); {
		case target.Environment.Simulated:
		case effect == TouchesHosts && !target.Environment.Trusted && needed.onlyInState:
			return problem.Refuse(problem.Forbidden, "scripts.trust.in_state", "name", name)
		case effect == TouchesHosts && !target.Environment.Trusted: // whatever the allow-list says
			return problem.Refuse(problem.Forbidden, "scripts.trust.needed", "name", name)
		case effect == TouchesCloud && target.Huawei == nil:
			return problem.Refuse(problem.Invalid, "execution.needs_huawei", "name", name).At("environment")
		case effect == TouchesCluster && len(target.Kubeconfig) == 0 && target.Huawei == nil: // which of the two, the plan tells
			return problem.Refuse(problem.Invalid, "execution.needs_kubernetes", "name", name).At("environment")
		}
		switch {
		case target.allows(needed.Source), needed.Source == script.Source:
		case target.Environment.Simulated && slices.Contains(r.StandsInFor(target), needed.Source): // none of its code will run
		case needed.onlyInState:
			return problem.Refuse(problem.Forbidden, "execution.state_provider_not_allowed", "source", needed.Source, "name", name)
		default:
			return problem.Refuse(problem.Forbidden, "execution.provider_not_allowed", "source", needed.Source, "name", name)
		}
	}
	return nil
}

// allows reports whether a provider's own program may run.
func (t Target) allows(source string) bool {
	return t.Environment.Trusted || source == kubernetes.Source || engine.IsPrivate(source) ||
		slices.ContainsFunc(t.AllowedProviders, func(allowed string) bool { return engine.CanonicalSource(allowed) == source })
}

// need is a provider of a run, under its canonical source.
type need struct {
	Provider
	onlyInState bool
}

// needsOf includes the state's providers, as it may hold resources that the configuration no longer has.
func needsOf(configured []Provider, state *engine.State) []need {
	var needs []need
	add := func(provider Provider, inState bool) {
		provider.Source = engine.CanonicalSource(provider.Source)
		at := slices.IndexFunc(needs, func(n need) bool { return n.Source == provider.Source })
		switch {
		case provider.Source == engine.BuiltinProvider:
		case at < 0:
			needs = append(needs, need{provider, inState})
		default:
			needs[at].Constraint = strings.Trim(needs[at].Constraint+", "+provider.Constraint, ", ")
		}
	}
	for _, provider := range configured {
		add(provider, false)
	}
	for _, source := range state.Providers() {
		add(Provider{Source: source}, true)
	}
	return needs
}

// wanted is the constraint to install by: the stack's pin while the template accepts it, else the default.
func (n need) wanted(pins map[string]string) string {
	for _, version := range []string{pins[n.Source], n.Version} {
		if engine.Meets(version, n.Constraint) {
			return version
		}
	}
	return n.Constraint
}
