package providers_test

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/engine"
	"stackwright/server/engine/process"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/providers"
	"stackwright/server/servertest"
	"stackwright/server/stacks"
	"stackwright/server/testkit"
	"stackwright/store"
	"stackwright/views/i18n"
)

const (
	functionURN = "urn:fss:cn-north-4:0123456789abcdef0123456789abcdef:function:default:dice:latest"
	dice        = engine.PrivatePrefix + "dice"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func mirrored(t *testing.T, name string) []byte {
	found := must(filepath.Glob(filepath.Join(testkit.ProviderMirror(t), "*/hashicorp", name, "*", engine.Platform, "terraform-provider-*")))
	require.NotEmpty(t, found)
	return must(os.ReadFile(found[0]))
}

func zipOf(files map[string][]byte) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for name, content := range files {
		must(must(writer.CreateHeader(&zip.FileHeader{Name: name})).Write(content))
	}
	_ = writer.Close()
	return packed.Bytes()
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func upload(content []byte, expected string) *providers.Binary {
	return &providers.Binary{FileName: "dice", Content: bytes.NewReader(content), SHA256: expected}
}

func requiring(source, version string) string {
	return fmt.Sprintf(`terraform {
  required_providers {
    random = { source = %q, version = %q }
  }
}
resource "random_pet" "pet" {
  length    = 3
  separator = "_"
}
output "pet" { value = random_pet.pet.id }
`, source, version)
}

// The server has no mirror and is offline, so the provider can come only from the upload.
func TestARealProviderUploadedAsAPrivateOneDeploysAndIsDeleted(t *testing.T) {
	t.Parallel()
	s, ctx, program := servertest.Start(t), t.Context(), mirrored(t, "random")
	cache := filepath.Join(s.Config.Engine.CacheDir, "private")
	proposal := func(name string, environment model.Environment, fileName, text string) model.Proposal {
		return model.Proposal{Name: name, EnvironmentID: environment.ID, TemplateID: s.Upload(t, name+fileName, text).ID}
	}
	failure := func(proposal model.Proposal) string {
		plan := s.Plan(t, proposal)
		require.Equal(t, model.PlanFailed, plan.Status)
		return i18n.English.Say(plan.StatusMessage)
	}
	pet := func(stack model.Stack) []string {
		return strings.Split(must(s.Stacks.Outputs(ctx, s.Admin, stack.ID))[0].Text, "_")
	}
	remove := func(stack model.Stack) {
		require.Equal(t, model.DeletionComplete, s.Apply(t, s.PlanDeletion(t, stack.ID)).Stack.Status)
	}

	hcl := proposal("hcl", s.Local, ".tf", requiring("huawei.com/private-provider/Dice", "1.0.0"))
	again := func(name string) model.Proposal {
		return model.Proposal{Name: name, EnvironmentID: s.Local.ID, TemplateID: hcl.TemplateID}
	}
	require.Contains(t, failure(again("unknown")), "no private provider named “dice”")
	must(s.Providers.CreatePrivate(ctx, s.Admin, providers.PrivateRequest{Name: "dice", First: providers.VersionRequest{Version: "1.0.0", FunctionGraphURN: functionURN}}))
	require.Contains(t, failure(again("bare")), "A binary must be attached to version 1.0.0")
	require.False(t, has(t, s.Providers, "Provider.private-dice.random_pet"))

	release := zipOf(map[string][]byte{"LICENSE": []byte("text"), "terraform-provider-random_manifest.json": []byte("{}"), "terraform-provider-random_v3.9.0": program})
	require.NoError(t, s.Providers.AttachBinary(ctx, s.Admin, "dice", "1.0.0", upload(release, strings.ToUpper(checksum(release))+"  release.zip\r\n")))
	requireRefusal(t, s.Providers.AttachBinary(ctx, s.Admin, "dice", "1.0.0", upload(program, "")), "private_providers.has_binary", "")
	first := must(s.Providers.PrivateVersion(ctx, s.Admin, "dice", "1.0.0"))
	require.Equal(t, []any{checksum(program), checksum(release), int64(len(program)), functionURN},
		[]any{first.Binary.SHA256, first.Binary.ZipSHA256, first.Binary.Size, first.FunctionGraphURN})
	require.Equal(t, "random", must(s.Providers.Private(ctx, s.Admin, "dice")).TypePrefix)
	require.Equal(t, dice, must(s.Providers.Settings(ctx, s.Admin, s.Local.ID, "private-dice")).Source)
	require.Contains(t, failure(proposal("range", s.Local, ".tf", requiring(dice, "~> 1.0"))), "one exact version")
	require.Contains(t, failure(proposal("absent", s.Sandbox, ".tf", requiring(dice, "= 9.0.0"))), "has no version 9.0.0. It has: 1.0.0")

	require.NoError(t, os.RemoveAll(cache), "as on another worker")
	plan := s.Plan(t, hcl)
	requireRefusal(t, s.Providers.DeletePrivateVersion(ctx, s.Admin, "dice", "1.0.0"), "private_providers.version_in_use", "")
	fromHCL := s.Apply(t, plan).Stack
	require.False(t, s.Local.Trusted)
	require.Len(t, pet(fromHCL), 3)

	must(s.Providers.CreatePrivateVersion(ctx, s.Admin, "dice", providers.VersionRequest{Version: "1.1.0", Binary: upload(program, checksum(program))}))
	plan = s.Plan(t, proposal("drawn", s.Local, ".yaml", `tosca_definitions_version: huaweicloud_tosca_version_1_0
node_templates:
  pet: {type: Provider.private-dice.random_pet, properties: {length: 4, separator: _}}
outputs: {pet: {value: {get_attribute: [pet, id]}}}
`))
	require.Equal(t, map[string]string{dice: "1.1.0"}, plan.Providers)
	drawn := s.Apply(t, plan).Stack
	require.Len(t, pet(drawn), 4)
	requireExportWorks(t, must(s.Stacks.Export(ctx, s.Admin, fromHCL.ID)), program)
	requireExportWorks(t, must(s.Stacks.Export(ctx, s.Admin, drawn.ID)), program)

	require.NoError(t, os.RemoveAll(cache))
	simulated := s.Deploy(t, model.Proposal{Name: "rehearsed", EnvironmentID: s.Sandbox.ID, TemplateID: hcl.TemplateID}).Stack
	require.Empty(t, s.Plan(t, model.Proposal{StackID: simulated.ID, TemplateID: hcl.TemplateID}).Changes)
	require.NoDirExists(t, cache, "the sandbox runs none of its code")

	users := func(err error) string { return problem.AsRefusal(err).Message.Args["names"] }
	require.Equal(t, "local/hcl, sandbox/rehearsed", users(s.Providers.DeletePrivateVersion(ctx, s.Admin, "dice", "1.0.0")))
	require.Equal(t, "local/drawn, local/hcl, sandbox/rehearsed", users(s.Providers.DeletePrivate(ctx, s.Admin, "dice")))
	remove(simulated)
	without := s.Plan(t, model.Proposal{StackID: fromHCL.ID, TemplateID: s.Upload(t, "without.tf", `resource "terraform_data" "rest" {}`).ID})
	require.Equal(t, map[string]string{dice: "1.0.0"}, without.Providers, "what only the state has is deleted by the version that made it")
	must(s.Stacks.Apply(ctx, s.Admin, without.ID, stacks.ApplyOptions{ConfirmDestructive: true}))
	require.Equal(t, model.DeploymentComplete, s.Settle(t, fromHCL.ID).Stack.Status)
	require.NoError(t, s.Providers.DeletePrivateVersion(ctx, s.Admin, "dice", "1.0.0"))
	remove(drawn)
	require.NoError(t, s.Providers.DeletePrivate(ctx, s.Admin, "dice"))
	require.False(t, has(t, s.Providers, "Provider.private-dice.random_pet"))
	require.Empty(t, must(os.ReadDir(cache)))
}

// requireExportWorks does as an export's README says, with OpenTofu kept to that one folder of providers.
func requireExportWorks(t *testing.T, export model.File, program []byte) {
	dir, files := t.TempDir(), must(archive.Unpack(export.Name, export.Content))
	place := regexp.MustCompile("`(terraform.d/plugins/.+)`").FindSubmatch(files["README.md"])
	require.NotNil(t, place, "the README says where the binary goes")
	files[strings.Replace(string(place[1]), "OS_ARCH", engine.Platform, 1)] = program
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o700))
	}
	for _, args := range [][]string{{"init", "-plugin-dir=terraform.d/plugins"}, {"plan", "-detailed-exitcode"}} {
		command := exec.CommandContext(t.Context(), testkit.Tool(t, "tofu"), args...)
		command.Dir, command.Env = dir, process.BaseEnv(dir, os.TempDir())
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
}

