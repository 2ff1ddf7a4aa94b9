package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"stackwright/server/catalog"
	"stackwright/server/tosca"
)

var validateFigures = []figure{
	{"validate-standard-1000", standardBesideAOS},
	{"validate-standard-10000", standardGrowth},
}

// standardEstate is a Simple Profile 1.3 blueprint of machines, each with a web server and eight applications.
func standardEstate(nodes int) []byte {
	var text strings.Builder
	text.WriteString("tosca_definitions_version: " + tosca.Simple13Version + `
node_types:
  Server:
    derived_from: tosca.nodes.WebServer
    interfaces: {Standard: {operations: {create: run.sh}}}
  Application:
    derived_from: tosca.nodes.WebApplication
    properties:
      workers: {type: integer, constraints: [in_range: [1, 64]]}
    interfaces:
      Standard:
        operations:
          start: {implementation: run.sh, inputs: {root: {get_property: [SELF, context_root]}}}
topology_template:
  inputs: {workers: {type: integer, default: 4}}
  node_templates:
`)
	for i := range nodes {
		switch group := i / 10; i % 10 {
		case 0:
			fmt.Fprintf(&text, "    machine-%d:\n      type: tosca.nodes.Compute\n      attributes:\n        private_address: 192.0.2.1\n"+
				"      capabilities:\n        host:\n          properties: {num_cpus: 2, mem_size: 4 GB}\n", group)
		case 1:
			fmt.Fprintf(&text, "    server-%[1]d:\n      type: Server\n      requirements:\n        - host: machine-%[1]d\n", group)
		default:
			fmt.Fprintf(&text, "    application-%[1]d:\n      type: Application\n      properties:\n        context_root: /a%[1]d\n"+
				"        workers: {get_input: workers}\n      requirements:\n        - host: server-%[2]d\n", i, group)
		}
	}
	return []byte(text.String())
}

// scripts is a package in which every path has a script.
type scripts struct{}

func (scripts) Read(string) ([]byte, error) { return []byte("#!/bin/sh\n"), nil }

// validating is a side that gives the mean time of several validations in a row.
func validating(text []byte, times int) func() (time.Duration, error) {
	source := tosca.Source{File: "estate.yaml", Path: "estate.yaml", Content: text, Package: scripts{}}
	return inARow(times, func() error {
		if _, problems := tosca.ParseSource(tosca.DefaultLimits(), source, catalog.Builtin(), nil); len(problems) > 0 {
			return fmt.Errorf("validate: %v", problems[0])
		}
		return nil
	})
}

func standardBesideAOS(_ context.Context, b *bench) (float64, string, error) {
	nodes := b.size(1000, 50)
	took, err := medians(b, 7, validating(standardEstate(nodes), 10), validating(estate(nodes), 10))
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[1]), fmt.Sprintf("1.3 %s, AOS %s", brief(took[0]), brief(took[1])), nil
}

func standardGrowth(_ context.Context, b *bench) (float64, string, error) {
	nodes := b.size(1000, 50)
	took, err := medians(b, 7, validating(standardEstate(10*nodes), 10), validating(standardEstate(nodes), 10))
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[1]), fmt.Sprintf("%d nodes %s, %d nodes %s", 10*nodes, brief(took[0]), nodes, brief(took[1])), nil
}
