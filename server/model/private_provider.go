package model

import "time"

// PrivateProvider is a provider that admins publish on this installation.
type PrivateProvider struct {
	ID, Name, Description string
	// Source is its address in a template, and CatalogName the middle part of its types' names.
	Source, CatalogName string
	// AgencyName and AgencyURN are kept for RFS's clients, and have no effect. At most one is set.
	AgencyName, AgencyURN string
	CreatedBy             string
	CreatedAt, UpdatedAt  time.Time
	// Versions are the most recently created first.
	Versions []PrivateProviderVersion
	// Current is the version whose types are in the palette. It is empty while none has a binary.
	Current string
	// TypePrefix is the first word of that version's types, which is the local name that HCL expects. Lists leave it out.
	TypePrefix string
}

// PrivateProviderVersion never changes, except that one without a binary may be given one.
type PrivateProviderVersion struct {
	ID, Version, Description                 string
	ProviderID, ProviderName, ProviderSource string
	// FunctionGraphURN is recorded, and never called.
	FunctionGraphURN string
	CreatedBy        string
	CreatedAt        time.Time
	// Binary is nil until one is attached.
	Binary *ProviderBinary
}

// ProviderBinary describes the program of a private provider's version.
type ProviderBinary struct {
	FileName, Platform string
	Size               int64
	// SHA256 is the program's checksum, and ZipSHA256 that of the zip that it came in, if it did.
	SHA256, ZipSHA256      string
	Resources, DataSources int
	UploadedBy             string
	UploadedAt             time.Time
}
