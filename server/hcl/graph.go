package hcl

import (
	"slices"
	"strconv"
	"strings"

	"stackwright/server/limits"
	"stackwright/server/problem"
)

// maxSteps bounds the work of following references. Past it, the diagram lacks some edges.
func maxSteps() int { return 8 * limits.Pairs.Value() }

// vertex is a declaration in one call of its module.
type vertex struct {
	in *instance
	*declaration
}

func (v vertex) id() string { return v.in.prefix + v.address }

// isDrawn leaves out data sources, which no plan changes. References lead through them as through locals.
func isDrawn(d *declaration) bool { return d.kind == "resource" || d.kind == "module" }

// link leads to a drawn vertex.
type link struct {
	to       vertex
	property string
}

// graph holds what each drawn vertex refers to, through locals, data sources and modules' variables and outputs.
type graph struct {
	drawn   []vertex
	links   map[vertex][]link
	reached map[vertex][]vertex
	steps   int
}

func newGraph(instances []*instance, r *reporter) *graph {
	g, checked := &graph{links: map[vertex][]link{}, reached: map[vertex][]vertex{}}, map[*declaration]bool{}
	for _, in := range instances {
		for _, d := range in.declarations {
			findCycles(d, nil, checked, r)
			if from := (vertex{in, d}); isDrawn(d) {
				g.drawn, g.links[from] = append(g.drawn, from), g.linksOf(from)
			}
		}
	}
	return g
}

func (g *graph) linksOf(from vertex) []link {
	var links []link
	seen := map[vertex]bool{from: true}
	for _, u := range from.uses {
		// What a local module's arguments refer to is linked from the resources that use them.
		if g.steps++; g.steps > maxSteps() || from.callee != nil && !slices.Contains(callArguments, u.property) {
			continue
		}
		for _, to := range g.follow(from.in, u) {
			if g.steps++; !seen[to] {
				seen[to], links = true, append(links, link{to, u.property})
			}
		}
	}
	return links
}

func (g *graph) follow(in *instance, u use) []vertex {
	if called := in.children[u.target]; called != nil {
		if output := called.declared["output."+u.output]; output != nil {
			return g.through(vertex{called, output})
		}
	}
	if isDrawn(u.target) {
		return []vertex{{in, u.target}}
	}
	return g.through(vertex{in, u.target})
}

// through lists the drawn vertices behind one that is not drawn.
func (g *graph) through(v vertex) []vertex {
	if reached, done := g.reached[v]; done {
		return reached
	}
	g.reached[v] = nil // what a cycle sees
	in, uses := v.in, v.uses
	if v.kind == "variable" {
		if in, uses = v.in.parent, nil; in != nil {
			uses = v.in.call.uses
		}
	}
	var reached []vertex
	seen := map[vertex]bool{}
	for _, u := range uses {
		if g.steps++; g.steps > maxSteps() {
			break
		}
		if v.kind == "variable" && u.property != v.name() {
			continue
		}
		for _, to := range g.follow(in, u) {
			if g.steps++; !seen[to] {
				seen[to], reached = true, append(reached, to)
			}
		}
	}
	g.reached[v] = reached
	return reached
}

// findCycles looks within a module. checked is false for a declaration on the path, and true once it is done.
func findCycles(d *declaration, path []*declaration, checked map[*declaration]bool, r *reporter) {
	done, seen := checked[d]
	if seen && !done && !r.full() {
		var names []string
		for _, member := range path[slices.Index(path, d):] {
			if len(names) < 10 {
				names = append(names, member.address)
			}
		}
		r.fail(d.at, problem.Say("hcl.cycle", "names", strings.Join(append(names, d.address), " → ")), noHint)
	}
	if seen || !d.hasProvider() && d.kind != "local" {
		return
	}
	checked[d], path = false, append(path, d)
	for _, u := range d.uses {
		// A provisioner runs once its resource exists, so it may name it.
		if u.target != d || !strings.HasPrefix(u.property, "provisioner.") && !strings.HasPrefix(u.property, "connection.") {
			findCycles(u.target, path, checked, r)
		}
	}
	checked[d] = true
}

// checkSize applies the limits on a stack, as far as counts are known before planning.
func (t *Template) checkSize(scopes []*scope, r *reporter) {
	copies, resources := map[vertex]int{}, 0
	for _, v := range t.graph.drawn {
		copies[v], _ = scopes[v.in.index].copies(v.declaration)
		if v.in.parent != nil {
			copies[v] = min(copies[v]*copies[vertex{v.in.parent, v.in.call}], limits.Resources.Value()+1)
		}
		if v.kind == "resource" {
			resources += copies[v]
		}
		if resources > limits.Resources.Value() {
			r.fail(v.at, problem.Say("hcl.limit.resources", "limit", strconv.Itoa(limits.Resources.Value())), noHint)
			return
		}
	}
	pairs, steps, visitor := 0, 0, map[vertex]int{}
	for i, v := range t.graph.drawn {
		for queue := []vertex{v}; len(queue) > 0 && steps < maxSteps() && v.kind == "resource"; queue = queue[1:] {
			for _, next := range t.graph.links[queue[0]] {
				if steps++; visitor[next.to] != i+1 {
					visitor[next.to], queue, pairs = i+1, append(queue, next.to), pairs+copies[v]
				}
			}
		}
		if pairs > limits.Pairs.Value() {
			r.fail(v.at, problem.Say("hcl.limit.pairs", "limit", strconv.Itoa(limits.Pairs.Value())), noHint)
			return
		}
	}
}
