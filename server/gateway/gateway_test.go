package gateway_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/stretchr/testify/require"

	"stackwright/server/engine"
	"stackwright/server/engine/enginetest"
	"stackwright/server/engine/process"
	"stackwright/server/gateway"
	"stackwright/server/problem"
	"stackwright/server/testkit"
)

const token = "marker-credential"

func toy(cloud *enginetest.Cloud) gateway.Provider {
	return gateway.Provider{Source: enginetest.Source, Launcher: gateway.InProcess(cloud.Provider), Settings: gateway.Settings{
		Credentials: map[string]string{"token": token},
		Defaults:    map[string]any{"region": "home"},
		Clear:       []string{"endpoint", "tls", "only_in_later_versions"},
	}}
}

func realProvider(t *testing.T, name string) (source, path string) {
	source = "registry.opentofu.org/hashicorp/" + name
	paths, _ := filepath.Glob(filepath.Join(testkit.ProviderMirror(t), source, "*", "*", "terraform-provider-*"))
	require.NotEmpty(t, paths)
	return source, paths[0]
}

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "provider")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700))
	return path
}

type run struct {
	*engine.Workspace
	t       *testing.T
	dir     string
	gateway *gateway.Gateway
}

// open starts a run in a folder whose path is too long for a socket.
func open(t *testing.T, config string, options gateway.Options) run {
	options.Dir = filepath.Join(t.TempDir(), strings.Repeat("deep/", 30))
	proxy, err := gateway.Start(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(func() { proxy.Kill(); _ = proxy.Close() })
	workspace, err := engine.NewWorkspace(engine.Options{
		Tofu: testkit.Tool(t, "tofu"), Dir: options.Dir, Files: map[string][]byte{"main.tf": []byte(config)}, Reattach: proxy.Reattach(),
	})
	require.NoError(t, err)
	return run{workspace, t, options.Dir, proxy}
}

func openToy(t *testing.T, cloud *enginetest.Cloud, journal gateway.Journal, config string) run {
	return open(t, enginetest.Requirement+config, gateway.Options{Providers: []gateway.Provider{toy(cloud)}, Journal: journal})
}

func (r run) deploy() error {
	plan, err := r.Plan(r.t.Context(), engine.PlanOptions{})
	if err != nil {
		return err
	}
	return r.Apply(r.t.Context(), plan.Saved)
}

// attribute lists one attribute of every instance, by address.
func (r run) attribute(name string) map[string]any {
	content, err := r.State()
	require.NoError(r.t, err)
	state, err := engine.ParseState(content)
	require.NoError(r.t, err)
	values := map[string]any{}
	for _, instance := range state.Instances {
		values[instance.Address] = instance.Attributes[name]
	}
	return values
}

func firstError(t *testing.T, err error) string {
	var failure *engine.Failure
	require.ErrorAs(t, err, &failure)
	require.NotEmpty(t, failure.Diagnostics, failure.Stderr)
	return failure.Diagnostics[0].Summary + ": " + failure.Diagnostics[0].Detail
}

func replies(t *testing.T, journal *enginetest.Journal) (requests int, states []string) {
	for _, content := range journal.Records() {
		record, err := gateway.ParseRecord(content)
		require.NoError(t, err)
		if record.Request != nil {
			requests++
		} else {
			states = append(states, string(record.Reply.State))
		}
	}
	return requests, states
}

func TestAliasesCredentialsAndABigSchema(t *testing.T) {
	t.Parallel()
	cloud, journal := &enginetest.Cloud{Padding: 6 << 20}, &enginetest.Journal{}
	var ignored []string
	r := open(t, enginetest.Requirement+`
provider "toy" {}
provider "toy" {
  alias    = "same"
  token    = "its own"
  endpoint = "https://elsewhere.invalid"
  tls { insecure = true }
}
provider "toy" {
  alias  = "south"
  region = "south"
}
resource "toy_thing" "a" { name = "a" }
resource "toy_thing" "b" {
  provider = toy.same
  name     = "b"
}
resource "toy_thing" "c" {
  provider = toy.south
  name     = "c"
}`, gateway.Options{
		Providers: []gateway.Provider{toy(cloud)}, Journal: journal,
		Warn: func(warning problem.Message) { ignored = append(ignored, warning.Args["setting"]) },
	})
	require.NoError(t, r.deploy())
	require.Equal(t, map[string]any{"toy_thing.a": "home", "toy_thing.b": "home", "toy_thing.c": "south"}, r.attribute("region"))

	require.Len(t, cloud.Configs(), 2, "one for each distinct configuration, shared by plan and apply")
	require.Equal(t, 2, cloud.SchemaCalls())
	for _, config := range cloud.Configs() {
		require.Equal(t, token, enginetest.Text(config["token"]))
		require.True(t, config["endpoint"].IsNull())
		var blocks []tftypes.Value
		require.NoError(t, config["tls"].As(&blocks))
		require.Empty(t, blocks)
	}
	require.NotContains(t, string(bytes.Join(journal.Records(), nil))+r.gateway.Reattach(), token)
	require.NoError(t, filepath.WalkDir(r.dir, func(path string, entry fs.DirEntry, err error) error {
		if info, _ := entry.Info(); entry.Type()&fs.ModeSocket != 0 {
			require.Equal(t, fs.FileMode(0o600), info.Mode().Perm())
		} else if content, err := os.ReadFile(path); err == nil {
			require.False(t, bytes.Contains(content, []byte(token)), path)
		}
		return err
	}))
	require.NoError(t, r.gateway.Close())
	require.Equal(t, []string{"endpoint", "tls", "token"}, ignored)
}

func TestCredentialsAreMaskedInErrors(t *testing.T) {
	t.Parallel()
	r := openToy(t, &enginetest.Cloud{}, nil, `
provider "toy" { region = "forbidden" }
resource "toy_thing" "a" { name = "a" }`)
	require.Contains(t, firstError(t, r.deploy()), "the token (hidden) is not valid here")
}

func TestAProviderIsNotConfiguredWithoutItsCredentials(t *testing.T) {
	t.Parallel()
	cloud := &enginetest.Cloud{}
	provider := toy(cloud)
	provider.Settings.Credentials["secret_key"] = "x"
	r := open(t, enginetest.Requirement+`resource "toy_thing" "a" { name = "a" }`, gateway.Options{Providers: []gateway.Provider{provider}})
	require.Contains(t, firstError(t, r.deploy()), `no setting "secret_key"`)
	require.Empty(t, cloud.Configs())
}

func TestRealProviders(t *testing.T) {
	t.Setenv("STACKWRIGHT_TEST_SECRET", "inherited")
	notes := t.TempDir()
	var providers []gateway.Provider
	for _, name := range []string{"random", "local"} {
		source, path := realProvider(t, name)
		wrapper := script(t, fmt.Sprintf(`env > '%s'/$$; exec '%s'`, notes, path))
		providers = append(providers, gateway.Provider{Source: source, Launcher: gateway.External(wrapper, "GIVEN=1")})
	}
	journal := &enginetest.Journal{}
	r := open(t, `
provider "random" { alias = "other" }
resource "random_id" "a" { byte_length = 4 }
resource "random_id" "b" {
  provider    = random.other
  byte_length = 4
}
resource "local_file" "f" {
  filename = "${path.module}/out.txt"
  content  = "${random_id.a.hex}${random_id.b.hex}"
}`, gateway.Options{Providers: providers, Journal: journal, Confine: func(command process.Command) (process.Command, error) {
		command.Env = append(command.Env, "CONFINED=1")
		return command, nil
	}})
	require.NoError(t, r.deploy())
	written, err := os.ReadFile(filepath.Join(process.WorkDir(r.dir), "out.txt"))
	require.NoError(t, err)
	require.Equal(t, r.attribute("content")["local_file.f"], string(written))
	requests, states := replies(t, journal)
	require.Equal(t, 3, requests)
	require.Contains(t, states[2], string(written))

	require.NoError(t, r.gateway.Close())
	started, err := os.ReadDir(notes)
	require.NoError(t, err)
	require.Len(t, started, 2, "one process for each provider")
	for _, note := range started {
		pid, _ := strconv.Atoi(note.Name())
		require.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH)
		content, _ := os.ReadFile(filepath.Join(notes, note.Name()))
		env := strings.Split(string(content), "\n")
		require.Subset(t, env, []string{"GIVEN=1", "CONFINED=1"})
		require.NotContains(t, env, "STACKWRIGHT_TEST_SECRET=inherited")
		home := env[slices.IndexFunc(env, func(line string) bool { return strings.HasPrefix(line, "HOME=") })]
		require.NoDirExists(t, filepath.Dir(filepath.Dir(strings.TrimPrefix(home, "HOME="))), "the short link is removed")
	}
}

