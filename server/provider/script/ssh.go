package script

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"stackwright/server/problem"
)

// DefaultPort is SSH's.
const DefaultPort = 22

const (
	defaultPatience = 3 * time.Minute
	attemptLimit    = 20 * time.Second
	longestPause    = 10 * time.Second
)

// SSH is an environment's connection to its hosts. Its JSON is a released format, and is secret.
type SSH struct {
	PrivateKey string `json:"privateKey"`
	Passphrase string `json:"passphrase,omitempty"`
	// User and Port serve a host that names none.
	User string `json:"user,omitempty"`
	Port int    `json:"port,omitempty"`
	// KnownHosts is in the format of OpenSSH's known_hosts.
	KnownHosts string `json:"knownHosts,omitempty"`
}

// Signer opens the private key. A refusal names the field "privateKey" or "passphrase".
func (c *SSH) Signer() (ssh.Signer, error) {
	signer, err := ssh.ParsePrivateKey([]byte(c.PrivateKey))
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		if signer, err = ssh.ParsePrivateKeyWithPassphrase([]byte(c.PrivateKey), []byte(c.Passphrase)); err != nil {
			return nil, problem.Refuse(problem.Invalid, "scripts.ssh.passphrase_wrong").At("passphrase")
		}
	}
	if err != nil {
		return nil, problem.Refuse(problem.Invalid, "scripts.ssh.key_invalid").At("privateKey")
	}
	return signer, nil
}

// dialer reaches the hosts of one run.
type dialer struct {
	connection *SSH
	offline    bool
	patience   time.Duration
	signer     func() (ssh.Signer, error)
	knownHosts func() (*KnownHosts, error)
}

func newDialer(options Options) *dialer {
	return &dialer{
		connection: options.SSH, offline: options.Offline, patience: cmp.Or(options.Patience, defaultPatience),
		signer:     sync.OnceValues(func() (ssh.Signer, error) { return options.SSH.Signer() }),
		knownHosts: sync.OnceValues(func() (*KnownHosts, error) { return ParseKnownHosts(options.SSH.KnownHosts) }),
	}
}

// canReach makes no call, not even to look up a name.
func (d *dialer) canReach(h *host) error {
	address, _ := netip.ParseAddr(h.name())
	switch {
	case d.connection == nil:
		return problem.Refuse(problem.Invalid, "scripts.ssh.no_connection", "address", h.Address)
	case h.user(d.connection) == "":
		return problem.Refuse(problem.Invalid, "scripts.ssh.no_user", "address", h.Address)
	case d.offline && !address.IsLoopback():
		return problem.Refuse(problem.Unavailable, "scripts.ssh.offline", "address", h.Address)
	}
	return nil
}

// shell starts the launcher on a host. If patient, it tries again for a while, as a new machine may still be booting.
func (d *dialer) shell(ctx context.Context, h *host, patient bool, tell func(problem.Message)) (*shell, error) {
	if err := d.canReach(h); err != nil {
		return nil, err
	}
	endpoint, user := h.endpoint(d.connection), h.user(d.connection)
	began, pause := time.Now(), min(time.Second, d.patience/20)
	var firstRejected time.Time
	for attempt := 1; ; attempt++ {
		opened, err := d.try(ctx, endpoint, user)
		if err == nil {
			return opened, nil
		} else if ctx.Err() != nil {
			return nil, errInterrupted
		} else if refusal := problem.AsRefusal(err); refusal != nil {
			return nil, refusal
		}
		// The library has no type for this error. A new machine gets its keys soon after sshd starts, and many
		// more attempts would have us locked out.
		if strings.Contains(err.Error(), "unable to authenticate") {
			firstRejected = cmp.Or(firstRejected, time.Now())
			if !patient || time.Since(firstRejected) > d.patience/12 {
				return nil, problem.Refuse(problem.Forbidden, "scripts.ssh.rejected", "host", endpoint, "user", user)
			}
		} else if !patient || time.Since(began) > d.patience {
			return nil, problem.Refuse(problem.Unavailable, "scripts.ssh.unreachable", "host", endpoint, "reason", err.Error())
		}
		if attempt == 1 {
			tell(problem.Say("scripts.ssh.waiting", "host", endpoint, "reason", err.Error()))
		}
		select {
		case <-time.After(pause):
			pause = min(2*pause, longestPause)
		case <-ctx.Done():
			return nil, errInterrupted
		}
	}
}

// try makes one attempt. An error that is a refusal would be the same at the next.
func (d *dialer) try(ctx context.Context, endpoint, user string) (*shell, error) {
	signer, err := d.signer()
	if err != nil {
		return nil, err
	}
	known, err := d.knownHosts()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptLimit)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", endpoint)
	if err != nil {
		return nil, err
	}
	disarm := context.AfterFunc(ctx, func() { _ = conn.Close() })
	opened, err := startOn(conn, endpoint, &ssh.ClientConfig{
		User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)},
		HostKeyCallback: known.check, HostKeyAlgorithms: known.algorithms(endpoint, conn.RemoteAddr()),
	})
	if !disarm() {
		err = ctx.Err()
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	return opened, nil
}

func startOn(conn net.Conn, endpoint string, config *ssh.ClientConfig) (*shell, error) {
	secured, channels, requests, err := ssh.NewClientConn(conn, endpoint, config)
	if err != nil {
		return nil, err
	}
	client := ssh.NewClient(secured, channels, requests)
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	stdin, inErr := session.StdinPipe()
	stdout, outErr := session.StdoutPipe()
	stderr, errErr := session.StderrPipe()
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, err
	}
	// Any login shell reads this the same way, csh and fish included.
	err = session.Start("exec /bin/sh -c " + quoted(launcher))
	return &shell{stdin: stdin, stdout: stdout, stderr: stderr, close: func() { _ = client.Close() }}, err
}
