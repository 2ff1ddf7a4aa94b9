package tosca

import (
	"math"
	"math/big"
	"slices"
	"strconv"
)

// formatFloat leaves out the last digits, where 0.1 + 0.2 differs from 0.3.
func formatFloat(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return (&Value{Kind: Float, Text: strconv.FormatFloat(rounded, 'g', -1, 64)}).Canonical()
}

// calculateStandard is the arithmetic of 2.0, on integers, floats and scalars with units.
func (e *Evaluator) calculateStandard(call *Value, arguments []*Value) *Value {
	if !known(&Value{Items: arguments}) {
		return e.calculateLater(call, arguments)
	}
	additive := call.Text == "sum" || call.Text == "difference"
	var scalar *typeDef
	if arguments[0].Kind == String {
		measured := arguments[:1]
		if additive {
			measured = arguments
		}
		if scalar = e.measure(measured...); scalar == nil || scalar.units == nil || builtinFunctions[call.Text].yields == Integer {
			return e.refuseOperands(call, arguments)
		}
	}
	numbers := make([]float64, len(arguments))
	for i, argument := range arguments {
		var ok bool
		if numbers[i], ok = floatOf(argument); scalar != nil && (i == 0 || additive) {
			numbers[i], ok = scalar.units.amount(argument)
		}
		if !ok || call.Text == "remainder" && argument.Kind == Float {
			return e.refuseOperands(call, arguments)
		}
	}
	result := resultOfNumbers(call.Text, arguments, numbers, scalar)
	if result == nil {
		return e.reject(derive(call, &Value{}, arguments), e.say("tosca.batch.arithmetic"), noHint)
	}
	return derive(call, result, arguments)
}

// resultOfNumbers is nil for a division by zero, and for a number that is too large.
func resultOfNumbers(name string, arguments []*Value, numbers []float64, scalar *typeDef) *Value {
	if name != "quotient" && !slices.ContainsFunc(arguments, func(v *Value) bool { _, whole := wholeOf(v); return !whole }) {
		return wholeResult(name, arguments)
	}
	n := numbers[0]
	for _, next := range numbers[1:] {
		n = map[string]float64{"sum": n + next, "difference": n - next, "product": n * next, "quotient": n / next, "remainder": math.Mod(n, next)}[name]
	}
	rounded, rounds := map[string]float64{"round": math.Ceil(n - 0.5), "floor": math.Floor(n), "ceil": math.Ceil(n)}[name]
	switch {
	case math.IsNaN(n) || math.IsInf(n, 0) || rounds && math.Abs(rounded) >= 1<<63:
		return nil
	case rounds:
		return Int(int(rounded))
	case scalar == nil:
		return &Value{Kind: Float, Text: formatFloat(n)}
	}
	// The result keeps the first argument's unit, unless the type has only whole numbers and it is not one there.
	u, q := scalar.units, scalar.units.split(arguments[0].Text)
	if amount := n / q.factor; u.number != nil && u.number.base == integerBase && amount != math.Trunc(amount) {
		smallest := slices.Index(u.all.list, slices.Min(u.all.list))
		q.unit, q.factor = u.all.names[smallest], u.all.list[smallest]
		n = math.Trunc(n/q.factor) * q.factor
	}
	return &Value{Kind: String, Text: formatFloat(n/q.factor) + " " + q.unit, special: scalar}
}

func wholeResult(name string, arguments []*Value) *Value {
	first, _ := wholeOf(arguments[0])
	n := big.NewInt(first)
	for _, argument := range arguments[1:] {
		next, _ := wholeOf(argument)
		if name == "remainder" && next == 0 {
			return nil
		}
		operation := map[string]func(x, y *big.Int) *big.Int{"sum": n.Add, "difference": n.Sub, "product": n.Mul, "remainder": n.Rem}[name]
		if !operation(n, big.NewInt(next)).IsInt64() {
			return nil
		}
	}
	return &Value{Kind: Integer, Text: n.String()}
}

// calculateLater leaves plain numbers to the engine, two at a time. It knows no units.
func (e *Evaluator) calculateLater(call *Value, arguments []*Value) *Value {
	if slices.ContainsFunc(arguments, func(v *Value) bool { return v.Kind <= Map && !isNumeric(v) }) {
		return e.unavailable(call, arguments)
	}
	yields := Integer
	if builtinFunctions[call.Text].yields == Integer {
		return postpone(call, yields, arguments)
	}
	if call.Text == "quotient" || slices.ContainsFunc(arguments, func(v *Value) bool { return v.Kind != Integer && v.Yields != Integer }) {
		yields = Float
	}
	if all := postpone(call, yields, arguments); all.Kind == Unknown {
		return all
	}
	v := arguments[0]
	for _, next := range arguments[1:] {
		v = &Value{Kind: Call, Text: call.Text, Items: []*Value{v, next}, Yields: yields, Range: call.Range}
	}
	return v
}
