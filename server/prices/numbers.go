package prices

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/width"

	"stackwright/server/problem"
)

// DecimalMark is what stands before a number's fraction. Where it is empty, each number has to speak for itself.
type DecimalMark string

// The decimal marks.
const (
	DecimalPoint DecimalMark = "."
	DecimalComma DecimalMark = ","
)

const (
	longestNumber = 40
	mostDecimals  = 10
)

var (
	largestNumber = decimal.New(1, 12)
	// Thousands are marked by the other mark, a space or an apostrophe. Excel writes small numbers with an exponent.
	numberForms = map[DecimalMark]*regexp.Regexp{
		DecimalPoint: regexp.MustCompile(`^((\d+|[1-9]\d{0,2}([,'’\p{Zs}]\d{3})+)(\.\d+)?|\.\d+|\d(\.\d+)?[eE][-+]?\d\d?)$`),
		DecimalComma: regexp.MustCompile(`^((\d+|[1-9]\d{0,2}([.'’\p{Zs}]\d{3})+)(,\d+)?|,\d+|\d(,\d+)?[eE][-+]?\d\d?)$`),
	}
	currencySigns = map[string][]string{
		"CNY": {"CN¥", "¥", "元", "RMB"}, "JPY": {"¥"}, "USD": {"US$", "$"}, "HKD": {"HK$", "$"}, "SGD": {"S$", "$"}, "EUR": {"€"}, "GBP": {"£"},
	}
)

func (m DecimalMark) read(text string) (decimal.Decimal, bool) {
	if len(text) > longestNumber || !numberForms[m].MatchString(text) {
		return decimal.Zero, false
	}
	number, err := decimal.NewFromString(strings.Map(func(r rune) rune {
		switch {
		case string(r) == string(m):
			return '.'
		case strings.ContainsRune("0123456789eE+-", r):
			return r
		}
		return -1
	}, text))
	return number, err == nil
}

// markOf returns the decimal mark that some numbers show, unless they show none or both.
func markOf(numbers []string) DecimalMark {
	var shown []DecimalMark
	for _, text := range numbers {
		_, point := DecimalPoint.read(text)
		if _, comma := DecimalComma.read(text); point && !comma {
			shown = append(shown, DecimalPoint)
		} else if comma && !point {
			shown = append(shown, DecimalComma)
		}
	}
	if shown = slices.Compact(shown); len(shown) == 1 {
		return shown[0]
	}
	return ""
}

func parseNumber(text string, mark DecimalMark) (decimal.Decimal, problem.Message) {
	number, point := DecimalPoint.read(text)
	other, comma := DecimalComma.read(text)
	switch {
	case !point && !comma:
		return number, problem.Say("prices.not_a_number", "value", clipped(text))
	case mark == DecimalPoint && !point, mark == DecimalComma && !comma:
		return number, problem.Say("prices.other_mark", "value", text, "mark", string(mark))
	case mark == DecimalComma || !point:
		number = other
	case mark == "" && comma && !number.Equal(other):
		return number, problem.Say("prices.ambiguous_number", "value", text,
			"small", plainly(decimal.Min(number, other)), "large", plainly(decimal.Max(number, other)))
	}
	if number.GreaterThanOrEqual(largestNumber) || !number.Equal(number.Truncate(mostDecimals)) {
		return number, problem.Say("prices.number_range", "value", text)
	}
	return number, problem.Message{}
}

// plainly writes a number so that it has one reading: 1.234 could be taken for a thousand and more, 1.2340 cannot.
func plainly(number decimal.Decimal) string {
	text := number.String()
	if _, comma := DecimalComma.read(text); comma && strings.Contains(text, ".") {
		return text + "0"
	}
	return text
}

// bareAmount drops the currency's own code or sign. Any other currency's stays, and makes the text no number.
func bareAmount(text, currency string) string {
	text = width.Fold.String(text)
	for _, sign := range append([]string{currency}, currencySigns[currency]...) {
		text = strings.TrimSuffix(strings.TrimPrefix(text, sign), sign)
	}
	return strings.TrimSpace(text)
}

func barePercent(text string) string {
	return strings.TrimSpace(strings.TrimSuffix(width.Fold.String(text), "%"))
}

func clipped(text string) string {
	if letters := []rune(text); len(letters) > longestNumber {
		return string(letters[:longestNumber]) + "…"
	}
	return text
}
