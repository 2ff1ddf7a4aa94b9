package views

import (
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views/i18n"
)

func TestANodeShowsWhatItsResourcesCostTogether(t *testing.T) {
	costing := func(monthly string) *model.Cost {
		return &model.Cost{Monthly: decimal.RequireFromString(monthly), Charges: []model.Charge{{Mode: model.PayPerUse, Period: model.PerHour}}}
	}
	estimate := model.Estimate{Currency: "USD", Items: []model.CostItem{
		{NodeID: "two", After: costing("1000.004")}, {NodeID: "two", After: costing("234.004")},
		{NodeID: "tiny", After: costing("0.001")},
		{NodeID: "gone", Before: costing("5")},
		{NodeID: "partly", After: costing("5")}, {NodeID: "partly", After: &model.Cost{Unpriced: problem.Say("prices.unpriced.spot")}},
		{NodeID: "free", After: &model.Cost{Charges: []model.Charge{{Mode: model.Free}}}},
	}}
	marks := diagram.Marks{"two": {}, "tiny": {}, "gone": {}, "partly": {}, "free": {}}
	shown := map[string]string{}
	for id, mark := range withCosts(WithVisit(t.Context(), Visit{Lang: i18n.English}), marks, &estimate) {
		shown[id] = mark.Cost
	}
	assert.Equal(t, map[string]string{"two": "1,234.01 USD/mo", "tiny": "<0.01 USD/mo", "gone": "−5.00 USD/mo", "partly": "Not priced", "free": ""}, shown)
}
