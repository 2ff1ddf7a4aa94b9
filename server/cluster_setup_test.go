package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/api/wire"
	"stackwright/server/client"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/server/testkit"
	"stackwright/server/testkit/pgtest"
	"stackwright/store"
)

const (
	memberVariable = "STACKWRIGHT_TEST_MEMBER"
	clusterLease   = 12 * time.Second
	// never is the tick of a process that is to recover nothing.
	never = time.Hour
)

func TestMain(m *testing.M) {
	if config := os.Getenv(memberVariable); config != "" {
		serveAsMember(config)
		return
	}
	os.Exit(m.Run())
}

// serveAsMember prints its addresses, and drains once its standard input is closed.
func serveAsMember(encoded string) {
	var config server.Config
	must(0, json.Unmarshal([]byte(encoded), &config))
	s := must(server.Start(context.Background(), config))
	fmt.Println(s.URL, s.SetupURL)
	_, _ = io.Copy(io.Discard, os.Stdin)
	must(0, s.Shutdown(context.Background()))
}

// member is a console or a worker: a process with a folder of its own.
type member struct {
	config        server.Config
	relay         *relay
	command       *exec.Cmd
	input         io.Closer
	output        *bufio.Scanner
	url, setupURL string
}

func (m *member) launch(t *testing.T) {
	command := exec.Command(must(os.Executable()))
	command.Env, command.Stderr = append(os.Environ(), memberVariable+"="+string(must(json.Marshal(m.config)))), t.Output()
	command.WaitDelay = time.Second
	m.command, m.input, m.output = command, must(command.StdinPipe()), bufio.NewScanner(must(command.StdoutPipe()))
	require.NoError(t, command.Start())
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
}

func (m *member) awaitStart(t *testing.T) {
	require.True(t, m.output.Scan(), "it did not start")
	m.url, m.setupURL, _ = strings.Cut(m.output.Text(), " ")
}

func (m *member) drain(t *testing.T) {
	require.NoError(t, m.input.Close())
	require.NoError(t, m.command.Wait())
}

func (m *member) runFolder(runID string) string {
	return filepath.Join(m.config.DataDir, "runs", runID)
}

// cluster is two consoles and two workers, and a console within the test through which it prepares and inspects.
type cluster struct {
	*servertest.Server
	postgres          *pgtest.Server
	consoles, workers [2]*member
	key               model.NewKey
}

// launchCluster starts the four processes at the same moment, on an empty database.
func launchCluster(t *testing.T) *cluster {
	c := &cluster{postgres: pgtest.Start(t)}
	database := must(url.Parse(c.postgres.NewDatabase(t)))
	options := database.Query()
	options.Set("idle_in_transaction_session_timeout", fmt.Sprint((clusterLease / 3).Milliseconds()))
	database.RawQuery = options.Encode()
	keyFolder := t.TempDir()
	require.NoError(t, must(store.Open(t.Context(), keyFolder)).Close())
	key := must(os.ReadFile(filepath.Join(keyFolder, store.KeyFile)))

	newMember := func() *member {
		folder := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(folder, store.KeyFile), key, 0o600))
		return &member{config: server.Config{
			Addr: "127.0.0.1:0", DataDir: folder, Database: database.String(), Lease: clusterLease, Tick: never,
			Engine: server.EngineConfig{Tofu: testkit.Tool(t, "tofu"), CacheDir: t.TempDir(), Offline: true},
		}}
	}
	for i := range 2 {
		worker := newMember()
		worker.relay = startRelay(t, database.String())
		worker.config.Database, worker.config.NoConsole, worker.config.Workers, worker.config.Tick = worker.relay.URL, true, 1, time.Second
		c.consoles[i], c.workers[i] = newMember(), worker
	}
	members := slices.Concat(c.consoles[:], c.workers[:])
	for _, m := range members {
		m.launch(t)
	}
	for _, m := range members {
		m.awaitStart(t)
	}
	return c
}

