package views

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"stackwright/server/diagram"
	"stackwright/server/model"
)

const (
	costsOnPlan  = 25
	costsPerPage = 200
	// notesPerNode bounds what the diagram's side panel lists.
	notesPerNode = 8
)

func costURL(planID string) string { return PlanURL(planID) + "/cost" }

func grouped(number string) string {
	whole, fraction, hasFraction := strings.Cut(number, ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if hasFraction {
		return whole + "." + fraction
	}
	return whole
}

// money rounds an amount that is not negative to cents, but never down to nothing.
func money(amount decimal.Decimal) string {
	if !amount.IsZero() && amount.Round(2).IsZero() {
		return "<0.01"
	}
	return grouped(amount.StringFixed(2))
}

func signedMoney(amount decimal.Decimal) string {
	return map[int]string{-1: "−", 1: "+"}[amount.Sign()] + money(amount.Abs())
}

// exactMoney keeps every decimal of a unit price.
func exactMoney(amount decimal.Decimal) string {
	if amount.Equal(amount.Round(2)) {
		return grouped(amount.StringFixed(2))
	}
	return grouped(amount.String())
}

var (
	modeCodes   = map[model.ChargeMode]string{model.PayPerUse: "prices.pay_per_use", model.Prepaid: "prices.prepaid", model.Free: "prices.free"}
	periodCodes = map[model.Period]string{
		model.PerHour: "prices.hour", model.PerDay: "prices.day", model.PerMonth: "prices.month", model.PerYear: "prices.year", model.PerGB: "prices.gb",
	}
)

func perPeriod(ctx context.Context, amount string, period model.Period) string {
	return t(ctx, "prices.rate", "amount", amount, "period", t(ctx, periodCodes[period]))
}

// chargeText shows how a charge comes about.
func chargeText(ctx context.Context, charge model.Charge) string {
	parts := []string{t(ctx, modeCodes[charge.Mode])}
	if charge.Component != "" {
		parts = append(parts, charge.Component)
	}
	if charge.Mode == model.Free {
		return strings.Join(parts, " · ")
	}
	rate := perPeriod(ctx, exactMoney(charge.UnitPrice), charge.Period)
	if !charge.Quantity.Equal(decimal.NewFromInt(1)) {
		rate = charge.Quantity.String() + " × " + rate
	}
	parts = append(parts, rate)
	if !charge.Sale.Equal(charge.Original) {
		parts = append(parts, t(ctx, "prices.discounted", "percent", charge.Original.Sub(charge.Sale).Shift(2).Div(charge.Original).String()))
	}
	if charge.Mode == model.Prepaid {
		term := counted(ctx, map[model.Period]string{model.PerMonth: "prices.months", model.PerYear: "prices.years"}[charge.Period], charge.PeriodCount)
		parts = append(parts, t(ctx, "prices.up_front", "amount", money(charge.Sale), "term", term))
	}
	return strings.Join(parts, " · ")
}

func isMetered(cost *model.Cost) bool {
	return slices.ContainsFunc(cost.Charges, func(charge model.Charge) bool { return charge.Period == model.PerGB })
}

// sideText is a month's cost on one side of a plan.
func sideText(ctx context.Context, cost *model.Cost) string {
	switch {
	case cost == nil:
		return "–"
	case !cost.Unpriced.IsZero():
		return t(ctx, "prices.not_priced")
	case isMetered(cost) && cost.Monthly.IsZero():
		return t(ctx, "prices.by_use")
	case isMetered(cost):
		return t(ctx, "prices.plus_use", "amount", money(cost.Monthly))
	}
	return money(cost.Monthly)
}

// hasTotals is false where totals of nothing would read as a plan that costs nothing.
func hasTotals(estimate model.Estimate) bool {
	return estimate.Unpriced == 0 || !estimate.Total.Before.IsZero() || !estimate.Total.After.IsZero()
}

func worthListing(items []model.CostItem) []model.CostItem {
	return slices.DeleteFunc(slices.Clone(items), model.CostItem.Free)
}

// withCosts adds to the marks what each node costs. A free node gets nothing.
func withCosts(ctx context.Context, marks diagram.Marks, estimate *model.Estimate) diagram.Marks {
	if estimate == nil || estimate.NoBook {
		return marks
	}
	byNode := map[string][]model.CostItem{}
	for _, item := range worthListing(estimate.Items) {
		byNode[item.NodeID] = append(byNode[item.NodeID], item)
	}
	marks = maps.Clone(marks)
	for id, items := range byNode {
		if mark, drawn := marks[id]; drawn {
			mark.Cost, mark.CostNotes = nodeCost(ctx, *estimate, items), costNotes(ctx, items)
			marks[id] = mark
		}
	}
	return marks
}

// nodeCost is what a node costs after the plan or, if it goes, what that saves.
func nodeCost(ctx context.Context, estimate model.Estimate, items []model.CostItem) string {
	var after, difference decimal.Decimal
	var stays, metered bool
	for _, item := range items {
		if !item.Latest().Unpriced.IsZero() {
			return t(ctx, "prices.not_priced")
		}
		if difference = difference.Add(item.Difference()); item.After != nil {
			after, stays = after.Add(item.After.Monthly), true
		}
		metered = metered || isMetered(item.Latest())
	}
	if !stays {
		after = difference
	}
	amount := strings.TrimPrefix(signedMoney(after), "+")
	text := t(ctx, "prices.short_monthly", "amount", amount, "currency", estimate.Currency)
	if metered && after.IsZero() {
		text = t(ctx, "prices.by_use")
	} else if metered {
		text = t(ctx, "prices.plus_use", "amount", text)
	}
	if estimate.Illustrative {
		return t(ctx, "prices.short_illustrative", "cost", text)
	}
	return text
}

func costNotes(ctx context.Context, items []model.CostItem) []string {
	var lines []string
	times := map[string]int{}
	note := func(line string) {
		if times[line]++; times[line] == 1 {
			lines = append(lines, line)
		}
	}
	for _, item := range items {
		if why := item.Unpriced(); !why.IsZero() {
			note(say(ctx, why))
		} else if item.Before != nil && item.After != nil && !item.Difference().IsZero() {
			note(t(ctx, "prices.was", "before", money(item.Before.Monthly), "difference", signedMoney(item.Difference())))
		}
		for _, charge := range item.Latest().Charges {
			note(chargeText(ctx, charge))
		}
	}
	for i, line := range lines {
		if times[line] > 1 {
			lines[i] += " (×" + strconv.Itoa(times[line]) + ")"
		}
	}
	if len(lines) > notesPerNode {
		return append(lines[:notesPerNode], counted(ctx, "console.problem.more", len(lines)-notesPerNode))
	}
	return lines
}
