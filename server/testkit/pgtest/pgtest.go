// Package pgtest runs a real PostgreSQL on loopback for tests.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"stackwright/server/testkit"
)

// Wanted reports whether this pass of the tests is the one on PostgreSQL.
func Wanted() bool { return testkit.OnPostgres() }

// Server is a running PostgreSQL.
type Server struct {
	// Addr is its host and port, and Password is in each of its URLs.
	Addr, Password string

	dir, programs string
	// janitor stops the server and removes its files once leash closes, as it does when this process dies.
	janitor *exec.Cmd
	leash   io.Closer
}

// Start runs a server of the test's own.
func Start(tb testing.TB) *Server {
	tb.Helper()
	s, err := start(programs(tb))
	require.NoError(tb, err)
	tb.Cleanup(s.remove)
	return s
}

var shared struct {
	start, prepare sync.Once
	server         *Server
	err            error
}

func sharedServer(tb testing.TB) *Server {
	tb.Helper()
	folder := programs(tb)
	shared.start.Do(func() { shared.server, shared.err = start(folder) })
	require.NoError(tb, shared.err)
	return shared.server
}

// Database returns the URL of an empty database, on a server that the package's tests share.
func Database(tb testing.TB) string {
	tb.Helper()
	return sharedServer(tb).NewDatabase(tb)
}

// Prepared is Database, but copies a template that the first caller's prepare has filled.
func Prepared(tb testing.TB, prepare func(url string)) string {
	tb.Helper()
	s := sharedServer(tb)
	shared.prepare.Do(func() {
		Exec(tb, s.url("postgres"), "CREATE DATABASE prepared")
		prepare(s.url("prepared"))
	})
	return s.copyOf(tb, "prepared")
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase(tb testing.TB) string {
	tb.Helper()
	return s.copyOf(tb, "template1")
}

func (s *Server) copyOf(tb testing.TB, template string) string {
	tb.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	Exec(tb, s.url("postgres"), "CREATE DATABASE "+name+" TEMPLATE "+template+" STRATEGY file_copy")
	if s == shared.server {
		tb.Cleanup(func() { Exec(tb, s.url("postgres"), "DROP DATABASE "+name+" WITH (FORCE)") })
	}
	return s.url(name)
}

func (s *Server) url(database string) string {
	return "postgres://stackwright:" + s.Password + "@" + s.Addr + "/" + database + "?sslmode=disable"
}

// Exec runs a statement on a connection of its own.
func Exec(tb testing.TB, url, statement string) {
	tb.Helper()
	ctx := context.WithoutCancel(tb.Context())
	conn, err := pgx.Connect(ctx, url)
	require.NoError(tb, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	require.NoError(tb, err)
}

// Dump returns every row of a database as text, with bytes that are printable as themselves.
func Dump(tb testing.TB, url string) string {
	tb.Helper()
	conn, err := pgx.Connect(tb.Context(), url+"&bytea_output=escape")
	require.NoError(tb, err)
	defer conn.Close(tb.Context())
	rows, _ := conn.Query(tb.Context(), "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(tb, err)
	var all strings.Builder
	for _, table := range tables {
		_, err := conn.PgConn().CopyTo(tb.Context(), &all, "COPY "+table+" TO STDOUT")
		require.NoError(tb, err)
	}
	return all.String()
}

// Stop drops every connection and stops the server.
func (s *Server) Stop(tb testing.TB) {
	tb.Helper()
	require.NoError(tb, s.run("pg_ctl", "stop", "--mode=fast"))
}

// Resume undoes Stop, at the same address.
func (s *Server) Resume(tb testing.TB) {
	tb.Helper()
	require.NoError(tb, s.serve())
}

// Restart is Stop, then Resume.
func (s *Server) Restart(tb testing.TB) {
	tb.Helper()
	s.Stop(tb)
	s.Resume(tb)
}

func start(programs string) (_ *Server, err error) {
	s := &Server{Password: rand.Text(), programs: programs}
	if s.dir, err = serverFolder(); err != nil {
		return nil, err
	}
	s.janitor = s.command("/bin/sh", "-c", `read -r _; "$0" stop --mode=immediate; rm -rf "$1"`, filepath.Join(s.programs, "pg_ctl"), s.dir)
	if s.leash, err = s.janitor.StdinPipe(); err != nil {
		return nil, err
	}
	if err := s.janitor.Start(); err != nil {
		return nil, err
	}
	if err = s.initialise(); err == nil {
		err = s.serve()
	}
	if err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *Server) initialise() error {
	passwordFile := filepath.Join(s.dir, "password")
	if err := os.WriteFile(passwordFile, []byte(s.Password), 0o644); err != nil {
		return err
	}
	// A language's collation, as most servers have, shows up queries that depend on the default.
	err := s.run("initdb", "--username=stackwright", "--auth=password", "--pwfile="+passwordFile, "--no-sync",
		"--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US")
	if err != nil {
		return err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.Addr = free.Addr().String()
	settings := fmt.Sprintf(`listen_addresses = '127.0.0.1'
port = %d
unix_socket_directories = ''
fsync = off
full_page_writes = off
autovacuum = off
jit = off
shared_buffers = 32MB
max_connections = 300
dynamic_shared_memory_type = mmap
`, free.Addr().(*net.TCPAddr).Port)
	return errors.Join(free.Close(), os.WriteFile(filepath.Join(s.dir, "data", "postgresql.conf"), []byte(settings), 0o600))
}

func (s *Server) serve() error {
	log := filepath.Join(s.dir, "log")
	if err := s.run("pg_ctl", "start", "--timeout=300", "--log="+log); err != nil {
		said, _ := os.ReadFile(log)
		return fmt.Errorf("%w\n%s", err, said)
	}
	return nil
}

func (s *Server) remove() {
	_ = s.leash.Close()
	_ = s.janitor.Wait()
}

func (s *Server) run(program string, args ...string) error {
	if said, err := s.command(filepath.Join(s.programs, program), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, said)
	}
	return nil
}

func (s *Server) command(path string, args ...string) *exec.Cmd {
	command := exec.Command(path, args...)
	command.Dir = s.dir
	command.Env = []string{"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC", "PGDATA=" + filepath.Join(s.dir, "data")}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that the janitor outlives a Ctrl-C
	if os.Geteuid() == 0 {
		command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return command
}
