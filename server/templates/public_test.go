package templates

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/diagram"
	"stackwright/server/execution"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
)

func TestPublicTemplatesCompileCleanInBothLanguages(t *testing.T) {
	require.Len(t, gallery, len(must(fs.Glob(publicFiles, "public/*"))))
	for _, template := range gallery {
		t.Run(template.file, func(t *testing.T) {
			require.NoError(t, checkName(stem(template.file)))
			source := must(SourceOf(model.File{Name: template.file, Content: must(template.content())}))
			read, problems := language.Read(source, language.Library{Types: catalog.Builtin()})
			require.Empty(t, problems)
			texts, passwords := []problem.Text{template.title, read.Description()}, map[string]any{}
			for _, field := range read.Form() {
				texts = append(texts, field.Description)
				if language.FormatOf(template.file) == model.Blueprint {
					texts = append(texts, field.Group)
				}
				if field.Secret {
					require.True(t, field.Required)
					passwords[field.Name] = "Tr1cky-enough"
				}
			}
			for _, text := range texts {
				require.Regexp(t, `\p{Han}`, text.Zh)
				require.Regexp(t, `^[ -~]+$`, text.En)
			}
			prepared, problems := read.Prepare(language.Request{
				Inputs: passwords, Policy: language.Policy{AllowedProviders: execution.DefaultAllowedProviders(), Trusted: language.RunsScripts(read)},
				Stack: compile.Stack{ID: "5e0e3a52-7f55-4c0b-9d0c-3f1f6a4f2b11", Name: "我的资源栈", Region: "cn-north-4"},
			})
			require.Empty(t, problems)
			unfolded := slices.DeleteFunc(prepared.Diagram.Nodes, func(node diagram.Node) bool { return node.FoldedInto != nil })
			require.GreaterOrEqual(t, len(prepared.Map.Resources), len(unfolded))
			for _, content := range prepared.Bundle.Files {
				require.NotContains(t, string(content), "Tr1cky-enough")
			}
		})
	}
}

func TestALaterReleaseAddsAVersion(t *testing.T) {
	s, ctx := setup(t), t.Context()
	const id = "e522c201-390f-5792-8b21-314e1ebebe64"
	require.NoError(t, s.syncPublic(ctx, 5, publicTemplate{file: "single-server.yaml"}, []byte(network)))
	require.NoError(t, s.SyncPublic(ctx))
	synced := must(s.Get(ctx, author, id))
	require.Equal(t, 2, synced.Latest.Number)
	require.Equal(t, gallery[1].title, synced.Title)
	require.Equal(t, network, string(stored(t, s, id, 1)))
	require.NoError(t, s.SyncPublic(ctx))
	require.Equal(t, synced, must(s.Get(ctx, author, id)))
}

func TestACopyOfAPublicPackageKeepsItsScripts(t *testing.T) {
	s, ctx := setup(t), t.Context()
	require.NoError(t, s.SyncPublic(ctx))
	opened := must(s.Open(ctx, author, PublicID("local-site"), 0))
	saved := must(s.Save(ctx, author, Draft{Text: opened.Text + "# mine\n", TemplateID: PublicID("local-site"), BaseVersion: 1})).Version
	require.Equal(t, "local-site-copy", saved.TemplateName)
	require.Equal(t, opened.Files["scripts/start.sh"], must(s.Open(ctx, author, saved.TemplateID, 0)).Files["scripts/start.sh"])
	require.Contains(t, opened.Files["scripts/start.sh"], "serve-folder")
}

func TestSavingAPublicTemplateMakesACopy(t *testing.T) {
	s, ctx := setup(t), t.Context()
	must(s.Upload(ctx, author, file("single-server.yaml", network)))
	require.NoError(t, s.SyncPublic(ctx))
	id := PublicID("single-server")
	for _, err := range []error{
		s.Delete(ctx, author, id), s.DeleteVersion(ctx, author, id, 1), s.SetDescription(ctx, author, id, "mine"),
		errOf(s.UploadVersion(ctx, author, id, file("a.yaml", network))),
	} {
		refused(t, err, "templates.public_read_only")
	}
	draft := Draft{Text: must(s.Open(ctx, author, id, 0)).Text, TemplateID: id, BaseVersion: 1}
	require.Equal(t, "single-server-copy", must(s.Save(ctx, author, draft)).Version.TemplateName)
	require.Equal(t, "single-server-copy-2.yaml", must(s.Save(ctx, author, draft)).Version.FileName)
	require.Equal(t, 1, must(s.Versions(ctx, author, id, model.Paging{})).Total)
}
