package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"stackwright/server/catalog"
	"stackwright/server/compile"
	"stackwright/server/engine"
	"stackwright/server/gateway"
	"stackwright/server/provider/sandbox"
	"stackwright/server/tosca"
)

var compileFigures = []figure{
	{"compile-1000", compileBesidePlan},
	{"compile-time-10000", compileTimeGrowth},
	{"compile-memory-10000", compileMemoryGrowth},
}

// estate is a blueprint of VPCs, each with a subnet and eight servers.
func estate(nodes int) []byte {
	var text strings.Builder
	text.WriteString("tosca_definitions_version: " + tosca.AOSVersion + "\ninputs: {flavor: {default: s6.large.2}}\nnode_templates:\n")
	for i := range nodes {
		switch group := i / 10; i % 10 {
		case 0:
			fmt.Fprintf(&text, "  vpc-%d:\n    type: HuaweiCloud.VPC.VPC\n", group)
		case 1:
			fmt.Fprintf(&text, "  subnet-%[1]d:\n    type: HuaweiCloud.VPC.Subnet\n    properties:\n"+
				"      cidr: 192.168.1.0/24\n      vpcId: {get_reference: vpc-%[1]d}\n", group)
		default:
			fmt.Fprintf(&text, "  server-%d:\n    type: HuaweiCloud.ECS.CloudServer\n    properties:\n      imageId: image\n"+
				"      flavor: {get_input: flavor}\n      nics:\n        - subnetId: {get_reference: subnet-%d}\n", i, group)
		}
	}
	return []byte(text.String())
}

// compileText validates and compiles a blueprint, from its text to main.tf.json.
func compileText(text []byte) (*compile.Result, error) {
	blueprint, problems := tosca.Parse("estate.yaml", text, catalog.Builtin())
	if problems.HasErrors() {
		return nil, fmt.Errorf("validate: %v", problems[0])
	}
	result, problems := compile.Compile(compile.Request{
		Blueprint: blueprint, Catalog: catalog.Builtin(), Stack: compile.Stack{ID: "bench", Name: "bench", Region: "cn-north-4"},
	})
	if result == nil {
		return nil, fmt.Errorf("compile: %v", problems[0])
	}
	return result, nil
}

// compiling is a side that gives the mean time of several compilations in a row.
func compiling(nodes, times int) func() (time.Duration, error) {
	text := estate(nodes)
	return inARow(times, func() error {
		_, err := compileText(text)
		return err
	})
}

// compileBesidePlan has the sandbox answer for the cloud, with only the types in use: the quickest plan to be had.
func compileBesidePlan(ctx context.Context, b *bench) (_ float64, _ string, err error) {
	nodes := b.size(1000, 50)
	result, err := compileText(estate(nodes))
	if err != nil {
		return 0, "", err
	}
	source := engine.CanonicalSource(result.Providers[0].Source)
	described := catalog.Builtin().Schemas()[source]
	options := sandbox.Options{Schema: described.Pick(result.Types...), Settings: described.Settings, Objects: sandbox.NewMemory()}
	cloud, err := gateway.Start(ctx, gateway.Options{Dir: b.dir, Providers: []gateway.Provider{{
		Source: source, Aliases: engine.SourceAliases(source),
		Launcher: gateway.InProcess(func() tfprotov6.ProviderServer { return sandbox.New(options) }),
	}}})
	if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, cloud.Close()) }()
	env := append(engine.CollectorSettings(), "TF_REATTACH_PROVIDERS="+cloud.Reattach())
	took, err := medians(b, 3, compiling(nodes, 5), func() (time.Duration, error) {
		return b.bare(ctx, "main.tf.json", result.Config, env, planCommand)
	})
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[1]), fmt.Sprintf("validate and compile %s, plan %s", brief(took[0]), brief(took[1])), nil
}

func compileTimeGrowth(_ context.Context, b *bench) (float64, string, error) {
	nodes := b.size(1000, 50)
	took, err := medians(b, 7, compiling(10*nodes, 10), compiling(nodes, 10))
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[1]), fmt.Sprintf("%d nodes %s, %d nodes %s", 10*nodes, brief(took[0]), nodes, brief(took[1])), nil
}

// compileMemoryGrowth counts every byte allocated, which is the most that could be held at once.
func compileMemoryGrowth(_ context.Context, b *bench) (float64, string, error) {
	allocating := func(nodes int) func() (uint64, error) {
		text := estate(nodes)
		return func() (uint64, error) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := compileText(text)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc, err
		}
	}
	nodes := b.size(1000, 50)
	used, err := medians(b, 3, allocating(10*nodes), allocating(nodes))
	if err != nil {
		return 0, "", err
	}
	return ratioOf(used[0], used[1]), fmt.Sprintf("%d nodes %.1f MB, %d nodes %.1f MB", 10*nodes, float64(used[0])/1e6, nodes, float64(used[1])/1e6), nil
}