// The second version is another provider altogether, so it has none of the first one's types.
func TestABlueprintGoesBackToThePrivateVersionThatItWasDeployedWith(t *testing.T) {
	t.Parallel()
	s, ctx := servertest.Start(t), t.Context()
	proposal := func(stackID, fileName, node string) model.Proposal {
		text := "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n  " + node
		return model.Proposal{Name: "drawn", StackID: stackID, EnvironmentID: s.Sandbox.ID, TemplateID: s.Upload(t, fileName, text).ID}
	}
	must(s.Providers.CreatePrivate(ctx, s.Admin, providers.PrivateRequest{Name: "dice", First: providers.VersionRequest{Version: "1.0.0+a", Binary: upload(mirrored(t, "random"), "")}}))
	stack := s.Deploy(t, proposal("", "first.yaml", "pet: {type: Provider.private-dice.random_pet}")).Stack
	must(s.Providers.CreatePrivateVersion(ctx, s.Admin, "dice", providers.VersionRequest{Version: "2.0.0", Binary: upload(mirrored(t, "local"), "")}))
	first := map[string]string{dice: "1.0.0+a"}
	require.Equal(t, first, s.Replan(t, model.Replan{StackID: stack.ID}).Providers)
	require.Equal(t, first, s.PlanDeletion(t, stack.ID).Providers)

	s.Simulate(t, model.Simulation{Failures: []model.FailureRule{{Match: "huaweicloud_vpc"}}})
	update := s.Plan(t, proposal(stack.ID, "second.yaml", "network: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.0.0.0/16}}"))
	must(s.Stacks.Apply(ctx, s.Admin, update.ID, stacks.ApplyOptions{ConfirmDestructive: true}))
	require.Equal(t, model.DeploymentFailed, s.Settle(t, stack.ID).Stack.Status)
	must(s.Stacks.Rollback(ctx, s.Admin, stack.ID))
	require.Equal(t, model.RollbackComplete, s.Settle(t, stack.ID).Stack.Status)
	require.NoError(t, s.Providers.DeletePrivateVersion(ctx, s.Admin, "dice", "2.0.0"), "the stack never moved to it")
}

