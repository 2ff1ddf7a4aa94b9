// Package script is the built-in provider that runs scripts, on this machine or over SSH. Its one resource runs a
// script when it is created and keeps another in the state for when it is destroyed, which a provisioner cannot do.
package script

import (
	"context"
	"time"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/problem"
	"stackwright/server/provider/protocol"
	"stackwright/server/schema"
)

const (
	// Source is the provider's address.
	Source = "stackwright.internal/builtin/script"
	// ResourceType is the resource's name.
	ResourceType = "script_operation"
	// ThisMachine is the host address that needs no SSH.
	ThisMachine = "localhost"
)

// The limits on one script, in bytes where they are sizes.
const (
	MaxFiles     = 500
	MaxFilesSize = 4 << 20
	// Linux starts no program with a variable of 128 KB.
	MaxInputSize   = 120 << 10
	MaxInputsSize  = 512 << 10
	MaxOutputsSize = 1 << 20
)

// Options sets up the provider for one run of one stack.
type Options struct {
	// Owner is the stack's id, which names its workspaces.
	Owner string
	// Workspaces is the absolute path of the folder that holds the workspaces of this machine.
	Workspaces string
	// Existing holds the attributes of the operations in the stack's state.
	Existing []map[string]any
	// SSH is nil in an environment that has no such connection.
	SSH *SSH
	// Offline keeps SSH to loopback addresses.
	Offline bool
	// Patience is how long a host that does not answer is tried. Zero means three minutes.
	Patience time.Duration
	// Simulate, if set, takes the place of every script: none runs, and no host is reached.
	Simulate func(ctx context.Context, key string, undo bool) error
	// Decode turns a file's bytes into text.
	Decode func([]byte) (string, error)
	// Follow, if set, is called before each script. Calls may overlap.
	Follow func(Start) Follower
	Say    protocol.Say
}

// Start is a script that is about to run.
type Start struct {
	// Key is its resource's.
	Key  string
	Undo bool
	// Inputs may be secret.
	Inputs map[string]string
}

// Follower hears of one script. Any of its functions may be nil.
type Follower struct {
	// Tell hears what runs, and each line that it prints.
	Tell func(problem.Message)
	// Mask returns the first limit bytes of a line with the secrets hidden, those that the limit cuts included.
	Mask func(line string, limit int) string
	// Captured hears the outputs before anything else can use them.
	Captured func(outputs map[string]string)
}

var (
	hostType   = cty.ObjectWithOptionalAttrs(map[string]cty.Type{"address": cty.String, "port": cty.Number, "user": cty.String}, []string{"port", "user"})
	partType   = cty.ObjectWithOptionalAttrs(map[string]cty.Type{"text": cty.String, "output": cty.String}, []string{"text", "output"})
	scriptType = cty.ObjectWithOptionalAttrs(map[string]cty.Type{
		"operation":    cty.String,
		"path":         cty.String,
		"files":        cty.Map(cty.String),
		"inputs":       cty.Map(cty.String),
		"outputs":      cty.List(cty.String),
		"from_outputs": cty.Map(cty.List(partType)),
		"timeout":      cty.Number,
	}, []string{"operation", "inputs", "outputs", "from_outputs", "timeout"})

	resourceSchema = &schema.Resource{Block: &schema.Block{Attributes: map[string]*schema.Attribute{
		"key":            {Type: cty.String, Required: true},
		"workspace":      {Type: cty.String, Required: true},
		"host":           {Type: hostType, Optional: true},
		"run":            {Type: scriptType, Optional: true},
		"undo":           {Type: scriptType, Optional: true},
		"triggers":       {Type: cty.List(cty.String), Optional: true},
		"secret_outputs": {Type: cty.List(cty.String), Optional: true},
		"id":             {Type: cty.String, Computed: true},
		"outputs":        {Type: cty.Map(cty.String), Computed: true},
	}}}
	stateType = resourceSchema.Block.ImpliedType()
)
