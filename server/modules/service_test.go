package modules_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/problem"
	"stackwright/store"
	"stackwright/store/storetest"
)

var (
	admin    = model.Actor{ID: "1", Name: "admin", Admin: true}
	deployer = model.Actor{ID: "2", Name: "deployer", Roles: map[string]model.Role{"staging": model.Deployer}}
)

// upload takes alternating paths and texts.
func upload(version string, pathsAndTexts ...string) modules.Upload {
	files := archive.Files{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		files[pathsAndTexts[i]] = []byte(pathsAndTexts[i+1])
	}
	return modules.Upload{Version: version, File: model.File{Name: "module.ZIP", Content: files.Zip()}}
}

func errOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, kind problem.Kind, code string) problem.Refusal {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "got %v, wanted %s", err, code)
	assert.Equal(t, code, refusal.Message.Code)
	assert.Equal(t, kind, refusal.Kind)
	return *refusal
}

func TestVersionsAreOrderedImmutableAndChangedByAdminsOnly(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.Open(t), t.Context()
	s, first := modules.New(db, modules.Options{}), upload("1.9.0", "net/main.tf", `variable "a" {}`)
	created, err := s.Create(ctx, admin, "网络", "A network", &first)
	require.NoError(t, err)
	for _, version := range []string{"1.10.0+build.7", "2.0.0-rc.1"} {
		require.NoError(t, errOf(s.AddVersion(ctx, admin, "网络", upload(version, "main.tf", ""))))
	}
	refused(t, errOf(s.AddVersion(ctx, admin, "网络", upload("1.9.0", "main.tf", ""))), problem.Conflict, "modules.version_taken")
	refused(t, errOf(s.Create(ctx, admin, "网络", "", nil)), problem.Conflict, "modules.name_taken")
	refused(t, errOf(s.Create(ctx, admin, "a.b", "", nil)), problem.Invalid, "modules.name_invalid")
	require.NoError(t, s.SetDescription(ctx, admin, "网络", " Changed "))

	module, err := s.Get(ctx, deployer, "网络")
	require.NoError(t, err)
	assert.Equal(t, " Changed ", module.Description)
	assert.False(t, module.UpdatedAt.Before(created.UpdatedAt))
	require.Len(t, module.Versions, 3)
	assert.Equal(t, "2.0.0-rc.1", module.Versions[0].Version)
	assert.Equal(t, "1.10.0+build.7", module.Latest().Version)
	oldest := module.Versions[2].ModuleRef
	_, file, err := s.Load(ctx, deployer, oldest)
	require.NoError(t, err)
	assert.Equal(t, first.File.Content, file.Content)

	for operation, err := range map[string]error{
		"createPrivateModule":         errOf(s.Create(ctx, deployer, "other", "", nil)),
		"createPrivateModuleVersion":  errOf(s.AddVersion(ctx, deployer, "网络", first)),
		"updatePrivateModuleMetadata": s.SetDescription(ctx, deployer, "网络", ""),
		"deletePrivateModuleVersion":  s.DeleteVersion(ctx, deployer, oldest),
		"deletePrivateModule":         s.Delete(ctx, deployer, "网络"),
	} {
		refused(t, err, problem.Forbidden, "auth.admin_required")
		traces, err := db.Traces(ctx, store.TraceFilter{Name: operation}, 0, 10)
		require.NoError(t, err)
		assert.NotEmpty(t, traces, operation)
	}
	refused(t, errOf(s.List(ctx, model.Actor{})), problem.Unauthenticated, "auth.sign_in_required")

	require.NoError(t, s.DeleteVersion(ctx, admin, oldest))
	refused(t, errOf(s.Contents(ctx, admin, oldest)), problem.NotFound, "modules.version_not_found")
	require.NoError(t, s.Delete(ctx, admin, "网络"))
	refused(t, errOf(s.Get(ctx, admin, "网络")), problem.NotFound, "modules.not_found")
	left, err := db.ModuleVersions(ctx, "")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestABadUploadMakesNoModule(t *testing.T) {
	t.Parallel()
	s := modules.New(storetest.Open(t), modules.Options{})
	for _, test := range []struct {
		upload      modules.Upload
		code, field string
	}{
		{upload("1.0", "main.tf", ""), "modules.version_invalid", "version"},
		{upload("v1.0.0", "main.tf", ""), "modules.version_invalid", "version"},
		{upload("1.0.0", "README.md", "", "inner/main.tf", ""), "modules.no_files", "file"},
		{upload("1.0.0", "main.tf", "", "prod.tfvars", ""), "modules.secret_file", "file"},
		{upload("1.0.0", "main.tf", "", "../up.tf", ""), "archive.outside", "file"},
		{upload("1.0.0", "main.tf", strings.Repeat(" ", modules.MaxSize+1)), "modules.too_large", "file"},
		{modules.Upload{Version: "1.0.0", File: model.File{Name: "main.tf"}}, "modules.zip_required", "file"},
		{modules.Upload{Version: "1.0.0", File: model.File{Name: "a.zip", Content: []byte("text")}}, "archive.unreadable", "file"},
	} {
		refusal := problem.AsRefusal(errOf(s.Create(t.Context(), admin, "net", "", &test.upload)))
		require.NotNil(t, refusal, test.code)
		assert.Equal(t, []string{test.code, test.field}, []string{refusal.Message.Code, refusal.Field})
	}
	list, err := s.List(t.Context(), admin)
	require.NoError(t, err)
	assert.Empty(t, list)
}

func TestAModuleSavedOnWindowsHasTheSameInterface(t *testing.T) {
	t.Parallel()
	s := modules.New(storetest.Open(t), modules.Options{})
	const text = `variable "key" {
  description = "密钥"
  default     = "hidden"
  sensitive   = true
}
locals { joined = "${var.key}!" }
output "derived" { value = local.joined }
`
	var read []model.ModuleInterface
	for name, version := range map[string]modules.Upload{
		"plain":   upload("1.0.0", "main.tf", text),
		"windows": upload("1.0.0", `folder\MAIN.TF`, "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"), "__MACOSX/._main.tf", "\x00"),
	} {
		module, err := s.Create(t.Context(), admin, name, "", &version)
		require.NoError(t, err)
		contents, err := s.Contents(t.Context(), admin, module.Latest().ModuleRef)
		require.NoError(t, err)
		read = append(read, contents.ModuleInterface)
	}
	assert.Equal(t, read[0], read[1])
	require.Len(t, read[0].Variables, 1)
	assert.Empty(t, read[0].Variables[0].Default)
	assert.Equal(t, []model.ModuleOutput{{Name: "derived", Secret: true, Variables: []string{"key"}}}, read[0].Outputs)
}
