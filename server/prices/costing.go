package prices

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// Sums are kept by the year, which every period divides, and become monthly in one last division.
var periodsInYear = map[model.Period]int64{model.PerHour: 8760, model.PerDay: 365, model.PerMonth: 12, model.PerYear: 1}

func monthly(yearly decimal.Decimal) decimal.Decimal {
	return yearly.DivRound(decimal.NewFromInt(12), 16)
}

// yearlyCost is by charge mode.
type yearlyCost map[model.ChargeMode]decimal.Decimal

func (y yearlyCost) add(other yearlyCost) {
	for mode, amount := range other {
		y[mode] = y[mode].Add(amount)
	}
}

func (y yearlyCost) total() decimal.Decimal { return y[model.PayPerUse].Add(y[model.Prepaid]) }

// costing prices the resources of one plan.
type costing struct {
	index  index
	region string
	toFill blanks
}

// sideCost is a model.Cost with what the totals need.
type sideCost struct {
	*model.Cost
	yearly  yearlyCost
	lacking []model.Price
}

func (c *costing) side(resource plannedResource, values attributes) sideCost {
	if isLocal(resource.Provider) {
		return sideCost{Cost: &model.Cost{Charges: []model.Charge{{Mode: model.Free}}}}
	}
	side, priced := sideCost{Cost: &model.Cost{}, yearly: yearlyCost{}}, subjectOf(resource.Type, values, c.region)
	components := c.index[resource.Type]
	if !slices.ContainsFunc(components, func(part *component) bool { return part.name == "" }) {
		// Rows for its extras do not price the resource itself.
		components = append([]*component{{}}, components...)
	}
	for _, part := range components {
		if why := side.charge(part, priced); side.Unpriced.IsZero() {
			side.Unpriced = why
		}
	}
	if !side.Unpriced.IsZero() {
		side.Charges, side.yearly = nil, nil
	}
	side.Monthly = monthly(side.yearly.total())
	return side
}

// charge adds what one component costs, or says why it cannot.
func (s *sideCost) charge(part *component, resource subject) problem.Message {
	if part.name != "" && part.absent(resource) {
		return problem.Message{}
	}
	row, why := part.choose(resource)
	if row == nil && why.IsZero() {
		var lacking model.Price
		if lacking, why = part.rowToFill(resource); why.IsZero() {
			s.lacking, why = append(s.lacking, lacking), noRow(lacking)
		}
	}
	if row == nil {
		return why
	}
	charge := model.Charge{Component: part.name, Mode: row.Mode, Period: row.Period, UnitPrice: row.Amount}
	if row.Mode != model.Free {
		if charge.Quantity, why = resource.quantity(row.Quantity); !why.IsZero() {
			return why
		}
		original := row.Amount.Mul(charge.Quantity)
		sale, term := original.Mul(hundred.Sub(row.Discount)).Shift(-2), decimal.NewFromInt(int64(resource.billing.term))
		charge.PeriodCount, charge.Original, charge.Sale = resource.billing.term, original.Mul(term), sale.Mul(term)
		s.yearly.add(yearlyCost{row.Mode: sale.Mul(decimal.NewFromInt(periodsInYear[row.Period]))})
	}
	s.Charges = append(s.Charges, charge)
	return problem.Message{}
}

// sides prices a resource before and after. What a plan lets go of goes on costing what it did.
func (c *costing) sides(resource plannedResource) (before, after sideCost) {
	change, action := resource.Change, resource.action()
	if action != diagram.Add {
		before = c.side(resource, attributes{values: change.Before})
	}
	switch action {
	case diagram.Remove:
	case diagram.Keep, diagram.Unchanged, diagram.Import:
		after = before
	default:
		after = c.side(resource, attributes{change.After, change.Unknown, resource.written})
	}
	return before, after
}

func (c *costing) estimate(resources []plannedResource) (estimate model.Estimate) {
	allBefore, allAfter := yearlyCost{}, yearlyCost{}
	for _, resource := range resources {
		before, after := c.sides(resource)
		item := model.CostItem{
			Address: resource.Address, ModuleAddress: resource.ModuleAddress, Type: resource.Type, Name: resource.Name,
			Index: scalarText(resource.Index), Action: resource.action(), Before: before.Cost, After: after.Cost,
		}
		estimate.Items = append(estimate.Items, item)
		lacking := slices.Concat(before.lacking, after.lacking)
		for _, row := range lacking {
			c.toFill.add(row)
		}
		if len(lacking) > 0 {
			estimate.Fillable++
		}
		if !item.Unpriced().IsZero() {
			estimate.Unpriced++
			continue
		}
		allBefore.add(before.yearly)
		allAfter.add(after.yearly)
		if slices.ContainsFunc(item.Latest().Charges, func(charge model.Charge) bool { return charge.Period == model.PerGB }) {
			estimate.Metered++
		}
	}
	estimate.PayPerUse = monthlyCost(allBefore[model.PayPerUse], allAfter[model.PayPerUse])
	estimate.Prepaid = monthlyCost(allBefore[model.Prepaid], allAfter[model.Prepaid])
	estimate.Total = monthlyCost(allBefore.total(), allAfter.total())
	slices.SortStableFunc(estimate.Items, tellingFirst)
	return estimate
}

func monthlyCost(before, after decimal.Decimal) model.MonthlyCost {
	return model.MonthlyCost{Before: monthly(before), After: monthly(after), Difference: monthly(after.Sub(before))}
}

func tellingFirst(a, b model.CostItem) int {
	group := func(item model.CostItem) int {
		switch {
		case !item.Unpriced().IsZero():
			return 0
		case item.Free():
			return 2
		}
		return 1
	}
	if order := cmp.Compare(group(a), group(b)); order != 0 || group(a) != 1 {
		return order
	}
	return cmp.Or(b.Difference().Abs().Cmp(a.Difference().Abs()), b.Latest().Monthly.Cmp(a.Latest().Monthly))
}
