package views

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/model"
)

// shownChanges is how much of a group's plan a preview shows. The rest is on the plan's own page.
const shownChanges = 12

// RolloutView is an operation of a set and, while it waits for review, its plans.
type RolloutView struct {
	model.OperationDetail
	Groups []model.PlanGroup
}

// RolloutState names what the part of an operation's page that is not live depends on.
func RolloutState(operation model.OperationDetail) string {
	if operation.Can.Proceed {
		return operation.PlansDigest
	}
	return "other"
}

// previewing reports whether the operation has yet to change anything.
func (v RolloutView) previewing() bool {
	return v.Preview && v.Status.Live() && v.Stage != model.StageRolling && v.Status != model.OperationStopping
}

// progress counts the targets that the present stage is done with.
func (v RolloutView) progress() (done int) {
	for _, target := range v.Items {
		if target.Status == model.InstanceComplete || target.Status == model.InstanceFailed ||
			(v.Stage == model.StagePreviewing && target.Step == model.StepPlanned) {
			done++
		}
	}
	return done
}

// destroyed counts the resources that the plans would remove or replace.
func (v RolloutView) destroyed() (count int) {
	for _, target := range v.Items {
		if target.Status == model.InstanceWaiting {
			count += target.Summary.Remove + target.Summary.Replace
		}
	}
	return count
}

func (v RolloutView) unplannable() (count int) {
	for _, group := range v.Groups {
		if !group.Failure.IsZero() {
			count += len(group.Targets)
		}
	}
	return count
}

func (v RolloutView) canaryOptions(ctx context.Context) []option {
	options := []option{{"", t(ctx, "rollout.pace.no_canary")}}
	for _, target := range v.Items {
		if target.Status != model.InstanceComplete {
			options = append(options, option{target.EnvironmentID, cellName(target.Cell)})
		}
	}
	return options
}

// PaceForm starts from the pace of the newest operation that was given one, or else from a canary and one at a time.
func PaceForm(operation model.OperationDetail, history []model.SetOperation) Form {
	pace := model.SetPreferences{Canary: true}
	if i := slices.IndexFunc(history, func(o model.SetOperation) bool {
		return o.Preferences.ConcurrentCount != nil || o.Preferences.ConcurrentPercent != nil
	}); i >= 0 {
		pace = history[i].Preferences
	} else {
		pace.Mode = model.SoftTolerance
	}
	regions := slices.Clone(operation.Regions)
	slices.SortStableFunc(regions, func(a, b string) int {
		// A region that the earlier order lacks has the index -1, and so goes last.
		return cmp.Compare(uint(slices.Index(pace.RegionOrder, a)), uint(slices.Index(pace.RegionOrder, b)))
	})
	values := url.Values{
		"regionOrder": regions, "regionConcurrency": {string(cmp.Or(pace.RegionConcurrency, model.RegionsInSequence))},
		"mode": {string(cmp.Or(pace.Mode, model.StrictTolerance))},
	}
	setAmount(values, "concurrency", pace.ConcurrentCount, pace.ConcurrentPercent, 1)
	setAmount(values, "tolerance", pace.ToleranceCount, pace.TolerancePercent, 0)
	for _, target := range operation.Items {
		if pace.Canary && len(operation.Items) > 1 && target.Status == model.InstanceWaiting && (!values.Has("canary") || target.EnvironmentID == pace.CanaryID) {
			values.Set("canary", target.EnvironmentID)
		}
	}
	return Form{Values: values}
}

func setAmount(values url.Values, name string, count, percent *int, fallback int) {
	values.Set(name, strconv.Itoa(*cmp.Or(count, percent, &fallback)))
	if percent != nil {
		values.Set(name+"Unit", "percent")
	}
}

