package compile

import (
	"cmp"
	"maps"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

type compiler struct {
	Request
	evaluator *tosca.Evaluator
	emitter   *emitter
	bindings  Bindings
	stack     *tosca.Value
	// expansions holds the nodes that are created and have no fault.
	expansions map[*tosca.Node]*expansion
	incoming   map[string][]incomingLink
	// chains holds the nodes that scripts deploy. steps leads from each operation that runs to its resource,
	// and prefixes from a relationship to the start of its steps' labels.
	chains    map[*tosca.Node]*chain
	steps     map[*tosca.Operation]*step
	prefixes  map[*tosca.Relationship]string
	resources int
	// stopped is set past a limit, when going on would only waste time.
	stopped bool
}

// Compile returns a nil Result when there are errors, those of tosca.Parse included.
// It does not repeat the warnings of tosca.Parse.
func Compile(request Request) (*Result, problem.List) {
	blueprint, stack := request.Blueprint, request.Stack
	if parsed := blueprint.Problems(); parsed.HasErrors() {
		return nil, slices.DeleteFunc(slices.Clone(parsed), func(p problem.Problem) bool { return p.Severity != problem.Error })
	}
	if undeployable := blueprint.Undeployable(); len(undeployable) > 0 {
		return nil, slices.Clone(undeployable)
	}
	c := &compiler{
		Request: request, emitter: newEmitter(request.Simulated),
		chains: map[*tosca.Node]*chain{}, steps: map[*tosca.Operation]*step{}, prefixes: map[*tosca.Relationship]string{},
		expansions: make(map[*tosca.Node]*expansion, len(blueprint.Nodes)),
		stack: &tosca.Value{Kind: tosca.Map, Entries: []tosca.Entry{
			{Key: "ClusterID", Value: tosca.Text(stack.ClusterID)},
			{Key: "Namespace", Value: tosca.Text(stack.Namespace)},
			{Key: "Region", Value: tosca.Text(stack.Region)},
			{Key: "HasKubeconfig", Value: tosca.Bool(stack.HasKubeconfig)},
			{Key: "LacksHuaweiKeys", Value: tosca.Bool(stack.LacksHuaweiKeys)},
		}},
	}
	pseudo := tosca.Pseudo{Region: stack.Region, ProjectID: stack.ProjectID, DomainID: stack.DomainID, UserID: stack.UserID, StackName: stack.Name}
	c.evaluator = blueprint.Evaluate(request.Inputs, pseudo, c.attribute)
	if c.evaluator.Stopped() {
		return nil, c.evaluator.Problems()
	}
	c.Blueprint = c.evaluator.Blueprint()
	c.evaluator.ReadOutputsWith(c.operationOutput)
	c.bindings = bind(c.Blueprint.Nodes, stack, request.Bindings)
	for _, node := range c.Blueprint.Order() {
		if c.expand(node); c.stopped {
			return nil, c.evaluator.Problems()
		}
	}
	outputs := make([]*tosca.Value, len(blueprint.Outputs))
	for i, output := range blueprint.Outputs {
		outputs[i] = c.evaluator.Output(output)
	}
	c.evaluator.Finish(c.size)
	problems := c.evaluator.Problems()
	if problems.HasErrors() {
		return nil, problems
	}
	return c.result(outputs), append(problems, c.unheld()...)
}

func (c *compiler) size(node *tosca.Node) tosca.Size {
	if ch := c.chains[node]; ch != nil {
		return ch.size()
	}
	return c.expansions[node].size()
}

// count holds a stack to its limit as a node's resources are added.
func (c *compiler) count(node *tosca.Node, resources int) {
	if c.resources += resources; c.resources > c.Blueprint.Limits.Resources {
		c.evaluator.TooManyResources(node)
		c.stopped = true
	}
}

// stackOf is what a node's mapping knows of its stack. A nested one may have a cluster of its own.
func (c *compiler) stackOf(node *tosca.Node) *tosca.Value {
	id := c.evaluator.ClusterID(node)
	if id == nil {
		return c.stack
	}
	return &tosca.Value{Kind: tosca.Map, Entries: append([]tosca.Entry{{Key: "ClusterID", Value: id}}, c.stack.Entries[1:]...)}
}

func (c *compiler) attribute(node *tosca.Node, name string) *tosca.Value {
	if expansion := c.expansions[node]; expansion != nil {
		return expansion.attribute(name)
	}
	return &tosca.Value{Kind: tosca.Unknown}
}

func (c *compiler) result(outputs []*tosca.Value) *Result {
	result := &Result{Bindings: c.bindings, Resources: []Resource{}, Providers: []Provider{}, Details: map[string]string{}, Given: map[string]bool{}}
	result.Flat, result.RollsBack, result.Folded = c.Blueprint, c.evaluator.RollsBack(), map[string][]string{}
	for _, input := range c.Blueprint.Inputs {
		value, shown := c.evaluator.Input(input.Name), model.Value{Name: input.Name, Secret: input.Secret, Description: input.Description}
		if input.Secret {
			c.emitter.maskInput(value)
		} else {
			shown.Text = input.Typed(value)
		}
		result.Inputs = append(result.Inputs, shown)
	}
	document := newDocument()
	for _, node := range c.Blueprint.Nodes {
		if expansion := c.expansions[node]; expansion != nil {
			c.writeNode(document, expansion, result)
			result.Details[node.ID] = c.evaluator.Detail(node)
			if ids := expansion.foldedInto(); ids != nil {
				result.Folded[node.ID] = ids
			}
		} else if ch := c.chains[node]; ch != nil {
			c.writeChain(document, ch, result)
			result.Details[node.ID] = c.evaluator.Detail(node)
		} else if node.Group {
			for _, member := range node.Targets() {
				result.Folded[node.ID] = append(result.Folded[node.ID], c.Blueprint.Node(member).ID)
			}
		}
	}
	c.writeOutputs(document, outputs, result)
	for _, name := range slices.Sorted(maps.Keys(document.Terraform.Providers)) {
		required := document.Terraform.Providers[name]
		result.Providers = append(result.Providers, Provider{Name: name, Source: required.Source, Version: required.Version})
	}
	result.Types = slices.AppendSeq(slices.Collect(maps.Keys(document.Resources)), maps.Keys(document.Data))
	slices.Sort(result.Types)
	result.Types = slices.Compact(result.Types)
	result.Config, result.Variables = document.encode(c.emitter.variables), c.emitter.variables
	result.Secrets = slices.SortedFunc(maps.Keys(c.emitter.masked), func(a, b string) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a, b))
	})
	return result
}
