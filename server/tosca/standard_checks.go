package tosca

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// check is a constraint of the Simple Profile, or a validation clause of 2.0.
// A clause that says no more than a constraint becomes that constraint, which has better words and shows in forms.
type check struct {
	Constraint
	// clause is any other clause, and doc the file that it stands in.
	clause *Value
	doc    *document
	at     problem.Range
	// ofItems is set when the constraint stands on a list, and is meant for each item.
	ofItems bool
}

var constraintNames = []string{
	"equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal", "in_range", "valid_values", "length", "min_length", "max_length",
	"pattern", "schema",
}

func measuresLength(operator string) bool { return strings.HasSuffix(operator, "length") }

func (r *standardReader) readConstraintClause(v *Value) (checks []*check) {
	if !v.Is(Map) {
		r.fail(v.Range, r.say("standard.not_single"), problem.Say("tosca.hint.constraints"))
	}
	for _, entry := range v.Entries {
		if !slices.Contains(constraintNames, entry.Key) {
			r.misspelt(entry.Range, "tosca.constraint.unknown", entry.Key, constraintNames)
		} else if entry.Key == "schema" {
			r.warn(entry.Range, r.say("standard.constraint.schema"), noHint)
		} else if c := r.newCheck(entry.Key, r.expression(entry.Value)); c != nil {
			checks = append(checks, c)
		}
	}
	return checks
}

func (r *standardReader) newCheck(operator string, operand *Value) *check {
	c := &check{Constraint: Constraint{Operator: operator, Operands: []*Value{operand}}, doc: r.document(), at: operand.Range}
	valid := operand.Kind != Null
	switch {
	case operand.Kind == Unknown:
		return nil
	case operator == "valid_values":
		c.Operands, valid = operand.Items, operand.Kind == List && len(operand.Items) > 0
	case operator == "in_range":
		c.Operands, valid = operand.Items, operand.Kind == List && len(operand.Items) == 2
	case measuresLength(operator):
		if number := operand.convert(IntegerType); operand.Kind == String && number != nil {
			r.bend(operand.Range, r.say("tosca.type.integer", "value", shown(operand)), noHint)
			c.Operands[0] = number
		}
		n, whole := wholeOf(c.Operands[0])
		valid = whole && n >= 0
	case operator == "pattern" && operand.IsScalar():
		if c.pattern = r.readPattern(operand); c.pattern != nil && !r.strict() {
			c.pattern = &pattern{Regexp: wholly(c.pattern.Regexp), steps: c.pattern.steps}
		}
		if c.pattern == nil {
			return nil
		}
	case operator == "pattern":
		valid = false
	}
	if !valid {
		r.fail(operand.Range, r.say("tosca.constraint.operands", "name", operator), problem.Say("tosca.hint.constraints"))
		return nil
	}
	return c
}

// wholly makes an expression match only a whole text.
func wholly(part *regexp.Regexp) *regexp.Regexp {
	if whole, err := regexp.Compile(`^(?:` + part.String() + `)$`); err == nil {
		return whole
	}
	return part
}

func (r *standardReader) readValidation(v *Value, subject *valueSchema) []*check {
	r.validating = true
	checks := r.lower(r.asCondition(r.expression(v)))
	r.validating = false
	for _, c := range checks {
		if c.clause != nil {
			r.tryCondition(c.clause, subject)
		}
	}
	return checks
}

var lengthOperators = map[string]string{"equal": "length", "greater_or_equal": "min_length", "less_or_equal": "max_length"}

