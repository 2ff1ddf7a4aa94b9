package script

import (
	"cmp"
	"encoding/json"
	"net"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// operation is a resource's configuration or state. What is not known yet is missing from it.
type operation struct {
	ID        string            `json:"id"`
	Key       string            `json:"key"`
	Workspace string            `json:"workspace"`
	Host      *host             `json:"host"`
	Run       *script           `json:"run"`
	Undo      *script           `json:"undo"`
	Outputs   map[string]string `json:"outputs"`
	// SecretOutputs is only checked here. Whoever shows a plan, a state or an event hides them.
	SecretOutputs []string `json:"secret_outputs"`
}

type host struct {
	Address string      `json:"address"`
	Port    json.Number `json:"port"`
	User    string      `json:"user"`
}

type script struct {
	Operation   string             `json:"operation"`
	Path        string             `json:"path"`
	Files       map[string]string  `json:"files"`
	Inputs      map[string]*string `json:"inputs"`
	Outputs     []string           `json:"outputs"`
	FromOutputs map[string][]part  `json:"from_outputs"`
	Timeout     json.Number        `json:"timeout"`
}

// part is a piece of an input: text, one of the resource's outputs, or the one and then the other.
type part struct {
	Text   string `json:"text"`
	Output string `json:"output"`
}

func operationOf(attributes map[string]cty.Value) (o operation, err error) {
	content, err := ctyjson.Marshal(cty.UnknownAsNull(cty.ObjectVal(attributes)), stateType)
	if err == nil {
		err = json.Unmarshal(content, &o)
	}
	return o, err
}

func (o operation) isLocal() bool {
	return o.Host == nil || strings.EqualFold(o.Host.Address, ThisMachine)
}

// where names the host for people, with the user and the port that are in force.
func (o operation) where(connection *SSH) string {
	if o.isLocal() {
		return ThisMachine
	}
	where := o.Host.endpoint(connection)
	if connection == nil && o.Host.Port == "" {
		where = o.Host.name()
	}
	if user := o.Host.user(connection); user != "" {
		return user + "@" + where
	}
	return where
}

func (h *host) name() string { return strings.ToLower(strings.Trim(h.Address, "[]")) }

func (h *host) endpoint(connection *SSH) string {
	port := DefaultPort
	if connection != nil {
		port = cmp.Or(connection.Port, port)
	}
	return net.JoinHostPort(h.name(), cmp.Or(h.Port.String(), strconv.Itoa(port)))
}

func (h *host) user(connection *SSH) string {
	if connection == nil {
		return h.User
	}
	return cmp.Or(h.User, connection.User)
}

// title names a script for people.
func (s *script) title() string { return Title(s.Operation, s.Path) }

// Title is what messages call a script.
func Title(operation, path string) string {
	if operation == "" {
		return path
	}
	return operation + " (" + path + ")"
}

// inputs gives the script's inputs by name. A null one is left unset, and an output that is missing counts as empty.
func (s *script) inputs(outputs map[string]string) map[string]string {
	inputs := map[string]string{}
	for name, value := range s.Inputs {
		if value != nil {
			inputs[name] = *value
		}
	}
	for name, parts := range s.FromOutputs {
		var joined strings.Builder
		for _, piece := range parts {
			joined.WriteString(piece.Text + outputs[piece.Output])
		}
		inputs[name] = joined.String()
	}
	return inputs
}
