package tosca

import (
	"cmp"
	"slices"
	"strconv"

	"stackwright/server/problem"
)

// Relationship is a requirement that is fulfilled, in an Evaluator's blueprint.
type Relationship struct {
	// Name is the requirement's, and Index counts the source's relationships of that name.
	Name           string
	Index          int
	Source, Target *Node
	// Hosted says that the source runs on the target.
	Hosted bool
	// Operations are those that a deployment calls, in its order.
	Operations []*Operation

	entity
	need       *need
	capability *entity
	// rank orders a node's relationships as its text does.
	rank int
}

// Host is the node that this one is HostedOn, or nil. It is known in an Evaluator's blueprint.
func (n *Node) Host() *Node {
	for _, relationship := range n.Relationships {
		if relationship.Hosted {
			return relationship.Target
		}
	}
	return nil
}

// matcher finds targets for requirements. Nodes are grouped by type, and equal needs share one pass over their candidates.
type matcher struct {
	*Evaluator
	types  []*typeDef
	byType map[*typeDef][]*instance
	pools  map[wanted][]candidate
	// passed says how many candidates at the start of a pool have failed a kind of need for good.
	passed map[poolUse]int
	taken  map[takenTarget]bool
	steps  int
}

type candidate struct {
	*instance
	offer *capabilityDef
}

type poolUse struct {
	wanted
	signature string
}

type takenTarget struct {
	source, target *instance
	requirement    string
}

// demand is a need of one node: how many relationships it wants, and the number of the first.
type demand struct {
	*need
	source             *instance
	count, first, rank int
	allocation         *Value
}

func (e *Evaluator) fulfilAll() {
	m := &matcher{Evaluator: e, pools: map[wanted][]candidate{}, passed: map[poolUse]int{}, taken: map[takenTarget]bool{}}
	// Named targets go first, so that filters can follow them, and optional needs get what is left.
	passes := [3][]demand{make([]demand, 0, len(e.graph.all))}
	for _, i := range e.graph.all {
		for _, d := range m.demandsOf(i) {
			pass := 1
			if d.optional {
				pass = 2
			} else if d.target != nil && len(d.filters) == 0 {
				pass = 0
			}
			passes[pass] = append(passes[pass], d)
		}
	}
	for _, pass := range passes {
		for _, d := range pass {
			if m.fulfil(d); e.graph.stopped || e.exhausted() {
				return
			}
		}
	}
	for _, i := range e.graph.all {
		all := i.node.Relationships
		slices.SortStableFunc(all, func(a, b *Relationship) int { return a.rank - b.rank })
		var counts table[int]
		for _, relationship := range all {
			relationship.Index = counts.get(relationship.Name)
			counts.put(relationship.Name, relationship.Index+1)
			e.link(i.node, relationship.need.linkTo(relationship.Target))
		}
	}
}

func (n *need) linkTo(target *Node) Link {
	link := Link{Target: target.Name, Property: n.name, Contained: n.relation.of.hosts(), Matched: n.target == nil, Range: n.targetAt}
	if n.name == "dependency" && !link.Contained {
		link.Property = ""
	}
	if n.link != nil {
		link.Contained = n.link.Contained
	}
	if n.implied() {
		link.Range = target.NameRange
	}
	return link
}

// demandsOf also holds the counts of a node's assignments to the range that each requirement allows.
func (m *matcher) demandsOf(i *instance) (demands []demand) {
	if len(i.template.needs) == 0 || i.template.selected {
		return nil
	}
	defer m.enterEntity(&i.entity).restore(m.Evaluator)
	type total struct {
		all, mandatory int
		unsure         bool
		last           *need
	}
	var totals table[total]
	m.charge(i.node.NameRange, len(i.template.needs), 0)
	for rank, n := range i.template.needs {
		sum := totals.get(n.name)
		d := demand{need: n, source: i, count: 1, first: sum.all, rank: rank}
		if m.pushKey(n.name); n.times != nil {
			count, decided := m.wholeNumber(n.times)
			if sum.unsure = sum.unsure || !decided; decided {
				d.count = count
			}
		}
		if n.allocation != nil {
			d.allocation = m.evaluate(n.allocation)
		}
		m.pop()
		if sum.all, sum.last = sum.all+d.count, n; !n.optional {
			sum.mandatory += d.count
		}
		totals.put(n.name, sum)
		demands = append(demands, d)
	}
	for _, sum := range totals.list {
		allowed, count := sum.last.count, sum.all
		if count <= allowed.most {
			count = sum.mandatory
		}
		if !sum.unsure && (count > allowed.most || count < allowed.least && !slices.Contains(i.template.mapped, sum.last.name)) {
			m.pushKey(sum.last.name)
			m.bend(sum.last.at, m.say("standard.requirement.count", append(allowed.blanks(), "value", strconv.Itoa(count))...), noHint)
			m.pop()
		}
	}
	return demands
}

