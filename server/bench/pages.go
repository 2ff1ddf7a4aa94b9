package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// page is one address of a figure, which reports its worst.
type page struct {
	figure, label string
	byViewer      bool
	path          func(seeded) string
	// shows is a text that the page must hold.
	shows string
}

func fixed(path string) func(seeded) string { return func(seeded) string { return path } }

var pages = []page{
	{"pages-list", "all", false, fixed("/stacks"), "stack-1<"},
	{"pages-list", "busy", false, fixed("/stacks?show=busy"), "stack-2<"},
	{"pages-list", "one environment", false, func(s seeded) string { return "/stacks?environment=" + s.environmentID }, "stack-21<"},
	{"pages-list", "a viewer's", true, fixed("/stacks"), "stack-1<"},
	{"pages-stack", "long history", false, func(s seeded) string { return "/stacks/" + s.stackID }, "network-9"},
	{"pages-stack", "ordinary", true, func(s seeded) string { return "/stacks/00000003" + s.stackID[8:] }, "network-9"},
	{"pages-events", "newest", false, func(s seeded) string { return "/stacks/" + s.stackID + "/events" }, "network-9"},
	{"pages-events", "halfway", false, func(s seeded) string {
		return "/stacks/" + s.stackID + "/events?before=" + strconv.Itoa(s.lastEvent/2)
	}, "network-9"},
	{"pages-home", "an admin's", false, fixed("/"), "stack-2<"},
	{"pages-home", "a viewer's", true, fixed("/"), "stack-2<"},
	{"pages-search", "one match", false, fixed("/stacks?q=original"), "original<"},
}

// pageFigures share one measurement, as seeding takes most of the time.
func pageFigures() (figures []figure) {
	var took [][]time.Duration
	for i, first := range pages {
		if i > 0 && pages[i-1].figure == first.figure {
			continue
		}
		figures = append(figures, figure{first.figure, func(ctx context.Context, b *bench) (worst float64, _ string, err error) {
			if took == nil {
				if took, err = b.timePages(ctx); err != nil {
					return 0, "", err
				}
			}
			var details []string
			for i, p := range pages {
				if large, small := took[i][0], took[i][1]; p.figure == first.figure {
					worst = max(worst, ratioOf(large, small))
					details = append(details, fmt.Sprintf("%s %s beside %s", p.label, large.Round(10*time.Microsecond), small.Round(10*time.Microsecond)))
				}
			}
			return worst, strings.Join(details, "; "), nil
		}})
	}
	return figures
}

// timePages returns, for each page, its time in the large installation and in the small one.
func (b *bench) timePages(ctx context.Context) (took [][]time.Duration, err error) {
	sides := make([][]func() (time.Duration, error), len(pages))
	for _, count := range []int{b.size(10_000, 300), 100} {
		dataDir := filepath.Join(b.dir, strconv.Itoa(count))
		data, err := b.seed(ctx, dataDir, count)
		if err != nil {
			return nil, err
		}
		server, err := b.serve(ctx, dataDir)
		if err != nil {
			return nil, err
		}
		defer server.stop()
		for i, p := range pages {
			session, path := data.admin, p.path(data)
			if p.byViewer {
				session = data.viewer
			}
			sides[i] = append(sides[i], timed(func() error {
				content, err := server.browse(ctx, session, http.MethodGet, path)
				if err == nil && !bytes.Contains(content, []byte(p.shows)) {
					err = fmt.Errorf("%s does not show %q", path, p.shows)
				}
				return err
			}))
		}
	}
	took = make([][]time.Duration, len(pages))
	for i := range pages {
		if took[i], err = medians(b, 51, sides[i]...); err != nil {
			return nil, err
		}
	}
	return took, nil
}