func TestAProviderThatDoesNotStart(t *testing.T) {
	t.Parallel()
	for reason, path := range map[string]string{
		"exited with status 3":         script(t, "exit 3"),
		"did not answer as a provider": script(t, "echo hello; exec sleep 600"),
		"protocol 4":                   script(t, "echo '1|4|unix|nowhere|grpc|'; exec sleep 600"),
		"no such file":                 filepath.Join(t.TempDir(), "absent"),
	} {
		_, err := gateway.Start(t.Context(), gateway.Options{Dir: t.TempDir(), Providers: []gateway.Provider{
			toy(&enginetest.Cloud{}), {Source: "example.test/acme/bad", Launcher: gateway.External(path)},
		}})
		require.True(t, problem.Is(err, problem.Unavailable), err)
		require.Contains(t, problem.AsRefusal(err).Message.Args["reason"], reason)
	}
}

func TestAProviderThatHasStartedBeforeStartsBesideTheEngine(t *testing.T) {
	t.Parallel()
	source, path := realProvider(t, "random")
	broken := filepath.Join(t.TempDir(), "broken")
	wrapper := script(t, fmt.Sprintf(`[ ! -e '%s' ] || exit 3; exec '%s'`, broken, path))
	options := gateway.Options{Providers: []gateway.Provider{{Source: source, Launcher: gateway.External(wrapper)}}, Journal: &enginetest.Journal{}}
	const config = `resource "random_id" "a" { byte_length = 4 }`
	require.NoError(t, open(t, config, options).gateway.Close())
	require.NoError(t, open(t, config, options).deploy())

	require.NoError(t, os.WriteFile(broken, nil, 0o600))
	require.Contains(t, firstError(t, open(t, config, options).deploy()), "exited with status 3")
	options.Dir = t.TempDir()
	_, err := gateway.Start(t.Context(), options)
	require.True(t, problem.Is(err, problem.Unavailable), "once it has failed, it is waited for again")
}

