// Command bench measures the figures of docs/performance.md that need no browser. `make bench` runs it.
// Each prints one line: its name, a ratio, and the measurements behind it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// figure is one line of the output.
type figure struct {
	name    string
	measure func(context.Context, *bench) (ratio float64, details string, err error)
}

func figures() []figure {
	return slices.Concat(
		deployFigures,
		compileFigures,
		validateFigures,
		pageFigures(),
		viewerFigures,
		footprintFigures,
	)
}

// bench is what a figure is measured with.
type bench struct {
	// binary is the built Stackwright, tofu the engine, and mirror a filesystem mirror with the random provider.
	binary, tofu, mirror string
	// smoke asks for small sizes and one round, to see that a figure works.
	smoke bool
	// dir is the figure's own folder, which is removed after it.
	dir string
}

func main() {
	var b bench
	only := flag.String("only", "", "measure the figures whose names start with this `prefix`")
	flag.StringVar(&b.binary, "binary", ".tools/bin/stackwright", "the built Stackwright")
	flag.StringVar(&b.tofu, "tofu", "tofu", "the engine")
	flag.StringVar(&b.mirror, "mirror", ".tools/mirror", "a provider mirror that holds hashicorp/random")
	flag.BoolVar(&b.smoke, "smoke", false, "use small sizes and one round: the figures then mean nothing")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := b.run(ctx, *only)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run goes on after a figure that fails.
func (b *bench) run(ctx context.Context, only string) (failed error) {
	var err error
	if b.tofu, err = exec.LookPath(b.tofu); err != nil {
		return err
	}
	for _, path := range []*string{&b.binary, &b.tofu, &b.mirror} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	for _, wanted := range figures() {
		if !strings.HasPrefix(wanted.name, only) || ctx.Err() != nil {
			continue
		}
		if err := b.print(ctx, wanted); err != nil {
			failed = errors.Join(failed, fmt.Errorf("%s: %w", wanted.name, err))
		}
	}
	return failed
}

func (b *bench) print(ctx context.Context, wanted figure) (err error) {
	if b.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	ratio, details, err := wanted.measure(ctx, b)
	if err == nil {
		fmt.Printf("%s %.3f %s\n", wanted.name, ratio, details)
	}
	return err
}

// size chooses between a figure's real size and the one that -smoke asks for.
func (b *bench) size(full, smoke int) int {
	if b.smoke {
		return smoke
	}
	return full
}
