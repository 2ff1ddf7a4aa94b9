package views

import (
	"context"
	"slices"
	"strings"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
)

const (
	changesPerPage = 200
	// Up to this many changes, additions too start unfolded.
	fewChanges = 3
)

// PlanState differs whenever a plan's page should be loaded again.
func PlanState(plan model.Plan) string {
	return string(plan.Status) + " " + plan.Stale.Code + " " + plan.Blocked.Code + " " + plan.Approval.By
}

type actionCount struct {
	look
	Number int
}

func actionCounts(summary model.PlanSummary) []actionCount {
	count := func(action diagram.State, code string, number int) actionCount {
		return actionCount{look{code, actionLooks[action].Tone, actionLooks[action].Icon}, number}
	}
	counts := []actionCount{
		count(diagram.Add, "console.count.add", summary.Add),
		count(diagram.Change, "console.count.change", summary.Change),
		count(diagram.Replace, "console.count.replace", summary.Replace),
		count(diagram.Remove, "console.count.remove", summary.Remove),
	}
	if summary.Import > 0 {
		counts = append(counts, count(diagram.Import, "operations.count.import", summary.Import))
	}
	if summary.Keep > 0 {
		counts = append(counts, count(diagram.Keep, "operations.count.keep", summary.Keep))
	}
	return counts
}

var gravestFirst = []diagram.State{diagram.Remove, diagram.Replace, diagram.Keep, diagram.Change, diagram.Import, diagram.Add}

func gravity(change model.Change) int {
	if losesData(change) {
		return -1
	}
	return slices.Index(gravestFirst, change.Action)
}

func destroys(change model.Change) bool {
	return change.Action == diagram.Remove || change.Action == diagram.Replace
}

func losesData(change model.Change) bool { return change.HoldsData && destroys(change) }

func dataLosses(changes []model.Change) []model.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change model.Change) bool { return !losesData(change) })
}

func planTitle(ctx context.Context, plan model.PlanDetail) string {
	switch {
	case plan.Rollback:
		return t(ctx, "operations.plan.rollback_title", "name", plan.Stack.Name)
	case plan.Destroy:
		return t(ctx, "console.plan.destroy_title", "name", plan.Stack.Name)
	}
	return t(ctx, "console.plan.title", "name", plan.Stack.Name)
}

// deletesStack tells a deletion from the rollback of a first deployment, which also destroys everything.
func deletesStack(plan model.Plan) bool { return plan.Destroy && !plan.Rollback }

// ImportPrefix starts the name of each form field that holds the id to import for an address.
const ImportPrefix = "import."

func offersImport(plan model.Plan) bool {
	return plan.Current() && !plan.Destroy && !plan.Rollback && plan.Summary.Add > 0
}

// changePage puts what destroys first, so that no reviewer finds it on a later page.
func changePage(changes []model.Change, number int) model.Page[model.Change] {
	sorted := ChangesInStepOrder(changes)
	slices.SortStableFunc(sorted, func(a, b model.Change) int { return gravity(a) - gravity(b) })
	return pageOf(sorted, model.Paging{Number: number, Size: changesPerPage})
}

func pageOf[T any](all []T, paging model.Paging) model.Page[T] {
	start := min(paging.Offset(), len(all))
	return model.Page[T]{Items: all[start:min(start+paging.Size, len(all))], Total: len(all), Paging: paging}
}

func touchesRealHuawei(plan model.PlanDetail) bool {
	return !plan.Stack.Simulated &&
		slices.ContainsFunc(plan.Changes, func(c model.Change) bool { return strings.HasPrefix(c.Type, "huaweicloud_") })
}

// planLines leads from a problem to its line in the template that a plan was made from. It is nil if there is none.
func planLines(plan model.Plan) func(problem.Problem) string {
	if plan.TemplateID == "" {
		return nil
	}
	return func(p problem.Problem) string {
		return sourceLineURL(plan.TemplateID, plan.TemplateVersion, p.File, p.Range.Start.Line)
	}
}

func inputsURL(plan model.Plan) string {
	return DeployURL(model.FormRequest{TemplateID: plan.TemplateID, TemplateVersion: plan.TemplateVersion, StackID: plan.StackID, BasePlanID: plan.ID})
}

// tellingFirst puts what forces a replacement on top, and what is not known yet last.
func tellingFirst(changes []model.AttributeChange) []model.AttributeChange {
	rank := func(change model.AttributeChange) int {
		switch {
		case change.ForcesReplacement:
			return 0
		case change.Unknown:
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(changes), func(a, b model.AttributeChange) int { return rank(a) - rank(b) })
}

// sidesOf reports whether any of the changes has a value before, and whether any has one after.
func sidesOf(changes []model.AttributeChange) (before, after bool) {
	for _, change := range changes {
		before, after = before || change.Before != nil, after || change.After != nil || change.Unknown
	}
	return before, after
}
