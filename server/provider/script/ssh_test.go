package script_test

import (
	"io"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"stackwright/server/testkit/sshtest"
)

func TestNothingIsSentToAHostWhoseKeyIsNotTheKnownOne(t *testing.T) {
	t.Parallel()
	rig, server := overSSH(t)
	own := server.HostKeys[0]
	_, foreign := sshtest.NewKey(t, "")
	for known, want := range map[string][]string{
		"":                      {"is not known", ssh.FingerprintSHA256(own), "\n" + server.KnownAs(own)},
		server.KnownAs(foreign): {"is not the one that the environment knows", ssh.FingerprintSHA256(own), "\n" + server.KnownAs(own)},
		"@cert-authority " + server.KnownAs(foreign):              {"is not the one that the environment knows"},
		server.KnownAs(own) + "\n@revoked " + server.KnownAs(own): {"revoked"},
	} {
		rig.SSH.KnownHosts = known
		state, said := rig.Try(sh("a.sh", "true"), nil)
		assert.Nil(t, state, "there is nothing to undo")
		for _, text := range want {
			assert.Contains(t, said, text)
		}
	}
	assert.NoDirExists(t, rig.Workspaces)
}

func TestAHostIsKnownByAnyOfItsKeysOrByItsAuthority(t *testing.T) {
	t.Parallel()
	rig, server := overSSH(t)
	name, key, _ := strings.Cut(server.KnownAs(server.HostKeys[1]), " ")
	for _, known := range []string{"# its second key\n" + knownhosts.HashHostname(name) + " " + key, "@cert-authority " + server.KnownAs(server.Authority)} {
		rig.SSH.KnownHosts = known
		rig.Create(nil, nil)
	}
}

func TestAHostThatCannotBeUsedSaysWhy(t *testing.T) {
	t.Parallel()
	rig, _ := overSSH(t)
	state := rig.Create(nil, nil)
	refused := func(want string) {
		t.Helper()
		made, said := rig.Try(sh("a.sh", "true"), nil)
		assert.Nil(t, made)
		assert.Contains(t, said, want)
	}
	rig.SSH.PrivateKey, _ = sshtest.NewKey(t, "")
	refused("does not accept the environment's key")
	rig.SSH.User = ""
	refused("No user is given")
	rig.SSH = nil
	refused("has no SSH connection")

	left, said := rig.Change(t.Context(), state, nil)
	assert.Nil(t, left, "with no script to run, a host that is gone holds nothing up")
	assert.Contains(t, said, "WARNING 127.0.0.1 could not be reached")
}

func TestAHostThatIsStillBootingIsTriedAgain(t *testing.T) {
	t.Parallel()
	rig, server := overSSH(t)
	listener, err := net.Listen("tcp", sshtest.Address+":0")
	require.NoError(t, err)
	defer listener.Close()
	booted := make(chan bool, 2)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			select {
			case up := <-booted:
				if up {
					forward(conn, server.Port)
				}
			default:
			}
			_ = conn.Close()
		}
	}()
	front := *server
	front.Port = listener.Addr().(*net.TCPAddr).Port
	rig.SSH = front.Connection()
	_, said := rig.Try(sh("a.sh", "true"), nil)
	assert.Contains(t, said, "did not answer in time")

	booted <- false
	booted <- true
	rig.Patience = 2 * time.Second
	rig.Create(sh("a.sh", "echo up"), nil)
	assert.Contains(t, rig.Told()[0], "Waiting for SSH on")
	assert.Equal(t, []string{"up"}, rig.Printed())
}

func forward(conn net.Conn, port int) {
	if behind, err := net.Dial("tcp", net.JoinHostPort(sshtest.Address, strconv.Itoa(port))); err == nil {
		defer behind.Close()
		go func() { _, _ = io.Copy(conn, behind) }()
		_, _ = io.Copy(behind, conn)
	}
}
