package execution

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"stackwright/server/engine"
	"stackwright/server/gateway"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/sandbox"
	"stackwright/server/schema"
)

// AddSchemas gives the sandbox the providers of a schema file. Types that the file lacks are kept.
// Call it before any run.
func (r *Runner) AddSchemas(described map[string]*schema.Complete) {
	for source, added := range described {
		source = engine.CanonicalSource(source)
		merged := *added
		if old := r.Schemas[source]; old != nil {
			merged.Resources, merged.DataSources = overlay(old.Resources, added.Resources), overlay(old.DataSources, added.DataSources)
		}
		r.Schemas[source] = &merged
	}
}

func overlay(under, over map[string]*schema.Resource) map[string]*schema.Resource {
	merged := map[string]*schema.Resource{}
	maps.Copy(merged, under)
	maps.Copy(merged, over)
	return merged
}

// simulated runs a provider with no outside effect for real if it can be had, and stands in for any other.
func (l *lineup) simulated(ctx context.Context, needed need) (gateway.Launcher, error) {
	if Touches(needed.Source) == TouchesNothing && l.job.Target.allows(needed.Source) {
		launcher, err := l.real(ctx, needed)
		if !problem.Is(err, problem.Unavailable) || !slices.Contains(l.StandsInFor(l.job.Target), needed.Source) {
			return launcher, err
		}
	}
	described, err := l.schemaOf(ctx, needed)
	if err != nil {
		return nil, err
	}
	return l.standIn(described), nil
}

func (l *lineup) standIn(described *schema.Complete) gateway.Launcher {
	target := l.job.Target
	options := sandbox.Options{
		Schema:     described.Pick(l.types...),
		Settings:   nothingRequired(described.Settings),
		Objects:    target.Objects,
		Owner:      target.StackID,
		Region:     target.Environment.Region,
		Simulation: target.Environment.Simulation,
		Say:        l.job.Phrasebook.recording(l.Say),
	}
	return gateway.InProcess(func() tfprotov6.ProviderServer { return sandbox.New(options) })
}

// schemaOf prefers a schema that we hold, which also says what forces a replacement, to the provider's own.
func (l *lineup) schemaOf(ctx context.Context, needed need) (*schema.Complete, error) {
	held := l.held(needed.Source)
	if held == nil {
		return l.askProvider(ctx, needed)
	}
	missing := l.missingFrom(held, needed.Source)
	if len(missing) == 0 {
		return held, nil
	}
	if l.job.Target.allows(needed.Source) {
		if own, err := l.askProvider(ctx, needed); !problem.Is(err, problem.Unavailable) {
			return own, err
		}
	}
	return nil, problem.Refuse(problem.Invalid, "execution.type_missing", "source", needed.Source, "types", model.SomeNames(missing))
}

// held lays the run's types from an added provider's schema over the runner's own.
func (l *lineup) held(source string) *schema.Complete {
	own, added := l.Schemas[source], l.job.Target.Added[source]
	if added == nil {
		return own
	}
	merged := &schema.Complete{Provider: *added().Pick(l.types...), Settings: added().Settings}
	if own != nil {
		under := own.Pick(l.types...)
		merged.Resources, merged.DataSources = overlay(under.Resources, merged.Resources), overlay(under.DataSources, merged.DataSources)
		for name, known := range under.Resources {
			resource := *merged.Resources[name]
			resource.Block = resource.Block.WithRulesOf(known.Block)
			merged.Resources[name] = &resource
		}
	}
	return merged
}

// nothingRequired relaxes a provider's settings: a real environment may supply them, and a simulated one has none.
func nothingRequired(settings *schema.Resource) *schema.Resource {
	if settings == nil {
		return nil
	}
	block := &schema.Block{Attributes: map[string]*schema.Attribute{}, Blocks: map[string]*schema.NestedBlock{}}
	for name, attribute := range settings.Block.Attributes {
		block.Attributes[name] = &schema.Attribute{Type: attribute.Type, Optional: true, Sensitive: attribute.Sensitive}
	}
	for name, nested := range settings.Block.Blocks {
		block.Blocks[name] = &schema.NestedBlock{Nesting: nested.Nesting, Block: nested.Block}
	}
	return &schema.Resource{Block: block}
}

func (l *lineup) missingFrom(held *schema.Complete, source string) []string {
	var missing []string
	for _, name := range l.types {
		if strings.HasPrefix(name, path.Base(source)+"_") && held.Resources[name] == nil && held.DataSources[name] == nil {
			missing = append(missing, name)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

func (l *lineup) askProvider(ctx context.Context, needed need) (*schema.Complete, error) {
	installed, err := l.install(ctx, needed)
	if err != nil {
		return nil, err
	}
	if known, ok := l.described.Load(installed.Path); ok {
		return known.(*schema.Complete), nil
	}
	described, err := l.describe(ctx, l.Folder(l.job.ID), l.job.Target, needed.Source, installed.Path)
	if err == nil {
		l.described.Store(installed.Path, described)
	}
	return described, err
}
