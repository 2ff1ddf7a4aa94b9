package tosca

import "stackwright/server/problem"

// checkSole finds resources that can have one user and have been given more.
func (e *Evaluator) checkSole() {
	users := map[Origin]*Node{}
	for _, node := range e.blueprint.Nodes {
		if node.Type == nil || len(node.Type.Rules) == 0 || e.state(node).presence != present || e.Count(node) == 0 {
			continue
		}
		for _, rule := range node.Type.Rules {
			if rule.Kind == "sole" {
				e.eachScope(node, rule, func(scope *Value) { e.take(rule, scope.At(rule.Properties[0]), users) })
			}
		}
	}
}

func (e *Evaluator) take(rule Rule, link *Value, users map[Origin]*Node) {
	target := referent(link)
	if target == nil || target.TypeName != rule.Target {
		return
	}
	// Until inputs are given, a target's instances cannot be told apart.
	if !e.given && (e.Count(target) != 1 || e.state(target).properties.Get(target.Type.Count).Is(Unknown)) {
		return
	}
	code, other := "tosca.check.taken", users[*link.Origin]
	if other == nil {
		if users[*link.Origin] = e.node; e.Count(e.node) == 1 {
			return
		}
		code, other = "tosca.check.taken_by_instances", e.node
		link = blamedWith(link, e.state(e.node).properties.Get(e.node.Type.Count))
	}
	say := func() problem.Message { return e.say(code, "name", clip(target.Name), "other", clip(other.Name)) }
	e.breach(rule, rule.Properties[0], link, say, problem.Say("tosca.hint.own_or_shared"))
}
