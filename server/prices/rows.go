package prices

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// The columns of a price book, which also name the fields in refusals.
const (
	columnType      = "resource_type"
	columnRegion    = "region"
	columnComponent = "component"
	columnMatch     = "match"
	columnQuantity  = "quantity"
	columnBilling   = "billing"
	columnPer       = "per"
	columnPrice     = "price"
	columnCurrency  = "currency"
	columnDiscount  = "discount_percent"
	columnNote      = "note"
)

const longestCell = 500

var (
	typeName    = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	regionName  = regexp.MustCompile(`^[\pL\pN][\pL\pN _-]*$`)
	pathForm    = regexp.MustCompile(`^[\pL_][\pL\pN_-]*(\.[\pL\pN_:/-]+)*$`)
	plainNumber = regexp.MustCompile(`^-?\d{1,18}(\.\d{1,18})?$`)
	hundred     = decimal.NewFromInt(100)

	billingWords = map[model.ChargeMode]string{model.PayPerUse: "pay-per-use", model.Prepaid: "prepaid", model.Free: "free"}
	modesByWord  = map[string]model.ChargeMode{
		"payperuse": model.PayPerUse, "postpaid": model.PayPerUse, "按需": model.PayPerUse, "按需计费": model.PayPerUse,
		"prepaid": model.Prepaid, "包年包月": model.Prepaid, "free": model.Free, "免费": model.Free,
	}
	periodsByWord = map[string]model.Period{
		"hour": model.PerHour, "hourly": model.PerHour, "小时": model.PerHour, "day": model.PerDay, "daily": model.PerDay, "天": model.PerDay,
		"month": model.PerMonth, "monthly": model.PerMonth, "月": model.PerMonth, "year": model.PerYear, "yearly": model.PerYear, "年": model.PerYear,
		"gb": model.PerGB,
	}
	periodsOfMode = map[model.ChargeMode][]model.Period{
		model.PayPerUse: {model.PerHour, model.PerDay, model.PerMonth, model.PerGB},
		model.Prepaid:   {model.PerMonth, model.PerYear},
	}
	wordJoints = strings.NewReplacer(" ", "", "-", "", "_", "", "/", "")
	wideSigns  = strings.NewReplacer("；", ";", "＝", "=", "\n", ";", "×", "*")
)

func word(text string) string { return wordJoints.Replace(strings.ToLower(text)) }

// rowReader checks the cells of one row, and collects what is wrong with them.
type rowReader struct {
	currency string
	mark     DecimalMark
	faults   []fault
}

type fault struct {
	column  string
	message problem.Message
}

func (r *rowReader) fail(column string, message problem.Message) {
	if !message.IsZero() && !slices.ContainsFunc(r.faults, func(f fault) bool { return f.column == column }) {
		r.faults = append(r.faults, fault{column, message})
	}
}

func (r *rowReader) cell(column, text string) string {
	if utf8.RuneCountInString(text) > longestCell || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		r.fail(column, problem.Say("prices.cell_too_long", "limit", strconv.Itoa(longestCell)))
		return ""
	}
	return strings.TrimSpace(text)
}

func (r *rowReader) read(text model.PriceText) model.Price {
	price := model.Price{
		ResourceType: strings.ToLower(r.cell(columnType, text.ResourceType)),
		Region:       strings.ToLower(r.cell(columnRegion, text.Region)),
		Component:    strings.ToLower(strings.Join(strings.Fields(r.cell(columnComponent, text.Component)), " ")),
		Match:        r.match(r.cell(columnMatch, text.Match)),
		Quantity:     r.quantity(r.cell(columnQuantity, text.Quantity)),
		Note:         r.cell(columnNote, text.Note),
	}
	if !typeName.MatchString(price.ResourceType) {
		r.fail(columnType, problem.Say("prices.bad_type", "value", clipped(price.ResourceType)))
	}
	if price.Region != "" && !regionName.MatchString(price.Region) {
		r.fail(columnRegion, problem.Say("prices.bad_region", "value", clipped(price.Region)))
	}
	r.terms(&price, text)
	return price
}

func (r *rowReader) terms(price *model.Price, text model.PriceText) {
	price.Mode = modesByWord[word(strings.TrimSpace(text.Billing))]
	if price.Mode == "" {
		r.fail(columnBilling, problem.Say("prices.bad_billing", "value", clipped(text.Billing)))
	}
	if written := strings.TrimSpace(text.Price); written != "" {
		price.Amount = r.number(columnPrice, bareAmount(written, r.currency))
	} else if price.Mode != model.Free {
		r.fail(columnPrice, problem.Say("prices.no_price"))
	}
	if price.Mode == model.Free {
		if !price.Amount.IsZero() {
			r.fail(columnPrice, problem.Say("prices.free_with_price"))
		}
		price.Quantity = ""
		return
	}
	price.Period = periodsByWord[word(strings.TrimSpace(text.Per))]
	if periods, ok := periodsOfMode[price.Mode]; ok && !slices.Contains(periods, price.Period) {
		r.fail(columnPer, problem.Say("prices.bad_period"))
	}
	if written := strings.TrimSpace(text.Discount); written != "" {
		if price.Discount = r.number(columnDiscount, barePercent(written)); price.Discount.GreaterThan(hundred) {
			r.fail(columnDiscount, problem.Say("prices.bad_discount"))
		}
	}
}

