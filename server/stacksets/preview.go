package stacksets

import (
	"cmp"
	"context"
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// generated matches what differs between any two stacks: UUIDs, Huawei Cloud's IDs, and the ending of a generated name.
var generated = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{32}\b|-[0-9a-f]{8}\b`)

// Plans groups the visible targets of an operation by their plans: those that cannot be applied come first, then the
// smallest groups. A target that is yet to be planned is left out.
func (s *Service) Plans(ctx context.Context, actor model.Actor, operationID string) ([]model.PlanGroup, error) {
	operation, err := s.Operation(ctx, actor, operationID)
	if err != nil {
		return nil, err
	}
	var groups []model.PlanGroup
	position := map[[sha256.Size]byte]int{}
	for _, target := range operation.Items {
		if unplanned(target) {
			continue
		}
		group, err := s.groupOf(ctx, actor, target)
		if err != nil {
			return nil, err
		}
		key := likeness(group, target.Cell)
		if _, seen := position[key]; !seen {
			position[key], groups = len(groups), append(groups, group)
		}
		groups[position[key]].Targets = append(groups[position[key]].Targets, target)
	}
	sound := func(group model.PlanGroup) int {
		if group.Failure.IsZero() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(groups, func(a, b model.PlanGroup) int {
		return cmp.Or(cmp.Compare(sound(a), sound(b)), cmp.Compare(len(a.Targets), len(b.Targets)))
	})
	for i := range groups {
		groups[i].Odd = i < len(groups)-1 || !groups[i].Failure.IsZero()
	}
	explainOdd(groups)
	return groups, nil
}

func unplanned(target model.OperationTarget) bool {
	return target.Step == model.StepPlanning || (target.PlanID == "" && target.Step != model.StepPlanned && target.Status != model.InstanceFailed)
}

func (s *Service) groupOf(ctx context.Context, actor model.Actor, target model.OperationTarget) (group model.PlanGroup, err error) {
	if target.PlanID != "" {
		plan, err := s.stacks.Plan(ctx, actor, target.PlanID)
		if refusal := problem.AsRefusal(err); refusal != nil {
			group.Failure = refusal.Message
		} else if err != nil {
			return group, err
		} else {
			group.Plan, group.Failure = &plan, obstacle(plan)
		}
	}
	if target.Status == model.InstanceFailed {
		group.Failure = target.StatusMessage
	}
	return group, nil
}

// obstacle says why a plan that has been made cannot be applied, whoever approves it.
func obstacle(plan model.PlanDetail) problem.Message {
	if plan.Status == model.PlanFailed {
		return plan.StatusMessage
	}
	if !plan.Stale.IsZero() {
		return plan.Stale
	}
	return plan.Blocked
}

// likeness is the same for plans that do the same with the same inputs and verdicts, each in its own place.
func likeness(group model.PlanGroup, cell model.Cell) [sha256.Size]byte {
	general := func(value any) string { return generalized(encode(value), cell) }
	if group.Plan == nil {
		return sha256.Sum256([]byte(general(group.Failure)))
	}
	changes := slices.Clone(group.Plan.Changes)
	for i := range changes {
		changes[i].PhysicalID = ""
	}
	return sha256.Sum256([]byte(encode(group.Plan.Inputs) + general([]any{group.Failure, changes, group.Plan.Outputs, group.Plan.Verdicts})))
}

// generalized is text without what is particular to one target.
func generalized(text string, cell model.Cell) string {
	own := strings.NewReplacer(cell.EnvironmentName, "<environment>", cell.Account, "<account>", cell.Region, "<region>")
	return own.Replace(generated.ReplaceAllString(text, "<generated>"))
}
