package stacks

import (
	"context"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// failureReport is the stored, masked account of a run that did not succeed. Its JSON is a released format.
type failureReport struct {
	Errors       problem.List   `json:"errors,omitempty"`
	Finished     []model.Change `json:"finished,omitempty"`
	Failed       []model.Change `json:"failed,omitempty"`
	NeverStarted []model.Change `json:"neverStarted,omitempty"`
}

// Failure tells how a stack's last deployment or deletion went wrong, also once it has been rolled back.
// It is nil when that did not, or is still under way.
func (s *Service) Failure(ctx context.Context, actor model.Actor, stackID string) (failure *model.Failure, err error) {
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		if _, err := stackFor(ctx, view, actor, stackID, auth.MayView); err != nil {
			return err
		}
		run, err := view.LatestRun(ctx, stackID, deployRun, deleteRun)
		if err != nil || run == nil || run.FinishedAt == nil || run.Status == runSucceeded {
			return err
		}
		content, err := view.RunReport(ctx, run.ID)
		if err != nil {
			return err
		}
		report, err := decode[failureReport](content)
		if err != nil {
			return err
		}
		failure = &model.Failure{
			Deployment: deploymentOf(run), Errors: report.Errors,
			Finished: report.Finished, Failed: report.Failed, NeverStarted: report.NeverStarted,
		}
		rollback, err := view.LatestRun(ctx, stackID, rollbackRun)
		if rollback != nil && !rollback.CreatedAt.Before(run.CreatedAt) {
			failure.Rollback = new(deploymentOf(rollback))
		}
		return err
	})
	return failure, err
}

// errorsOf leads with what stopped the run. After an interrupt or a full disk the engine's errors only follow from that.
func errorsOf(result outcome) problem.List {
	found := slices.DeleteFunc(slices.Clone(result.errors), func(found problem.Problem) bool { return found.Severity != problem.Error })
	if len(found) == 0 || result.status != runFailed || result.why.Code == diskFull.Code {
		return slices.Insert(found, 0, problem.Problem{Severity: problem.Error, Message: result.why})
	}
	return found
}

// reportFailure sorts the planned changes by how far they got. progress is the resource list as the events left it.
func (j *job) reportFailure(ctx context.Context, progress []store.Resource, final settlement) (failureReport, error) {
	report := failureReport{Errors: errorsOf(final.outcome)}
	reviewed, err := loadReview(ctx, j.db, j.plan.ID)
	told, settled := byAddress(progress), byAddress(final.resources)
	for _, change := range reviewed.Changes {
		change.Attributes = nil
		heard, now := told[change.Address], settled[change.Address]
		finished := heard.StartedAt != nil && heard.Pending == 0
		// The state outranks the events, of which a crash may have lost the last.
		switch change.Action {
		case diagram.Add, diagram.Import:
			finished = now.InState
		case diagram.Remove:
			finished = !now.InState
		case diagram.Replace:
			finished = finished || (now.InState && now.PhysicalID != change.PhysicalID)
		}
		switch {
		case model.ResourceStatus(now.Status).Failed() || (!finished && heard.StartedAt != nil):
			report.Failed = append(report.Failed, change)
		case finished:
			report.Finished = append(report.Finished, change)
		default:
			report.NeverStarted = append(report.NeverStarted, change)
		}
	}
	return report, err
}

func byAddress(resources []store.Resource) map[string]store.Resource {
	indexed := make(map[string]store.Resource, len(resources))
	for _, resource := range resources {
		indexed[resource.Address] = resource
	}
	return indexed
}
