// Package server wires the store, the services and the adapters into a running console.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/labstack/echo/v4"

	"stackwright/server/upkeep"
	"stackwright/store"
)

// DefaultLease is Config.Lease unless it is set.
const DefaultLease = store.DefaultLeaseLifetime

// Config is how a server is set up.
type Config struct {
	Addr    string
	DataDir string
	// Database is a postgres:// URL, or empty for SQLite in DataDir. KeyFile defaults to the key in DataDir.
	Database, KeyFile string
	// PublicURL is where people reach the console, for links in webhooks and for single sign-on. It defaults to the listener's.
	PublicURL string
	// TLSCert and TLSKey are PEM files. With them the listener speaks HTTPS.
	TLSCert, TLSKey string
	// TrustedProxies are the networks whose X-Forwarded headers are believed.
	TrustedProxies []netip.Prefix
	// MetricsAddr, if set, is where health and metrics are served with no key.
	MetricsAddr string
	Engine      EngineConfig
	// Workers is how many plans, and how many deployments, run at once. On PostgreSQL there may be none.
	Workers int
	// NoConsole makes a worker, which listens only at MetricsAddr.
	NoConsole bool
	// Lease is how long this process may stay silent before its work is taken up by another.
	Lease time.Duration
	Log   *slog.Logger
	// Tick is how often schedules and abandoned runs are looked at; zero asks for the default.
	Tick time.Duration
	// Retention says how long history is kept. The zero value keeps all of it.
	Retention upkeep.Retention
	// KeyClock, for tests, is the clock by which sessions and links expire.
	KeyClock func() time.Time `json:"-"`
	// CheapPasswordHashes is for tests.
	CheapPasswordHashes bool
	// HookTimeLimit bounds one evaluation of a hook; zero asks for the default.
	HookTimeLimit time.Duration
}

// Location is where the configuration keeps its store.
func (c Config) Location() Location {
	return Location{Dir: c.DataDir, URL: c.Database, KeyFile: c.KeyFile}
}

// Server is a running console or worker.
type Server struct {
	Services
	// URL is where the console answers.
	URL string
	// MetricsURL is where Config.MetricsAddr answers.
	MetricsURL string
	// SetupURL is the one-time link that makes the first admin. It is empty once there is one.
	SetupURL string
	// Routes is all that the server answers.
	Routes []*echo.Route
	// Failed delivers the error that stops the listener, should one do so.
	Failed <-chan error

	// tls is nil for plain HTTP.
	tls *tls.Config
	// closers undo the start, last first.
	closers []func(context.Context) error
}

// Start opens the data folder, recovers what a crash left behind and begins to serve.
// The engine is sought in the background, so the console is usable at once.
func Start(ctx context.Context, config Config) (*Server, error) {
	config.Log = cmp.Or(config.Log, slog.Default())
	s := &Server{}
	if err := s.start(ctx, config); err != nil {
		return nil, errors.Join(err, s.Shutdown(ctx))
	}
	return s, nil
}

func (s *Server) start(ctx context.Context, config Config) error {
	dataDir, err := filepath.Abs(config.DataDir)
	if err != nil {
		return err
	}
	if err := s.lock(dataDir); err != nil {
		return err
	}
	var listener net.Listener
	if !config.NoConsole {
		if listener, err = s.listen(&config); err != nil {
			return err
		}
	}
	db, err := store.OpenAt(ctx, config.Location())
	if err != nil {
		return err
	}
	s.onShutdown(func(context.Context) error { return db.Close() })

	lifetime, end := context.WithCancel(context.WithoutCancel(ctx))
	s.onShutdown(func(context.Context) error { end(); return nil })
	if s.Services, err = newServices(lifetime, db, dataDir, config); err != nil {
		return err
	}
	if err := s.serveMetrics(config); err != nil {
		return err
	}
	// They stop in reverse: rollouts start no more runs, and runs drain while people can still watch them.
	works, open := []background{s.Stacks, s.StackSets}, func() {}
	if !config.NoConsole {
		if err := s.offerSetup(ctx, config.PublicURL); err != nil {
			return err
		}
		// Only a console knows how long history is kept, and where a webhook's links lead.
		works, open = append([]background{s.Pruner, s.Webhooks}, works...), s.serve(lifetime, listener, config)
	}
	for _, work := range works {
		if err := work.Start(ctx); err != nil {
			return err
		}
		s.onShutdown(work.Stop)
	}
	s.Monitor.SetReady(true)
	s.onShutdown(func(context.Context) error { s.Monitor.SetReady(false); return nil })
	go open()
	return nil
}

// listen takes the console's address, which is also its public one unless the configuration has another.
func (s *Server) listen(config *Config) (net.Listener, error) {
	listener, err := net.Listen("tcp", config.Addr)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with --addr)", err)
	}
	s.onShutdown(func(context.Context) error { _ = listener.Close(); return nil })
	s.URL = browsableURL(listener.Addr())
	if s.tls, err = tlsConfig(*config); err != nil {
		return nil, err
	} else if s.tls != nil {
		s.URL = strings.Replace(s.URL, "http:", "https:", 1)
	}
	config.PublicURL = strings.TrimRight(cmp.Or(config.PublicURL, s.URL), "/")
	return listener, nil
}

func (s *Server) offerSetup(ctx context.Context, publicURL string) error {
	token, err := s.Auth.NewSetupToken(ctx)
	if token != "" {
		s.SetupURL = publicURL + "/setup?token=" + url.QueryEscape(token)
	}
	return err
}

// background is a service that works outside requests.
type background interface {
	Start(context.Context) error
	Stop(context.Context) error
}

// lock keeps a second server off the folder: it would take this one's runs for crashed ones.
func (s *Server) lock(dataDir string) error {
	if err := os.MkdirAll(dataDir, 0o700); err != nil {
		return fmt.Errorf("create the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(dataDir, "serve.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return fmt.Errorf("another Stackwright is using %s: stop it, or choose another folder with --data", dataDir)
	}
	s.onShutdown(func(context.Context) error { return lock.Close() })
	return nil
}

// requestGrace is how long a request may take to finish at shutdown.
const requestGrace = 5 * time.Second

// serve prepares the web server. No request is taken until open is called, which returns at shutdown.
func (s *Server) serve(lifetime context.Context, listener net.Listener, config Config) (open func()) {
	requests, hangUp := context.WithCancel(lifetime)
	handler := s.handler(config)
	s.Routes = handler.Routes()
	web := &http.Server{
		Handler:           handler,
		TLSConfig:         s.tls,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		BaseContext:       func(net.Listener) context.Context { return requests },
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	s.Failed = failed
	s.onShutdown(func(ctx context.Context) error {
		hangUp() // websockets and long polls never end by themselves
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestGrace)
		defer cancel()
		_ = web.Shutdown(grace)
		return web.Close()
	})
	return func() {
		serve := web.Serve
		if s.tls != nil {
			serve = func(listener net.Listener) error { return web.ServeTLS(listener, "", "") }
		}
		if err := serve(listener); !errors.Is(err, http.ErrServerClosed) {
			failed <- err
		}
	}
}

func (s *Server) onShutdown(closer func(context.Context) error) {
	s.closers = append(s.closers, closer)
}

// Shutdown waits for running work and stops the server. When ctx ends first, the engine is interrupted,
// which lets each resource in hand finish and saves the state.
func (s *Server) Shutdown(ctx context.Context) error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer(ctx))
	}
	s.closers = nil
	return err
}

func browsableURL(address net.Addr) string {
	host, port, _ := net.SplitHostPort(address.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}