func (c *cluster) setUp(t *testing.T) {
	like := c.consoles[0].config
	c.Server = servertest.Start(t, func(config *server.Config) {
		config.Database, config.KeyFile = like.Database, like.Location().KeyPath()
		config.Workers, config.Lease, config.Tick = 0, clusterLease, never
	})
	c.key = must(c.Auth.CreateKey(t.Context(), c.Admin, ""))
}

func (c *cluster) client(console int) *client.Client {
	return &client.Client{Server: c.consoles[console].url, AccessKey: c.key.ID, SecretKey: c.key.Secret, Patience: time.Minute, Silence: time.Minute}
}

func refOf(plan model.PlanDetail) wire.StackRef {
	return wire.StackRef{EnvironmentRef: wire.EnvironmentRef{Environment: "sandbox"}, StackName: plan.Stack.Name}
}

const chainLength = 5

// chain is a template whose networks, NAME-1 and so on, are made one after another.
func chain(name string) string {
	text := "terraform {\n required_providers {\n huaweicloud = { source = \"huawei.com/provider/huaweicloud\" }\n }\n}\n"
	for link, after := 1, ""; link <= chainLength; link++ {
		text += fmt.Sprintf("resource \"huaweicloud_vpc\" \"n%d\" {\n name = \"%s-%[1]d\"\n cidr = \"10.%[1]d.0.0/16\"\n depends_on = [%[3]s]\n}\n", link, name, after)
		after = fmt.Sprint("huaweicloud_vpc.n", link)
	}
	return text
}

func (c *cluster) planChain(t *testing.T, name string) model.PlanDetail {
	return c.Plan(t, model.Proposal{Name: name, TemplateID: c.Upload(t, name+".tf", chain(name)).ID})
}

// await polls, as a stream would end with the database's restart.
func (c *cluster) await(t *testing.T, plan model.PlanDetail, condition func(model.Snapshot) bool) (snapshot model.Snapshot) {
	t.Helper()
	require.Eventually(t, func() bool {
		var err error
		snapshot, err = c.Stacks.Snapshot(t.Context(), c.Admin, plan.StackID)
		return err == nil && condition(snapshot)
	}, 2*time.Minute, 50*time.Millisecond)
	return snapshot
}

func underWay(snapshot model.Snapshot) bool { return snapshot.Deployment.Done > 0 }
func settled(snapshot model.Snapshot) bool  { return !snapshot.Stack.Status.Busy() }

func (c *cluster) workerOf(t *testing.T, running model.Snapshot) *member {
	at := slices.IndexFunc(c.workers[:], func(worker *member) bool {
		_, err := os.Stat(worker.runFolder(running.Deployment.ID))
		return err == nil
	})
	require.GreaterOrEqual(t, at, 0, "no worker has the run")
	return c.workers[at]
}

// account is what a stack has come to: the ids that the sandbox holds, and those that the stack knows of.
type account struct {
	Held, InState, InFlight []string
	States, Events          int
}

func (c *cluster) accountOf(t *testing.T, plan model.PlanDetail) account {
	ctx, snapshot := t.Context(), c.await(t, plan, func(model.Snapshot) bool { return true })
	found := account{States: must(c.Stacks.States(ctx, c.Admin, plan.StackID, model.Paging{})).Total}
	found.Events = len(must(c.Stacks.Events(ctx, c.Admin, plan.StackID, model.EventQuery{DeploymentID: snapshot.Deployment.ID})))
	for _, resource := range must(c.Environments.Resources(ctx, c.Admin, c.Sandbox.ID, model.Paging{Size: 100})).Items {
		if resource.StackID == plan.StackID {
			found.Held = append(found.Held, resource.ID)
		}
	}
	if found.States > 0 {
		state := must(c.Stacks.DownloadState(ctx, c.Admin, plan.StackID, int64(found.States)))
		for _, instance := range must(engine.ParseState(state.Content)).Instances {
			found.InState = append(found.InState, instance.ID())
		}
	}
	for _, change := range snapshot.InFlight {
		found.InFlight = append(found.InFlight, change.ImportID)
	}
	return found
}
