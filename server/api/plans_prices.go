package api

import (
	"encoding/json"

	"github.com/shopspring/decimal"

	"stackwright/server/diagram"
	"stackwright/server/model"
)

type planPrices struct {
	Currency     string       `json:"currency,omitempty"`
	Items        []pricedItem `json:"items" doc:"What the plan adds or replaces."`
	Illustrative bool         `json:"illustrative" doc:"The prices are the sample book's, and nobody's real ones. RFS has no such field."`
}

type pricedItem struct {
	ResourceType  string          `json:"resource_type"`
	ResourceName  string          `json:"resource_name"`
	Index         string          `json:"index,omitempty"`
	ModuleAddress string          `json:"module_address,omitempty"`
	Supported     bool            `json:"supported"`
	Unsupported   string          `json:"unsupported_message,omitempty"`
	Prices        []resourcePrice `json:"resource_price,omitempty"`
}

type resourcePrice struct {
	ChargeMode  string      `json:"charge_mode" enum:"PRE_PAID,POST_PAID,FREE"`
	Original    json.Number `json:"original_price"`
	Discount    json.Number `json:"discount" doc:"An amount, not a rate."`
	Sale        json.Number `json:"sale_price"`
	PeriodType  string      `json:"period_type,omitempty"`
	PeriodCount int         `json:"period_count,omitempty"`
}

func estimateExecutionPlanPrice(c *call, request planRef) (planPrices, error) {
	_, plan, err := c.plan(request)
	if err != nil {
		return planPrices{}, err
	}
	detail, err := c.Stacks.Plan(c.ctx, c.actor, plan.ID)
	if err != nil {
		return planPrices{}, err
	}
	estimate, err := c.Prices.Estimate(c.ctx, c.actor, detail)
	prices := planPrices{estimate.Currency, []pricedItem{}, estimate.Illustrative}
	for _, item := range estimate.Items {
		if item.After != nil && (item.Action == diagram.Add || item.Action == diagram.Replace) {
			cost := item.After
			priced := pricedItem{item.Type, item.Name, item.Index, item.ModuleAddress, cost.Unpriced.IsZero(), c.say(cost.Unpriced), nil}
			if priced.Supported {
				priced.Prices = each(cost.Charges, resourcePriceOf)
			}
			prices.Items = append(prices.Items, priced)
		}
	}
	return prices, err
}

func resourcePriceOf(charge model.Charge) resourcePrice {
	roundedUp := func(amount decimal.Decimal) json.Number { return json.Number(amount.RoundCeil(2).String()) }
	return resourcePrice{
		string(charge.Mode), roundedUp(charge.Original), roundedUp(charge.Original.Sub(charge.Sale)), roundedUp(charge.Sale),
		string(charge.Period), charge.PeriodCount,
	}
}