// header is the start of an ELF program for a machine.
func header(machine elf.Machine) []byte {
	start := elf.Header64{Type: uint16(elf.ET_EXEC), Machine: uint16(machine), Version: 1}
	copy(start.Ident[:], elf.ELFMAG+"\x02\x01\x01")
	return must(binary.Append(nil, binary.LittleEndian, start))
}

func TestABadPrivateProviderIsRefusedAndLeavesNothing(t *testing.T) {
	f := newFixture(t)
	type first = providers.VersionRequest
	file := func(content []byte, expected string) providers.PrivateRequest {
		return providers.PrivateRequest{Name: "dice", First: first{Version: "1.0.0", Binary: upload(content, expected)}}
	}
	foreign := header(elf.EM_S390)
	mac := append([]byte("\xcf\xfa\xed\xfe\x0c\x00\x00\x01"), make([]byte, 24)...)
	packed := zipOf(map[string][]byte{`dist\Terraform-Provider-dice.EXE`: foreign})
	var swollen bytes.Buffer
	writer := zip.NewWriter(&swollen)
	must(must(writer.CreateRaw(&zip.FileHeader{Name: "terraform-provider-dice", CompressedSize64: 64, UncompressedSize64: providers.MaxBinarySize + 1})).Write(foreign))
	require.NoError(t, writer.Close())
	cases := []struct {
		request     providers.PrivateRequest
		code, field string
	}{
		{providers.PrivateRequest{Name: "Dice"}, "name_invalid", "name"},
		{providers.PrivateRequest{Name: "dice-"}, "name_invalid", "name"},
		{providers.PrivateRequest{Name: "terraform-provider-dice"}, "name_unusable", "name"},
		{providers.PrivateRequest{Name: "dice", AgencyName: "a", AgencyURN: "iam::1:agency:a"}, "two_agencies", "agency"},
		{providers.PrivateRequest{Name: "dice", Description: strings.Repeat("长", 1025)}, "description_invalid", "description"},
		{providers.PrivateRequest{Name: "dice", First: first{FunctionGraphURN: functionURN}}, "version_missing", "version"},
		{providers.PrivateRequest{Name: "dice", First: first{Version: "1.0", FunctionGraphURN: functionURN}}, "version_invalid", "version"},
		{providers.PrivateRequest{Name: "dice", First: first{Version: "1.0.0"}}, "nothing_to_run", "file"},
		{providers.PrivateRequest{Name: "dice", First: first{Version: "1.0.0", FunctionGraphURN: "urn:fss:dice"}}, "urn_invalid", "function_graph_urn"},
		{file(foreign, "abc"), "checksum_invalid", "sha256"},
		{file(foreign, checksum(mac)), "checksum_differs", "sha256"},
		{file(packed[:90], checksum(packed)), "checksum_differs", "sha256"},
		{file(nil, ""), "not_a_program", "file"},
		{file([]byte("# A provider for dice\n"), ""), "not_a_program", "file"},
		{file(make([]byte, 4096), ""), "not_a_program", "file"},
		{file(mac, ""), "wrong_platform", "file"},
		{file(packed, checksum(foreign)), "wrong_platform", "file"},
		{file(packed[:90], ""), "zip_unreadable", "file"},
		{file(swollen.Bytes(), ""), "too_large", "file"},
		{file(zipOf(map[string][]byte{"terraform-provider-dice.md": []byte("text")}), ""), "zip_empty", "file"},
		{file(zipOf(map[string][]byte{"terraform-provider-a": foreign, "terraform-provider-b": mac}), ""), "zip_several", "file"},
		{file(must(os.ReadFile(testkit.Tool(t, "true"))), ""), "not_a_provider", "file"},
	}
	for _, c := range cases {
		requireRefusal(t, errorOf(f.CreatePrivate(t.Context(), admin, c.request)), "private_providers."+c.code, c.field)
	}
	require.Empty(t, must(f.ListPrivate(t.Context(), member)))
	require.Empty(t, must(os.ReadDir(f.runner.Dir)))
	require.Empty(t, must(filepath.Glob(filepath.Join(f.runner.Installer.CacheDir, "private", "*"))))
}

