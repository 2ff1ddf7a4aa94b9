package execution

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"stackwright/server/gateway"
	"stackwright/server/schema"
)

// AddedSchemas holds the schemas of the providers that an admin added, by canonical source. Each is decoded when
// it is first asked for.
type AddedSchemas map[string]func() *schema.Complete

// AddedSchemas gives those of this moment, for a Target.
func (r *Runner) AddedSchemas(ctx context.Context) (AddedSchemas, error) {
	if r.Added == nil {
		return nil, nil
	}
	return r.Added(ctx)
}

// StandsInFor lists the providers that the sandbox can stand in for without running any of their code.
func (r *Runner) StandsInFor(target Target) []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(r.Schemas)), maps.Keys(target.Added))
}

// Describe installs a provider and asks for its schema, confined as in an untrusted run. It is never configured.
func (r *Runner) Describe(ctx context.Context, source, constraint string) (version string, described *schema.Complete, err error) {
	installed, err := r.Installer.Install(ctx, source, constraint)
	if err != nil {
		return "", nil, err
	}
	described, err = r.DescribeProgram(ctx, source, installed.Path)
	return installed.Version, described, err
}

func (r *Runner) describe(ctx context.Context, folder string, target Target, source, program string) (*schema.Complete, error) {
	return gateway.Describe(ctx, gateway.Options{
		Dir: folder, Confine: r.confiner(target), Providers: []gateway.Provider{{Source: source, Launcher: gateway.External(program)}},
	})
}

// ProviderSettings are an environment's values for one provider's configuration, as JSON by name. All are secret.
type ProviderSettings map[string]json.RawMessage

// Masking a shorter value would blot out ordinary words and numbers.
const shortestMasked = 4

// forGateway leaves a template no say in the provider's configuration: any setting might name an endpoint or a proxy.
func (p ProviderSettings) forGateway() gateway.Settings {
	if len(p) == 0 {
		return gateway.Settings{}
	}
	settings := gateway.Settings{Set: map[string]any{}, ClearAll: true, Accepts: namesPlainRegion}
	var collect func(value any)
	collect = func(value any) {
		switch value := value.(type) {
		case string:
			if len(value) >= shortestMasked {
				settings.Masked = append(settings.Masked, value)
			}
		case []any:
			for _, item := range value {
				collect(item)
			}
		case map[string]any:
			for _, item := range value {
				collect(item)
			}
		}
	}
	for name, encoded := range p {
		var value any
		_ = json.Unmarshal(encoded, &value) // it was JSON when it was stored
		settings.Set[name] = encoded
		collect(value)
	}
	slices.SortFunc(settings.Masked, func(a, b string) int { return len(b) - len(a) })
	return settings
}

// namesPlainRegion judges a resource's own region, which many providers paste into a host name.
func namesPlainRegion(_, attribute, value string) bool {
	return attribute != "region" || plainRegion.MatchString(value)
}

var plainRegion = regexp.MustCompile(`^[\pL\pN _,*-]*$`)
