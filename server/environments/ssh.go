package environments

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/tosca"
	"stackwright/store"
)

// The limits on an SSH connection, in bytes.
const (
	MaxPrivateKeySize = 64 << 10
	MaxKnownHostsSize = 512 << 10
)

// SetSSH gives a real environment the key with which its scripts reach their hosts, and the hosts that they may trust.
func (s *Service) SetSSH(ctx context.Context, actor model.Actor, id string, settings model.SSHSettings) (_ model.Environment, err error) {
	trace := s.trace(ctx, actor, "updateConnection", id).With("connection", "ssh")
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Environment{}, err
	}
	stored, err := openCredentials(ctx, s.store, id)
	if err != nil {
		return model.Environment{}, refusalFor(err, "")
	}
	// A key with a passphrase is slow to open by design, so that is done before the transaction.
	connection, shown, refused := readSSH(settings, stored.SSH)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		if err := cmp.Or(mustBeReal(row), refused); err != nil {
			return err
		}
		trace.With("fingerprint", shown.Fingerprint)
		secrets.SSH, row.SSH = connection, encode(shown)
		return nil
	})
}

func readSSH(settings model.SSHSettings, stored *script.SSH) (_ *script.SSH, shown model.SSHConnection, err error) {
	if len(settings.PrivateKey) > MaxPrivateKeySize {
		return nil, shown, problem.Refuse(problem.TooLarge, "scripts.ssh.key_too_large", "max", strconv.Itoa(MaxPrivateKeySize>>10)).At("privateKey")
	}
	if len(settings.KnownHosts) > MaxKnownHostsSize {
		return nil, shown, problem.Refuse(problem.TooLarge, "scripts.ssh.known_hosts_too_large", "max", strconv.Itoa(MaxKnownHostsSize>>10)).At("knownHosts")
	}
	connection := &script.SSH{
		PrivateKey: strings.TrimSpace(unixText(settings.PrivateKey)), Passphrase: settings.Passphrase,
		User: strings.TrimSpace(settings.User), KnownHosts: unixText([]byte(settings.KnownHosts)),
	}
	if connection.PrivateKey == "" && stored != nil {
		connection.PrivateKey, connection.Passphrase = stored.PrivateKey, stored.Passphrase
	}
	signer, err := connection.Signer()
	if err != nil {
		return nil, shown, err
	}
	if err := script.CheckUser(connection.User); connection.User != "" && err != nil {
		return nil, shown, problem.AsRefusal(err).At("user")
	}
	if connection.Port, err = script.ParsePort(cmp.Or(strings.TrimSpace(settings.Port), strconv.Itoa(script.DefaultPort))); err != nil {
		return nil, shown, problem.AsRefusal(err).At("port")
	}
	_, err = script.ParseKnownHosts(connection.KnownHosts)
	return connection, model.SSHConnection{
		PublicKey:   strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey()))),
		Fingerprint: ssh.FingerprintSHA256(signer.PublicKey()), User: connection.User, Port: connection.Port,
	}, err
}

// unixText leaves what is not text to the reader that follows, which refuses it.
func unixText(content []byte) string {
	text, _ := tosca.Decode(content)
	return strings.ReplaceAll(text, "\r\n", "\n")
}

// KnownHosts gives an admin the known hosts of an environment's SSH connection, if it has one.
func (s *Service) KnownHosts(ctx context.Context, actor model.Actor, id string) (string, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return "", err
	}
	secrets, err := openCredentials(ctx, s.store, id)
	if secrets.SSH == nil {
		return "", refusalFor(err, "")
	}
	return secrets.SSH.KnownHosts, nil
}

// RemoveSSH forgets the key and the known hosts.
func (s *Service) RemoveSSH(ctx context.Context, actor model.Actor, id string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "deleteConnection", id).With("connection", "ssh").End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		secrets.SSH, row.SSH = nil, ""
		return nil
	})
}