func (m *matcher) fulfil(d demand) {
	defer m.enterEntity(&d.source.entity).restore(m.Evaluator)
	m.pushKey(d.name)
	made, possible := 0, false
	switch {
	case d.external, slices.Contains(d.source.template.mapped, d.name) && d.target == nil:
	case d.target != nil:
		made, possible = m.fulfilNamed(d), true
	default:
		pool := m.pool(d.wanted)
		made, possible = m.fulfilFrom(pool, d), len(pool) > 0
	}
	if made >= d.count || m.graph.stopped {
		return
	}
	at, hint := cmp.Or(d.targetAt, d.source.node.NameRange), problem.Say("standard.hint.add_target")
	if d.target != nil {
		hint = problem.Say("standard.hint.named_target", "name", clip(d.target.node.Name))
	}
	switch {
	case d.implied():
		m.warn(at, m.say("standard.requirement.unassigned"), hint)
		return
	case d.optional:
	case possible && !m.given && len(m.blueprint.Inputs) > 0:
		// Other input values may well give it a target.
		m.warn(at, m.say("standard.requirement.unfulfilled"), hint)
	default:
		m.cannot(at, m.say("standard.requirement.unfulfilled"), hint)
	}
	if dangling := m.relate(d, candidate{}, 0); !m.given {
		m.examine(&dangling.entity)
		m.examineInterfaces(&dangling.entity, &d.relation.interfaces)
	}
}

// fulfilNamed spreads a template's nodes over those of its target, unless an index chooses.
func (m *matcher) fulfilNamed(d demand) (made int) {
	all := m.graph.instances[d.target]
	if len(all) == 0 {
		return 0
	}
	offers := d.offers
	if offers == nil {
		offers = []*capabilityDef{nil}
	}
	try := func(target *instance) {
		if slices.ContainsFunc(offers, func(offer *capabilityDef) bool { return m.establish(d, candidate{target, offer}, made) }) {
			made++
		}
	}
	if d.index != nil {
		for n := 0; n < d.count && m.step(d); n++ {
			m.self = &m.relate(d, candidate{}, n).entity
			index, decided := m.wholeNumber(d.index)
			if m.self = &d.source.entity; !decided || all[0].guessed {
				try(all[0])
				return d.count
			}
			if index < len(all) {
				try(all[index])
			}
		}
		return made
	}
	for _, again := range [...]bool{false, true} {
		for n := 0; n < len(all) && made < d.count && (!again || made == 0) && m.step(d); n++ {
			if target := all[(d.source.index*d.count+n)%len(all)]; m.taken[takenTarget{d.source, target, d.name}] == again {
				try(target)
			}
		}
	}
	if all[0].guessed {
		return d.count
	}
	return made
}

// fulfilFrom takes the first candidates in the order of the text, and a different node for each relationship if it can.
func (m *matcher) fulfilFrom(pool []candidate, d demand) (made int) {
	use := poolUse{d.wanted, d.signature}
	for _, again := range [...]bool{false, true} {
		for n := m.passed[use]; n < len(pool) && made < d.count && (!again || made == 0) && m.step(d); n++ {
			c := pool[n]
			switch {
			case c.template == d.source.template:
				n += len(m.graph.instances[c.template]) - c.index - 1
			case m.taken[takenTarget{d.source, c.instance, d.name}] != again:
			case m.establish(d, c, made):
				if made++; c.guessed {
					return d.count
				}
				if d.relation.of.hosts() && len(d.filters) == 0 && d.allocation == nil && pool[len(pool)-1].template != c.template && pool[len(pool)-1].template != d.source.template {
					m.warn(cmp.Or(d.targetAt, d.source.node.NameRange), m.say("standard.requirement.ambiguous", "name", clip(c.name)), problem.Say("standard.hint.name_target"))
				}
			case n == m.passed[use] && d.signature != "":
				m.passed[use]++
			}
		}
	}
	return made
}

// step counts a candidate that is looked at. Many different filters over many nodes cannot be indexed.
func (m *matcher) step(d demand) bool {
	if m.steps++; m.steps > m.blueprint.Limits.Pairs && !m.graph.stopped {
		message := problem.Say("standard.limit.matching", "limit", grouped(m.blueprint.Limits.Pairs))
		m.fail(cmp.Or(d.at, d.source.node.NameRange), message, problem.Say("standard.hint.name_target"))
		m.graph.stopped = true
	}
	return !m.graph.stopped && !m.exhausted()
}

