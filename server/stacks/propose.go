package stacks

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// RFS's rules for the names of stacks and plans, and for descriptions.
var namePattern = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z\p{Han}0-9_-]{0,127}$`)

const maxDescription = 1024

// Propose starts a plan, for a new stack or for an update, and returns it while it is still being made. A refusal
// names the field "name", "description", "environment", "plan", "values" or "state", or carries problems that name inputs.
func (s *Service) Propose(ctx context.Context, actor model.Actor, proposal model.Proposal) (plan model.Plan, err error) {
	defer s.traceNewPlan(ctx, actor, proposal)(&plan, &err)
	stack, isNew, err := s.stackToPropose(ctx, actor, proposal)
	if err != nil {
		return model.Plan{}, err
	}
	if proposal.PlanName != "" && !namePattern.MatchString(proposal.PlanName) {
		return model.Plan{}, problem.Refuse(problem.Invalid, "stacks.bad_name").At("plan")
	}
	if refusal := checkDescription(proposal.PlanDescription); refusal != nil {
		return model.Plan{}, refusal.At("plan")
	}
	wanted, err := s.draftProposal(ctx, actor, stack, proposal)
	if err != nil {
		return model.Plan{}, err
	}
	if proposal.PlanName != "" {
		wanted.plan.Name, wanted.plan.Named = proposal.PlanName, true
	}
	return s.queuePlan(ctx, stack, wanted, func(tx *store.Store) error {
		if proposal.StackID != "" {
			return nil
		}
		if err := storeProposedStack(ctx, tx, stack, isNew, proposal); err != nil || !isNew {
			return err
		}
		return traceWithin(ctx, tx, actor, "createStack", stack)
	})
}

func (s *Service) draftProposal(ctx context.Context, actor model.Actor, stack *store.Stack, proposal model.Proposal) (draft, error) {
	template, err := s.proposedTemplate(ctx, actor, proposal)
	if err != nil {
		return draft{}, err
	}
	typed, err := s.typedInputs(ctx, stack, proposal, template)
	if err != nil {
		return draft{}, err
	}
	bound, err := s.bind(ctx, actor, stack, proposal)
	if err != nil {
		return draft{}, err
	}
	inputs, err := given{typed: typed, bound: bound}.refreshed(ctx, s.db, template.Form())
	if err != nil {
		return draft{}, err
	}
	inputs.written = proposal.Variables
	request, err := s.carriedRequest(ctx, stack, proposal)
	if err != nil {
		return draft{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{
		user: actor, purpose: deployRun, request: request,
		configure: func(target execution.Target) (configuration, error) {
			return s.prepare(ctx, stack, target, template, inputs)
		},
	})
	if err != nil {
		return draft{}, err
	}
	wanted.plan.VersionID, wanted.plan.Description = template.versionID, proposal.PlanDescription
	return wanted, nil
}

// storeProposedStack creates a stack, or brings the empty one of an earlier try up to date.
func storeProposedStack(ctx context.Context, tx *store.Store, stack *store.Stack, isNew bool, proposal model.Proposal) (err error) {
	save := tx.CreateStack
	if !isNew {
		if stack, err = reread(ctx, tx, stack); err != nil {
			return err
		}
		save = tx.SaveStack
	}
	stack.Description = strings.TrimSpace(proposal.Description)
	stack.AutoRollback, stack.DeletionProtection = proposal.AutoRollback, proposal.DeletionProtection
	if err = save(ctx, stack); errors.Is(err, store.ErrDuplicate) {
		return nameTaken(stack.Name)
	}
	return err
}

// Replan starts a plan from a template and inputs that the stack already has. A refusal may name the field "imports".
func (s *Service) Replan(ctx context.Context, actor model.Actor, request model.Replan) (plan model.Plan, err error) {
	defer s.traceNewPlan(ctx, actor, model.Proposal{StackID: request.StackID})(&plan, &err)
	stack, err := idleStack(ctx, s.db, actor, request.StackID, auth.MayDeploy)
	if err != nil {
		return model.Plan{}, err
	}
	base := &store.Plan{ConfigurationID: stack.ConfigurationID}
	var asked planRequest
	switch {
	case request.PlanID != "":
		if base, err = planOfStack(ctx, s.db, stack, request.PlanID); err == nil && base.AppliedAt == nil {
			asked, err = loadPlanPart[planRequest](ctx, s.db, base.ID, store.PlanRequest)
		}
	case request.DeploymentID != "":
		run, runErr := s.db.Run(ctx, request.DeploymentID)
		if errors.Is(runErr, store.ErrNotFound) || (runErr == nil && run.StackID != stack.ID) {
			runErr = problem.Refuse(problem.NotFound, "stacks.deployment_not_found")
		}
		base.ConfigurationID, err = run.ConfigurationID, runErr
	case stack.ConfigurationID == "":
		err = problem.Refuse(problem.WrongState, "stacks.never_deployed", "name", stack.Name)
	}
	if err != nil {
		return model.Plan{}, err
	}
	wanted, err := s.draftPlan(ctx, stack, wish{user: actor, purpose: deployRun, request: asked, configure: s.asBefore(ctx, stack, base.ConfigurationID, false)})
	if err != nil {
		return model.Plan{}, err
	}
	if err := wanted.addImports(request.Imports); err != nil {
		return model.Plan{}, err
	}
	if base.AppliedAt == nil {
		wanted.plan.VersionID = base.VersionID
	}
	return s.queuePlan(ctx, stack, wanted, nil)
}

// stackToPropose returns the stack that a proposal is for, which is not stored yet when it is new.
func (s *Service) stackToPropose(ctx context.Context, actor model.Actor, proposal model.Proposal) (stack *store.Stack, isNew bool, err error) {
	if proposal.StackID != "" {
		stack, err = idleStack(ctx, s.db, actor, proposal.StackID, auth.MayDeploy)
		return stack, false, err
	}
	if err := auth.MayDeploy(actor, proposal.EnvironmentID); err != nil {
		return nil, false, err
	}
	name := strings.TrimSpace(proposal.Name)
	if !namePattern.MatchString(name) {
		return nil, false, problem.Refuse(problem.Invalid, "stacks.bad_name").At("name")
	}
	if refusal := checkDescription(strings.TrimSpace(proposal.Description)); refusal != nil {
		return nil, false, refusal.At("description")
	}
	environment, err := s.db.Environment(ctx, proposal.EnvironmentID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, false, problem.Refuse(problem.Invalid, "stacks.choose_environment").At("environment")
	} else if err != nil {
		return nil, false, err
	}
	switch existing, err := s.db.StackNamed(ctx, environment.ID, name); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return nil, false, err
	case existing.ConfigurationID == "" && !existing.KeepEmpty && existing.CreatedByID == actor.ID:
		// They went back from the first plan to the form: it is still the same, empty stack.
		return existing, false, nil
	default:
		return nil, false, nameTaken(name)
	}
	return &store.Stack{
		ID:            uuid.NewString(),
		EnvironmentID: environment.ID,
		Simulated:     environment.Simulated,
		Name:          name,
		Status:        string(model.CreationComplete),
		CreatedBy:     actor.Name,
		CreatedByID:   actor.ID,
	}, true, nil
}

func nameTaken(name string) error {
	return problem.Refuse(problem.Conflict, "stacks.name_taken", "name", name).At("name")
}

func checkDescription(description string) *problem.Refusal {
	if utf8.RuneCountInString(description) > maxDescription || !utf8.ValidString(description) {
		return problem.Refuse(problem.Invalid, "stacks.bad_description", "limit", strconv.Itoa(maxDescription))
	}
	return nil
}
