package profiles_test

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/catalog"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/profiles"
	"stackwright/server/templates"
	"stackwright/server/tosca"
	"stackwright/store"
	"stackwright/store/storetest"
)

var (
	admin    = model.Actor{ID: "1", Name: "admin", Admin: true}
	deployer = model.Actor{ID: "2", Name: "deployer", Roles: map[string]model.Role{"staging": model.Deployer}}
)

const (
	version2 = "tosca_definitions_version: tosca_2_0\n"
	base     = version2 + `profile: acme.base:1.0
description: 我们的类型
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Service:
    derived_from: Root
    description: Something that runs
    interfaces:
      Standard:
        operations:
          create: ../scripts/create.sh
`
	web  = version2 + "profile: acme.web:1.0\nimports: [{profile: 'acme.base:1.0'}]\nnode_types:\n  Site: {derived_from: Service}\n"
	site = version2 + "imports: [{profile: 'acme.web:1.0'}]\nservice_template:\n  node_templates:\n    site: {type: Site}\n"
)

var baseFiles = archive.Files{
	"TOSCA.meta": []byte("CSAR-Version: 2.0\nEntry-Definitions: types/base.yaml\n"), "types/base.yaml": []byte(base),
	"scripts/create.sh": []byte("echo from the profile\n"), "examples/unused.yaml": []byte(version2 + "node_types: {Unused: {}}"),
}

type world struct {
	*profiles.Service
	db        *store.Store
	templates *templates.Service
}

// newWorld has acme.web:1.0, which imports acme.base:1.0.
func newWorld(t *testing.T) world {
	w := world{db: storetest.Open(t)}
	w.templates = templates.New(w.db, catalog.Builtin())
	w.Service = profiles.New(w.db, profiles.Options{Library: w.templates.Library})
	w.templates.With(w.Service)
	for _, file := range []model.File{{Name: "base.CSAR", Content: baseFiles.Zip()}, yamlFile(web)} {
		_, err := w.Upload(t.Context(), admin, "", file)
		require.NoError(t, err, "%v", problemsOf(err))
	}
	return w
}

func (w world) addTemplate(t *testing.T, fileName, text string) model.Template {
	template, err := w.templates.Upload(t.Context(), admin, templates.Upload{FileName: fileName, Content: strings.NewReader(text)})
	require.NoError(t, err)
	require.Zero(t, template.Latest.Errors)
	return template
}

func yamlFile(text string) model.File { return model.File{Name: "types.yaml", Content: []byte(text)} }

func errOf[T any](_ T, err error) error { return err }

func problemsOf(err error) problem.List {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return refusal.Problems
	}
	return nil
}

func TestAProfileIsReadByAllAndKeptWhileItIsImported(t *testing.T) {
	t.Parallel()
	w, ctx := newWorld(t), t.Context()
	list, err := w.List(ctx, deployer)
	require.NoError(t, err)
	require.Len(t, list, 4)
	assert.Equal(t, []any{"acme.base:1.0", problem.Verbatim("我们的类型"), "tosca_2_0"}, []any{list[2].Name, list[2].Description, list[2].Version})
	contents, err := w.Contents(ctx, deployer, "acme.base:1.0")
	require.NoError(t, err)
	assert.Equal(t, []model.ProfileType{
		{Kind: "node", Name: "Service", Parent: "Root", Description: problem.Text{En: "Something that runs"}, File: "types/base.yaml", Line: 7},
	}, contents.Types)
	simple, err := w.Contents(ctx, deployer, list[1].Name)
	require.NoError(t, err)
	assert.True(t, slices.ContainsFunc(simple.Types, func(defined model.ProfileType) bool {
		return defined.Name == "WebServer" && defined.Parent == "SoftwareComponent"
	}), "%v", simple.Types)

	for operation, err := range map[string]error{
		"createProfile": errOf(w.Upload(ctx, deployer, "", yamlFile(web))), "deleteProfile": w.Delete(ctx, deployer, "acme.web:1.0"),
	} {
		assert.True(t, problem.Is(err, problem.Forbidden), operation)
		traces, err := w.db.Traces(ctx, store.TraceFilter{Name: operation}, 0, 10)
		require.NoError(t, err)
		assert.NotEmpty(t, traces, operation)
	}

	template := w.addTemplate(t, "site.yaml", site)
	users := problemsOf(w.Delete(ctx, admin, "acme.base:1.0"))
	require.Len(t, users, 2)
	assert.Equal(t, problem.Say("profiles.in_templates", "names", "site@V1"), users[0].Message)
	assert.Equal(t, problem.Say("profiles.in_profiles", "names", "acme.web:1.0"), users[1].Message)
	require.NoError(t, w.templates.Delete(ctx, admin, template.ID))
	require.NoError(t, w.Delete(ctx, admin, "acme.web:1.0"))
	require.NoError(t, w.Delete(ctx, admin, "acme.base:1.0"))
	assert.True(t, problem.Is(w.Delete(ctx, admin, "acme.base:1.0"), problem.NotFound))
}