const chain = `
resource "toy_thing" "a" { name = "a" }
resource "toy_thing" "b" {
  name = "b"
  note = toy_thing.a.id
}`

func TestAChangeThatCannotBeJournalledIsNotMade(t *testing.T) {
	t.Parallel()
	lost := errors.New("the lease is lost")
	for failing, made := range map[int][]string{0: nil, 1: {"a"}, 2: {"a"}} {
		t.Run(fmt.Sprint("write ", failing), func(t *testing.T) {
			t.Parallel()
			cloud, writes := &enginetest.Cloud{}, 0
			r := openToy(t, cloud, &enginetest.Journal{Before: func([][]byte) error {
				if writes++; writes == failing+1 {
					return lost
				}
				return nil
			}}, chain)
			require.Contains(t, firstError(t, r.deploy()), "The change was not started")
			require.ErrorIs(t, r.gateway.Close(), lost)
			require.Equal(t, made, cloud.Things())
			require.Len(t, r.attribute("id"), len(made))
		})
	}
}

func TestARunWithNoJournalChangesNothing(t *testing.T) {
	t.Parallel()
	cloud := &enginetest.Cloud{}
	require.Contains(t, firstError(t, openToy(t, cloud, nil, chain).deploy()), "The change was not started")
	require.Empty(t, cloud.Things())
}

func TestAReplyIsJournalledAfterTheEngineDied(t *testing.T) {
	t.Parallel()
	cloud, journal := &enginetest.Cloud{}, &enginetest.Journal{}
	r := openToy(t, cloud, journal, chain)
	dead := make(chan struct{})
	var before int
	var cancelled error
	cloud.Before = func(ctx context.Context, _ string) {
		before = len(journal.Records())
		r.Kill()
		<-dead
		cancelled = ctx.Err()
	}
	require.Error(t, r.deploy())
	var closing sync.WaitGroup
	closing.Go(func() { _ = r.gateway.Close() })
	close(dead)
	closing.Wait()
	require.Equal(t, 1, before, "the request is stored before the provider hears of it")
	require.NoError(t, cancelled)
	_, states := replies(t, journal)
	require.Len(t, states, 1)
	require.Contains(t, states[0], "thing-0001")
}

func TestAPanicFailsOnlyItsChange(t *testing.T) {
	t.Parallel()
	journal := &enginetest.Journal{}
	r := openToy(t, &enginetest.Cloud{Before: func(_ context.Context, change string) {
		if change == "create b" {
			panic("oops " + token)
		}
	}}, journal, chain)
	require.Contains(t, firstError(t, r.deploy()), "the provider crashed: oops (hidden)")
	require.Equal(t, map[string]any{"toy_thing.a": "a"}, r.attribute("name"))
	requests, states := replies(t, journal)
	require.Equal(t, 2, requests)
	require.Len(t, states, 1, "the other stays in flight")
}

func TestAProviderProcessThatDiesLeavesItsChangeInFlight(t *testing.T) {
	t.Parallel()
	source, path := realProvider(t, "random")
	note := filepath.Join(t.TempDir(), "pid")
	wrapper := script(t, fmt.Sprintf(`echo $$ > '%s'; echo 'panic: boom' >&2; exec '%s'`, note, path))
	journal := &enginetest.Journal{Before: func([][]byte) error {
		content, _ := os.ReadFile(note)
		pid, err := strconv.Atoi(strings.TrimSpace(string(content)))
		if err != nil {
			return err
		}
		return syscall.Kill(pid, syscall.SIGKILL)
	}}
	r := open(t, `resource "random_id" "a" { byte_length = 4 }`, gateway.Options{
		Providers: []gateway.Provider{{Source: source, Launcher: gateway.External(wrapper)}}, Journal: journal,
	})
	require.Contains(t, firstError(t, r.deploy()), "the provider crashed (status -1) panic: boom")
	requests, states := replies(t, journal)
	require.Equal(t, 1, requests)
	require.Empty(t, states)
}