func TestOnlyAdminsChangeProvidersAndEachAttemptIsTraced(t *testing.T) {
	f, ctx := newFixture(t), t.Context()
	version := providers.VersionRequest{Version: "2.0.0-beta.1+build", FunctionGraphURN: functionURN, Description: "测试"}
	for _, step := range []struct {
		operation string
		do        func(model.Actor) error
	}{
		{"createPrivateProvider", func(who model.Actor) error {
			return errorOf(f.CreatePrivate(ctx, who, providers.PrivateRequest{Name: "dice", AgencyName: "caller"}))
		}},
		{"updatePrivateProviderMetadata", func(who model.Actor) error { return f.DescribePrivate(ctx, who, "dice", "骰子") }},
		{"createPrivateProviderVersion", func(who model.Actor) error { return errorOf(f.CreatePrivateVersion(ctx, who, "dice", version)) }},
		{"deletePrivateProviderVersion", func(who model.Actor) error {
			shown := must(f.Private(ctx, member, "dice"))
			require.Equal(t, []string{dice, "骰子", "caller", "测试", ""}, []string{shown.Source, shown.Description, shown.AgencyName, shown.Versions[0].Description, shown.Current})
			return f.DeletePrivateVersion(ctx, who, "dice", version.Version)
		}},
		{"deletePrivateProvider", func(who model.Actor) error { return f.DeletePrivate(ctx, who, "dice") }},
		{"uploadProviderSchema", func(who model.Actor) error {
			return errorOf(f.Upload(ctx, who, model.ProviderRequest{}, strings.NewReader(f.schema)))
		}},
		{"removeProvider", func(who model.Actor) error { return f.Remove(ctx, who, "acme") }},
	} {
		require.True(t, problem.Is(step.do(member), problem.Forbidden), step.operation)
		require.NoError(t, step.do(admin), step.operation)
		traces, err := f.db.Traces(ctx, store.TraceFilter{Name: step.operation}, 0, 10)
		require.NoError(t, err)
		require.Len(t, traces, 2, step.operation)
		require.Equal(t, []string{"admin", "", "member", "forbidden"}, []string{traces[0].UserName, traces[0].Refusal, traces[1].UserName, traces[1].Refusal})
		require.NotEmpty(t, traces[0].ResourceName)
	}
	request := providers.PrivateRequest{Name: "dice", First: version}
	must(f.CreatePrivate(ctx, admin, request))
	require.True(t, problem.Is(errorOf(f.CreatePrivate(ctx, admin, request)), problem.Conflict))
	require.True(t, problem.Is(errorOf(f.CreatePrivateVersion(ctx, admin, "dice", version)), problem.Conflict))
	require.True(t, problem.Is(f.AttachBinary(ctx, member, "dice", version.Version, upload(nil, "")), problem.Forbidden))
	require.True(t, problem.Is(errorOf(f.PrivateVersion(ctx, member, "dice", "2.0.0")), problem.NotFound))
	require.True(t, problem.Is(errorOf(f.ListPrivate(ctx, model.Actor{})), problem.Unauthenticated))
	environment := must(f.environments.Create(ctx, admin, model.EnvironmentSettings{Name: "real"}))
	deployer := model.Actor{ID: "3", Name: "deployer", Roles: map[string]model.Role{environment.ID: model.Deployer}}
	require.True(t, problem.Is(errorOf(f.SettingsIn(ctx, deployer, environment.ID)), problem.Forbidden))
	require.True(t, problem.Is(errorOf(f.Settings(ctx, deployer, environment.ID, "acme")), problem.Forbidden))
	require.True(t, problem.Is(f.SetSettings(ctx, deployer, environment.ID, "acme", nil, nil), problem.Forbidden))
	require.Len(t, must(f.db.Traces(ctx, store.TraceFilter{Name: "updateConnection", UserName: "deployer"}, 0, 10)), 1)
	requireRefusal(t, f.upload(t, model.ProviderRequest{Name: "private-dice"}, f.schema), "providers.name_taken", "name")
	requireRefusal(t, errorOf(f.Install(ctx, admin, model.ProviderRequest{Source: dice})), "private_providers.not_addable", "source")
}

func TestAProgramThatChangedInTheDatabaseNeverReachesTheCache(t *testing.T) {
	installer := engine.Installer{CacheDir: t.TempDir()}
	install := func(content string) (string, error) {
		return installer.InstallPrivate(t.Context(), engine.PrivateProgram{ID: "one", SHA256: checksum([]byte("whole")), Copy: func(_ context.Context, to io.Writer) error {
			return errorOf(io.WriteString(to, content))
		}})
	}
	require.ErrorIs(t, errorOf(install("who")), engine.ErrChecksum)
	require.Equal(t, "whole", string(must(os.ReadFile(must(install("whole"))))))
}
