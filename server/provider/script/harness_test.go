package script

import (
	"context"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/problem"
	"stackwright/server/provider/protocol"
	"stackwright/server/tosca"
	"stackwright/views/i18n"
)

// Values are a resource's, or a part's, as in tf.json.
type Values = map[string]any

// Rig calls the provider as the engine would, with a new instance for each change.
type Rig struct {
	Options
	// Host is that of every resource that names none.
	Host Values
	t    *testing.T

	mu   sync.Mutex
	told []problem.Message
}

func NewRig(t *testing.T) *Rig {
	r := &Rig{t: t}
	r.Options = Options{
		Owner: "stack-1", Workspaces: filepath.Join(t.TempDir(), "it's 数据"), Offline: true, Patience: time.Millisecond,
		Decode: tosca.Decode, Say: i18n.English.Say,
		Follow: func(Start) Follower {
			return Follower{Tell: func(message problem.Message) {
				r.mu.Lock()
				defer r.mu.Unlock()
				r.told = append(r.told, message)
			}}
		},
	}
	return r
}

// Script is one file with further fields, as names and values.
func Script(path, text string, fields ...any) Values {
	s := Values{"path": path, "files": Values{path: Encoded(text)}}
	for pair := range slices.Chunk(fields, 2) {
		s[pair[0].(string)] = pair[1]
	}
	return s
}

func Encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func (r *Rig) wire(values Values) *tfprotov6.DynamicValue {
	value := cty.NullVal(stateType)
	if values != nil {
		value = protocol.Conform(values, resourceSchema.Block)
	}
	wire, err := protocol.Encode(value, stateType)
	require.NoError(r.t, err)
	return wire
}

// Change returns the new state, and the text of the errors and warnings.
func (r *Rig) Change(ctx context.Context, prior, planned Values) (state Values, said string) {
	response, err := New(r.Options).ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{PriorState: r.wire(prior), PlannedState: r.wire(planned)})
	require.NoError(r.t, err)
	for _, diagnostic := range response.Diagnostics {
		said += diagnostic.Severity.String() + " " + diagnostic.Summary
	}
	value, err := protocol.Decode(response.NewState, stateType)
	require.NoError(r.t, err)
	state, _ = protocol.Tree(value, stateType).(Values)
	return state, said
}

// Resource is in the workspace "web".
func (r *Rig) Resource(run, undo any) Values {
	values := Values{"key": "web_create", "workspace": "web", "run": run, "undo": undo}
	if r.Host != nil {
		values["host"] = r.Host
	}
	return values
}

func (r *Rig) Try(run, undo any) (Values, string) {
	return r.Change(r.t.Context(), nil, r.Resource(run, undo))
}

func (r *Rig) Create(run, undo any) Values {
	r.t.Helper()
	state, said := r.Try(run, undo)
	require.Empty(r.t, said)
	return state
}

func (r *Rig) Destroy(state Values) {
	r.t.Helper()
	left, said := r.Change(r.t.Context(), state, nil)
	require.Empty(r.t, said)
	require.Nil(r.t, left)
}

// Told gives the messages so far in English, and Printed only the scripts' lines.
func (r *Rig) Told() []string { return r.texts("") }

func (r *Rig) Printed() []string { return r.texts(LineCode) }

func (r *Rig) texts(code string) (texts []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, message := range r.told {
		if code == "" || message.Code == code {
			texts = append(texts, i18n.English.Say(message))
		}
	}
	return texts
}

// Work is a path in the workspace "web".
func (r *Rig) Work(name string) string {
	return filepath.Join(r.Workspaces, "stack-1.web", "work", name)
}

// Await returns a file of the workspace, once it has a whole line.
func (r *Rig) Await(name string) (content string) {
	r.t.Helper()
	require.Eventually(r.t, func() bool {
		read, _ := os.ReadFile(r.Work(name))
		content = string(read)
		return strings.HasSuffix(content, "\n")
	}, time.Minute, 5*time.Millisecond)
	return strings.TrimSpace(content)
}

// Abandon starts a script and lets go of its shell, as a killed server does, once the named file is there.
func (r *Rig) Abandon(run Values, file string) string {
	p := New(r.Options).(*provider)
	o, err := operationOf(protocol.Conform(r.Resource(run, nil), resourceSchema.Block).AsValueMap())
	require.NoError(r.t, err)
	work := task{operation: o, script: o.Run, claim: "abandoned"}
	program, err := p.program(work, nil, "mark")
	require.NoError(r.t, err)
	sh, err := p.openShell(r.t.Context(), work, func(problem.Message) {})
	require.NoError(r.t, err)
	defer sh.close()
	_, err = sh.stdin.Write(program)
	require.NoError(r.t, err)
	return r.Await(file)
}
