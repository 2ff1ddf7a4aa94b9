// Package servertest starts a real, offline server for a test: a database, River, OpenTofu and the sandbox.
package servertest

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/model"
	"stackwright/server/templates"
	"stackwright/server/testkit"
	"stackwright/store/storetest"
)

// The first admin's name and password.
const (
	AdminName     = "admin"
	AdminPassword = "correct horse battery"
)

// Server is a running server with its admin and the two environments of a new installation.
type Server struct {
	*server.Server
	Config server.Config
	// Admin, Sandbox and Local are filled by Start. The sandbox has no pace.
	Admin          model.Actor
	Sandbox, Local model.Environment

	log syncBuffer
}

// StartFresh starts a server that nobody has set up yet. It is stopped when the test ends.
func StartFresh(tb testing.TB, adjust ...func(*server.Config)) *Server {
	tb.Helper()
	dir := tb.TempDir()
	s := &Server{}
	s.Config = server.Config{
		Addr:                "127.0.0.1:0",
		DataDir:             filepath.Join(dir, "data"),
		Engine:              server.EngineConfig{Tofu: testkit.Tool(tb, "tofu"), CacheDir: filepath.Join(dir, "cache"), Offline: true},
		Workers:             4,
		Log:                 slog.New(slog.NewTextHandler(io.MultiWriter(&s.log, tb.Output()), nil)),
		CheapPasswordHashes: true,
	}
	for _, change := range adjust {
		change(&s.Config)
	}
	if s.Config.Database == "" {
		s.Config.Database = storetest.Location(tb, s.Config.DataDir).URL
	}
	s.Restart(tb)
	tb.Cleanup(func() { s.Stop(tb) })
	return s
}

// Start is StartFresh, then the first set-up.
func Start(tb testing.TB, adjust ...func(*server.Config)) *Server {
	tb.Helper()
	s := StartFresh(tb, adjust...)
	link, err := url.Parse(s.SetupURL)
	require.NoError(tb, err)
	session, err := s.Auth.SetUp(tb.Context(), model.Origin{}, link.Query().Get("token"), AdminName, AdminPassword)
	require.NoError(tb, err)
	s.Admin = session.Actor
	environments, err := s.Environments.List(tb.Context(), s.Admin)
	require.NoError(tb, err)
	s.Sandbox, s.Local = environments[0], environments[1]
	s.Simulate(tb, model.Simulation{})
	return s
}

// Stop interrupts running work and stops the server.
func (s *Server) Stop(tb testing.TB) {
	tb.Helper()
	if s.Server != nil {
		impatient, cancel := context.WithCancel(context.Background())
		cancel()
		require.NoError(tb, s.Shutdown(impatient))
	}
}

// Restart starts the server again on the same data folder, at a new address.
func (s *Server) Restart(tb testing.TB) {
	tb.Helper()
	s.Stop(tb)
	var err error
	s.Server, err = server.Start(tb.Context(), s.Config)
	require.NoError(tb, err)
}

// Log returns all that the server has logged.
func (s *Server) Log() string { return s.log.String() }

// Simulate sets the sandbox's pace and failures.
func (s *Server) Simulate(tb testing.TB, simulation model.Simulation) {
	tb.Helper()
	var err error
	s.Sandbox, err = s.Environments.SetSimulation(tb.Context(), s.Admin, s.Sandbox.ID, simulation)
	require.NoError(tb, err)
}

// AddUser makes a user whose password is AdminPassword. The roles are by environment ID.
func (s *Server) AddUser(tb testing.TB, name string, roles map[string]model.Role) model.Actor {
	tb.Helper()
	user, err := s.Auth.CreateUser(tb.Context(), s.Admin, name, AdminPassword, model.Access{Roles: roles})
	require.NoError(tb, err)
	return user.Actor
}

// Upload adds a template to the library.
func (s *Server) Upload(tb testing.TB, fileName, text string) model.Template {
	tb.Helper()
	template, err := s.Templates.Upload(tb.Context(), s.Admin, templates.Upload{FileName: fileName, Content: strings.NewReader(text)})
	require.NoError(tb, err)
	return template
}

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(content []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(content)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
