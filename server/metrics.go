package server

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// serveMetrics answers probes and scrapes on a listener of their own, which asks for no key and lasts through the drain.
func (s *Server) serveMetrics(config Config) error {
	if config.MetricsAddr == "" {
		return nil
	}
	listener, err := net.Listen("tcp", config.MetricsAddr)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --metrics-addr)", err)
	}
	s.MetricsURL = browsableURL(listener.Addr())
	web := &http.Server{
		Handler:           s.Monitor.Handler(),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	s.onShutdown(func(context.Context) error { return web.Close() })
	go func() { _ = web.Serve(listener) }()
	config.Log.Info("serving health and metrics", "url", s.MetricsURL)
	return nil
}
