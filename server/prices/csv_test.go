package prices

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// amountsIn reads a file of prices, and returns them or else its problems.
func amountsIn(t *testing.T, mark DecimalMark, cells ...string) (found []string) {
	text := "resource_type;billing;per;price\n"
	for i, cell := range cells {
		text += fmt.Sprintf("type_%d;prepaid;month;%s\n", i, cell)
	}
	file, err := readBook(strings.NewReader(text), mark, "CNY")
	if err != nil {
		return problemsIn(t, err)
	}
	for _, price := range file.prices {
		found = append(found, price.Amount.String())
	}
	return found
}

func problemsIn(t *testing.T, err error) (found []string) {
	require.NotNil(t, problem.AsRefusal(err), err)
	for _, each := range problem.AsRefusal(err).Problems {
		found = append(found, fmt.Sprintf("%d:%d %s", each.Range.Start.Line, each.Range.Start.Column, each.Message.Code))
	}
	return found
}

func TestNumbersAreReadAsWrittenOrRefused(t *testing.T) {
	for _, each := range []struct {
		mark        DecimalMark
		cells, want []string
	}{
		{"", []string{"0.125", "1,234.5", "1,234", "1E-05", "¥ 3.50", "7元", "1'000", "￥０．３６"}, []string{"0.125", "1234.5", "1234", "0.00001", "3.5", "7", "1000", "0.36"}},
		{"", []string{"0,125", "1.234,5", "1.234", "1,234", "1\u202f234,5", "2,5E-3"}, []string{"0.125", "1234.5", "1234", "1.234", "1234.5", "0.0025"}},
		{"", []string{"5", "1,234", "1.234"}, []string{"3:4 prices.ambiguous_number", "4:4 prices.ambiguous_number"}},
		{"", []string{"0.5", "0,5", "1.234"}, []string{"4:4 prices.ambiguous_number"}},
		{DecimalComma, []string{"1,234", "1.234"}, []string{"1.234", "1234"}},
		{DecimalPoint, []string{"0,5"}, []string{"2:4 prices.other_mark"}},
		{"", []string{"-1", "$5", "1,23,4", "NaN"}, []string{"2:4 prices.not_a_number", "3:4 prices.not_a_number", "4:4 prices.not_a_number", "5:4 prices.not_a_number"}},
		{"", []string{"1E+99", "0.00000000001"}, []string{"2:4 prices.number_range", "3:4 prices.number_range"}},
	} {
		assert.Equal(t, each.want, amountsIn(t, each.mark, each.cells...), each.cells)
	}
}

func TestEveryProblemOfAFileHasItsPlace(t *testing.T) {
	_, err := readBook(strings.NewReader(`Our prices

resource_type,match,quantity,billing,per,price,currency,discount_percent
a,size=5; kind=SSD,,pay-per-use,hour,1,CNY,
a,kind = ssd;size=5.0,,按需,天,2,,
b,size,2,prepaid,hour,1,USD,101
c d,"a=1, b=2",,sometimes,,1,,
e,,,free,,3,,
`), "", "CNY")
	assert.Equal(t, []string{
		"5:1 prices.repeated_row",
		"6:2 prices.bad_match", "6:3 prices.bad_quantity", "6:5 prices.bad_period", "6:7 prices.mixed_currencies", "6:8 prices.bad_discount",
		"7:1 prices.bad_type", "7:2 prices.bad_match", "7:4 prices.bad_billing", "8:6 prices.free_with_price",
	}, problemsIn(t, err))
}

func TestAnExportedRowImportsUnchanged(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 2))
	for range 500 {
		want := Text(model.Price{
			ResourceType: "disk", Match: "a=-1; b=云", Mode: model.PayPerUse, Period: model.PerGB, Note: "=1+1, \"or\"; -so",
			Amount: decimal.New(random.Int64N(1_000_000), -random.Int32N(6)), Discount: decimal.New(random.Int64N(100_000), -3),
		})
		written, err := writeBook("", []model.PriceText{want}, "USD")
		require.NoError(t, err)
		file, err := readBook(bytes.NewReader(written.Content), "", "CNY")
		require.NoError(t, err, want)
		require.Equal(t, want, Text(file.prices[0]))
		require.Equal(t, "USD", file.currency)
	}
}
