package views

import (
	"cmp"
	"context"
	"fmt"
	"net/url"

	"stackwright/server/model"
)

// The list of private providers, and the form that makes one. Any word under the list may be a provider's name.
const (
	PrivateProvidersURL   = "/providers/private"
	NewPrivateProviderURL = "/providers/new-private"
)

// PrivateProviderURL is the address of a private provider's page.
func PrivateProviderURL(name string) string { return PrivateProvidersURL + "/" + url.PathEscape(name) }

func privateVersionURL(name, version string) string {
	return PrivateProviderURL(name) + "/versions/" + url.PathEscape(version)
}

// BinaryRules say which programs can be uploaded.
type BinaryRules struct {
	Limit    FileLimit
	Platform string
}

func privateProviderTrail(ctx context.Context, names ...string) []Link {
	trail := append(providerTrail(ctx), Link{Label: t(ctx, "private_providers.tab"), URL: PrivateProvidersURL})
	for _, name := range names {
		trail = append(trail, Link{Label: name, URL: PrivateProviderURL(name)})
	}
	return trail
}

// requiredProviderText is the block that an HCL template needs.
func requiredProviderText(provider model.PrivateProvider) string {
	return fmt.Sprintf(`terraform {
  required_providers {
    %s = {
      source  = %q
      version = %q
    }
  }
}`, cmp.Or(provider.TypePrefix, provider.CatalogName), provider.Source, provider.Current)
}

func binarySize(size int64) string { return fmt.Sprintf("%.1f MB", float64(size)/(1<<20)) }
