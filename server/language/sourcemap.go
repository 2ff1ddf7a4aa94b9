package language

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// SourceMap leads from what the engine says back to the template. It holds no secret, and its JSON is stored.
type SourceMap struct {
	// Resources is keyed by address, without instance keys. For HCL it has data sources and module calls too.
	Resources map[string]Origin `json:"resources,omitempty"`
	// Outputs are in file order.
	Outputs []Output `json:"outputs,omitempty"`
	// Generated says that the engine reads a compiled file, which the template's author never sees.
	Generated bool `json:"generated,omitempty"`
	// Nested lists the ids of the library's versions that the template nests, which the store keeps from deletion.
	Nested []string `json:"nested,omitempty"`
	// Profiles names the uploaded profiles that it imports, which the store keeps too.
	Profiles []string `json:"profiles,omitempty"`
	// Renamed maps the engine's name for a file to the template's, where they differ.
	Renamed map[string]string `json:"renamed,omitempty"`
	// Private maps the folder of each private module to the address of its first call.
	Private map[string]string `json:"private,omitempty"`
}

// KnowsSecrets reports whether the compiler saw every secret, which it does not in HCL or inside a module.
func (m SourceMap) KnowsSecrets() bool { return m.Generated && len(m.Private) == 0 }

// Origin is where a resource comes from. A node may have several resources, or none.
type Origin struct {
	// Address has no instance keys: module.net.huaweicloud_vpc.main stands for every instance.
	Address string `json:"address"`
	// Type is the resource's type, and Provider its provider's source address. A module call has neither.
	Type     string `json:"type,omitempty"`
	Provider string `json:"provider,omitempty"`
	NodeID   string `json:"nodeId,omitempty"`
	NodeName string `json:"nodeName"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	Span     Span   `json:"span,omitzero"`
}

// Output describes one of the configuration's outputs.
type Output struct {
	Name string `json:"name"`
	// Label is the output's name in the state. It differs from Name only when that is no valid identifier.
	Label       string       `json:"label"`
	Description problem.Text `json:"description,omitzero"`
	Secret      bool         `json:"secret,omitempty"`
	File        string       `json:"file"`
	Line        int          `json:"line"`
	Span        Span         `json:"span,omitzero"`
}

// Span is the first and last line of a block, in the file that the engine reads.
type Span struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

func (s Span) holds(line int) bool { return s.First <= line && line <= s.Last }

// Place is where a diagnostic belongs. Any part of it may be missing.
type Place struct {
	NodeID, NodeName string
	File             string
	Range            problem.Range
}

// Origin finds the origin of an instance, or else of the innermost module call that it is in, as with a module
// from elsewhere. It is the zero Origin for an address that the template does not have.
func (m SourceMap) Origin(address string) Origin {
	address = WithoutKeys(address)
	if origin, known := m.Resources[address]; known {
		return origin
	}
	var call Origin
	for steps, i := strings.Split(address, "."), 0; i+2 < len(steps) && steps[i] == "module"; i += 2 {
		if origin, known := m.Resources[strings.Join(steps[:i+2], ".")]; known {
			call = origin
		}
	}
	return call
}

// OfNode lists a node's resources, by address.
func (m SourceMap) OfNode(nodeID string) []Origin {
	return m.where(func(origin Origin) bool { return origin.NodeID == nodeID })
}

func (m SourceMap) where(test func(Origin) bool) []Origin {
	var found []Origin
	for _, origin := range m.Resources {
		if test(origin) {
			found = append(found, origin)
		}
	}
	slices.SortFunc(found, func(a, b Origin) int { return cmp.Compare(a.Address, b.Address) })
	return found
}

// Place finds a diagnostic's node and its place in the template: for HCL the engine's own range,
// and for a blueprint the line of the node or the output.
func (m SourceMap) Place(diagnostic engine.Diagnostic) Place {
	origin, at := m.Origin(diagnostic.Address), diagnostic.Range
	if at == nil {
		return placeOf(origin)
	}
	if folder := m.privateFolderOf(at); folder != "" { // the author has no such file
		return placeOf(cmp.Or(origin, m.Resources[m.Private[folder]]))
	}
	file := cmp.Or(m.Renamed[at.File], at.File)
	if diagnostic.Address == "" {
		// Several match when a module is called more than once, and then nothing says which is meant.
		around := m.where(func(o Origin) bool { return (m.Generated || o.File == file) && o.Span.holds(at.Start.Line) })
		if len(around) == 1 {
			origin = around[0]
		}
	}
	if !m.Generated {
		return Place{NodeID: origin.NodeID, NodeName: origin.NodeName, File: file, Range: problem.Range{
			Start: problem.Position{Line: at.Start.Line, Column: at.Start.Column},
			End:   problem.Position{Line: at.End.Line, Column: at.End.Column},
		}}
	}
	for _, output := range m.Outputs {
		if origin.Line == 0 && output.Span.holds(at.Start.Line) {
			return placeOf(Origin{File: output.File, Line: output.Line})
		}
	}
	return placeOf(origin)
}

// Problem is a diagnostic at its place, saying message.
func (m SourceMap) Problem(diagnostic engine.Diagnostic, message problem.Message) problem.Problem {
	place := m.Place(diagnostic)
	found := problem.Problem{Severity: problem.Warning, Message: message, Node: place.NodeName, File: place.File, Range: place.Range}
	if folder := m.privateFolderOf(diagnostic.Range); folder != "" {
		name, version := path.Split(strings.TrimPrefix(folder, model.ModulesFolder))
		found.Hint = problem.Say("modules.hint.inside", "name", strings.ReplaceAll(name, "/", ""), "version", version,
			"file", strings.TrimPrefix(diagnostic.Range.File, folder+"/"), "line", strconv.Itoa(diagnostic.Range.Start.Line))
	}
	if diagnostic.IsError() {
		found.Severity = problem.Error
	}
	return found
}

func (m SourceMap) privateFolderOf(at *engine.Range) string {
	for folder := range m.Private {
		if at != nil && strings.HasPrefix(at.File, folder+"/") {
			return folder
		}
	}
	return ""
}

func placeOf(origin Origin) Place {
	place := Place{NodeID: origin.NodeID, NodeName: origin.NodeName}
	if origin.Line > 0 {
		start := problem.Position{Line: origin.Line, Column: max(origin.Column, 1)}
		place.File, place.Range = origin.File, problem.Range{Start: start, End: start}
	}
	return place
}

// WithoutKeys drops every index and key from an address: module.a["x"].t.n[0] gives module.a.t.n.
func WithoutKeys(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	var plain strings.Builder
	inKey, quoted := false, false
	for i := 0; i < len(address); i++ {
		switch char := address[i]; {
		case quoted && char == '\\':
			i++
		case inKey && char == '"':
			quoted = !quoted
		case quoted:
		case char == '[' || char == ']':
			inKey = char == '['
		case !inKey:
			plain.WriteByte(char)
		}
	}
	return plain.String()
}
