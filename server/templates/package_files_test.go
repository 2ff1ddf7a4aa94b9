package templates

import (
	"encoding/base64"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/language"
	"stackwright/server/model"
)

func storedFilesOf(t *testing.T, s *Service, version model.TemplateVersion) archive.Files {
	_, source, err := s.Load(t.Context(), author, version.TemplateID, version.Number)
	require.NoError(t, err)
	return must(language.Contents(source))
}

func TestABlueprintThatGainsAFileBecomesAPackage(t *testing.T) {
	s, ctx := setup(t), t.Context()
	id := must(s.Upload(ctx, author, file("net.yaml", "\uFEFF"+network))).ID
	draft := Draft{TemplateID: id, BaseVersion: 1, Text: network, Package: map[string]string{}}
	require.True(t, must(s.Save(ctx, author, draft)).Unchanged)

	draft.Package = map[string]string{"scripts/安装.sh": "echo hi\r\n", "logo.png": bytesMark + base64.StdEncoding.EncodeToString([]byte{0, 255})}
	require.True(t, must(s.AnalyzeDraft(ctx, author, draft)).Readable)
	saved := must(s.Save(ctx, author, draft))
	require.Equal(t, "net.zip", saved.Version.FileName)
	want := archive.Files{"blueprint.yaml": []byte("\uFEFF" + network), "scripts/安装.sh": []byte("echo hi\r\n"), "logo.png": {0, 255}}
	require.Equal(t, want, storedFilesOf(t, s, saved.Version))
	require.True(t, must(s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 2, Text: network, Package: saved.Package})).Unchanged)

	for name, code := range map[string]string{"../x": "archive.bad_path", "blueprint.yaml": "archive.repeated", "blueprint.yaml/x": "archive.repeated"} {
		_, err := s.Save(ctx, author, Draft{Text: network, Package: map[string]string{name: ""}})
		refused(t, err, code)
	}
}

func TestEditingAPackageKeepsTheBytesOfWhatWasNotTouched(t *testing.T) {
	s, ctx := setup(t), t.Context()
	user := newUser(t, s, "first")
	files := archive.Files{"app.yaml": []byte(network), "a.sh": []byte("\xff\xfea\x00"), "b.bin": {1, 0, 200}, "c.txt": []byte("c"), "empty": {}}
	id := must(s.Upload(ctx, author, file("app.tgz", string(files.Pack("app.tgz"))))).ID
	opened := must(s.Open(ctx, author, id, 1)).Package
	require.Equal(t, "app.yaml", opened[mainEntry])
	require.Equal(t, files["b.bin"], must(s.StoredFile(ctx, author, id, 1, checksum(files["b.bin"]))))

	mine := maps.Clone(opened)
	mine["a.sh"], mine["moved/b.bin"] = "b", mine["b.bin"]
	delete(mine, "b.bin")
	_, kept, err := s.KeepDraft(ctx, user, model.KeptDraft{Subject: id, Tab: "a", BaseVersion: 1, Files: mine})
	require.True(t, kept, err)
	require.Equal(t, mine, must(s.KeptDraft(ctx, user, id)).Files)

	must(s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 1, Text: network, Package: map[string]string{"a.sh": opened["a.sh"]}}))
	_, err = s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 1, Text: network, Package: mine})
	refused(t, err, "templates.newer_version")

	// After a merge, files that the newer version lacks are found in the one before.
	saved := must(s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 2, Text: network, Package: mine}))
	files["a.sh"], files["moved/b.bin"] = []byte("\xff\xfeb\x00"), files["b.bin"]
	delete(files, "b.bin")
	require.Equal(t, files, storedFilesOf(t, s, saved.Version))

	saved.Package["second.yaml"] = network + "# second"
	saved = must(s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 3, Text: network, Package: saved.Package}))
	require.Equal(t, network, must(s.Open(ctx, author, id, saved.Version.Number)).Text)

	_, err = s.Save(ctx, author, Draft{TemplateID: id, BaseVersion: 4, Text: network, Package: map[string]string{"x": storedMark + "0"}})
	refused(t, err, "package.file_gone")
}

func TestAnUnsavedImportIsReadAndItsProblemsKeepTheirPlace(t *testing.T) {
	s, ctx := setup(t), t.Context()
	const version = "tosca_definitions_version: tosca_simple_yaml_1_3\n"
	draft := Draft{
		Text:    version + "imports: [lib/types.yaml]\ntopology_template: {node_templates: {}}\n",
		Package: map[string]string{"lib/types.yaml": version + "relationship_types:\n  Uses: {derived_from: Nothing}\n"},
	}
	problems := must(s.AnalyzeDraft(ctx, author, draft)).Problems
	last := problems[len(problems)-1]
	require.Equal(t, []any{"tosca.unknown_type", "lib/types.yaml", 3}, []any{last.Message.Code, last.File, last.Range.Start.Line})

	definitions := must(s.DraftDefinitions(ctx, author, draft))
	require.Equal(t, "Uses", definitions["relationship_types"][0].Name)
	require.NotContains(t, definitions, "node_types")
}