func (r *standardReader) lower(clause *Value) (checks []*check) {
	isValue := func(v *Value) bool { return v.Is(Call) && v.Text == "value" && len(v.Items) == 0 }
	operator := ""
	switch {
	case clause.Kind == Unknown:
		return nil
	case clause.Kind != Call:
	case clause.Text == "and":
		for _, part := range clause.Items {
			checks = append(checks, r.lower(part)...)
		}
		return checks
	case len(clause.Items) != 2 || !known(clause.Items[1]) || clause.Items[1].Is(List) && len(clause.Items[1].Items) == 0:
	case isValue(clause.Items[0]) && clause.Text == "matches":
		operator = "pattern"
	case isValue(clause.Items[0]) && slices.Contains(constraintNames, clause.Text):
		operator = clause.Text
	case clause.Items[0].Is(Call) && clause.Items[0].Text == "length" && isValue(clause.Items[0].Items[0]):
		operator = lengthOperators[clause.Text]
	}
	if operator == "" {
		return []*check{{clause: clause, doc: r.document(), at: clause.Range}}
	}
	if c := r.newCheck(operator, clause.Items[1]); c != nil {
		checks = append(checks, c)
	}
	return checks
}

func (r *standardReader) addChecks(s *valueSchema, checks []*check) {
	for _, c := range checks {
		r.charge(c.at.Start, len(s.checks)/8, 0, 0)
		if s.checks = append(slices.Clip(s.checks), c); c.clause == nil && !s.open() {
			of := s.of
			r.later(&r.afterTypes, func() { r.checkOperands(c, of) })
		}
	}
}

// checkOperands finds a constraint that no value of its type could meet, and leaves it without effect.
func (r *standardReader) checkOperands(c *check, t *typeDef) {
	s := &valueSchema{of: t}
	if c.Operator == "valid_values" && s.is(listBase) && !r.strict() && !slices.ContainsFunc(c.Operands, func(v *Value) bool { return !v.IsScalar() }) {
		c.ofItems = true
		r.warn(c.at, r.say("standard.constraint.items"), problem.Say("standard.hint.entry_schema"))
		return
	}
	var suits bool
	switch c.Operator {
	case "length", "min_length", "max_length":
		suits = s.is(stringBase, bytesBase, listBase, mapBase)
	case "pattern":
		suits = s.kindOf() == String
	case "equal", "valid_values":
		suits = !slices.ContainsFunc(c.Operands, func(operand *Value) bool { return !r.checker.comparableTo(operand, s) })
	default:
		if s.is(rangeBase) {
			s.of = builtinTypes["integer"]
		}
		suits = s.is(stringBase, integerBase, floatBase, timestampBase, versionBase, scalarBase) && !slices.ContainsFunc(c.Operands, func(operand *Value) bool {
			return (c.Operator != "in_range" || operand.Text != "UNBOUNDED") && !r.checker.comparableTo(operand, s)
		})
	}
	if !suits && !t.broken {
		r.fail(c.at, r.say("standard.constraint.type", "name", c.Operator, "type", clip(r.spelling(t))), noHint)
		c.Operator = ""
	} else if c.Operator == "in_range" && r.checker.descends(c.Operands[0], c.Operands[1], s) {
		r.fail(c.at, r.say("standard.constraint.reversed"), noHint)
		c.Operator = ""
	}
}

func (e *Evaluator) descends(low, high *Value, s *valueSchema) bool {
	if s.open() || high.Text == "UNBOUNDED" {
		return false
	}
	e.passes(func() { low, high = e.shaped(low, s), e.shaped(high, s) })
	order, ranked := e.rank(low, high)
	return ranked && order > 0
}

func (e *Evaluator) comparableTo(operand *Value, s *valueSchema) bool {
	_, isNumber := floatOf(operand)
	if !known(operand) || isNumber && s.is(integerBase, scalarBase, versionBase) {
		return true
	}
	if s.is(scalarBase) && s.of.units != nil {
		_, ok := s.of.units.amount(operand)
		return ok
	}
	return e.passes(func() { e.shaped(operand, s) })
}