// paceSummary words the preferences that an operation runs with.
func paceSummary(ctx context.Context, operation model.OperationDetail) string {
	pace := operation.Preferences
	amount := func(count, percent *int, fallback int) string {
		if percent != nil {
			return strconv.Itoa(*percent) + "%"
		}
		return strconv.Itoa(*cmp.Or(count, &fallback))
	}
	var parts []string
	if pace.Canary {
		parts = append(parts, t(ctx, "rollout.summary.canary"))
	}
	parts = append(parts, t(ctx, "rollout.summary.concurrency", "amount", amount(pace.ConcurrentCount, pace.ConcurrentPercent, 1)))
	if len(operation.Regions) > 1 && pace.RegionConcurrency == model.RegionsInParallel {
		parts = append(parts, t(ctx, "rollout.summary.parallel"))
	} else if len(operation.Regions) > 1 {
		parts = append(parts, t(ctx, "rollout.summary.sequential"))
	}
	if tolerated := amount(pace.ToleranceCount, pace.TolerancePercent, 0); tolerated == "0" || tolerated == "0%" {
		parts = append(parts, t(ctx, "rollout.summary.first_failure"))
	} else {
		parts = append(parts, t(ctx, "rollout.summary.tolerance", "amount", tolerated))
	}
	return strings.Join(parts, " · ")
}

// targetNote is one thing to say, with all the targets that it is true of.
type targetNote struct {
	Look    look
	Text    string
	Targets []Link
}

// mergeNotes joins the notes that say the same, and puts failures first.
func mergeNotes(notes []targetNote) (merged []targetNote) {
	type saying struct {
		look look
		text string
	}
	places := map[saying]int{}
	for _, note := range notes {
		if i, ok := places[saying{note.Look, note.Text}]; ok {
			merged[i].Targets = append(merged[i].Targets, note.Targets...)
		} else {
			places[saying{note.Look, note.Text}], merged = len(merged), append(merged, note)
		}
	}
	slices.SortStableFunc(merged, func(a, b targetNote) int {
		return slices.Index(legendTones, b.Look.Tone) - slices.Index(legendTones, a.Look.Tone)
	})
	return merged
}

func checkNotes(ctx context.Context, checks []model.TargetCheck) (notes []targetNote) {
	for i, cell := range checkGrid(checks).Cells {
		text := say(ctx, checks[i].Check.Message)
		if cell.EnvironmentID == "" {
			text = t(ctx, "rollout.check.missing_help")
		}
		notes = append(notes, targetNote{cell.Look, text, []Link{{cellName(cell.Cell), cell.URL}}})
	}
	return mergeNotes(notes)
}

// notes are about the targets that need someone: those that failed, and those that wait for an approval.
func (v RolloutView) notes(ctx context.Context) (notes []targetNote) {
	for _, target := range v.Items {
		if l := targetLook(v.SetOperation, target); l.Tone == "danger" || l == stepLooks[model.StepApproval] {
			notes = append(notes, targetNote{l, say(ctx, target.StatusMessage), []Link{{cellName(target.Cell), targetURL(target)}}})
		}
	}
	return mergeNotes(notes)
}

func groupLook(group model.PlanGroup) look {
	switch {
	case !group.Failure.IsZero():
		return look{"rollout.group.failed", "danger", "circle-x"}
	case group.Odd:
		return look{"rollout.group.odd", "warning", "git-compare"}
	case len(group.Targets) == 1:
		return look{"rollout.status.planned", "accent", "file-check"}
	}
	return look{"rollout.group.alike", "accent", "equal"}
}

func groupLinks(group model.PlanGroup) (links []Link) {
	for _, target := range group.Targets {
		link := Link{cellName(target.Cell), EnvironmentURL(target.EnvironmentID)}
		if target.PlanID != "" {
			link.URL = PlanURL(target.PlanID)
		}
		links = append(links, link)
	}
	return links
}

func summaryTallies(summary model.PlanSummary) (tallies []tally) {
	for _, count := range actionCounts(summary) {
		if count.Number > 0 {
			tallies = append(tallies, tally(count))
		}
	}
	return tallies
}