func (r *rowReader) number(column, text string) decimal.Decimal {
	number, wrong := parseNumber(text, r.mark)
	r.fail(column, wrong)
	return number
}

// condition asks that the attribute at a dotted path have a value.
type condition struct{ path, value string }

func conditionsOf(match string) (conditions []condition) {
	for part := range strings.SplitSeq(match, ";") {
		if path, value, _ := strings.Cut(part, "="); strings.TrimSpace(part) != "" {
			conditions = append(conditions, condition{strings.TrimSpace(path), strings.TrimSpace(value)})
		}
	}
	return conditions
}

func matchOf(conditions []condition) string {
	slices.SortFunc(conditions, func(a, b condition) int { return strings.Compare(a.path, b.path) })
	parts := make([]string, len(conditions))
	for i, each := range conditions {
		parts[i] = each.path + "=" + each.value
	}
	return strings.Join(parts, "; ")
}

func (r *rowReader) match(text string) string {
	conditions, seen := conditionsOf(wideSigns.Replace(text)), map[string]bool{}
	for _, each := range conditions {
		// A second = is two conditions with something other than a semicolon between them.
		if !pathForm.MatchString(each.path) || each.value == "" || strings.Contains(each.value, "=") || seen[each.path] {
			r.fail(columnMatch, problem.Say("prices.bad_match", "value", clipped(text)))
		}
		seen[each.path] = true
	}
	return matchOf(conditions)
}

func factorsOf(quantity string) (paths []string) {
	if quantity == "" {
		return nil
	}
	for path := range strings.SplitSeq(quantity, "*") {
		paths = append(paths, strings.TrimSpace(path))
	}
	return paths
}

func (r *rowReader) quantity(text string) string {
	paths := factorsOf(wideSigns.Replace(text))
	if slices.ContainsFunc(paths, func(path string) bool { return !pathForm.MatchString(path) }) {
		r.fail(columnQuantity, problem.Say("prices.bad_quantity", "value", clipped(text)))
	}
	return strings.Join(paths, " * ")
}

// canonical makes SSD equal ssd and 5.0 equal 5, since spreadsheets respell both.
func canonical(value string) string {
	if plainNumber.MatchString(value) {
		return decimal.RequireFromString(value).String()
	}
	return strings.ToLower(value)
}

// scopeOf is equal for two rows that would price the same thing.
func scopeOf(price model.Price) string {
	parts := []string{price.ResourceType, price.Region, price.Component, ""}
	if price.Mode == model.Prepaid {
		parts[3] = string(price.Period)
	}
	for _, each := range conditionsOf(price.Match) {
		parts = append(parts, each.path, canonical(each.value))
	}
	digest := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(digest[:])
}

// Text returns a row as people write it.
func Text(price model.Price) model.PriceText {
	text := model.PriceText{
		ResourceType: price.ResourceType, Region: price.Region, Component: price.Component, Match: price.Match, Quantity: price.Quantity,
		Billing: billingWords[price.Mode], Per: strings.ToLower(string(price.Period)), Note: price.Note,
	}
	if price.Mode != model.Free {
		text.Price = plainly(price.Amount)
	}
	if !price.Discount.IsZero() {
		text.Discount = plainly(price.Discount)
	}
	return text
}

func sortPrices(prices []model.Price) {
	slices.SortFunc(prices, func(a, b model.Price) int {
		return cmp.Or(cmp.Compare(a.ResourceType, b.ResourceType), cmp.Compare(a.Component, b.Component), cmp.Compare(a.Match, b.Match),
			cmp.Compare(a.Region, b.Region), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Period, b.Period))
	})
}

func rowOf(id string, price model.Price) store.Price {
	return store.Price{
		ID: id, Scope: scopeOf(price), ResourceType: price.ResourceType, Region: price.Region, Component: price.Component,
		Conditions: price.Match, Quantity: price.Quantity, Mode: string(price.Mode), Period: string(price.Period),
		Amount: price.Amount, Discount: price.Discount, Note: price.Note, UpdatedAt: store.Now(),
	}
}

func priceOf(row store.Price) model.Price {
	return model.Price{
		ID: row.ID, ResourceType: row.ResourceType, Region: row.Region, Component: row.Component,
		Match: row.Conditions, Quantity: row.Quantity, Mode: model.ChargeMode(row.Mode), Period: model.Period(row.Period),
		Amount: row.Amount, Discount: row.Discount, Note: row.Note, UpdatedAt: row.UpdatedAt,
	}
}

func pricesOf(rows []store.Price) []model.Price {
	prices := make([]model.Price, len(rows))
	for i, row := range rows {
		prices[i] = priceOf(row)
	}
	sortPrices(prices)
	return prices
}
