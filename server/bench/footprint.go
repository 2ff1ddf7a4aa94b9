package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"stackwright/server/auth"
)

const (
	megabyte = 1e6
	// memoryAim is what an idle server should stay under.
	memoryAim = 100 * megabyte
)

var footprintFigures = []figure{
	{"idle-memory", measureIdleMemory},
	{"first-page", measureFirstPage},
	{"queue-200", measureQueue},
}

func measureIdleMemory(ctx context.Context, b *bench) (float64, string, error) {
	dataDir := filepath.Join(b.dir, "data")
	data, err := b.seed(ctx, dataDir, 100)
	if err != nil {
		return 0, "", err
	}
	server, err := b.serve(ctx, dataDir)
	if err != nil {
		return 0, "", err
	}
	defer server.stop()
	for _, path := range []string{"/", "/stacks", "/stacks/" + data.stackID} {
		if _, err := server.browse(ctx, data.admin, http.MethodGet, path); err != nil {
			return 0, "", err
		}
	}
	time.Sleep(time.Duration(b.size(3, 1)) * time.Second)
	memory, err := server.memory()
	return float64(memory.RssAnon) / memoryAim, fmt.Sprintf("%.0f MB anonymous beside the aim of 100; %.0f MB resident in all, with %.0f MB of clean pages from files",
		float64(memory.RssAnon)/megabyte, float64(memory.VmRSS)/megabyte, float64(memory.RssFile)/megabyte), err
}

func (c *console) memory() (procfs.ProcStatus, error) {
	process, err := procfs.NewProc(c.process.Process.Pid)
	if err != nil {
		return procfs.ProcStatus{}, err
	}
	return process.NewStatus()
}

func measureFirstPage(ctx context.Context, b *bench) (float64, string, error) {
	start := func(dataDir string) (time.Duration, error) {
		began := time.Now()
		server, err := b.start(ctx, dataDir)
		if err != nil {
			return 0, err
		}
		defer server.stop()
		_, err = server.browse(ctx, auth.Session{}, http.MethodGet, "/")
		return time.Since(began), err
	}
	took, err := medians(b, 5,
		func() (time.Duration, error) {
			dataDir, err := os.MkdirTemp(b.dir, "")
			if err != nil {
				return 0, err
			}
			return start(dataDir)
		},
		func() (time.Duration, error) { return start(filepath.Join(b.dir, "data")) },
		func() (time.Duration, error) { return b.bare(ctx, "main.tf", nil, nil, []string{"version"}) })
	if err != nil {
		return 0, "", err
	}
	return ratioOf(took[0], took[2]), fmt.Sprintf("%s on an empty data folder, %s on a later start, tofu version %s",
		brief(took[0]), brief(took[1]), brief(took[2])), nil
}

func measureQueue(ctx context.Context, b *bench) (float64, string, error) {
	config, count := resources(10, "resource \"random_id\" \"r%d\" { byte_length = 8 }\n"), b.size(200, 10)
	bare, err := medians(b, 3, func() (time.Duration, error) { return b.bare(ctx, "main.tf", []byte(config), nil, lifecycle...) })
	if err != nil {
		return 0, "", err
	}
	server, err := b.serve(ctx, filepath.Join(b.dir, "data"))
	if err != nil {
		return 0, "", err
	}
	defer server.stop()
	name := func(i int) string { return "stack-" + strconv.Itoa(i) }
	began := time.Now()
	var requests errgroup.Group
	for i := range count {
		requests.Go(func() error { return server.createStack(ctx, name(i), config) })
	}
	if err := requests.Wait(); err != nil {
		return 0, "", err
	}
	queued := time.Since(began)
	for i := range count {
		if err := server.awaitDeployed(ctx, name(i)); err != nil {
			return 0, "", err
		}
	}
	took := time.Since(began)
	memory, err := server.memory()
	return ratioOf(took/time.Duration(count), bare[0]), fmt.Sprintf("%.0f deployments a minute: %d queued in %s, done in %s; bare, one takes %s; the server peaked at %.0f MB",
		float64(count)/took.Minutes(), count, brief(queued), brief(took), brief(bare[0]), float64(memory.VmHWM)/megabyte), err
}
