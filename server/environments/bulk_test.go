package environments_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/provider/huawei"
)

func csv(text string) model.File { return model.File{Name: "list.CSV", Content: []byte(text)} }

func TestAGridHasAnEnvironmentForEachPair(t *testing.T) {
	f, ctx := setup(t), t.Context()
	grid := model.Grid{Prefix: "sim", Accounts: 2, Regions: []string{"CN-North-4 cn-east-3", "cn-east-3"}, Folder: "try"}
	var made []string
	for _, environment := range must(f.CreateSimulatedGrid(ctx, admin, grid)) {
		require.True(t, environment.Simulated)
		made = append(made, environment.Name+" "+environment.Account+" "+environment.Folder)
	}
	require.Equal(t, []string{
		"sim-01-cn-east-3 sim-01 try", "sim-01-cn-north-4 sim-01 try", "sim-02-cn-east-3 sim-02 try", "sim-02-cn-north-4 sim-02 try",
	}, made)

	grid.Regions = []string{"ap-southeast-1", "cn-north-4"}
	require.Equal(t, "prefix", refused(t, errOf(f.CreateSimulatedGrid(ctx, admin, grid)), "environments.name_taken").Field)
	require.Len(t, must(f.List(ctx, admin)), 6, "all or none")
	grid.Accounts = environments.MaxAtOnce
	refused(t, errOf(f.CreateSimulatedGrid(ctx, admin, grid)), "bulk.grid_size")
}

func TestEnvironmentsAreImported(t *testing.T) {
	f, ctx := setup(t), t.Context()
	require.NoError(t, f.SetManagement(ctx, admin, managementKey, managementSecret))
	made := must(f.Import(ctx, admin, csv(environments.ImportExample)))
	require.Equal(t, model.EnvironmentSettings{
		Name: "shop-prod", Account: "f9e8d7c6b5a4938271605f4e3d2c1b0a", Region: "cn-north-4", Folder: "shop/prod",
		Description: "Needs a second person", RequiresApproval: true,
	}, made[1].Settings())
	require.Equal(t, []model.Agency{{Provider: huawei.Source, Name: "stackwright"}}, must(f.Get(ctx, admin, made[0].ID)).Agencies)

	made = must(f.Import(ctx, admin, csv("\uFEFF环境清单;;\r\n区域;名称;模拟\r\n\r\nCN-EAST-3; 演练 ;是\r\n")))
	require.Equal(t, model.EnvironmentSettings{Name: "演练", Region: "cn-east-3", Simulated: true, Account: made[0].Account}, made[0].Settings())
}

func TestAnImportNamesEveryWrongRowAndMakesNothing(t *testing.T) {
	f, ctx := setup(t), t.Context()
	refusal := refused(t, errOf(f.Import(ctx, admin, csv(`name,account,region,approval,agency
good,a1,cn-north-4,,
good,a2,cn-north-4,,
sandbox,a3,cn-north-4,,
rounded,1.23457E+31,cn-north-4,,
unsure,a4,cn-north-4,maybe,
nowhere,a5,north/4,,
keyless,a6,cn-north-4,,deploy
`))), "spreadsheet.problems")
	var found []string
	for _, wrong := range refusal.Problems {
		found = append(found, fmt.Sprint(wrong.Range.Start.Line, " ", wrong.Property, " ", wrong.Message.Code))
	}
	require.Equal(t, []string{
		"3 name environments.name_taken", "4 name environments.name_taken", "5 account bulk.mangled", "6 approval bulk.not_yes_or_no",
		"7 region environments.region_invalid", "8 agency agencies.no_management",
	}, found)
	refused(t, errOf(f.Import(ctx, admin, csv("name,needs review\nprod,yes\n"))), "bulk.unknown_column")
	refused(t, errOf(f.Import(ctx, admin, csv("name\n"))), "bulk.empty")
	refused(t, errOf(f.Import(ctx, model.Actor{ID: "2"}, csv("name\nmine\n"))), "auth.admin_required")
	require.Len(t, must(f.List(ctx, admin)), 2)
}

func TestManyEnvironmentsAreSearchedAPageAtATime(t *testing.T) {
	f, ctx := setup(t), t.Context()
	made := must(f.CreateSimulatedGrid(ctx, admin, model.Grid{Prefix: "sim", Accounts: 3, Regions: []string{"cn-north-4", "cn-east-3"}, Folder: "Shop"}))
	page := must(f.Search(ctx, admin, " shop  EAST ", model.Paging{Number: 2, Size: 2}))
	require.Equal(t, 3, page.Total)
	require.Len(t, page.Items, 1)
	require.Equal(t, "sim-03-cn-east-3", page.Items[0].Name)
	require.Empty(t, must(f.Search(ctx, admin, "", model.Paging{Number: 9})).Items)
	viewer := model.Actor{ID: "3", Name: "viewer", Roles: map[string]model.Role{made[0].ID: model.Viewer}}
	require.Equal(t, 1, must(f.Search(ctx, viewer, "sim", model.Paging{})).Total)
}
