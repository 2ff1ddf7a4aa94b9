package model

import (
	"time"

	"github.com/shopspring/decimal"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

// ChargeMode is how something is paid for, in RFS's words.
type ChargeMode string

// The charge modes.
const (
	PayPerUse ChargeMode = "POST_PAID"
	Prepaid   ChargeMode = "PRE_PAID"
	Free      ChargeMode = "FREE"
)

// Period is what a price is for, in RFS's words. It is empty for what is free.
type Period string

// The periods. PerGB is metered use, which no plan can foresee.
const (
	PerHour  Period = "HOUR"
	PerDay   Period = "DAY"
	PerMonth Period = "MONTH"
	PerYear  Period = "YEAR"
	PerGB    Period = "GB"
)

// PriceText is a row of a price book as people write it. Refusals name a field by its CSV column.
type PriceText struct {
	ResourceType, Region, Component, Match, Quantity string
	Billing, Per, Price, Discount, Note              string
}

// Price is a row of a price book.
type Price struct {
	ID           string
	ResourceType string
	// Region is empty for every region.
	Region string
	// Component tells apart the things that one resource is charged for, such as a server and its disk.
	Component string
	// Match is "path=value; path=value", sorted. Quantity is "path * path", or empty for one.
	Match, Quantity string
	Mode            ChargeMode
	Period          Period
	Amount          decimal.Decimal
	// Discount is a percentage of Amount.
	Discount  decimal.Decimal
	Note      string
	UpdatedAt time.Time
}

// PriceBook is one page of a book's rows.
type PriceBook struct {
	Page[Price]
	Currency string
	// Illustrative marks the sample book.
	Illustrative bool
	// Rows counts the whole book, whatever was searched for.
	Rows int
}

// PriceQuery searches the installation's book, or the sample.
type PriceQuery struct {
	Sample bool
	Search string
	Paging
}

// PriceImport tells what an import did.
type PriceImport struct {
	Added, Changed, Unchanged, Removed int
	// Blank counts the rows that were left out for having no price.
	Blank int
	// Ignored lists the headings that name no column.
	Ignored []string
}

// Estimate is what a plan's resources cost.
type Estimate struct {
	Currency string
	// Illustrative says that the prices are the sample book's, and NoBook that there were none to use.
	Illustrative, NoBook bool
	// Items lists the unpriced first, then by the size of the difference.
	Items []CostItem
	// The totals leave out each resource that is unpriced on either side, and metered use.
	PayPerUse, Prepaid, Total MonthlyCost
	// Unpriced counts those resources, Fillable the ones that lack a row, and Metered the ones that charge for use.
	Unpriced, Fillable, Metered int
}

// MonthlyCost is a month's cost before and after a plan. A month is 730 hours, a twelfth of a year.
type MonthlyCost struct{ Before, After, Difference decimal.Decimal }

// CostItem is one resource of a plan.
type CostItem struct {
	Address, ModuleAddress, Type, Name string
	// Index is the count index or for_each key, if there is one.
	Index            string
	NodeID, NodeName string
	Action           diagram.State
	// Before and After are nil where the resource does not exist.
	Before, After *Cost
}

// Cost is what a resource costs on one side of a plan. Where Unpriced gives a reason, the rest is zero and means nothing.
type Cost struct {
	Charges  []Charge
	Monthly  decimal.Decimal
	Unpriced problem.Message
}

// Charge is one row of the book, applied to a resource.
type Charge struct {
	Component string
	Mode      ChargeMode
	Period    Period
	// PeriodCount is the term of what is prepaid, 1 for pay-per-use and 0 for what is free.
	PeriodCount         int
	UnitPrice, Quantity decimal.Decimal
	// Original and Sale are for PeriodCount periods, before and after the discount. They are exact: RFS rounds them up.
	Original, Sale decimal.Decimal
}

// Unpriced says why either side has no price, and is zero when both have one.
func (i CostItem) Unpriced() problem.Message {
	for _, side := range []*Cost{i.After, i.Before} {
		if side != nil && !side.Unpriced.IsZero() {
			return side.Unpriced
		}
	}
	return problem.Message{}
}

// Latest is the cost after the plan or, for what it removes, before.
func (i CostItem) Latest() *Cost {
	if i.After != nil {
		return i.After
	}
	return i.Before
}

// Free reports whether the resource is known to cost nothing, before and after.
func (i CostItem) Free() bool {
	for _, side := range []*Cost{i.After, i.Before} {
		if side == nil {
			continue
		}
		for _, charge := range side.Charges {
			if charge.Mode != Free {
				return false
			}
		}
	}
	return i.Unpriced().IsZero()
}

// Difference is the change in the monthly cost of an item that is priced.
func (i CostItem) Difference() (difference decimal.Decimal) {
	if i.After != nil {
		difference = i.After.Monthly
	}
	if i.Before != nil {
		difference = difference.Sub(i.Before.Monthly)
	}
	return difference
}
