package templates

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/catalog"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
	"stackwright/store/storetest"
)

var author = model.Actor{ID: "1", Name: "author", Roles: map[string]model.Role{"staging": model.Deployer}}

const network = `tosca_definitions_version: huaweicloud_tosca_version_1_0
description: 一个网络##A network
node_templates:
  net:
    type: HuaweiCloud.VPC.VPC
    properties: {cidr: 10.0.0.0/16}
`

func setup(t *testing.T) *Service {
	t.Parallel()
	return New(storetest.Open(t), catalog.Builtin())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func refused(t *testing.T, err error, code string) problem.Refusal {
	t.Helper()
	refusal := problem.AsRefusal(err)
	require.NotNil(t, refusal, "got %v", err)
	require.Equal(t, code, refusal.Message.Code)
	return *refusal
}

func file(name, content string) Upload {
	return Upload{FileName: name, Content: strings.NewReader(content)}
}

func stored(t *testing.T, s *Service, id string, number int) []byte {
	_, source, err := s.Load(t.Context(), author, id, number)
	require.NoError(t, err)
	return source.Content
}

func TestNamesComeFromAnyFileName(t *testing.T) {
	s := setup(t)
	for _, c := range [][2]string{
		{"web.yaml", "web"}, {"web.YML", "web-2"}, {`C:\fakepath\我的 网站（测试）.Yaml`, "我的-网站-测试"},
		{"2024 plan (1).yaml", "template-2024-plan-1"}, {"../résumé.v2.yml", "resume-v2"}, {".yaml", "template"},
		{"\xff🙂\r\n.yaml", "template-2"}, {strings.Repeat("长", 300) + ".yaml", strings.Repeat("长", 100)},
	} {
		made := must(s.Upload(t.Context(), author, file(c[0], network)))
		require.Equal(t, c[1], made.Name)
		require.NotRegexp(t, `[/\\\r\n]`, made.Latest.FileName)
		require.Equal(t, problem.Text{En: "A network", Zh: "一个网络"}, made.Description)
	}
	for name, code := range map[string]string{"web": "templates.name_taken", "a b": "templates.name_invalid"} {
		upload := file("a.yaml", network)
		upload.Name = name
		require.Equal(t, "name", refused(t, errOf(s.Upload(t.Context(), author, upload)), code).Field)
	}
}

type endless struct{ read int }

func (e *endless) Read(into []byte) (int, error) {
	e.read += len(into)
	return len(into), nil
}

func TestUploadsThatAreNoBlueprintsAreRefused(t *testing.T) {
	s, ctx := setup(t), t.Context()
	bomb := "a0: &a0 [x, x]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	for _, c := range [][2]string{
		{"a: [\nb: }", "templates.unreadable"}, {"a: \xb5\xc4", "templates.unreadable"}, {bomb, "templates.unreadable"},
		{strings.Repeat("[", 10_000) + strings.Repeat("]", 10_000), "templates.unreadable"},
		{"apiVersion: v1\nkind: Pod\n", "templates.not_a_blueprint"}, {"just words", "templates.not_a_blueprint"},
		{"tosca_definitions_version: cloudify_dsl_1_3\n", "templates.not_a_blueprint"},
	} {
		refusal := refused(t, errOf(s.Upload(ctx, author, file("a.yaml", c[0]))), c[1])
		require.Positive(t, refusal.Problems[0].Range.Start.Line, c[0])
	}
	require.True(t, problem.Is(errOf(s.Upload(ctx, author, file("a.yaml", ""))), problem.Invalid))
	refused(t, errOf(s.Upload(ctx, author, file("a.txt", network))), "templates.file_type")
	refused(t, errOf(s.Upload(ctx, author, Upload{})), "templates.file_required")
	huge := &endless{}
	refused(t, errOf(s.Upload(ctx, author, Upload{FileName: "a.yaml", Content: huge})), "templates.too_large")
	require.Equal(t, limits.FileBytes.Value()+1, huge.read)
	require.Zero(t, must(s.List(ctx, author, model.TemplateQuery{})).Total)

	faulty := must(s.Upload(ctx, author, file("a.yaml", strings.Replace(network, "VPC.VPC", "VPC.VCP", 1))))
	require.Equal(t, 1, faulty.Latest.Errors)
}

func TestVersionsAreNumberedAboveTheHighest(t *testing.T) {
	s, ctx := setup(t), t.Context()
	id := must(s.Upload(ctx, author, file("a.yaml", network))).ID
	refused(t, s.DeleteVersion(ctx, author, id, 1), "templates.only_version")
	var uploads sync.WaitGroup
	for range 4 {
		uploads.Go(func() { assert.NoError(t, errOf(s.UploadVersion(ctx, author, id, file("b.yaml", network+"#")))) })
	}
	uploads.Wait()
	require.NoError(t, s.DeleteVersion(ctx, author, id, 2))
	require.NoError(t, s.DeleteVersion(ctx, author, id, 5))
	refused(t, s.DeleteVersion(ctx, author, id, 0), "templates.version_not_found")
	require.Equal(t, 4, must(s.List(ctx, author, model.TemplateQuery{})).Items[0].Latest.Number)
	added := must(s.UploadVersion(ctx, author, id, file("c.yaml", network)))
	var numbers []int
	for _, version := range must(s.Versions(ctx, author, id, model.Paging{})).Items {
		numbers = append(numbers, version.Number)
	}
	require.Equal(t, []int{5, 4, 3, 1}, numbers)
	version, source, err := s.LoadByID(ctx, author, added.ID)
	require.NoError(t, err)
	require.Equal(t, added.Diagram, version.Diagram)
	require.Equal(t, model.Source{Format: model.Blueprint, FileName: "c.yaml", Content: []byte(network)}, source)
}