func (m *matcher) pool(w wanted) []candidate {
	if m.byType == nil {
		m.byType = map[*typeDef][]*instance{}
		for _, i := range m.graph.all {
			if !i.node.Policy && !i.open() {
				if m.byType[i.of] == nil {
					m.types = append(m.types, i.of)
				}
				m.byType[i.of] = append(m.byType[i.of], i)
			}
		}
	}
	pool, built := m.pools[w]
	if built || w.nodeType == nil && w.capabilityType == nil && w.named == "" {
		return pool
	}
	for _, t := range m.types {
		offers, _ := w.offeredBy(t)
		for _, offer := range offers {
			for _, i := range m.byType[t] {
				pool = append(pool, candidate{i, offer})
			}
		}
	}
	slices.SortStableFunc(pool, func(a, b candidate) int { return a.place - b.place })
	m.pools[w], m.steps = pool, m.steps+(len(m.types)+len(pool))/8
	return pool
}

func (m *matcher) relate(d demand, c candidate, number int) *Relationship {
	r := &Relationship{Name: d.name, Index: d.first + number, Source: d.source.node, Hosted: d.relation.of.hosts(), need: d.need, rank: d.rank}
	r.entity = entity{kind: relationshipKind, name: d.name, of: d.relation.of, features: &d.relation.features, given: &d.relation.given, owner: d.source, relationship: r}
	if c.instance != nil {
		r.Target = c.node
	}
	if c.offer != nil {
		r.capability = c.capability(c.offer.name)
	}
	return r
}

// establish makes the relationship if the candidate has room for it and passes its filters.
func (m *matcher) establish(d demand, c candidate, number int) bool {
	r := m.relate(d, c, number)
	if c.offer != nil && len(r.capability.incoming) >= c.offer.most || slices.ContainsFunc(d.filters, func(f *filter) bool { return !m.lets(f, r) }) ||
		d.allocation != nil && !m.allocate(c, r.capability, d.allocation) {
		return false
	}
	m.charge(d.source.node.NameRange, 8, 0)
	if r.capability != nil {
		r.capability.incoming = append(r.capability.incoming, r)
	}
	if template := d.relation.template; template != nil && m.graph.named[template] == nil {
		m.graph.named[template] = &r.entity
	}
	if len(d.source.template.needs) > 1 || d.count > 1 {
		m.taken[takenTarget{d.source, c.instance, d.name}] = true
	}
	r.Source.Relationships, r.Target.Hosts = append(r.Source.Relationships, r), r.Target.Hosts || r.Hosted
	return true
}

// lets reports whether a filter passes a relationship. A candidate that lacks what the filter reads simply fails it.
func (m *matcher) lets(f *filter, r *Relationship) (passed bool) {
	defer position{m.place, m.frame, m.muffle}.restore(m.Evaluator)
	m.doc, m.self = f.doc, &r.entity
	clean := m.passes(func() {
		if f.clause != nil {
			truth, decided := m.truthOf(m.evaluate(f.clause)).Truth()
			passed = truth || !decided && !m.given
			return
		}
		m.self, m.steps = &r.Source.instance.entity, m.steps+len(f.tests)/4
		passed = !slices.ContainsFunc(f.tests, func(test propertyTest) bool { return !m.passesTest(test, r.Target.instance) })
	})
	return clean && passed
}

func (m *matcher) passesTest(test propertyTest, target *instance) bool {
	holds := func(x *entity) bool {
		m.steps += len(test.checks) / 4
		slot := x.slotOf(test.property, false)
		if slot < 0 {
			return false
		}
		v := m.valueAt(x, slot)
		if v == nil || !known(v) {
			return v != nil && !m.given
		}
		return !slices.ContainsFunc(test.checks, func(c *check) bool { return !m.meets(v, c) })
	}
	if test.capabilityName == "" {
		return holds(&target.entity)
	}
	if c := target.capability(test.capabilityName); c != nil {
		return holds(c)
	}
	return test.capability != nil && slices.ContainsFunc(target.of.capabilities.list, func(c *capabilityDef) bool {
		return c.of.isA(test.capability) && holds(target.capability(c.name))
	})
}

// allocate takes its share of each property of a capability, or of none.
func (m *matcher) allocate(c candidate, capability *entity, allocation *Value) bool {
	shares := make(map[string]float64, len(allocation.Entries))
	for _, entry := range allocation.Entries {
		if !c.offer.allocates(entry.Key) {
			return false
		}
		slot := capability.slotOf(entry.Key, false)
		of := capability.fieldAt(slot).of
		total, share := m.valueAt(capability, slot), m.shaped(entry.Value, &valueSchema{of: of})
		if total != nil && (!known(total) || !known(share)) && !m.given {
			continue
		}
		amount := floatOf
		if of.units != nil {
			amount = of.units.amount
		}
		room, hasRoom := amount(cmp.Or(total, &Value{}))
		if shares[entry.Key], _ = amount(share); !hasRoom || !known(share) || capability.allocated[entry.Key]+shares[entry.Key] > room*(1+1e-14) {
			return false
		}
	}
	for name, share := range shares {
		if capability.allocated == nil {
			capability.allocated = map[string]float64{}
		}
		capability.allocated[name] += share
	}
	return true
}
