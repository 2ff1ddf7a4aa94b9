package environments

import (
	"bytes"
	"context"
	"regexp"
	"strconv"
	"strings"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/spreadsheet"
	"stackwright/store"
)

// ImportExample shows the columns that Import reads.
const ImportExample = `name,account,region,folder,project id,description,simulated,approval,agency,account name
shop-test,0a1b2c3d4e5f60718293a4b5c6d7e8f9,cn-north-4,shop/test,,,no,no,stackwright,
shop-prod,f9e8d7c6b5a4938271605f4e3d2c1b0a,cn-north-4,shop/prod,,Needs a second person,no,yes,stackwright,
`

var importFormat = spreadsheet.Format{
	Required: []string{"name"},
	Optional: []string{"account", "region", "folder", "project id", "description", "simulated", "approval", "agency", "account name"},
	Aliases: map[string]string{
		"environment": "name", "account id": "account", "domain id": "account", "domain name": "account name", "project": "project id",
		"organizational unit": "folder", "requires approval": "approval", "agency name": "agency", "agency urn": "agency",
		"名称": "name", "账号": "account", "账号ID": "account", "区域": "region", "文件夹": "folder", "项目ID": "project id",
		"描述": "description", "模拟": "simulated", "审批": "approval", "委托": "agency", "账号名": "account name",
	},
	MaxRows: MaxAtOnce,
}

// columnOfField leads from the fields that refusals name to the columns that are called otherwise.
var columnOfField = map[string]string{"projectId": "project id", "accountName": "account name", "": "agency"}

var (
	roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?[Ee]\+\d+$`)
	yesOrNo       = map[string]bool{
		"yes": true, "y": true, "true": true, "1": true, "是": true,
		"no": false, "n": false, "false": false, "0": false, "否": false, "": false,
	}
)

// Import makes an environment of each row of a CSV file, or none. A refusal carries a problem for each wrong row.
func (s *Service) Import(ctx context.Context, actor model.Actor, file model.File) (made []model.Environment, err error) {
	trace := s.trace(ctx, actor, "importEnvironments", "").About("", file.Name)
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	sheet, err := spreadsheet.Read(bytes.NewReader(file.Content), importFormat)
	switch {
	case err != nil:
		return nil, err
	case len(sheet.Ignored) > 0:
		// It could be a misnamed approval, whose loss nobody would notice.
		return nil, problem.Refuse(problem.Invalid, "bulk.unknown_column", "heading", sheet.Ignored[0], "columns", "name, "+strings.Join(importFormat.Optional, ", "))
	case len(sheet.Rows) == 0:
		return nil, problem.Refuse(problem.Invalid, "bulk.empty")
	}
	trace.With("rows", strconv.Itoa(len(sheet.Rows)))
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		rows, err := importedRows(ctx, tx, sheet)
		for i := 0; i < len(rows) && err == nil; i++ {
			var environment model.Environment
			if err = tx.CreateEnvironment(ctx, &rows[i]); err == nil {
				environment, err = toModel(rows[i])
			}
			made = append(made, environment)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return made, nil
}

func importedRows(ctx context.Context, db *store.Store, sheet spreadsheet.Sheet) ([]store.Environment, error) {
	existing, err := db.Environments(ctx)
	if err != nil {
		return nil, err
	}
	taken := takenValues{names: map[string]bool{}, projects: map[string]string{}}
	for _, row := range existing {
		_ = taken.claim(row)
	}
	var rows []store.Environment
	var problems problem.List
	for _, line := range sheet.Rows {
		row, err := importedRow(ctx, db, line)
		if err == nil {
			err = taken.claim(row)
		}
		if refusal := problem.AsRefusal(err); refusal != nil {
			column, differs := columnOfField[refusal.Field]
			if !differs {
				column = refusal.Field
			}
			problems = append(problems, line.Problem(column, refusal.Message))
		} else if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if len(problems) > 0 {
		return nil, spreadsheet.Refuse(problems)
	}
	return rows, nil
}

func importedRow(ctx context.Context, db *store.Store, line spreadsheet.Row) (store.Environment, error) {
	for _, column := range []string{"account", "project id"} {
		if roundedNumber.MatchString(line.Get(column)) {
			return store.Environment{}, problem.Refuse(problem.Invalid, "bulk.mangled").At(column)
		}
	}
	settings := model.EnvironmentSettings{
		Name: line.Get("name"), Account: line.Get("account"), Region: line.Get("region"), Folder: line.Get("folder"),
		ProjectID: line.Get("project id"), Description: line.Get("description"),
	}
	for column, flag := range map[string]*bool{"simulated": &settings.Simulated, "approval": &settings.RequiresApproval} {
		var understood bool
		if *flag, understood = yesOrNo[strings.ToLower(line.Get(column))]; !understood {
			return store.Environment{}, problem.Refuse(problem.Invalid, "bulk.not_yes_or_no", "name", column).At(column)
		}
	}
	settings, err := checkSettings(settings)
	if err != nil {
		return store.Environment{}, err
	}
	row := newRow(settings)
	if line.Get("agency") != "" {
		err = addAgency(ctx, db, &row, model.Agency{Name: line.Get("agency"), AccountName: line.Get("account name")})
	}
	return row, err
}

// takenValues finds every duplicate of a file at once, where the database would stop at the first.
type takenValues struct {
	names map[string]bool
	// projects maps project IDs to the names of their environments.
	projects map[string]string
}

func (t takenValues) claim(row store.Environment) error {
	if t.names[row.Name] {
		return refusalFor(store.ErrDuplicate, row.Name)
	}
	if holder, taken := t.projects[row.ProjectID]; taken {
		return projectTaken(holder)
	}
	t.names[row.Name], t.projects[row.ProjectID] = true, row.Name
	return nil
}
