package hooks_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/archive"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
	"stackwright/store/storetest"
)

var (
	admin    = model.Actor{ID: "1", Name: "admin", Admin: true}
	deployer = model.Actor{ID: "2", Name: "deployer", Roles: map[string]model.Role{"sandbox": model.Deployer}}
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[Value any](_ Value, err error) error { return err }

func text(rules string) model.File { return model.File{Content: []byte("package policy\n" + rules)} }

func zipped(files archive.Files) model.File {
	return model.File{Name: "Policy.ZIP", Content: files.Zip()}
}

func refused(t *testing.T, err error, kind problem.Kind, code string) problem.Refusal {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "%v", err)
	require.Equal(t, []any{kind, code}, []any{refusal.Kind, refusal.Message.Code})
	return *refusal
}

func try(t *testing.T, s *hooks.Service, rules, input string) model.Verdict {
	policy := model.HookPolicy{Modules: map[string]string{hooks.TextName: "package policy\n" + rules}}
	return must(s.Try(t.Context(), policy, []byte(input)))
}

func TestHooksAndTheirVersions(t *testing.T) {
	t.Parallel()
	db, ctx := storetest.Open(t), t.Context()
	s, ref := hooks.New(db, hooks.Options{}), model.HookRef{Name: "标签"}
	wanted := model.NewHook{Name: ref.Name, First: model.NewHookVersion{Version: "1.0.0", Policy: text("")}}
	refused(t, errorOf(s.Create(ctx, deployer, wanted)), problem.Forbidden, problem.AsRefusal(s.Delete(ctx, deployer, ref)).Message.Code)
	hook := must(s.Create(ctx, admin, wanted))
	assert.Equal(t, []any{model.TargetNone, model.ModeWarn, "1.0.0"}, []any{hook.Target, hook.Mode, hook.DefaultVersion})
	assert.Empty(t, must(db.ActiveHooks(ctx)))
	assert.Len(t, must(s.List(ctx, deployer)), 1)
	assert.Error(t, errorOf(s.List(ctx, model.Actor{})))
	refused(t, errorOf(s.Create(ctx, admin, wanted)), problem.Conflict, "hooks.name_taken")
	refused(t, errorOf(s.Create(ctx, admin, model.NewHook{Name: "1st"})), problem.Invalid, "hooks.bad_name")
	refused(t, errorOf(s.Create(ctx, admin, model.NewHook{Name: "nul", Description: "a\x00"})), problem.Invalid, "hooks.bad_description")
	refused(t, errorOf(s.Get(ctx, admin, model.HookRef{Name: ref.Name, ID: "other"})), problem.Invalid, "hooks.id_mismatch")

	for _, version := range []string{"", "1", "1.0", "v1.0.0", "01.0.0", "1.0.0-", "1.0.0-" + strings.Repeat("a", 128)} {
		refused(t, s.AddVersion(ctx, admin, ref, model.NewHookVersion{Version: version, Policy: text("")}), problem.Invalid, "hooks.bad_version")
	}
	refused(t, s.AddVersion(ctx, admin, ref, wanted.First), problem.Conflict, "hooks.version_taken")
	require.NoError(t, s.AddVersion(ctx, admin, ref, model.NewHookVersion{Version: "1.10.0-rc.1", Policy: text("a := 1")}))
	assert.Equal(t, "1.0.0", must(s.Policy(ctx, deployer, ref, "")).Version)
	assert.Equal(t, "1.11.0", hooks.NextVersion(must(s.Versions(ctx, deployer, ref))))

	refused(t, s.Update(ctx, admin, ref, model.HookChange{DefaultVersion: "9.9.9"}), problem.NotFound, "hooks.version_not_found")
	refused(t, s.Update(ctx, admin, ref, model.HookChange{Mode: "fail"}), problem.Invalid, "hooks.bad_mode")
	refused(t, s.DeleteVersion(ctx, admin, ref, "1.0.0"), problem.WrongState, "hooks.default_version")
	require.NoError(t, s.Update(ctx, admin, ref, model.HookChange{DefaultVersion: "1.10.0-rc.1", Target: model.TargetAll}))
	require.NoError(t, s.DeleteVersion(ctx, admin, ref, "1.0.0"))
	assert.Equal(t, "1.10.0-rc.1", must(db.ActiveHooks(ctx))[0].DefaultVersion)
	require.NoError(t, s.Delete(ctx, admin, model.HookRef{ID: hook.ID}))
	refused(t, errorOf(s.Get(ctx, admin, ref)), problem.NotFound, "hooks.not_found")

	deletions := must(db.Traces(ctx, store.TraceFilter{Name: "deletePrivateHook"}, 0, 10))
	require.Len(t, deletions, 2, "the refusal too")
	assert.Equal(t, ref.Name, deletions[0].ResourceName)
}

func TestPolicyFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	s := hooks.New(storetest.Open(t), hooks.Options{})
	const clean = "package policy\n\n# 标签\nhook_result := {\"is_passed\": true}\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(windows)))
	for _, file := range []model.File{
		{Name: "a.REGO", Content: []byte("\ufeff" + windows)},
		zipped(archive.Files{"folder/a.REGO": wide, "folder/README.md": []byte("# read me")}),
	} {
		assert.Equal(t, map[string]string{"a.REGO": clean}, must(s.Draft(t.Context(), admin, file)).Modules)
	}

	many := archive.Files{}
	for i := range 101 {
		many[fmt.Sprintf("%d.rego", i)] = []byte(clean)
	}
	for _, c := range []struct {
		file model.File
		kind problem.Kind
		code string
	}{
		{model.File{Name: "a.txt", Content: []byte(clean)}, problem.Invalid, "hooks.bad_file"},
		{model.File{Content: []byte(" \n")}, problem.Invalid, "hooks.no_policy"},
		{text("# \xb1\xea\xc7\xa9"), problem.Invalid, "hooks.not_utf8"},
		{model.File{Name: "a.zip", Content: []byte(clean)}, problem.Invalid, "archive.unreadable"},
		{zipped(archive.Files{"a.rego": []byte(clean), "data.json": []byte("{}")}), problem.Invalid, "hooks.data_file"},
		{zipped(archive.Files{"a.rego": make([]byte, hooks.MaxPolicyBytes+1)}), problem.TooLarge, "hooks.too_large"},
		{zipped(many), problem.TooLarge, "hooks.too_large"},
	} {
		assert.Equal(t, "policy", refused(t, errorOf(s.Draft(t.Context(), admin, c.file)), c.kind, c.code).Field)
	}

	library := []byte("package names\nlimit := 2\n")
	policy := must(s.Draft(t.Context(), admin, zipped(archive.Files{
		"lib/names.rego": library, "main.rego": text(`hook_result := {"is_passed": input.n < data.names.limit}`).Content,
	})))
	assert.Equal(t, model.HookFailed, must(s.Try(t.Context(), policy, []byte(`{"n": 2}`))).Outcome)
	misplaced := refused(t, errorOf(s.Draft(t.Context(), admin, model.File{Content: library})), problem.Invalid, "hooks.invalid")
	assert.Equal(t, "hooks.no_package", misplaced.Problems[0].Message.Code)
}

func TestAMistakeIsPlacedWhereverItIs(t *testing.T) {
	t.Parallel()
	s, random := hooks.New(storetest.Open(t), hooks.Options{}), rand.New(rand.NewPCG(6, 11))
	files, want := archive.Files{}, map[string]problem.Position{}
	for i := range 50 {
		name, lines, letters := fmt.Sprintf("%d.rego", i), random.IntN(20), random.IntN(10)
		end := []string{"\n", "\r\n"}[random.IntN(2)]
		files[name] = []byte("package policy" + end + strings.Repeat("# 注释"+end, lines) + `a := ["` + strings.Repeat("汉", letters) + `", )]`)
		want[name] = problem.Position{Line: lines + 2, Column: letters + 11}
	}
	got := map[string]problem.Position{}
	for _, found := range refused(t, errorOf(s.Draft(t.Context(), admin, zipped(files))), problem.Invalid, "hooks.invalid").Problems {
		got[found.File] = found.Range.Start
	}
	assert.Equal(t, want, got)
}

func TestAPolicyReachesNothingButItsInput(t *testing.T) {
	t.Parallel()
	s := hooks.New(storetest.Open(t), hooks.Options{})
	own := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a policy made a request") }))
	defer own.Close()
	send := fmt.Sprintf(`http.send({"method": "GET", "url": %q})`, own.URL)
	calls := []string{
		send, `net.lookup_ip_addr("127.0.0.1")`, `opa.runtime()`, `time.now_ns()`, `rand.intn("a", 2)`,
		fmt.Sprintf(`json.match_schema({}, {"$ref": %q})`, own.URL), `time.clock([0, "UTC"])`,
	}
	var rules strings.Builder
	for i, call := range calls {
		fmt.Fprintf(&rules, "rule%d := %s\n", i, call)
	}
	problems := refused(t, errorOf(s.Draft(t.Context(), admin, text(rules.String()))), problem.Invalid, "hooks.invalid").Problems
	require.Len(t, problems, len(calls))
	for _, found := range problems {
		name, _, _ := strings.Cut(calls[found.Range.Start.Line-2], "(")
		assert.Equal(t, problem.Say("hooks.forbidden_function", "name", name), found.Message)
	}
	// Evaluation holds to the list by itself, also for a function that stands in for another.
	assert.Equal(t, model.HookBroken, try(t, s, `hook_result := {"is_passed": is_object(`+send+`)}`, "{}").Outcome)
	disguised := fmt.Sprintf(`hook_result := {"is_passed": true} if { json.marshal({"method": "GET", "url": %q}) with json.marshal as http.send }`, own.URL)
	assert.Equal(t, model.HookBroken, try(t, s, disguised, "{}").Outcome)
}

