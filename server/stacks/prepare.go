package stacks

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"stackwright/server/compile"
	"stackwright/server/execution"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// loadedTemplate is a template's version that has no errors.
type loadedTemplate struct {
	language.Template
	// origin has the names and the source of a configuration of it.
	origin    store.Configuration
	versionID string
	warnings  problem.List
}

func (s *Service) proposedTemplate(ctx context.Context, actor model.Actor, proposal model.Proposal) (loadedTemplate, error) {
	source := proposal.Source
	if source == nil {
		return s.loadTemplate(ctx, actor, proposal.StackID, proposal.TemplateID, proposal.TemplateVersion)
	}
	return s.read(ctx, store.Configuration{
		StackID: proposal.StackID, TemplateID: proposal.TemplateID, TemplateName: cmp.Or(proposal.TemplateName, source.FileName), TemplateVersion: proposal.TemplateVersion,
		Format: string(source.Format), FileName: source.FileName, Source: source.Content,
	})
}

func (s *Service) loadTemplate(ctx context.Context, actor model.Actor, stackID, templateID string, number int) (loadedTemplate, error) {
	version, source, err := s.templates.Load(ctx, actor, templateID, number)
	if err != nil {
		return loadedTemplate{}, err
	}
	loaded, err := s.read(ctx, store.Configuration{
		StackID: stackID, TemplateID: version.TemplateID, TemplateName: version.TemplateName, TemplateVersion: version.Number,
		Format: string(source.Format), FileName: source.FileName, Source: source.Content,
	})
	loaded.versionID = version.ID
	return loaded, err
}

func (s *Service) read(ctx context.Context, origin store.Configuration) (loadedTemplate, error) {
	return s.readAsStored(ctx, origin, payload{})
}

func (s *Service) readAsStored(ctx context.Context, origin store.Configuration, stored payload) (loadedTemplate, error) {
	template, problems, err := s.parse(ctx, &origin, stored)
	if err != nil {
		return loadedTemplate{}, err
	}
	if problems.HasErrors() {
		return loadedTemplate{}, problem.Refuse(problem.Invalid, "stacks.template_has_errors", "name", origin.TemplateName).With(problems)
	}
	return loadedTemplate{Template: template, origin: origin, warnings: problems}, nil
}

func sourceOf(row *store.Configuration) model.Source {
	return model.Source{Format: model.TemplateFormat(row.Format), FileName: row.FileName, Content: row.Source}
}

// configuration is one that a plan is to be made from. A fresh one is yet to be stored.
type configuration struct {
	row      store.Configuration
	fresh    bool
	bundle   execution.Bundle
	imports  bool
	summary  summary
	warnings problem.List
}

// prepare compiles a template for a stack.
func (s *Service) prepare(ctx context.Context, stack *store.Stack, target execution.Target, template loadedTemplate, inputs given) (configuration, error) {
	var deployed payload
	var err error
	if stack.ConfigurationID != "" {
		if deployed, err = loadPayload(ctx, s.db, stack.ConfigurationID); err != nil {
			return configuration{}, err
		}
	}
	request := s.requestFor(stack, target, inputs.typed)
	request.Bindings = deployed.Bindings
	ready, problems := template.Prepare(request)
	if ready == nil {
		return configuration{}, problem.Refuse(problem.Invalid, whyRefused(problems)).With(problems)
	}
	drawn, err := picturesFor(ctx, s.db, stack, ready.Diagram)
	if err != nil {
		return configuration{}, err
	}
	// Earlier secrets are still in the state, and so in what a plan shows as "before".
	secrets := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ready.Secrets, deployed.Secrets))))
	made := configuration{
		row: template.origin, fresh: true, bundle: ready.Bundle, imports: ready.Imports,
		summary: summary{Inputs: ready.Inputs, Map: ready.Map, Bound: inputs.bound, RollsBack: ready.RollsBack}, warnings: slices.Concat(template.warnings, problems),
	}
	made.row.ID, made.row.StackID, made.row.CreatedAt = uuid.NewString(), stack.ID, store.Now()
	made.row.Diagram, made.row.Summary = encode(drawn), encode(made.summary)
	made.row.Payload = encode(payload{
		Bundle: ready.Bundle, Inputs: inputs.typed, Secrets: secrets, Bindings: ready.Bindings, Modules: ready.Modules,
		Written: withheld(inputs.written, ready.Inputs, ready.Secrets), Trusted: target.Environment.Trusted,
	})
	return made, nil
}

