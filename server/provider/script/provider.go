package script

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"stackwright/server/problem"
	"stackwright/server/provider/protocol"
	"stackwright/server/schema"
)

type provider struct {
	protocol.Base
	options Options
	machine *machine
	dialer  *dialer
	// turns holds a channel for each workspace, which is full while an operation works in it.
	turns sync.Map
	// linesTold counts the lines of all of the run's scripts.
	linesTold atomic.Int64
}

// New returns the provider for one run.
func New(options Options) tfprotov6.ProviderServer {
	return &provider{Base: protocol.Base{Say: options.Say}, options: options, machine: newMachine(options), dialer: newDialer(options)}
}

func (p *provider) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		Provider:        protocol.Schema(&schema.Resource{Block: &schema.Block{}}),
		ResourceSchemas: map[string]*tfprotov6.Schema{ResourceType: protocol.Schema(resourceSchema)},
	}, nil
}

func (p *provider) UpgradeResourceState(_ context.Context, request *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	response := &tfprotov6.UpgradeResourceStateResponse{}
	value, err := protocol.Upgrade(request.RawState.JSON, resourceSchema.Block)
	if err == nil {
		response.UpgradedState, err = protocol.Encode(value, stateType)
	}
	response.Diagnostics = p.Fail(err)
	return response, nil
}

func (p *provider) ValidateResourceConfig(_ context.Context, request *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	config, err := protocol.DecodeObject(request.Config, stateType)
	if err == nil {
		_, err = p.check(config)
	}
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: p.Fail(err)}, nil
}

// ReadResource finds no drift, as nothing tells what a script did.
func (p *provider) ReadResource(_ context.Context, request *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	return &tfprotov6.ReadResourceResponse{NewState: request.CurrentState}, nil
}

func (p *provider) ImportResourceState(context.Context, *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	return &tfprotov6.ImportResourceStateResponse{Diagnostics: p.Fail(problem.Refuse(problem.Invalid, "scripts.no_import"))}, nil
}

// PlanResourceChange reaches no host: it may come from the same run.
func (p *provider) PlanResourceChange(_ context.Context, request *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	config, err := protocol.DecodeObject(request.Config, stateType)
	if err != nil || config == nil {
		return &tfprotov6.PlanResourceChangeResponse{PlannedState: request.ProposedNewState}, err
	}
	prior, err := protocol.DecodeObject(request.PriorState, stateType)
	if err != nil {
		return nil, err
	}
	response, planned := &tfprotov6.PlanResourceChangeResponse{}, maps.Clone(config)
	for _, name := range []string{"host", "run", "triggers", "workspace"} {
		if prior != nil && !withoutTimeout(config[name]).RawEquals(withoutTimeout(prior[name])) {
			response.RequiresReplace = append(response.RequiresReplace, tftypes.NewAttributePath().WithAttributeName(name))
		}
	}
	if prior != nil && len(response.RequiresReplace) == 0 {
		planned["id"], planned["outputs"] = prior["id"], prior["outputs"]
	} else {
		planned["id"], planned["outputs"] = cty.UnknownVal(cty.String), cty.UnknownVal(cty.Map(cty.String))
		err = p.foresee(config)
	}
	if !config["key"].IsKnown() {
		err = problem.Refuse(problem.Invalid, "scripts.key_unknown").At("key")
	}
	response.Diagnostics = p.Fail(err)
	response.PlannedState, err = protocol.EncodeObject(planned, stateType)
	return response, err
}

// withoutTimeout leaves out what cannot matter once a script has run. Replacing for it could delete a node's data.
func withoutTimeout(value cty.Value) cty.Value {
	if !value.IsKnown() || value.IsNull() || !value.Type().IsObjectType() {
		return value
	}
	fields := value.AsValueMap()
	delete(fields, "timeout")
	return cty.ObjectVal(fields)
}

// foresee fails the plan, rather than the deployment, of a script whose host the environment cannot reach.
func (p *provider) foresee(config map[string]cty.Value) error {
	o, err := operationOf(config)
	if err != nil || p.options.Simulate != nil || o.isLocal() || !config["host"].IsWhollyKnown() {
		return err
	}
	return at("host", p.dialer.canReach(o.Host))
}
