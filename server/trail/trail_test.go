package trail_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/audit"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/trail"
	"stackwright/store"
	"stackwright/store/storetest"
	"stackwright/views/i18n"
)

var (
	admin = model.Actor{ID: "1", Name: "admin", Admin: true}
	epoch = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// filled returns a trail of count traces, numbered from 0, of which each three share a second.
func filled(tb testing.TB, dir string, count int) (*trail.Service, *store.Store) {
	db := storetest.OpenIn(tb, dir)
	require.NoError(tb, db.Transaction(tb.Context(), func(tx *store.Store) (err error) {
		for i := 0; i < count && err == nil; i++ {
			row := store.Trace{
				ID: strconv.Itoa(i), Name: []string{"createStack", "deployStack"}[i%2], Rating: "normal", ResourceType: "stack",
				ResourceID: fmt.Sprintf("%036d", i), ResourceName: fmt.Sprintf("Äpfel_%d.", i), UserName: "user" + strconv.Itoa(i%10),
				EnvironmentName: "env" + strconv.Itoa(i%200), Request: map[string]string{"template_name": "baseline"},
				Began: epoch.Add(time.Duration(i/3) * time.Second).UnixMicro(),
			}
			if i == 7 {
				row.Rating, row.ResourceType, row.UserName = "warning", "agency", "rare"
			}
			err = tx.AppendTrace(tb.Context(), row)
		}
		return err
	}))
	return trail.New(db, trail.Options{Say: i18n.English.Say}), db
}

func export(tb testing.TB, service *trail.Service, actor model.Actor, filter model.TraceFilter, format trail.Format) []byte {
	var out bytes.Buffer
	require.NoError(tb, service.Export(tb.Context(), actor, filter, format, func() io.Writer { return &out }))
	return out.Bytes()
}

func TestSearchPagesThroughEachFilter(t *testing.T) {
	service, _ := filled(t, t.TempDir(), 12)
	for want, filter := range map[string]model.TraceFilter{
		"11 10 9 8 7 6 5 4 3 2 1 0": {Text: " BASELINE "},
		"1":                         {Text: "äPFEL_1."},
		"":                          {Text: "%"},
		"10 0":                      {User: "user0"},
		"11 9 7 5 3 1":              {Operation: "deployStack"},
		"10 8 6 4 2 0":              {Rating: model.RatedNormal, Operation: "createStack"},
		"11 10 9 8 6":               {Rating: model.RatedNormal, From: epoch.Add(2 * time.Second)},
		"4":                         {Environment: "env4"},
		"7":                         {Rating: model.RatedWarning},
		"11 9 5 3 1":                {ResourceType: "stack", Operation: "deployStack"},
		"8 7 6 5 4 3":               {From: epoch.Add(time.Second), Until: epoch.Add(3 * time.Second)},
	} {
		var ids []string
		for page, more := (model.TracePage{}), true; more; more = page.Next != 0 {
			page = must(service.Search(t.Context(), admin, filter, page.Next, 2))
			for _, trace := range page.Items {
				ids = append(ids, trace.ID)
			}
		}
		assert.Equal(t, want, strings.Join(ids, " "), "%+v", filter)
	}
	facets := must(service.Facets(t.Context(), admin))
	assert.Equal(t, []string{"createStack", "deployStack"}, facets.Operations)
	assert.Len(t, facets.Users, 10)
	_, err := service.Search(t.Context(), admin, model.TraceFilter{From: epoch, Until: epoch}, 0, 0)
	assert.True(t, problem.Is(err, problem.Invalid))
}

func TestAFailedExportIsNoWholeDocument(t *testing.T) {
	service, _ := filled(t, t.TempDir(), 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var out bytes.Buffer
	require.Error(t, service.Export(ctx, admin, model.TraceFilter{}, trail.JSON, func() io.Writer {
		cancel()
		return &out
	}))
	assert.False(t, json.Valid(out.Bytes()), out.String())
}

func TestExports(t *testing.T) {
	service, db := filled(t, t.TempDir(), 2001)
	eve := model.Actor{ID: "2", Name: "eve", Origin: model.Origin{Channel: model.ByAPI, SourceIP: "127.0.0.1", AccessKey: "AK"}}
	var refusal error = problem.Refuse(problem.NotFound, "stacks.not_found")
	audit.Begin(t.Context(), db, eve, "stack", "deleteStack").About("", "=1+1").With("note", "a,\"栈\"").End(&refusal)

	var document struct{ Traces []map[string]any }
	require.NoError(t, json.Unmarshal(export(t, service, admin, model.TraceFilter{}, trail.JSON), &document))
	require.Len(t, document.Traces, 2002)
	assert.Subset(t, document.Traces[0], map[string]any{
		"trace_name": "deleteStack", "trace_rating": "warning", "trace_type": "ApiCall", "resource_name": "=1+1", "code": "404",
		"message": i18n.English.T("stacks.not_found"), "source_ip": "127.0.0.1", "request": `{"note":"a,\"栈\""}`,
		"user": map[string]any{"id": "2", "name": "eve", "access_key_id": "AK"},
	})
	assert.EqualValues(t, epoch.UnixMilli(), document.Traces[2001]["time"])
	assert.JSONEq(t, `{"traces": []}`, string(export(t, service, admin, model.TraceFilter{User: "nobody"}, trail.JSON)))

	rows := must(csv.NewReader(bytes.NewReader(export(t, service, admin, model.TraceFilter{ResourceType: "stack"}, trail.CSV))).ReadAll())
	require.Len(t, rows, 2002)
	assert.Equal(t, []string{"eve", "deleteStack", "stack", "'=1+1"}, rows[1][1:5])

	assert.True(t, problem.Is(service.Export(t.Context(), eve, model.TraceFilter{}, trail.CSV, nil), problem.Forbidden))
	exports := must(service.Search(t.Context(), admin, model.TraceFilter{Operation: "exportTraces"}, 0, 0)).Items
	require.Len(t, exports, 4)
	assert.Equal(t, 403, exports[0].Code)
}

func BenchmarkAMillionTraces(b *testing.B) {
	dir := b.TempDir()
	service, _ := filled(b, dir, 1000)
	raw := must(sql.Open("sqlite3", filepath.Join(dir, store.DatabaseFile)))
	defer raw.Close()
	must(raw.ExecContext(b.Context(), `INSERT INTO traces SELECT NULL, t.id, t.name, t.rating, t.channel, t.resource_type, t.resource_id,
		t.resource_name, t.environment_id, t.environment_name, t.account, t.user_id, REPLACE(t.user_name, 'rare', 'user7'), t.access_key,
		t.source_ip, t.request_id, t.request, t.refusal, t.message, t.words, t.began + copy.seq * 1000000000, t.recorded
		FROM traces copy CROSS JOIN traces t WHERE copy.seq < 1000`))
	search := func(name string, filter model.TraceFilter, after int64) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(service.Search(b.Context(), admin, filter, after, 50))
			}
		})
	}
	search("newest", model.TraceFilter{}, 0)
	search("oldest", model.TraceFilter{}, 100)
	search("oldest of a user", model.TraceFilter{User: "user1"}, 1000)
	search("rare user and common outcome", model.TraceFilter{User: "rare", Rating: model.RatedNormal}, 0)
	search("two that never meet", model.TraceFilter{User: "user1", Operation: "createStack"}, 0)
	search("absent text", model.TraceFilter{Text: "absent"}, 0)
	b.Run("facets", func(b *testing.B) {
		for b.Loop() {
			must(service.Facets(b.Context(), admin))
		}
	})
	b.Run("export", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, service.Export(b.Context(), admin, model.TraceFilter{}, trail.JSON, func() io.Writer { return io.Discard }))
		}
	})
}
