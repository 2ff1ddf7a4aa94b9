package prices

import (
	"bytes"
	"cmp"
	_ "embed" // for the sample book
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/spreadsheet"
)

// MaxMegabytes is the size of the largest file that is imported.
const MaxMegabytes = 8

var bookFormat = spreadsheet.Format{
	Required: []string{columnType, columnBilling, columnPer, columnPrice},
	Optional: []string{columnRegion, columnComponent, columnMatch, columnQuantity, columnCurrency, columnDiscount, columnNote},
	Aliases: map[string]string{
		"type": columnType, "charge mode": columnBilling, "period": columnPer, "unit price": columnPrice, "notes": columnNote,
		"资源类型": columnType, "区域": columnRegion, "计费项": columnComponent, "匹配条件": columnMatch, "数量": columnQuantity, "计费模式": columnBilling,
		"计价单位": columnPer, "单价": columnPrice, "币种": columnCurrency, "优惠比例": columnDiscount, "备注": columnNote,
	},
	MaxMegabytes: MaxMegabytes, MaxRows: MaxRows,
}

//go:embed sample.csv
var sampleFile string

// sample is the book of made-up prices, for simulated environments only.
var sample = sync.OnceValue(func() book {
	file, err := readBook(strings.NewReader(sampleFile), DecimalPoint, defaultCurrency)
	if err != nil {
		panic(fmt.Sprintf("the embedded sample book: %v", err))
	}
	sortPrices(file.prices)
	return book{prices: file.prices, currency: file.currency, rows: len(file.prices), illustrative: true}
})

// bookFile is a file whose every row is sound.
type bookFile struct {
	prices   []model.Price
	currency string
	// blank holds the scopes of the rows that have no price.
	blank   []string
	ignored []string
}

func textIn(row spreadsheet.Row) model.PriceText {
	return model.PriceText{
		ResourceType: row.Get(columnType), Region: row.Get(columnRegion), Component: row.Get(columnComponent), Match: row.Get(columnMatch),
		Quantity: row.Get(columnQuantity), Billing: row.Get(columnBilling), Per: row.Get(columnPer), Price: row.Get(columnPrice),
		Discount: row.Get(columnDiscount), Note: row.Get(columnNote),
	}
}

// readBook takes a file that names no currency to be in the given one.
func readBook(content io.Reader, mark DecimalMark, currency string) (bookFile, error) {
	sheet, err := spreadsheet.Read(content, bookFormat)
	if err != nil {
		return bookFile{}, err
	}
	named, problems := currencyIn(sheet)
	file := bookFile{currency: cmp.Or(named, currency), ignored: sheet.Ignored}
	if mark == "" {
		var numbers []string
		for _, row := range sheet.Rows {
			numbers = append(numbers, bareAmount(row.Get(columnPrice), file.currency), barePercent(row.Get(columnDiscount)))
		}
		mark = markOf(numbers)
	}
	lines := map[string]int{}
	for _, row := range sheet.Rows {
		reader := rowReader{currency: file.currency, mark: mark}
		price := reader.read(textIn(row))
		if len(reader.faults) == 1 && reader.faults[0].message.Code == "prices.no_price" {
			file.blank = append(file.blank, scopeOf(price))
			continue
		}
		if scope := scopeOf(price); len(reader.faults) == 0 && lines[scope] > 0 {
			reader.fail(columnType, problem.Say("prices.repeated_row", "line", strconv.Itoa(lines[scope])))
		} else if len(reader.faults) == 0 {
			lines[scope] = row.Line
		}
		for _, each := range reader.faults {
			problems = append(problems, row.Problem(each.column, each.message))
		}
		file.prices = append(file.prices, price)
	}
	if len(problems) > 0 {
		return file, spreadsheet.Refuse(problems)
	}
	if len(file.prices) == 0 {
		return file, problem.Refuse(problem.Invalid, "prices.nothing_to_import")
	}
	return file, nil
}

func currencyIn(sheet spreadsheet.Sheet) (first string, problems problem.List) {
	for _, row := range sheet.Rows {
		if row.Get(columnCurrency) == "" {
			continue
		}
		code, wrong := parseCurrency(row.Get(columnCurrency))
		if first = cmp.Or(first, code); wrong.IsZero() && code != first {
			wrong = problem.Say("prices.mixed_currencies", "value", code, "currency", first)
		}
		if !wrong.IsZero() {
			problems = append(problems, row.Problem(columnCurrency, wrong))
		}
	}
	return first, problems
}

func writeBook(name string, rows []model.PriceText, currency string) (model.File, error) {
	var content bytes.Buffer
	// The currency follows the price, so that an unquoted decimal comma cannot shift a fraction into the discount.
	writer := spreadsheet.NewWriter(&content, columnType, columnRegion, columnComponent, columnMatch, columnQuantity,
		columnBilling, columnPer, columnPrice, columnCurrency, columnDiscount, columnNote)
	for _, row := range rows {
		writer.Write(row.ResourceType, row.Region, row.Component, row.Match, row.Quantity, row.Billing, row.Per, row.Price, currency, row.Discount, row.Note)
	}
	err := writer.Flush()
	return model.File{Name: name, Content: content.Bytes()}, err
}
