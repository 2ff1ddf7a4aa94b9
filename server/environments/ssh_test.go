package environments_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/model"
	"stackwright/server/testkit/sshtest"
)

func TestAnSSHConnectionIsCheckedAndKeptSecret(t *testing.T) {
	f, ctx := setup(t), t.Context()
	key, public := sshtest.NewKey(t, "")
	known := knownhosts.Line([]string{"web.example.test:2222"}, public) + "\n"
	set := func(settings model.SSHSettings) (model.Environment, error) {
		return f.SetSSH(ctx, admin, f.local.ID, settings)
	}
	for field, settings := range map[string]model.SSHSettings{
		"privateKey": {PrivateKey: ssh.MarshalAuthorizedKey(public)},
		"user":       {PrivateKey: []byte(key), User: "two words"},
		"port":       {PrivateKey: []byte(key), Port: "70000"},
	} {
		require.Equal(t, field, refused(t, errOf(set(settings)), map[string]string{
			"privateKey": "scripts.ssh.key_invalid", "user": "scripts.user_invalid", "port": "scripts.port_invalid",
		}[field]).Field)
	}
	faulty := refused(t, errOf(set(model.SSHSettings{PrivateKey: []byte(key), KnownHosts: "# ours\n" + known + "web ssh-ed25519 !"})), "scripts.ssh.known_hosts_invalid")
	require.Equal(t, "3", faulty.Message.Args["line"])
	refused(t, errOf(f.SetSSH(ctx, admin, f.sandbox.ID, model.SSHSettings{PrivateKey: []byte(key)})), "environments.simulated_no_connections")
	require.Error(t, errOf(f.KnownHosts(ctx, model.Actor{ID: "2", Name: "guest"}, f.local.ID)))

	windows := strings.NewReplacer("\n", "\r\n")
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows.Replace(key)))
	for _, saved := range []string{key, "\uFEFF" + windows.Replace(key), wide, ""} {
		environment := must(set(model.SSHSettings{PrivateKey: []byte(saved), User: " deploy ", KnownHosts: "\uFEFF" + windows.Replace(known)}))
		require.Equal(t, []any{ssh.FingerprintSHA256(public), "deploy", 22}, []any{environment.SSH.Fingerprint, environment.SSH.User, environment.SSH.Port})
		require.Equal(t, f.local.Revision+1, environment.Revision, "it is the same connection each time")
	}
	require.Equal(t, known, must(f.KnownHosts(ctx, admin, f.local.ID)))
	require.NotContains(t, fmt.Sprint(must(f.store.Environment(ctx, f.local.ID))), strings.Split(key, "\n")[3])
	require.Equal(t, f.local.Revision+2, must(set(model.SSHSettings{User: "deploy"})).Revision, "known hosts can alter a plan")

	require.Nil(t, must(f.RemoveSSH(ctx, admin, f.local.ID)).SSH)
	require.Nil(t, must(f.store.EnvironmentCredentials(ctx, f.local.ID)))
}

func TestAnSSHKeyMayHaveAPassphrase(t *testing.T) {
	f, ctx := setup(t), t.Context()
	key, public := sshtest.NewKey(t, " 口令 ")
	require.Equal(t, "passphrase", refused(t, errOf(f.SetSSH(ctx, admin, f.local.ID, model.SSHSettings{PrivateKey: []byte(key)})), "scripts.ssh.passphrase_wrong").Field)
	environment := must(f.SetSSH(ctx, admin, f.local.ID, model.SSHSettings{PrivateKey: []byte(key), Passphrase: " 口令 "}))
	require.Equal(t, ssh.FingerprintSHA256(public), environment.SSH.Fingerprint)
}
