package stacks

import (
	"context"
	"encoding/json"

	"stackwright/server/compile"
	"stackwright/server/diagram"
	"stackwright/server/execution"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/store"
)

// The three documents below are the stored parts of a configuration. Their JSON is a released format.

// payload is what running a configuration, or deriving the next one, needs. It holds secrets.
type payload struct {
	Bundle execution.Bundle `json:"bundle"`
	// Inputs are as they were typed; those that took their default are absent.
	Inputs   map[string]string `json:"inputs,omitempty"`
	Secrets  []string          `json:"secrets,omitempty"`
	Bindings compile.Bindings  `json:"bindings,omitempty"`
	// Modules are the private modules that the template calls, kept so that it can be compiled again without them.
	Modules []language.Module `json:"modules,omitempty"`
	// Written has the inputs as they came through the API, with secrets withheld.
	Written *model.WrittenVariables `json:"written,omitempty"`
	// Trusted says that the template was spared the rules for untrusted environments.
	Trusted bool `json:"trusted,omitempty"`
}

// summary is what may be shown of a configuration.
type summary struct {
	Inputs []model.Value      `json:"inputs,omitempty"`
	Map    language.SourceMap `json:"map"`
	// RollsBack says that a nested stack asks for auto rollback, which then holds for the whole deployment.
	RollsBack bool `json:"rollsBack,omitempty"`
	// Bound holds the inputs that take their value from another stack.
	Bound map[string]outputRef `json:"bound,omitempty"`
}

// pictures holds the template's own diagram and, when nodes that have resources left it, one that has those too.
type pictures struct {
	Own         diagram.Diagram `json:"own"`
	WithLeaving diagram.Diagram `json:"withLeaving,omitzero"`
	Leaving     []string        `json:"leaving,omitempty"`
}

func (p pictures) widest() diagram.Diagram {
	if len(p.Leaving) > 0 {
		return p.WithLeaving
	}
	return p.Own
}

func loadPayload(ctx context.Context, db *store.Store, configurationID string) (payload, error) {
	row, err := db.Configuration(ctx, configurationID, store.ConfigurationPayload)
	if err != nil {
		return payload{}, err
	}
	return decode[payload](row.Payload)
}

func loadSummary(ctx context.Context, db *store.Store, configurationID string) (summary, error) {
	row, err := db.Configuration(ctx, configurationID, store.ConfigurationSummary)
	if err != nil {
		return summary{}, err
	}
	return decode[summary](row.Summary)
}

func loadPictures(ctx context.Context, db *store.Store, configurationID string) (pictures, error) {
	row, err := db.Configuration(ctx, configurationID, store.ConfigurationDiagram)
	if err != nil {
		return pictures{}, err
	}
	return decode[pictures](row.Diagram)
}

// decode reads a stored document. One that was never written reads as the zero value.
func decode[Document any](content []byte) (Document, error) {
	var document Document
	if len(content) == 0 {
		return document, nil
	}
	err := json.Unmarshal(content, &document)
	return document, err
}

// encode writes one of this package's documents, none of which holds a value that JSON cannot.
func encode(document any) []byte {
	content, err := json.Marshal(document)
	if err != nil {
		panic(err)
	}
	return content
}

// origins leads from the engine's addresses back to nodes.
type origins struct {
	language.SourceMap
	// earlier holds the resources of earlier configurations that the stack still has.
	earlier map[string]language.Origin
}

func originsOf(current summary, existing []store.Resource) origins {
	known := origins{current.Map, map[string]language.Origin{}}
	for _, resource := range existing {
		known.earlier[language.WithoutKeys(resource.Address)] = language.Origin{NodeID: resource.NodeID, NodeName: resource.NodeName}
	}
	return known
}

func (o origins) of(address string) language.Origin {
	plain := language.WithoutKeys(address)
	if _, current := o.Resources[plain]; !current && o.earlier[plain].NodeName != "" {
		return o.earlier[plain]
	}
	origin := o.Origin(address)
	if origin.NodeName == "" {
		origin.NodeName = plain
	}
	return origin
}
