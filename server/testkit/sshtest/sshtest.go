// Package sshtest starts a real OpenSSH server on loopback, which lets in the user that the test runs as.
package sshtest

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"stackwright/server/model"
	"stackwright/server/provider/script"
	"stackwright/server/testkit"
)

// Address is where every server listens.
const Address = "127.0.0.1"

// Server is a listening sshd.
type Server struct {
	Port int
	User string
	// Home is a new folder, which sessions have as HOME.
	Home string
	// PrivateKey is the one key that it accepts.
	PrivateKey string
	// HostKeys are its Ed25519 key and its ECDSA key.
	HostKeys []ssh.PublicKey
	// Authority has certified the first of them.
	Authority ssh.PublicKey
}

// Start listens on a free port until the test ends, and hands each connection to an sshd of its own, as inetd would.
// So no other test can take the port first, and there is no start to wait for.
func Start(tb testing.TB) *Server {
	tb.Helper()
	sshd := testkit.Tool(tb, "sshd")
	current, err := user.Current()
	require.NoError(tb, err)
	listener, err := net.Listen("tcp", Address+":0")
	require.NoError(tb, err)
	s := &Server{Port: listener.Addr().(*net.TCPAddr).Port, User: current.Username, Home: tb.TempDir()}
	config := s.configure(tb, tb.TempDir())
	if complaint, err := exec.Command(sshd, "-t", "-f", config).CombinedOutput(); err != nil {
		tb.Fatalf("sshd cannot start, which `make tools` should mend: %v: %s", err, complaint)
	}

	var sessions sync.WaitGroup
	sessions.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			socket, _ := conn.(*net.TCPConn).File()
			command := exec.CommandContext(tb.Context(), sshd, "-i", "-e", "-f", config)
			command.Stdin, command.Stdout = socket, socket
			if command.Start() == nil {
				sessions.Go(func() { _ = command.Wait() })
			}
			_, _ = socket.Close(), conn.Close()
		}
	})
	tb.Cleanup(func() { _ = listener.Close(); sessions.Wait() })
	return s
}

func (s *Server) configure(tb testing.TB, dir string) string {
	write := func(name, content string) string {
		path := filepath.Join(dir, name)
		require.NoError(tb, os.WriteFile(path, []byte(content), 0o600))
		return path
	}
	var public ssh.PublicKey
	s.PrivateKey, public = NewKey(tb, "")
	firstKey, first := NewKey(tb, "")
	curved, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(tb, err)
	secondKey, second := encode(tb, curved, "")
	s.HostKeys = []ssh.PublicKey{first, second}
	authorityKey, _ := NewKey(tb, "")
	authority, err := ssh.ParsePrivateKey([]byte(authorityKey))
	require.NoError(tb, err)
	certificate := &ssh.Certificate{Key: first, CertType: ssh.HostCert, ValidPrincipals: []string{Address}, ValidBefore: ssh.CertTimeInfinity}
	require.NoError(tb, certificate.SignCert(rand.Reader, authority))
	s.Authority = authority.PublicKey()
	return write("sshd_config", fmt.Sprintf(`HostKey %q
HostKey %q
HostCertificate %q
AuthorizedKeysFile %q
SetEnv "HOME=%s"
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
DisableForwarding yes
`, write("ed25519", firstKey), write("ecdsa", secondKey), write("ed25519-cert.pub", string(ssh.MarshalAuthorizedKey(certificate))),
		write("authorized_keys", string(ssh.MarshalAuthorizedKey(public))), s.Home))
}

// NewKey returns a private key in OpenSSH's format, locked if there is a passphrase.
func NewKey(tb testing.TB, passphrase string) (string, ssh.PublicKey) {
	_, key, err := ed25519.GenerateKey(nil)
	require.NoError(tb, err)
	return encode(tb, key, passphrase)
}

func encode(tb testing.TB, key crypto.Signer, passphrase string) (string, ssh.PublicKey) {
	block, err := ssh.MarshalPrivateKey(key, "")
	if passphrase != "" {
		block, err = ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte(passphrase))
	}
	require.NoError(tb, err)
	public, err := ssh.NewPublicKey(key.Public())
	require.NoError(tb, err)
	return string(pem.EncodeToMemory(block)), public
}

// KnownAs is the line of known_hosts that gives the server a key.
func (s *Server) KnownAs(key ssh.PublicKey) string {
	return knownhosts.Line([]string{net.JoinHostPort(Address, strconv.Itoa(s.Port))}, key)
}

// Connection reaches the server from an execution.Target.
func (s *Server) Connection() *script.SSH {
	return &script.SSH{PrivateKey: s.PrivateKey, User: s.User, Port: s.Port, KnownHosts: s.KnownAs(s.HostKeys[0])}
}

// Settings reach the server from an environment.
func (s *Server) Settings() model.SSHSettings {
	return model.SSHSettings{PrivateKey: []byte(s.PrivateKey), User: s.User, Port: strconv.Itoa(s.Port), KnownHosts: s.KnownAs(s.HostKeys[0])}
}
