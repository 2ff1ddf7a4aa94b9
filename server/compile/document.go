package compile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/tosca"
)

// document is main.tf.json. It has no provider block: the gateway supplies the credentials and the region.
type document struct {
	Terraform struct {
		Providers map[string]requiredProvider `json:"required_providers"`
	} `json:"terraform"`
	Variables map[string]body `json:"variable,omitempty"`
	Data      bodiesByType    `json:"data,omitempty"`
	Resources bodiesByType    `json:"resource,omitempty"`
	Modules   map[string]body `json:"module,omitempty"`
	Outputs   map[string]body `json:"output,omitempty"`

	placed []placedBlock
}

type requiredProvider struct {
	Source  string `json:"source"`
	Version string `json:"version,omitempty"`
}

type (
	body         = map[string]any
	bodiesByType map[string]map[string]body
)

func newDocument() *document {
	d := &document{Variables: map[string]body{}, Data: bodiesByType{}, Resources: bodiesByType{}, Modules: map[string]body{}, Outputs: map[string]body{}}
	d.Terraform.Providers = map[string]requiredProvider{}
	return d
}

func (d *document) encode(variables map[string]string) []byte {
	awaitPrerequisites(d.placed)
	for name := range variables {
		d.Variables[name] = body{"type": "string", "sensitive": true}
	}
	var compact, out bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(d)
	// Indent makes room once. The encoder's own indenting grows by small steps, and copies a large document at each.
	if err = errors.Join(err, json.Indent(&out, compact.Bytes(), "", "  ")); err != nil {
		panic(fmt.Sprintf("a configuration holds only JSON values: %v", err))
	}
	return out.Bytes()
}

func (c *compiler) writeNode(d *document, x *expansion, result *Result) {
	c.emitter.owner = x.label
	c.emitter.mask(x.scope.Properties)
	for _, lookUp := range x.lookUps {
		c.writeBlock(d, d.Data, lookUp)
	}
	dependencies := c.dependencies(c.needs(x.node))
	for _, block := range x.blocks {
		if block.isModule() {
			c.writeModule(d, x, block, result)
			continue
		}
		if block.part.DataSource {
			written := c.writeBlock(d, d.Data, block)
			if awaited := c.dependencies(c.needsToRead(x.node)); len(awaited) > 0 {
				written["depends_on"] = awaited
			}
			continue
		}
		written := c.writeBlock(d, d.Resources, block)
		if block.counted {
			written["count"] = x.scope.Count
		}
		if len(dependencies) > 0 {
			written["depends_on"] = dependencies
		}
		if lifecycle := x.lifecycle(block); len(lifecycle) > 0 {
			written["lifecycle"] = lifecycle
		}
		d.placed = append(d.placed, placedBlock{block, written})
		result.Resources = append(result.Resources, resourceOf(x.node, block.address(), block.resourceType, c.Catalog.ProviderFor(block.part, block.resourceType).Source))
	}
}

func resourceOf(node *tosca.Node, address, resourceType, provider string) Resource {
	return Resource{
		Address: address, Type: resourceType, Provider: provider, NodeID: node.ID, NodeName: node.Name,
		File: node.File, Line: node.NameRange.Start.Line, Column: node.NameRange.Start.Column,
	}
}

func (c *compiler) writeBlock(d *document, into bodiesByType, b *block) body {
	provider := c.Catalog.ProviderFor(b.part, b.resourceType)
	if _, set := d.Terraform.Providers[provider.Name]; !set || provider.Added {
		d.Terraform.Providers[provider.Name] = requiredProvider{Source: provider.Source, Version: provider.Version}
	}
	written, ok := c.emitter.json(b.arguments).(body)
	if !ok {
		written = body{}
	}
	if into[b.resourceType] == nil {
		into[b.resourceType] = map[string]body{}
	}
	into[b.resourceType][b.label] = written
	return written
}

// dependencies lists every resource of every linked node. A reference alone would wait only for the resource
// that it names, and not for the rest of that node, such as a server's disks.
func (c *compiler) dependencies(needed []*tosca.Node) []string {
	addresses := c.awaited(needed)
	slices.Sort(addresses)
	return addresses
}

func (c *compiler) writeOutputs(d *document, values []*tosca.Value, result *Result) {
	labels := newLabelSet()
	for _, output := range c.Blueprint.Outputs {
		labels.taken[output.Name] = true
	}
	for i, output := range c.Blueprint.Outputs {
		if values[i].Is(tosca.Null) {
			continue
		}
		label := output.Name
		if !hclsyntax.ValidIdentifier(label) {
			label = labels.claim(identifier(label, "output"))
		}
		c.emitter.owner = "output__" + label
		written, secret := body{"value": c.emitter.json(values[i])}, values[i].HoldsSecret()
		if secret {
			written["sensitive"] = true
		}
		d.Outputs[label] = written
		result.Outputs = append(result.Outputs, Output{Name: output.Name, Label: label, Description: output.Description, Secret: secret})
	}
}
