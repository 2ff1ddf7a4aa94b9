package views

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"stackwright/server/model"
)

// A grid with more accounts or regions than these drops its words, so that all of it stays in sight.
const roomyAccounts, roomyRegions = 12, 5

// gridCell is one target as a grid draws it.
type gridCell struct {
	model.Cell
	Look look
	// URL may be empty. Note stands under the status.
	URL, Note string
	Canary    bool
}

func (c gridCell) label(ctx context.Context) string {
	parts := []string{cellName(c.Cell), t(ctx, c.Look.Code), c.Note}
	if c.Canary {
		parts = append(parts, t(ctx, "rollout.canary"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func cellName(cell model.Cell) string { return cell.Account + " / " + cell.Region }

// targetGrid is accounts by regions.
type targetGrid struct {
	Accounts, Regions []string
	Cells             []gridCell
	byPlace           map[[2]string][]gridCell
}

// newGrid puts the regions in the given order, or else in order of name.
func newGrid(cells []gridCell, regionOrder []string) targetGrid {
	grid := targetGrid{Cells: cells, Regions: regionOrder, byPlace: map[[2]string][]gridCell{}}
	accounts, regions := map[string]bool{}, map[string]bool{}
	for _, cell := range cells {
		place := [2]string{cell.Account, cell.Region}
		accounts[cell.Account], regions[cell.Region], grid.byPlace[place] = true, true, append(grid.byPlace[place], cell)
	}
	grid.Accounts = slices.Sorted(maps.Keys(accounts))
	if grid.Regions == nil {
		grid.Regions = slices.Sorted(maps.Keys(regions))
	}
	return grid
}

func (g targetGrid) at(account, region string) []gridCell {
	return g.byPlace[[2]string{account, region}]
}

func (g targetGrid) inRegion(region string) (cells []gridCell) {
	for _, account := range g.Accounts {
		cells = append(cells, g.at(account, region)...)
	}
	return cells
}

func (g targetGrid) dense() bool {
	return len(g.Accounts) > roomyAccounts || len(g.Regions) > roomyRegions
}

func (g targetGrid) simulated() bool {
	return slices.ContainsFunc(g.Cells, func(c gridCell) bool { return c.Simulated }) &&
		!slices.ContainsFunc(g.Cells, func(c gridCell) bool { return !c.Simulated && c.EnvironmentID != "" })
}

// partlySimulated reports whether each simulated target needs a mark of its own.
func (g targetGrid) partlySimulated() bool {
	return !g.simulated() && slices.ContainsFunc(g.Cells, func(c gridCell) bool { return c.Simulated })
}

var legendTones = []string{"success", "info", "accent", "warning", "danger", "neutral"}

// legend counts the cells by look, in an order that stays as a rollout goes on.
func (g targetGrid) legend() (tallies []tally) {
	numbers := map[look]int{}
	for _, cell := range g.Cells {
		numbers[cell.Look]++
	}
	for l, number := range numbers {
		tallies = append(tallies, tally{l, number})
	}
	slices.SortFunc(tallies, func(a, b tally) int {
		return cmp.Or(slices.Index(legendTones, a.Tone)-slices.Index(legendTones, b.Tone), cmp.Compare(a.Code, b.Code))
	})
	return tallies
}

func instanceGrid(ctx context.Context, instances []model.StackInstance) targetGrid {
	cells := make([]gridCell, len(instances))
	for i, instance := range instances {
		var notes []string
		if instance.TemplateVersion > 0 {
			notes = append(notes, versionLabel(instance.TemplateVersion))
		}
		if count := len(instance.Overridden); count > 0 {
			notes = append(notes, counted(ctx, "rollout.overrides", count))
		}
		cells[i] = gridCell{
			Cell: instance.Cell, Look: instanceLook(instance), URL: setInstanceURL(instance.SetID, instance.EnvironmentID), Note: strings.Join(notes, " · "),
		}
	}
	return newGrid(cells, nil)
}

func operationGrid(ctx context.Context, operation model.OperationDetail) targetGrid {
	cells := make([]gridCell, len(operation.Items))
	for i, target := range operation.Items {
		cells[i] = gridCell{Cell: target.Cell, Look: targetLook(operation.SetOperation, target), URL: targetURL(target), Canary: target.Canary}
		if target.Status == model.InstanceComplete && !target.StartedAt.IsZero() {
			cells[i].Note = duration(ctx, target.FinishedAt.Sub(target.StartedAt))
		}
	}
	return newGrid(cells, operation.Regions)
}

// targetURL leads to a target's plan until that is being applied, and then to its stack.
func targetURL(target model.OperationTarget) string {
	switch {
	case target.PlanID != "" && (target.Status == model.InstanceWaiting || target.Step == model.StepApproval):
		return PlanURL(target.PlanID)
	case target.StackID != "":
		return StackURL(target.StackID)
	}
	return ""
}

func checkGrid(checks []model.TargetCheck) targetGrid {
	cells := make([]gridCell, len(checks))
	for i, check := range checks {
		cells[i] = gridCell{Cell: check.Cell, Look: look{"rollout.check.ready", "success", "check"}}
		switch {
		case check.EnvironmentID == "":
			cells[i].Look = look{"rollout.check.missing", "danger", "search-x"}
		case !check.Check.OK:
			cells[i].Look, cells[i].URL = look{"rollout.check.failed", "danger", "x"}, EnvironmentURL(check.EnvironmentID)
		}
	}
	return newGrid(cells, nil)
}

func driftGrid(ctx context.Context, found []model.InstanceDrift) targetGrid {
	cells := make([]gridCell, len(found))
	for i, instance := range found {
		cell := gridCell{Cell: instance.Cell, Look: look{"rollout.drift.clean", "success", "check"}}
		switch {
		case instance.CheckingDrift:
			cell.Look = look{"operations.drift.checking", "info", busyIcon}
		case !instance.Drift.Error.IsZero():
			cell.Look = look{"rollout.drift.failed", "danger", "x"}
		case instance.Drifted > 0:
			cell.Look, cell.Note = targetDrifted, counted(ctx, "rollout.drift.resources", instance.Drifted)
		case instance.DriftCheckedAt.IsZero():
			cell.Look = look{"rollout.drift.unchecked", "neutral", "minus"}
		}
		if instance.StackID != "" {
			cell.URL = StackTabURL(instance.StackID, "drift") + "#details"
		}
		cells[i] = cell
	}
	return newGrid(cells, nil)
}