func TestWhatALiveStackUsesCannotBeDeleted(t *testing.T) {
	s, ctx := setup(t), t.Context()
	id := must(s.Upload(ctx, author, file("a.yaml", network))).ID
	must(s.UploadVersion(ctx, author, id, file("a.yaml", network)))
	require.NoError(t, s.store.CreateEnvironment(ctx, &store.Environment{ID: "staging"}))
	shop := &store.Stack{ID: "s", EnvironmentID: "staging", Name: "shop", TemplateID: id, TemplateVersion: 1}
	require.NoError(t, s.store.CreateStack(ctx, shop))
	require.Equal(t, "shop", refused(t, s.Delete(ctx, author, id), "templates.in_use").Message.Args["stacks"])
	refused(t, s.DeleteVersion(ctx, author, id, 1), "templates.version_in_use")
	require.NoError(t, s.DeleteVersion(ctx, author, id, 2))

	shop.RemovedAt = new(store.Now())
	require.NoError(t, s.store.SaveStack(ctx, shop))
	require.NoError(t, s.Delete(ctx, author, id))
	refused(t, errOf(s.Get(ctx, author, id)), "templates.not_found")
}

func TestSearchTakesTextAsTyped(t *testing.T) {
	s, ctx := setup(t), t.Context()
	for _, c := range [][2]string{{"a_b", "100% Überblick"}, {"axb", `订单系统 c:\data`}} {
		require.NoError(t, s.SetDescription(ctx, author, must(s.Upload(ctx, author, file(c[0]+".yaml", network))).ID, c[1]))
	}
	require.NoError(t, s.SyncPublic(ctx))
	names := func(query model.TemplateQuery) (found []string) {
		for _, template := range must(s.List(ctx, author, query)).Items {
			found = append(found, template.Name)
		}
		return found
	}
	for search, want := range map[string][]string{
		"_": {"a_b"}, "%": {"a_b"}, "üBER": {"a_b"}, "订单": {"axb"}, `\`: {"axb"}, " ＡＸＢ　系统 ": {"axb"}, "' OR 1=1\x00": nil,
		"三层": {"three-tier-mysql"}, "tier MYSQL": {"three-tier-mysql"},
	} {
		require.Equal(t, want, names(model.TemplateQuery{Search: search}), search)
	}
	require.Equal(t, []string{"axb", "a_b"}, names(model.TemplateQuery{Show: "own"}))
	require.Len(t, names(model.TemplateQuery{Show: "public"}), len(gallery))
	require.Equal(t, []string{stem(gallery[0].file), stem(gallery[1].file)}, names(model.TemplateQuery{Paging: model.Paging{Number: 2, Size: 2}}))
}

func TestListsCarryOnlyThumbnails(t *testing.T) {
	s, ctx := setup(t), t.Context()
	text := bytes.NewBufferString(network)
	for i := range 500 {
		fmt.Fprintf(text, "  b%d: {type: HuaweiCloud.OBS.Bucket, requirements: [dependency: {node: net}]}\n", i)
	}
	id := must(s.Upload(ctx, author, file("a.yaml", text.String()))).ID
	listed := must(s.List(ctx, author, model.TemplateQuery{})).Items[0].Latest
	require.Equal(t, 501, listed.Nodes)
	require.Len(t, listed.Diagram.Nodes, thumbnailNodes)
	require.Len(t, listed.Diagram.Edges, thumbnailNodes-1)
	require.Len(t, must(s.Get(ctx, author, id)).Latest.Diagram.Nodes, 501)
}

func TestStrangersAreRefused(t *testing.T) {
	s, ctx := setup(t), t.Context()
	var nobody model.Actor
	made := must(s.Upload(ctx, author, file("a.yaml", network)))
	id := made.ID
	_, _, loadErr := s.Load(ctx, nobody, id, 1)
	_, _, byIDErr := s.LoadByID(ctx, nobody, made.Latest.ID)
	for _, err := range []error{
		loadErr, byIDErr, errOf(s.List(ctx, nobody, model.TemplateQuery{})), errOf(s.Get(ctx, nobody, id)),
		errOf(s.Versions(ctx, nobody, id, model.Paging{})), errOf(s.Version(ctx, nobody, id, 1)), errOf(s.Diff(ctx, nobody, id, 1, 1)),
		errOf(s.Upload(ctx, nobody, Upload{})), errOf(s.UploadVersion(ctx, nobody, id, Upload{})), s.SetDescription(ctx, nobody, id, ""),
		s.Delete(ctx, nobody, id), s.DeleteVersion(ctx, nobody, id, 1),
		errOf(s.Open(ctx, nobody, id, 1)), errOf(s.Analyze(ctx, nobody, "")), errOf(s.Save(ctx, nobody, Draft{})),
	} {
		refused(t, err, "auth.sign_in_required")
	}
}

func TestAnAnalysisHasListsEvenWhenUnreadable(t *testing.T) {
	s := setup(t)
	broken := must(s.Analyze(t.Context(), author, "a: ["))
	require.False(t, broken.Readable)
	require.JSONEq(t, `{"nodes": [], "edges": []}`, string(must(json.Marshal(broken.Diagram))))
	require.Contains(t, string(must(json.Marshal(must(s.Analyze(t.Context(), author, network))))), `"readable":true,"problems":[]`)
}
