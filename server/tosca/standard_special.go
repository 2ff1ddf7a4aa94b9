package tosca

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// units are those of a scalar type, each with its multiplier.
type units struct {
	plain, prefixes, all table[float64]
	canonical            string
	// number is the type of the number before the unit.
	number *typeDef
	// spaced says that a blank stands between the two, and that case matters, as in 2.0.
	spaced bool
}

func (u *units) combine() {
	u.all = table[float64]{}
	for i, name := range u.plain.names {
		if len(u.prefixes.list) == 0 {
			u.all.put(name, u.plain.list[i])
		}
		for j, prefix := range u.prefixes.names {
			u.all.put(prefix+name, u.plain.list[i]*u.prefixes.list[j])
		}
	}
}

func simpleUnits() map[string]*units {
	of := func(plain, prefixes table[float64]) *units {
		u := &units{plain: plain, prefixes: prefixes}
		u.combine()
		return u
	}
	list := func(names string, factors ...float64) table[float64] {
		return table[float64]{names: strings.Split(names, ","), list: factors}
	}
	sizes := list(",k,Ki,M,Mi,G,Gi,T,Ti", 1, 1e3, 1<<10, 1e6, 1<<20, 1e9, 1<<30, 1e12, 1<<40)
	rates := list(",K,Ki,M,Mi,G,Gi,T,Ti", sizes.list...)
	return map[string]*units{
		"scalar-unit.size":      of(list("B", 1), sizes),
		"scalar-unit.time":      of(list("d,h,m,s,ms,us,ns", 86400, 3600, 60, 1, 1e-3, 1e-6, 1e-9), table[float64]{}),
		"scalar-unit.frequency": of(list("Hz", 1), list(",k,M,G", 1, 1e3, 1e6, 1e9)),
		"scalar-unit.bitrate":   of(list("bps,Bps", 1, 8), rates),
	}
}

// quantity is a number with a unit.
type quantity struct {
	number *Value
	unit   string
	factor float64
}

func (q quantity) amount() float64 {
	n, _ := q.number.Number()
	return n * q.factor
}

// split gives a quantity with no number when the text has another form, and with no factor for an unknown unit.
func (u *units) split(text string) (q quantity) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text, " \t")
	if end < 0 && !u.spaced {
		end = strings.LastIndexAny(text, "0123456789.") + 1
	}
	if end <= 0 || end == len(text) {
		return q
	}
	if kind := plainKind(text[:end]); kind == Integer || kind == Float {
		q.number, q.unit = &Value{Kind: kind, Text: text[:end]}, strings.TrimSpace(text[end:])
	}
	i := u.all.position(q.unit)
	if i < 0 && !u.spaced {
		// Case counts only where it tells bits from bytes.
		i = slices.IndexFunc(u.all.names, func(name string) bool {
			return strings.EqualFold(name, q.unit) && (!strings.HasSuffix(name, "ps") || strings.Contains(name, "B") == strings.Contains(q.unit, "B"))
		})
	}
	if i >= 0 {
		q.factor = u.all.list[i]
	}
	return q
}

// amount is a value in the base unit, which a bare number is taken to be in.
func (u *units) amount(v *Value) (float64, bool) {
	if v.Is(Integer) || v.Is(Float) {
		return v.Number()
	}
	q := u.split(v.Text)
	return q.amount(), q.number != nil && q.factor != 0
}

var versionSyntax = regexp.MustCompile(`^(\d{1,18})\.(\d{1,18})(?:\.(\d{1,18})(?:\.([0-9A-Za-z_]+)(?:-(\d{1,18}))?)?)?$`)

func compareVersions(a, b string) (int, bool) {
	parts := func(text string) []string {
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return versionSyntax.FindStringSubmatch(text)
	}
	left, right := parts(a), parts(b)
	if left == nil || right == nil {
		return 0, false
	}
	number := func(i int) int {
		x, _ := strconv.Atoi(left[i])
		y, _ := strconv.Atoi(right[i])
		return cmp.Compare(x, y)
	}
	// A release, which has no qualifier, comes after all that have one.
	return cmp.Or(number(1), number(2), number(3), cmp.Compare(cmp.Or(left[4], "~"), cmp.Or(right[4], "~")), number(5)), true
}

var (
	rfc3339       = regexp.MustCompile(`^\d{4}-\d\d-\d\d([Tt]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[-+]\d\d:\d\d))?$`)
	yamlTimestamp = regexp.MustCompile(`^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(\.\d*)?[ \t]*(?:[Zz]|([-+])(\d\d?)(?::?(\d\d))?)?)?$`)
)