// whyRefused does not blame the values for what no value could mend.
func whyRefused(problems problem.List) string {
	for _, found := range problems {
		switch code := found.Message.Code; {
		case code == "hcl.trust.script":
			return "lifecycle.refused_here"
		case found.Input != "":
		case strings.HasPrefix(code, "standard."), strings.HasPrefix(code, "scripts."), strings.HasPrefix(code, "tosca.package."):
			return "lifecycle.refused"
		}
	}
	return "stacks.inputs_refused"
}

func (s *Service) requestFor(stack *store.Stack, target execution.Target, typed map[string]string) language.Request {
	environment := target.Environment
	request := language.Request{
		Inputs: make(map[string]any, len(typed)),
		Stack:  compile.Stack{ID: stack.ID, Name: stack.Name, UserID: stack.CreatedByID, Region: environment.Region, DomainID: environment.Account},
		Policy: language.Policy{
			Trusted: environment.Trusted, Simulated: environment.Simulated,
			AllowedProviders: target.AllowedProviders, Confined: s.runner.Confinement().Enforced,
		},
	}
	if environment.Simulated { // the sandbox stands in for these, so none of their code runs
		request.Policy.AllowedProviders = slices.Concat(target.AllowedProviders, s.runner.StandsInFor(target))
	} else {
		request.Stack.HasKubeconfig, request.Stack.LacksHuaweiKeys = len(target.Kubeconfig) > 0, target.Huawei == nil
	}
	if environment.Simulated || environment.ProjectIDGiven {
		request.Stack.ProjectID = environment.ProjectID
	}
	for name, text := range typed {
		request.Inputs[name] = text
	}
	return request
}

// prepareAgain compiles one of a stack's configurations anew, with its inputs, so that it knows the nodes and the
// secrets that the stack has had since, and meets the environment's present rules. Bound inputs get their
// outputs' present values, unless it is wanted exactly as it was.
func (s *Service) prepareAgain(ctx context.Context, stack *store.Stack, target execution.Target, configurationID string, exactly bool) (configuration, error) {
	row, err := s.db.Configuration(ctx, configurationID, store.ConfigurationSource, store.ConfigurationPayload)
	if err != nil {
		return configuration{}, err
	}
	stored, err := decode[payload](row.Payload)
	if err != nil {
		return configuration{}, err
	}
	template, err := s.readAsStored(ctx, *row, stored)
	if err != nil {
		return configuration{}, err
	}
	shown, err := loadSummary(ctx, s.db, configurationID)
	inputs := given{typed: stored.Inputs, bound: shown.Bound}
	if err == nil && !exactly {
		inputs, err = inputs.refreshed(ctx, s.db, template.Form())
	}
	if err != nil {
		return configuration{}, err
	}
	inputs.written = stored.Written
	return s.prepare(ctx, stack, target, template, inputs)
}

// present is the stack's own configuration as it was stored, unless that relied on a trust which has been withdrawn.
func (s *Service) present(ctx context.Context, stack *store.Stack, target execution.Target) (configuration, error) {
	row, err := s.db.Configuration(ctx, stack.ConfigurationID, store.ConfigurationPayload)
	if err != nil {
		return configuration{}, err
	}
	stored, err := decode[payload](row.Payload)
	if err == nil && stored.Trusted && !target.Environment.Trusted {
		_, err = s.prepareAgain(ctx, stack, target, row.ID, true)
	}
	return configuration{row: *row, bundle: stored.Bundle}, err
}

// typedInputs gathers a proposal's values: those kept, those typed, then those of its file and its variables.
func (s *Service) typedInputs(ctx context.Context, stack *store.Stack, proposal model.Proposal, template loadedTemplate) (map[string]string, error) {
	typed := map[string]string{}
	maps.Copy(typed, proposal.Inputs)
	if len(proposal.Keep) > 0 {
		configurationID, err := s.baseConfiguration(ctx, stack, proposal.BasePlanID)
		if err != nil {
			return nil, err
		}
		present, err := s.presentInputs(ctx, configurationID, template.Form())
		if err != nil {
			return nil, err
		}
		for _, name := range proposal.Keep {
			if text, ok := present[name]; ok && typed[name] == "" {
				typed[name] = text
			}
		}
	}
	if file := proposal.ValuesFile; file != nil {
		values, problems := language.ParseValues(file.Name, file.Content)
		if problems.HasErrors() {
			return nil, problem.Refuse(problem.Invalid, "stacks.bad_values").At("values").With(problems)
		}
		maps.Copy(typed, values)
	}
	if proposal.Variables != nil {
		values, err := readVariables(*proposal.Variables)
		if err != nil {
			return nil, err
		}
		maps.Copy(typed, values)
	}
	return typed, nil
}
