// Package compile turns a blueprint and its input values into an OpenTofu configuration,
// and says which node each resource address belongs to.
package compile

import (
	"stackwright/server/catalog"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// Request is everything that a configuration depends on: equal requests give equal bytes.
type Request struct {
	Blueprint *tosca.Blueprint
	Catalog   *catalog.Catalog
	// Inputs holds text as it was typed, values decoded from JSON or YAML, or *tosca.Value from tosca.ParseValues.
	// An input that is absent or nil takes its default, and so does "" for an input that is not a string.
	Inputs map[string]any
	Stack  Stack
	// Bindings are those of the stack's latest Result, or nil for a new stack.
	Bindings Bindings
	// Simulated says that no script will run, so that their outputs will be made up.
	Simulated bool
}

// Stack supplies the pseudo parameters, and where Kubernetes objects go unless they say otherwise.
type Stack struct {
	ID, Name                            string
	Region, ProjectID, DomainID, UserID string
	ClusterID, Namespace                string
	// These describe a real environment's connections, and are false for a simulated one.
	HasKubeconfig, LacksHuaweiKeys bool
}

// Bindings maps node IDs to what a stack remembers of them.
type Bindings map[string]Binding

// Binding is fixed when a node is first compiled for a stack, so that renaming the node changes nothing.
type Binding struct {
	// Label is the second part of the node's resource addresses.
	Label string `json:"label"`
	// Name is given to resources that the blueprint does not name.
	Name string `json:"name"`
}

// Result is a compiled blueprint. Variables and Secrets hold secrets: store it encrypted.
type Result struct {
	// Config is the content of main.tf.json. It holds no secret.
	Config []byte `json:"config"`
	// Variables gives a value to each variable that Config declares. All are sensitive.
	Variables map[string]string `json:"variables,omitempty"`
	// Secrets lists the values to mask wherever they might show, longest first.
	Secrets []string `json:"secrets,omitempty"`
	// Inputs are the effective values in file order, without the text of secrets.
	Inputs []model.Value `json:"inputs,omitempty"`
	// Bindings include those of nodes that are gone: their resources may still be in the state.
	Bindings  Bindings   `json:"bindings"`
	Resources []Resource `json:"resources"`
	// Types lists the resource and data source types that Config names, sorted.
	Types     []string   `json:"types,omitempty"`
	Providers []Provider `json:"providers"`
	Outputs   []Output   `json:"outputs,omitempty"`
	// Modules are the calls of private modules, whose resources, types and providers are not listed above.
	Modules []ModuleCall `json:"-"`
	// Details holds, by node ID, what the diagram says of each node that is created.
	Details map[string]string `json:"-"`
	// Folded lists, by node ID, the nodes whose resources hold one that has none of its own.
	Folded map[string][]string `json:"-"`
	// Given holds the IDs of the nodes that only name what exists.
	Given map[string]bool `json:"-"`
	// Scripts are the operations that the configuration runs or keeps, in file order of their nodes.
	Scripts []Script `json:"-"`
	// Flat is the blueprint with the members of its nested stacks and batches among its nodes.
	Flat *tosca.Blueprint `json:"-"`
	// RollsBack says that a nested stack asks for a rollback on failure.
	RollsBack bool `json:"rollsBack,omitempty"`
}

// Resource leads from a managed resource of the configuration back to its node. A node may have several, or none.
type Resource struct {
	// Address has no instance index: huaweicloud_compute_instance.web stands for web[0], web[1] and so on.
	Address string `json:"address"`
	Type    string `json:"type"`
	// Provider is the provider's source address.
	Provider string `json:"provider"`
	NodeID   string `json:"nodeId"`
	NodeName string `json:"nodeName"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
}

// Provider is one that the configuration uses. A built-in provider has no version.
type Provider struct {
	Name    string `json:"name"`
	Source  string `json:"source"`
	Version string `json:"version,omitempty"`
}

// Output describes one of the configuration's outputs.
type Output struct {
	Name string `json:"name"`
	// Label is the output's name in the configuration. It differs from Name only when that is no valid identifier.
	Label       string       `json:"label"`
	Description problem.Text `json:"description,omitzero"`
	Secret      bool         `json:"secret,omitempty"`
}