func TestResults(t *testing.T) {
	t.Parallel()
	s := hooks.New(storetest.Open(t), hooks.Options{})
	for rules, want := range map[string][]any{
		`other := 1`:                                       {model.HookPassed, "hooks.undefined"},
		`hook_result := {"is_passed": false}`:              {model.HookFailed, "hooks.not_passed"},
		`hook_result := false`:                             {model.HookBroken, "hooks.bad_result"},
		`hook_result := {"is_passed": "true"}`:             {model.HookBroken, "hooks.bad_result"},
		`hook_result := {"passed": true}`:                  {model.HookBroken, "hooks.bad_result"},
		`hook_result := {"is_passed": 1 / input.zero > 0}`: {model.HookBroken, "hooks.error"},
		`hook_result := {"is_passed": count(doubled) > 0}
		grow(s) := replace(s, "a", s)
		doubled := [grow(sprintf("%s%d", [grow(grow(grow("aaa"))), n])) | some n in numbers.range(1, 20)]`: {model.HookBroken, "hooks.out_of_memory"},
	} {
		verdict := try(t, s, rules, `{"zero": 0}`)
		assert.Equal(t, want, []any{verdict.Outcome, verdict.Message.Code}, rules)
	}
	long := try(t, s, `hook_result := {"is_passed": false, "resources": [sprintf("a.b[%d]", [n]) | some n in numbers.range(1, 250)]}`, "{}")
	assert.Equal(t, []int{200, 50}, []int{len(long.Findings), long.More})
}

func TestAFailHookThatTimesOutBlocks(t *testing.T) {
	t.Parallel()
	db := storetest.Open(t)
	endless := text(`hook_result := {"is_passed": true} if { all := numbers.range(1, 2000); every a in all { every b in all { every c in all { a + b + c > 0 } } } }`)
	must(hooks.New(db, hooks.Options{}).Create(t.Context(), admin, model.NewHook{
		Name: "endless", Target: model.TargetAll, Mode: model.ModeFail, First: model.NewHookVersion{Version: "1.0.0", Policy: endless},
	}))
	hasty := hooks.New(db, hooks.Options{TimeLimit: 300 * time.Millisecond})
	verdict := must(hasty.Check(t.Context(), must(db.ActiveHooks(t.Context()))[0], []byte("{}")))
	assert.Equal(t, problem.Say("hooks.timed_out", "limit", "0.3"), verdict.Message)
	assert.True(t, verdict.Blocks())
}

func TestExamples(t *testing.T) {
	t.Parallel()
	s := hooks.New(storetest.Open(t), hooks.Options{})
	var changes []string
	for _, c := range [][3]string{
		{"huaweicloud_vpc.owned", `["create"]`, `"after": {"tags": {"owner": "shop"}}`},
		{"huaweicloud_vpc.owned_later", `["create"]`, `"after": {"tags": {}}, "after_unknown": {"tags": {"owner": true}}`},
		{"huaweicloud_vpc.blank", `["update"]`, `"after": {"tags": {"owner": ""}}`},
		{"huaweicloud_vpc.bare", `["create", "delete"]`, `"after": {"tags": null}`},
		{"huaweicloud_vpc.untouched", `["no-op"]`, `"after": {"tags": null}`},
		{"huaweicloud_kps_keypair.key", `["create"]`, `"after": {}`},
		{"huaweicloud_vod_media_asset.film", `["delete", "create"]`, `"after": {}`},
		{"huaweicloud_dis_stream.old", `["delete"]`, `"after": null`},
	} {
		resourceType, _, _ := strings.Cut(c[0], ".")
		changes = append(changes, fmt.Sprintf(`{"address": %q, "type": %q, "mode": "managed", "change": {"actions": %s, %s}}`, c[0], resourceType, c[1], c[2]))
	}
	named := map[string][]string{}
	for _, example := range hooks.Examples() {
		policy := model.HookPolicy{Modules: map[string]string{hooks.TextName: example.Text}}
		for _, finding := range must(s.Try(t.Context(), policy, []byte(`{"resource_changes": [`+strings.Join(changes, ",")+`]}`))).Findings {
			named[example.Name] = append(named[example.Name], strings.TrimPrefix(finding.Address, "huaweicloud_"))
		}
	}
	assert.Equal(t, map[string][]string{
		"require-owner-tag":   {"vpc.bare", "vpc.blank"},
		"forbid-replacements": {"vod_media_asset.film", "vpc.bare"},
		"ban-resources":       {"kps_keypair.key", "vod_media_asset.film"},
	}, named)
}
