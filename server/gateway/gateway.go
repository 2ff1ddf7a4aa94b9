package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"stackwright/server/engine/process"
	"stackwright/server/problem"
)

// Options describe a run's gateway.
type Options struct {
	// Dir is the run's folder, the same that its workspace is given. It is made if need be, and may be deep.
	Dir       string
	Providers []Provider
	// Journal stores changes. Without one the run can plan, and every change is refused.
	Journal Journal
	// Warn hears, once each, of a template's settings that were ignored. It may be nil; calls do not overlap.
	Warn    func(problem.Message)
	Confine process.Confiner
}

// Provider is one provider address that the gateway serves.
type Provider struct {
	// Source is the full address, such as registry.opentofu.org/hashicorp/random.
	Source string
	// Aliases are other addresses at which the same provider answers.
	Aliases  []string
	Launcher Launcher
	Settings Settings
}

// Gateway serves a run's providers until it is closed.
type Gateway struct {
	options Options
	folder  *folder
	journal *journalWriter
	proxies []*proxy

	// alive ends when the providers are to be stopped.
	alive context.Context
	kill  context.CancelFunc
	close func() error

	warnMu sync.Mutex
	warned map[string]bool
}

// Start launches the providers and listens for the engine. The context bounds only the start: the gateway must
// outlive a cancelled run, so that changes in flight are journalled. A provider that will not start is a refusal.
func Start(ctx context.Context, options Options) (*Gateway, error) {
	folder, err := newFolder(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("make the gateway's folder: %w", err)
	}
	g := &Gateway{options: options, folder: folder, warned: map[string]bool{}}
	g.alive, g.kill = context.WithCancel(context.WithoutCancel(ctx))
	g.journal = newJournalWriter(context.WithoutCancel(ctx), options.Journal)
	g.close = sync.OnceValue(g.shutDown)
	group, ctx := errgroup.WithContext(ctx)
	for i, provider := range options.Providers {
		p := newProxy(g, provider, filepath.Join(folder.short, strconv.Itoa(i)))
		g.proxies = append(g.proxies, p)
		group.Go(func() error { return p.start(ctx) })
	}
	if err := group.Wait(); err != nil {
		_ = g.Close()
		return nil, err
	}
	return g, nil
}

// Reattach is the value of TF_REATTACH_PROVIDERS that leads the engine here.
func (g *Gateway) Reattach() string {
	providers := map[string]any{}
	for _, p := range g.proxies {
		for socket, address := range p.addresses {
			providers[address] = map[string]any{
				"Protocol":        "grpc",
				"ProtocolVersion": p.protocol.version,
				"Pid":             os.Getpid(),
				"Test":            true, // else the engine kills that pid when it is done with the provider
				"Addr":            map[string]string{"Network": "unix", "String": socket},
			}
		}
	}
	value, _ := json.Marshal(providers)
	return string(value)
}

// Resume replaces Options.Journal and Options.Warn between two commands of the engine. Warnings are told anew.
func (g *Gateway) Resume(journal Journal, warn func(problem.Message)) {
	g.journal.use(journal)
	g.warnMu.Lock()
	defer g.warnMu.Unlock()
	g.options.Warn = warn
	clear(g.warned)
}

// Close refuses further changes, waits until those in flight are journalled, and stops the providers. Read the
// journal only after it returns. Its error includes the journal's, if a write failed.
func (g *Gateway) Close() error { return g.close() }

// Kill abandons the changes in flight, which stay so in the journal. It releases a Close that is waiting for them;
// Close must still be called.
func (g *Gateway) Kill() { g.kill() }

func (g *Gateway) shutDown() error {
	journalErr := g.journal.drain()
	g.kill()
	for _, p := range g.proxies {
		p.stop()
	}
	return errors.Join(journalErr, g.folder.remove())
}

func (g *Gateway) warnOnce(message problem.Message) {
	g.warnMu.Lock()
	defer g.warnMu.Unlock()
	if key := fmt.Sprint(message); !g.warned[key] && g.options.Warn != nil {
		g.warned[key] = true
		g.options.Warn(message)
	}
}
