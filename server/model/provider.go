package model

import "time"

// ProviderOrigin says where an added provider's schema came from.
type ProviderOrigin string

// The origins. A provider from the command line's --schema is not stored.
const (
	ProviderInstalled ProviderOrigin = "installed"
	ProviderUploaded  ProviderOrigin = "uploaded"
	ProviderFromFlag  ProviderOrigin = "flag"
	ProviderPrivate   ProviderOrigin = "private"
)

// Provider is an OpenTofu provider whose resources and data sources are node types.
type Provider struct {
	// Name is the middle part of its types' names. Version is empty when a schema file came without one.
	Name, Source, Version  string
	Origin                 ProviderOrigin
	Resources, DataSources int
	// Allowed says that untrusted environments may run it.
	Allowed   bool
	UpdatedBy string
	UpdatedAt time.Time
}

// ProviderRequest adds a provider, or updates the one of that source.
// Refusals name the fields "source", "version", "name" and "file".
type ProviderRequest struct {
	// Source is not read for a schema file. A blank Name is the source's last part.
	Source, Version, Name string
	// Allow also puts the provider on the allow-list.
	Allow bool
}

// ProviderSettings describes what an environment gives one provider. It never holds a value.
type ProviderSettings struct {
	// Name is empty for a provider that was removed after its settings were stored.
	Name, Source string
	// Stored lists the settings that have a value.
	Stored []string
	// Fields lists all that the provider takes, with the required ones first. A list of providers leaves it out.
	Fields []ProviderSetting
}

// ProviderSetting is one argument or block of a provider's configuration.
type ProviderSetting struct {
	Name, Help string
	Kind       AttributeKind
	// Shape is an example of the JSON that a list, a map or a block is written in.
	Shape                       string
	Required, Sensitive, Stored bool
}