// instantOf reads a timestamp in YAML's notation, of which RFC 3339 is a part.
func instantOf(text string) (time.Time, bool) {
	parts := yamlTimestamp.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false
	}
	n := func(i int) int {
		number, _ := strconv.Atoi(parts[i])
		return number
	}
	fraction, _ := strconv.ParseFloat("0"+parts[7], 64)
	offset := time.Duration(n(9))*time.Hour + time.Duration(n(10))*time.Minute
	if parts[8] == "-" {
		offset = -offset
	}
	day := time.Date(n(1), time.Month(n(2)), n(3), 0, 0, 0, 0, time.UTC)
	valid := int(day.Month()) == n(2) && day.Day() == n(3) && n(4) < 24 && n(5) < 60 && n(6) <= 60 && n(9) < 24 && n(10) < 60
	return day.Add(time.Duration((float64(n(4)*3600+n(5)*60+n(6))+fraction)*1e9) - offset), valid
}

// floatOf is Number with the words that YAML has for infinity and for not a number.
func floatOf(v *Value) (float64, bool) {
	if v.Is(Integer) || v.Is(Float) {
		return v.Number()
	}
	switch strings.ToLower(v.Display()) {
	case ".inf", "+.inf":
		return math.Inf(1), true
	case "-.inf":
		return math.Inf(-1), true
	case ".nan":
		return math.NaN(), true
	}
	return 0, false
}

// measure is the special type in which values are compared or added. Literals have none, and get that of their unit.
func (e *Evaluator) measure(values ...*Value) *typeDef {
	for _, v := range values {
		if t := v.special; t != nil && (t.units != nil || t.base == versionBase || t.base == timestampBase) {
			return v.special
		}
	}
	if !values[0].Is(String) || values[0].IsEmpty() || !strings.Contains("+-.0123456789", values[0].Text[:1]) {
		return nil
	}
	e.charge(values[0].Range, len(e.blueprint.standard.scalars)/8, 0)
	for _, t := range e.blueprint.standard.scalars {
		if !slices.ContainsFunc(values, func(v *Value) bool { _, ok := t.units.amount(v); return !ok }) {
			return t
		}
	}
	return nil
}

// rank compares two known values, if they have an order.
func (e *Evaluator) rank(a, b *Value) (int, bool) {
	if !a.IsScalar() || !b.IsScalar() {
		return 0, false
	}
	switch t := e.measure(a, b); {
	case t == nil:
	case t.base == versionBase:
		return compareVersions(a.Text, b.Text)
	case t.base == timestampBase:
		x, okX := instantOf(a.Text)
		y, okY := instantOf(b.Text)
		return x.Compare(y), okX && okY
	default:
		x, okX := t.units.amount(a)
		y, okY := t.units.amount(b)
		if math.Abs(x-y) <= 1e-14*math.Abs(x) {
			y = x
		}
		return cmp.Compare(x, y), okX && okY
	}
	if x, y, whole := wholePair(a, b); whole {
		return cmp.Compare(x, y), true
	}
	x, okX := floatOf(a)
	y, okY := floatOf(b)
	if okX && okY {
		return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
	}
	return strings.Compare(a.Text, b.Text), a.Kind == String && b.Kind == String
}

func wholeOf(v *Value) (int64, bool) {
	if !v.Is(Integer) {
		return 0, false
	}
	text := v.Text
	if text[0] == '0' || len(text) > 1 && text[1] == '0' && text[0] < '0' {
		text = v.Canonical()
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil
}

func wholePair(a, b *Value) (x, y int64, whole bool) {
	x, okX := wholeOf(a)
	y, okY := wholeOf(b)
	return x, y, okX && okY
}

// same compares known values of any kind. The order of a map's keys does not count.
func (e *Evaluator) same(a, b *Value) bool {
	switch {
	case !e.charge(a.Range, 1, 0):
		return true
	case a.IsScalar() && b.IsScalar():
		if order, ranked := e.rank(a, b); ranked {
			return order == 0
		}
		return Equal(a, b)
	case a.Kind != b.Kind || len(a.Entries) != len(b.Entries):
		return false
	}
	others := mapBuilder{Value: b}
	return slices.EqualFunc(a.Items, b.Items, e.same) && !slices.ContainsFunc(a.Entries, func(entry Entry) bool {
		i, found := others.find(entry.Key)
		return !found || !e.same(entry.Value, b.Entries[i].Value)
	})
}
