package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"stackwright/server/confine"
	"stackwright/server/engine"
)

var deployFigures = []figure{
	{"deploy-random-10", func(ctx context.Context, b *bench) (float64, string, error) {
		took, err := b.deploy(ctx, 11, resources(10, "resource \"random_id\" \"r%d\" { byte_length = 8 }\n"), nil)
		if err != nil {
			return 0, "", err
		}
		return ratioOf(took[0], took[1]), fmt.Sprintf("ours %s, bare %s", brief(took[0]), brief(took[1])), nil
	}},
	{"deploy-data-1000", func(ctx context.Context, b *bench) (float64, string, error) {
		config := resources(b.size(1000, 50), "resource \"terraform_data\" \"r%[1]d\" { input = \"value %[1]d\" }\n")
		took, err := b.deploy(ctx, 11, config, nil, engine.CollectorSettings())
		if err != nil {
			return 0, "", err
		}
		return ratioOf(took[0], took[1]), fmt.Sprintf("ours %s, bare %s; %.3f with our GOGC given to both, bare %s",
			brief(took[0]), brief(took[1]), ratioOf(took[0], took[2]), brief(took[2])), nil
	}},
}

var planCommand = []string{"plan", "-input=false", "-json", "-out=saved"}

// lifecycle is what a person runs to see a plan as data and apply it.
var lifecycle = [][]string{
	{"init", "-input=false"},
	planCommand,
	{"show", "-json", "saved"},
	{"apply", "-input=false", "-json", "saved"},
}

func resources(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// deploy returns our time from request to DEPLOYMENT_COMPLETE, then the bare engine's under each of the environments.
func (b *bench) deploy(ctx context.Context, rounds int, config string, environments ...[]string) ([]time.Duration, error) {
	if _, err := confine.ABI(); err != nil {
		return nil, fmt.Errorf("the figure is that of a confined run, and there is no Landlock: %w", err)
	}
	server, err := b.serve(ctx, filepath.Join(b.dir, "data"))
	if err != nil {
		return nil, err
	}
	defer server.stop()
	stacks := 0
	sides := []func() (time.Duration, error){timed(func() error {
		stacks++
		name := "stack-" + strconv.Itoa(stacks)
		if err := server.createStack(ctx, name, config); err != nil {
			return err
		}
		return server.awaitDeployed(ctx, name)
	})}
	for _, env := range environments {
		sides = append(sides, func() (time.Duration, error) { return b.bare(ctx, "main.tf", []byte(config), env, lifecycle...) })
	}
	return medians(b, rounds, sides...)
}
