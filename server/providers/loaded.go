package providers

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stackwright/server/catalog"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/schema"
	"stackwright/store"
)

// loaded is a provider in memory. Its schema stays packed until something asks for it.
type loaded struct {
	model.Provider
	revision string
	names    typeNames
	schema   func() *schema.Complete
}

type typeNames struct {
	Resources   []string `json:"resources"`
	DataSources []string `json:"dataSources"`
}

func namesIn(described *schema.Complete) typeNames {
	return typeNames{slices.Sorted(maps.Keys(described.Resources)), slices.Sorted(maps.Keys(described.DataSources))}
}

func toModel(row store.Provider) model.Provider {
	return model.Provider{
		Name: row.Name, Source: row.Source, Version: row.Version, Origin: model.ProviderOrigin(row.Origin),
		Resources: row.Resources, DataSources: row.DataSources, UpdatedBy: row.UpdatedBy, UpdatedAt: row.UpdatedAt,
	}
}

func (s *Service) load(ctx context.Context, name string) (*loaded, error) {
	row, err := s.store.Provider(ctx, name)
	if err != nil {
		return nil, err
	}
	return loadRow(row)
}

func loadRow(row store.Provider) (*loaded, error) {
	name, provider := row.Name, &loaded{Provider: toModel(row), revision: row.Revision}
	if err := json.Unmarshal(row.TypeNames, &provider.names); err != nil {
		return nil, fmt.Errorf("reading the types of provider %s: %w", name, err)
	}
	packed := row.Packed
	provider.schema = sync.OnceValue(func() *schema.Complete {
		described, err := schema.Read(bytes.NewReader(packed))
		if err != nil || described[provider.Source] == nil {
			// Its types are then unknown, and all else goes on working until an admin updates it.
			slog.Error("a provider's stored schema is not readable", "provider", name, "error", err)
			return &schema.Complete{}
		}
		return described[provider.Source]
	})
	return provider, nil
}

// FromFile gives the providers of a schema file, for catalog.Catalog.With.
func FromFile(described map[string]*schema.Complete) []catalog.Added {
	return forCatalog(loadFile(described))
}

// loadFile leaves out the built-in providers, and gives the namespace too in a name that is taken.
func loadFile(described map[string]*schema.Complete) (providers []*loaded) {
	taken := map[string]bool{}
	for _, spelled := range slices.Sorted(maps.Keys(described)) {
		source, complete := engine.CanonicalSource(spelled), described[spelled]
		name := nameOf(path.Base(source))
		if taken[name] {
			name = nameOf(path.Base(path.Dir(source)) + "-" + name)
		}
		if isBuiltIn(source) || taken[source] || taken[name] {
			continue
		}
		taken[name], taken[source] = true, true
		providers = append(providers, &loaded{
			Provider: model.Provider{
				Name: name, Source: source, Origin: model.ProviderFromFlag, Resources: len(complete.Resources), DataSources: len(complete.DataSources),
			},
			names: namesIn(complete), schema: func() *schema.Complete { return complete },
		})
	}
	return providers
}

func isBuiltIn(source string) bool {
	return source == engine.BuiltinProvider || strings.HasPrefix(source, "stackwright.internal/")
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func nameOf(text string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "-"), "-")
}

func forCatalog(providers []*loaded) []catalog.Added {
	added := make([]catalog.Added, len(providers))
	for i, p := range providers {
		added[i] = catalog.Added{
			Name: p.Name, Source: p.Source, Version: p.Version, Resources: p.names.Resources, DataSources: p.names.DataSources,
			Schema: func() *schema.Provider { return &p.schema().Provider },
		}
	}
	return added
}
