package server_test

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/servertest"
	"stackwright/store"
)

var release = flag.String("release", "", "write this release's data folder under "+releasedFolders+", with this `name`")

func TestWriteAReleasedDataFolder(t *testing.T) {
	if *release == "" {
		t.Skip("make released-data RELEASE=name runs this")
	}
	ctx, data, folder := t.Context(), t.TempDir(), filepath.Join(releasedFolders, *release)
	require.NoDirExists(t, folder, "a released folder never changes")
	s := servertest.Start(t, onSQLite(t, data))
	key := must(s.Auth.CreateKey(ctx, s.Admin, "test key"))
	s.AddUser(t, "viewer", map[string]model.Role{s.Sandbox.ID: model.Viewer})
	network := []byte(releasedInput(t, "network.tf"))
	must(s.Modules.Create(ctx, s.Admin, "network", "", &modules.Upload{
		Version: "1.0.0", File: model.File{Name: "network.zip", Content: archive.Files{"main.tf": network}.Zip()},
	}))
	must(s.Hooks.Create(ctx, s.Admin, model.NewHook{Name: "gate", Target: model.TargetAll, Mode: model.ModeFail, First: model.NewHookVersion{
		Version: "1.0.0", Policy: model.File{Content: []byte("package policy\n\nhook_result := {\"is_passed\": true}\n")},
	}}))
	s.Deploy(t, model.Proposal{Name: "shop", TemplateID: s.Upload(t, "shop.yaml", releasedInput(t, "shop.yaml")).ID, Inputs: map[string]string{"password": shopPassword}})
	office := s.Deploy(t, model.Proposal{Name: "office", TemplateID: s.Upload(t, "office.tf", releasedInput(t, "office.tf")).ID}).Stack
	s.Plan(t, model.Proposal{StackID: office.ID, TemplateID: office.TemplateID, Inputs: map[string]string{"note": "planned"}})
	addBaseline(t, s)
	s.Stop(t)

	db := must(sql.Open("sqlite3", filepath.Join(data, store.DatabaseFile)+"?_foreign_keys=on"))
	defer db.Close()
	// The gallery is large and every start brings it back. River's leader is named after its machine.
	must(db.Exec("DELETE FROM templates WHERE public; DELETE FROM sessions; DELETE FROM river_job; DELETE FROM river_leader; DELETE FROM river_notification"))
	require.NoError(t, os.Mkdir(folder, 0o755))
	for name, content := range map[string]string{
		releasedSQL: dumpOf(db), releasedToken: key.ID + "." + key.Secret + "\n", store.KeyFile: string(must(os.ReadFile(filepath.Join(data, store.KeyFile)))),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
}

func rowsOf(db *sql.DB, query string) (all [][]string) {
	rows := must(db.Query(query))
	defer rows.Close()
	for width := len(must(rows.Columns())); rows.Next(); {
		row, targets := make([]string, width), make([]any, width)
		for i := range row {
			targets[i] = &row[i]
		}
		must(0, rows.Scan(targets...))
		all = append(all, row)
	}
	return must(all, rows.Err())
}

// dumpOf writes each table with its rows, and then the indexes and triggers.
func dumpOf(db *sql.DB) string {
	var dump strings.Builder
	dump.WriteString("-- Written by `make released-data`. Never edit it. Values in hex are sealed with the test key beside it, or zipped.\nBEGIN;\n")
	for _, object := range rowsOf(db, "SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%' ORDER BY type <> 'table', name") {
		fmt.Fprintf(&dump, "\n%s;\n", object[1])
		var quoted []string
		for _, column := range rowsOf(db, "SELECT name FROM pragma_table_info('"+object[0]+"')") {
			quoted = append(quoted, `quote("`+column[0]+`")`)
		}
		if quoted == nil {
			continue
		}
		for _, row := range rowsOf(db, "SELECT "+strings.Join(quoted, ", ")+" FROM "+object[0]) {
			for i := range row {
				row[i] = readable(row[i])
			}
			fmt.Fprintf(&dump, "INSERT INTO %s VALUES (%s);\n", object[0], strings.Join(row, ", "))
		}
	}
	return dump.String() + "COMMIT;\n"
}

// readable spells out a blob that holds text.
func readable(literal string) string {
	var text string
	if _, err := fmt.Sscanf(literal, "X'%X'", &text); err != nil || !utf8.ValidString(text) ||
		strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
		return literal
	}
	return "CAST('" + strings.ReplaceAll(text, "'", "''") + "' AS BLOB)"
}
