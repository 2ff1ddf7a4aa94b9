package prices

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// index holds a book's rows by resource type, so that pricing a resource reads only rows that may apply.
type index map[string][]*component

// component is the rows for one thing that a type is charged for.
type component struct {
	name string
	// shapes has the most conditions first.
	shapes     []*shape
	quantities map[string]bool
}

// shape is the rows whose conditions ask about the same paths, by the values that they ask for.
type shape struct {
	paths   []string
	rows    map[string][]model.Price
	example model.Price
	// partial remembers the rows that agree with values of which some are withheld.
	partial map[string][]model.Price
}

const (
	valueJoint = "\x00"
	anyValue   = "\x01"
)

func indexOf(prices []model.Price) index {
	byType, components, shapes := index{}, map[[2]string]*component{}, map[[3]string]*shape{}
	for _, price := range prices {
		part := components[[2]string{price.ResourceType, price.Component}]
		if part == nil {
			part = &component{name: price.Component, quantities: map[string]bool{}}
			components[[2]string{price.ResourceType, price.Component}] = part
			byType[price.ResourceType] = append(byType[price.ResourceType], part)
		}
		part.quantities[price.Quantity] = true
		var paths, values []string
		for _, each := range conditionsOf(price.Match) {
			paths, values = append(paths, each.path), append(values, canonical(each.value))
		}
		name, key := [3]string{price.ResourceType, price.Component, strings.Join(paths, " ")}, strings.Join(values, valueJoint)
		if shapes[name] == nil {
			shapes[name] = &shape{paths: paths, rows: map[string][]model.Price{}, example: price, partial: map[string][]model.Price{}}
			part.shapes = append(part.shapes, shapes[name])
		}
		shapes[name].rows[key] = append(shapes[name].rows[key], price)
	}
	for _, part := range components {
		slices.SortStableFunc(part.shapes, func(a, b *shape) int { return len(b.paths) - len(a.paths) })
	}
	return byType
}

// agreeing returns the rows whose conditions hold or, with the reason for the doubt, might hold.
func (s *shape) agreeing(values attributes) (rows []model.Price, doubt problem.Message) {
	have := make([]string, len(s.paths))
	for i, path := range s.paths {
		found := values.read(path)
		if have[i] = canonical(found.single()); !found.withheld.IsZero() {
			have[i], doubt = anyValue, found.withheld
		}
	}
	key := strings.Join(have, valueJoint)
	if doubt.IsZero() {
		return s.rows[key], doubt
	}
	rows, seen := s.partial[key]
	if !seen {
		for asked, group := range s.rows {
			if slices.EqualFunc(have, strings.Split(asked, valueJoint), func(a, b string) bool { return a == anyValue || a == b }) {
				rows = append(rows, group...)
			}
		}
		// Which of them would apply no longer matters, only whether one might.
		kinds := map[[3]string]model.Price{}
		for _, row := range rows {
			kinds[[3]string{row.Region, string(row.Mode), string(row.Period)}] = row
		}
		rows = slices.Collect(maps.Values(kinds))
		s.partial[key] = rows
	}
	return rows, doubt
}

// subject is one side of a resource, about to be priced.
type subject struct {
	attributes
	resourceType string
	region       string
	regionDoubt  problem.Message
	billing      billing
}

func subjectOf(resourceType string, values attributes, environmentRegion string) subject {
	region, doubt := values.setting("region")
	return subject{values, resourceType, strings.ToLower(cmp.Or(region, environmentRegion)), doubt, billingOf(resourceType, values)}
}

// rankOf prefers more conditions, then a region, then a price to a free row.
func rankOf(price model.Price, conditions int) int {
	rank := 4 * conditions
	if price.Region != "" {
		rank += 2
	}
	if price.Mode != model.Free {
		rank++
	}
	return rank
}

// choose returns the most specific row, or else why there is none to trust. Both are zero where the book lacks a row.
func (c *component) choose(resource subject) (*model.Price, problem.Message) {
	var best []model.Price
	var doubt problem.Message
	bestRank, doubtRank := -1, -1
	// paidConditions is the most conditions of a row that charges for this resource, but under other billing.
	paidConditions := 0
	for _, each := range c.shapes {
		rows, valueDoubt := each.agreeing(resource.attributes)
		for _, row := range rows {
			if row.Region != "" && row.Region != resource.region && resource.regionDoubt.IsZero() {
				continue
			}
			if !resource.billing.takes(row) {
				paidConditions = max(paidConditions, len(each.paths))
				continue
			}
			switch rank, why := rankOf(row, len(each.paths)), resource.doubtAbout(row, valueDoubt); {
			case !why.IsZero() && rank > doubtRank:
				doubt, doubtRank = why, rank
			case why.IsZero() && rank > bestRank:
				best, bestRank = []model.Price{row}, rank
			case why.IsZero() && rank == bestRank:
				best = append(best, row)
			}
		}
	}
	switch {
	case doubtRank >= bestRank:
		return nil, doubt
	case best[0].Mode == model.Free && paidConditions > len(conditionsOf(best[0].Match)):
		// The book excepts this resource from the free row, and lacks its price.
		return nil, problem.Message{}
	case len(best) > 1 && best[0].Mode != model.Free:
		return nil, problem.Say("prices.unpriced.ambiguous", "first", label(best[0]), "second", label(best[1]))
	}
	return &best[0], problem.Message{}
}

func (s subject) doubtAbout(row model.Price, valueDoubt problem.Message) problem.Message {
	switch {
	case !valueDoubt.IsZero():
		return valueDoubt
	case row.Region != "" && !s.regionDoubt.IsZero():
		return s.regionDoubt
	case row.Mode != model.Free:
		return s.billing.doubt
	}
	return problem.Message{}
}

func label(price model.Price) string {
	return strings.TrimSpace(price.Match + " " + billingWords[price.Mode] + "/" + strings.ToLower(string(price.Period)))
}

// absent reports a component that the resource has none of, such as the data disks of a server without any.
func (c *component) absent(resource subject) bool {
	for expression := range c.quantities {
		if count, why := resource.quantity(expression); !why.IsZero() || !count.IsZero() {
			return false
		}
	}
	return true
}