func TestABadUploadMakesNoProfile(t *testing.T) {
	t.Parallel()
	w, unnamed := newWorld(t), yamlFile(version2+"node_types: {Thing: {description: A thing}}")
	for _, test := range []struct {
		name string
		file model.File
		code string
	}{
		{"", yamlFile(web), "profiles.name_taken"},
		{"other", yamlFile(web), "profiles.name_differs"},
		{"", unnamed, "profiles.name_required"},
		{"a/b", unnamed, "profiles.name_invalid"},
		{"Stackwright.next", unnamed, "profiles.name_reserved"},
		{"org.oasis-open.simple:2.0", unnamed, "profiles.name_reserved"},
		{"a", yamlFile(site), "profiles.has_topology"},
		{"a", yamlFile(version2), "profiles.no_types"},
		{"a", yamlFile("tosca_definitions_version: huaweicloud_tosca_version_1_0"), "profiles.not_standard"},
		{"a", model.File{Name: "main.tf"}, "profiles.file_type"},
		{"a", model.File{Name: "a.zip", Content: archive.Files{"main.tf": nil}.Zip()}, "profiles.no_entry"},
		{"a", model.File{Name: "a.zip", Content: archive.Files{"a.yaml": unnamed.Content, "b": make([]byte, profiles.MaxSize)}.Zip()}, "profiles.too_large"},
	} {
		refusal := problem.AsRefusal(errOf(w.Upload(t.Context(), admin, test.name, test.file)))
		require.NotNil(t, refusal, test.code)
		assert.Equal(t, test.code, refusal.Message.Code)
	}
	problems := problemsOf(errOf(w.Upload(t.Context(), admin, "a", yamlFile(version2+"node_types:\n  Thing: {derived_from: Nothing}"))))
	require.Len(t, problems, 1)
	assert.Equal(t, []any{"types.yaml", problem.Position{Line: 3, Column: 25}}, []any{problems[0].File, problems[0].Range.Start})
	list, err := w.List(t.Context(), admin)
	require.NoError(t, err)
	assert.Len(t, list, 4)
}

func TestACSARStandsAloneAndComesBackTheSame(t *testing.T) {
	t.Parallel()
	w, ctx := newWorld(t), t.Context()
	const version13 = "tosca_definitions_version: tosca_simple_yaml_1_3\n"
	const old = version13 + "node_types: {acme.Old: {derived_from: tosca.nodes.Root}}\n"
	require.NoError(t, errOf(w.Upload(ctx, admin, "acme.old", yamlFile(old))))
	for text, brought := range map[string]archive.Files{
		"\uFEFF" + strings.ReplaceAll(site, "\n", "\r\n"): {
			"profiles/acme.web-1.0/types.yaml": []byte(web), "profiles/acme.base-1.0/scripts/create.sh": baseFiles["scripts/create.sh"],
		},
		version13 + "imports: [acme.old]\ntopology_template:\n  node_templates: {old: {type: acme.Old}}\n": {"acme.old": []byte(old)},
	} {
		template := w.addTemplate(t, "app.yaml", text)
		_, csar, err := w.templates.LoadCSAR(ctx, deployer, template.ID, 0)
		require.NoError(t, err)
		files, err := language.Contents(csar)
		require.NoError(t, err)
		assert.Equal(t, text, string(files["app.yaml"]))
		assert.Subset(t, files, brought)
		assert.NotContains(t, files, "profiles/acme.base-1.0/TOSCA.meta")

		alone, problems := language.Read(csar, language.Library{Types: catalog.Builtin()})
		require.False(t, problems.HasErrors(), "%v", problems)
		for _, found := range problems {
			assert.NotEqual(t, "tosca.package.missing", found.Message.Code, "a profile's script is read from its own folder")
		}
		assert.Empty(t, language.Profiles(alone))

		back := w.addTemplate(t, csar.FileName, string(csar.Content))
		assert.Equal(t, template.Latest.Diagram, back.Latest.Diagram)
		_, again, err := w.templates.LoadCSAR(ctx, deployer, back.ID, 0)
		require.NoError(t, err)
		assert.Equal(t, csar.Content, again.Content)
	}
}

func TestAScriptIsReadFromThePackageThatNamesIt(t *testing.T) {
	t.Parallel()
	library, err := newWorld(t).templates.Library(t.Context())
	require.NoError(t, err)
	own := archive.Files{"scripts/create.sh": []byte("echo from the blueprint")}
	parsed, problems := tosca.ParseWithProfiles(tosca.DefaultLimits(), tosca.Source{File: "site.yaml", Path: "site.yaml", Content: []byte(site), Package: own},
		library.Types, nil, func(name string) (tosca.Source, *problem.Refusal) {
			profile, refusal := library.Profiles(name)
			require.Nil(t, refusal)
			return *profile.Blueprint, nil
		})
	require.Empty(t, problems)
	evaluator := parsed.Evaluate(nil, tosca.Pseudo{}, nil)
	create := evaluator.Blueprint().Node("site").Operation("create")
	assert.Equal(t, base64.StdEncoding.EncodeToString(baseFiles["scripts/create.sh"]), evaluator.Files(create).Get(create.Script.Path).Text)
}
