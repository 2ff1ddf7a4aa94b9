package environments

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// The pace that a simulated environment starts with, and the limits of its settings.
const (
	DefaultPace     = time.Second
	MaxPace         = time.Minute
	MaxFailureRules = 50
	maxRuleLength   = 256
)

// SetSimulation replaces a simulated environment's pace and failure rules. Blank rules are dropped.
// Refusals name the field "pace" or "failures".
func (s *Service) SetSimulation(ctx context.Context, actor model.Actor, id string, simulation model.Simulation) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "updateSimulation", id).End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, _ *Credentials) error {
		if !row.Simulated {
			return problem.Refuse(problem.WrongState, "environments.not_simulated", "name", row.Name)
		}
		if simulation.Pace < 0 || simulation.Pace > MaxPace {
			return paceInvalid()
		}
		rules, err := checkFailureRules(simulation.Failures)
		row.Simulation = encode(model.Simulation{Pace: simulation.Pace, Failures: rules})
		return err
	})
}

func paceInvalid() error {
	return problem.Refuse(problem.Invalid, "environments.pace_invalid", "max", strconv.Itoa(int(MaxPace.Seconds()))).At("pace")
}

func checkFailureRules(given []model.FailureRule) ([]model.FailureRule, error) {
	var rules []model.FailureRule
	for _, rule := range given {
		rule.Match, rule.Message = strings.TrimSpace(rule.Match), strings.TrimSpace(rule.Message)
		switch {
		case rule.Match == "" && rule.Message == "" && !rule.Hang:
			continue
		case rule.Match == "":
			return nil, problem.Refuse(problem.Invalid, "environments.rule_needs_match").At("failures")
		case !slices.Contains([]string{"", "create", "update", "delete"}, rule.Operation):
			return nil, problem.Refuse(problem.Invalid, "environments.rule_operation_invalid").At("failures")
		case len(rules) == MaxFailureRules:
			return nil, problem.Refuse(problem.Invalid, "environments.too_many_rules", "max", strconv.Itoa(MaxFailureRules)).At("failures")
		}
		for _, text := range []string{rule.Match, rule.Message} {
			if err := checkText(text, "failures", maxRuleLength); err != nil {
				return nil, err
			}
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

// Resources returns one page of what a simulated environment holds, newest first. A real environment has none.
func (s *Service) Resources(ctx context.Context, actor model.Actor, id string, paging model.Paging) (model.Page[model.SimulatedResource], error) {
	page := model.Page[model.SimulatedResource]{Paging: paging.Normalized()}
	if err := auth.MayView(actor, id); err != nil {
		return page, err
	}
	if _, err := s.store.Environment(ctx, id); err != nil {
		return page, refusalFor(err, "")
	}
	objects, total, err := s.store.SimulatedObjects(ctx, id, page.Offset(), page.Size)
	page.Total = total
	for _, object := range objects {
		page.Items = append(page.Items, model.SimulatedResource{
			ID: object.ID, Type: object.Type, Name: object.Name,
			StackID: object.StackID, StackName: object.StackName, CreatedAt: object.CreatedAt,
		})
	}
	return page, err
}
