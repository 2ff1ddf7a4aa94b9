package cli_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
)

const (
	acmeProfile = `tosca_definitions_version: tosca_2_0
profile: acme.base:1.0
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Service: {derived_from: Root}
`
	acmeTypes = `tosca_definitions_version: tosca_2_0
imports:
  - profile: acme.base:1.0
node_types:
  Site:
    derived_from: Service
    interfaces:
      Standard:
        operations: {create: create.sh}
`
	acmeSite = `tosca_definitions_version: tosca_2_0
description: notes.txt
imports:
  - types/site.yaml
service_template:
  node_templates:
    site:
      type: Site
      interfaces:
        Standard:
          operations: {start: start.sh}
`
)

// writeSite returns the main file of a folder that also holds files which it does not name.
func writeSite(t *testing.T) string {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "types"), 0o700))
	for name, text := range map[string]string{
		"types/site.yaml": acmeTypes, "types/create.sh": "true", "start.sh": "true", "notes.txt": "private", "other.yaml": acmeProfile,
	} {
		write(t, dir, name, text)
	}
	return write(t, dir, "site.yaml", acmeSite)
}

func TestValidateFindsImportsAndProfiles(t *testing.T) {
	site, profile := writeSite(t), write(t, t.TempDir(), "base.yaml", acmeProfile)
	assert.Regexp(t, `types/site.yaml:3:\d+: .*acme.base:1.0.*--profile`, exits(t, 1, "validate", site).stdout)
	exits(t, 0, "validate", site, "--profile", profile)
	exits(t, 0, "validate", filepath.Dir(site), "--profile", "acme.base:1.0="+profile)
	assert.Contains(t, exits(t, 2, "validate", site, "--profile", site).stderr, "NAME=")
	assert.Contains(t, exits(t, 1, "validate", site, "--profile", write(t, t.TempDir(), "tabs.yaml", acmeProfile+"\tA: {}")).stderr, "tabs.yaml:7:")

	broken := write(t, t.TempDir(), "broken.CSAR", string(archive.Files{
		"TOSCA.meta": []byte("CSAR-Version: 2.0\nEntry-Definitions: defs/site.yaml\n"), "site.yaml": []byte(acmeSite),
	}.Zip()))
	assert.Regexp(t, "^"+broken+`/TOSCA.meta:2:20: .*defs/site.yaml.*site.yaml`, exits(t, 1, "validate", broken).stdout)
}

func pushAndPullCSAR(t *testing.T, s *servertest.Server) {
	_, err := s.Profiles.Upload(t.Context(), s.Admin, "", model.File{Name: "base.yaml", Content: []byte(acmeProfile)})
	require.NoError(t, err)
	site, out := writeSite(t), t.TempDir()
	exits(t, 0, "template", "push", site)
	exits(t, 0, "template", "pull", "site", out, "--csar")
	csar := filepath.Join(out, "site.csar")
	packed, err := os.ReadFile(csar)
	require.NoError(t, err)
	files, err := archive.Unpack(csar, packed)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"TOSCA-Metadata/TOSCA.meta", "profiles/acme.base-1.0/base.yaml", "site.yaml", "start.sh", "types/create.sh", "types/site.yaml",
	}, slices.Sorted(maps.Keys(files)))
	exits(t, 0, "validate", csar)
	assert.Contains(t, exits(t, 1, "template", "pull", "net", out, "--csar").stderr, "standard TOSCA")

	const names = "tosca_definitions_version: tosca_2_0\nimports: [{profile: 'acme.base:1.0'}]\nservice_template:\n  node_templates: {}\n  outputs: {name: {value: shop}}\n"
	exits(t, 0, "stack", "deploy", "importer", write(t, out, "names.yaml", names), "--yes")
	refusal := problem.AsRefusal(s.Profiles.Delete(t.Context(), s.Admin, "acme.base:1.0"))
	require.NotNil(t, refusal)
	assert.Equal(t, problem.Say("profiles.in_stacks", "names", "importer"), refusal.Problems[0].Message)
	exits(t, 0, "stack", "delete", "importer", "--yes")
}