// passesAll reports each check that a known value fails.
func (e *Evaluator) passesAll(v *Value, checks []*check) bool {
	passed := e.charge(v.Range, len(checks)/8, 0)
	for _, c := range checks {
		if c.ofItems && v.Kind == List {
			for _, item := range v.Items {
				passed = e.passesAll(item, []*check{c}) && passed
			}
			continue
		}
		if e.meets(v, c) {
			continue
		}
		passed = false
		switch {
		case c.clause != nil:
			message := e.say("standard.value.invalid", "value", shown(v))
			e.reject(v, message, problem.Say("standard.hint.clause", "file", c.doc.source.File, "line", grouped(c.at.Start.Line)))
		case v.Secret && c.NamesValues():
			e.reject(v, e.say("tosca.breach.secret", "name", c.Operator), noHint)
		default:
			e.reject(v, e.say(operators[c.Operator].breach, append(c.blanks(), "value", shown(v))...), e.closestChoice(v, Constraints{c.Constraint}.Choices()))
		}
	}
	return passed
}

// meets is true also when that cannot be told yet.
func (e *Evaluator) meets(v *Value, c *check) bool {
	if c.clause != nil {
		subject, doc := e.checked, e.doc
		e.sawClause = true
		e.checked, e.doc = v, c.doc
		truth, decided := e.truthOf(e.evaluate(c.clause)).Truth()
		e.checked, e.doc = subject, doc
		return truth || !decided
	}
	operands := c.Operands
	if slices.ContainsFunc(operands, (*Value).IsDeferred) {
		all := e.evaluate(&Value{Kind: List, Items: operands})
		if operands = all.Items; !known(all) {
			return true
		}
	}
	switch c.Operator {
	case "":
		return true
	case "pattern":
		return !e.affordMatch(c.pattern, v) || c.pattern.MatchString(v.Text)
	case "length", "min_length", "max_length":
		return operators[c.Operator].holds(c.Constraint, countable(v))
	case "equal", "valid_values":
		return slices.ContainsFunc(operands, func(operand *Value) bool { return e.same(v, c.quotedLike(v, operand)) })
	case "in_range":
		return e.inRange(v, c.quotedLike(v, operands[0]), c.quotedLike(v, operands[1]))
	}
	order, ranked := e.rank(v, c.quotedLike(v, operands[0]))
	return ranked && orderHolds(c.Operator, order)
}

// quotedLike gives an operand the kind of a value where only quotes set them apart, as in what Winery writes.
func (c *check) quotedLike(v, operand *Value) *Value {
	if c.doc.grammar == tosca20 || !v.IsScalar() || v.special != nil || (operand.Kind == String) == (v.Kind == String) {
		return operand
	}
	return cmp.Or(operand.convert(typeOfKind[v.Kind]), operand)
}

func orderHolds(operator string, order int) bool {
	return order == 0 && strings.HasSuffix(operator, "equal") || order > 0 && strings.HasPrefix(operator, "greater") ||
		order < 0 && strings.HasPrefix(operator, "less")
}

// inRange holds for a range when it does for both its ends.
func (e *Evaluator) inRange(v, low, high *Value) bool {
	if v.Kind == List {
		return len(v.Items) == 2 && e.inRange(v.Items[0], low, high) && e.inRange(v.Items[1], low, high)
	}
	if v.Text == "UNBOUNDED" {
		return high.Text == v.Text
	}
	above, okLow := e.rank(v, low)
	below, okHigh := e.rank(v, high)
	return okLow && above >= 0 && (high.Text == "UNBOUNDED" || okHigh && below <= 0)
}

// constraints are those checks of a schema that a form can show.
func (s *valueSchema) constraints() (all Constraints) {
	checks := s.checks
	if !s.open() {
		checks = slices.Concat(s.of.schema.checks, checks)
	}
	for _, c := range checks {
		if c.Operator != "" && !c.ofItems && !slices.ContainsFunc(c.Operands, func(operand *Value) bool { return !operand.IsScalar() }) {
			all = append(all, c.Constraint)
		}
	}
	return all
}
