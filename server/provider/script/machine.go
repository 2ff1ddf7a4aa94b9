package script

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"stackwright/server/problem"
)

// identity is a resource's id: [failed-]TOKEN@MACHINE.
type identity struct {
	// failed says that the resource's script did not end well.
	failed bool
	// token names the resource's claim on its workspace.
	token   string
	machine string
}

const failedPrefix = "failed-"

func parseID(text string) (id identity) {
	text, id.failed = strings.CutPrefix(text, failedPrefix)
	id.token, id.machine, _ = strings.Cut(text, "@")
	id.token = plainName(id.token) // a state can be uploaded
	return id
}

func (id identity) String() string {
	if id.failed {
		return failedPrefix + id.token + "@" + id.machine
	}
	return id.token + "@" + id.machine
}

func randomHex(size int) string {
	random := make([]byte, size)
	_, _ = rand.Read(random) // it never fails
	return hex.EncodeToString(random)
}

func digest(text string, size int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:size])
}

var plainPattern = regexp.MustCompile(`^[a-z0-9_][a-z0-9_-]{0,79}$`)

// plainName gives any text a file name of its own, also where case does not count.
func plainName(text string) string {
	if plainPattern.MatchString(text) {
		return text
	}
	return digest(text, 10)
}

// folderName is that of a workspace, on any host. It holds work, where scripts run, and claims, which has a file
// for each resource.
func folderName(owner, workspace string) string { return plainName(owner) + "." + plainName(workspace) }

// machine is where this worker runs local scripts: a host, and a folder of workspaces on it.
type machine struct {
	name string
	// stamp stands for the folder. It starts each token, and tells apart two workers of one host.
	stamp       string
	root, owner string

	mu sync.Mutex
	// residents holds the stack's local resources, by workspace.
	residents map[string]map[identity]bool
}

func newMachine(options Options) *machine {
	name, _ := os.Hostname()
	m := &machine{
		name: cmp.Or(name, ThisMachine), stamp: digest(options.Workspaces, 2), root: options.Workspaces, owner: options.Owner,
		residents: map[string]map[identity]bool{},
	}
	for _, attributes := range options.Existing {
		id, _ := attributes["id"].(string)
		workspace, _ := attributes["workspace"].(string)
		where, _ := attributes["host"].(map[string]any)
		if address, _ := where["address"].(string); where != nil && !strings.EqualFold(address, ThisMachine) {
			continue
		}
		if m.residents[workspace] == nil {
			m.residents[workspace] = map[identity]bool{}
		}
		m.residents[workspace][parseID(id)] = true
	}
	return m
}

// holds reports whether a local resource was made here. Its claim proves that after the host was renamed or the
// folder moved, and its id after the workspace was lost.
func (m *machine) holds(workspace string, id identity) bool {
	_, err := os.Stat(filepath.Join(m.root, folderName(m.owner, workspace), "claims", id.token))
	return err == nil || id.machine == m.name && strings.HasPrefix(id.token, m.stamp)
}

// lacks is the refusal of a resource that this machine does not hold.
func (m *machine) lacks(workspace string, id identity) error {
	code := "scripts.other_machine"
	if id.machine == m.name {
		code = "scripts.other_folder"
	}
	return problem.Refuse(problem.Unavailable, code, "workspace", workspace, "was", id.machine, "is", m.name)
}

// canJoin refuses to run a script apart from the others of its workspace.
func (m *machine) canJoin(workspace string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id := range m.residents[workspace] {
		if !m.holds(workspace, id) {
			return m.lacks(workspace, id)
		}
	}
	return nil
}

func (m *machine) forget(workspace string, id identity) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.residents[workspace], id)
}
