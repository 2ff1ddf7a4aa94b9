package views

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/diagram"
	"stackwright/server/model"
)

// HookView is a hook, shown at one of its versions. Trials is nil unless that version was tried.
type HookView struct {
	Hook     model.Hook
	Versions []model.HookVersion
	Policy   model.HookPolicy
	Trials   []model.HookTrial
}

// HookEditing is the state of the editor. Hook is zero for a new one, and Trials is nil unless the text was tried.
type HookEditing struct {
	Hook     model.Hook
	Examples []model.HookExample
	// Upload takes a file in place of typed text.
	Upload bool
	Trials []model.HookTrial
}

// HookURL is a hook's page, at a version or, for "", at the default one.
func HookURL(id, version string) string { return Address(hookPath(id), "version", version) }

func hookPath(id string) string { return "/hooks/" + url.PathEscape(id) }

func (e HookEditing) address(upload bool) string {
	path := "/hooks/new"
	if e.Hook.ID != "" {
		path = hookPath(e.Hook.ID) + "/versions/new"
	}
	if upload {
		return Address(path, "from", "file")
	}
	return path
}

// editURL starts a version from the one shown. A policy of several files is replaced by uploading another.
func (v HookView) editURL() string {
	if len(v.Policy.Modules) > 1 {
		return HookEditing{Hook: v.Hook}.address(true)
	}
	return Address(HookEditing{Hook: v.Hook}.address(false), "version", v.Policy.Version)
}

// HookEffect is a hook's two settings as one choice: NONE, WARN or FAIL.
func HookEffect(hook model.Hook) string {
	if hook.Target == model.TargetNone {
		return string(model.TargetNone)
	}
	return string(hook.Mode)
}

func hookLook(hook model.Hook) look {
	switch {
	case hook.Target == model.TargetNone:
		return look{"hooks.effect.off", "neutral", "shield-off"}
	case hook.Mode == model.ModeFail:
		return look{"hooks.effect.blocks", "danger", "shield-x"}
	}
	return look{"hooks.effect.warns", "warning", "shield-alert"}
}

func verdictLook(verdict model.Verdict) look {
	switch {
	case verdict.Outcome == model.HookPassed:
		return look{"hooks.verdict.passed", "success", "shield-check"}
	case verdict.Blocks():
		return look{"hooks.effect.blocks", "danger", "shield-x"}
	}
	return look{"hooks.effect.warns", "warning", "shield-alert"}
}

var trialLooks = map[model.HookOutcome]look{
	model.HookPassed: {"hooks.trial.passes", "success", "shield-check"},
	model.HookFailed: {"hooks.trial.fails", "danger", "shield-x"},
	model.HookBroken: {"hooks.trial.breaks", "danger", "circle-alert"},
}

func trialSummary(ctx context.Context, trials []model.HookTrial) string {
	stopped := slices.DeleteFunc(slices.Clone(trials), func(trial model.HookTrial) bool { return trial.Verdict.Outcome == model.HookPassed })
	return t(ctx, "hooks.trial.summary", "stopped", strconv.Itoa(len(stopped)), "tried", strconv.Itoa(len(trials)))
}

func hookTrail(ctx context.Context) []Link { return []Link{{t(ctx, "nav.hooks"), "/hooks"}} }

func policyLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

func editorLineURL(line int) string { return "#line-" + strconv.Itoa(line) }

// gravestVerdicts puts what blocks first, and what passed last.
func gravestVerdicts(verdicts []model.Verdict) []model.Verdict {
	rank := func(verdict model.Verdict) int {
		return slices.Index([]string{"danger", "warning", "success"}, verdictLook(verdict).Tone)
	}
	return slices.SortedStableFunc(slices.Values(verdicts), func(a, b model.Verdict) int { return rank(a) - rank(b) })
}

// withFindings adds to a plan's marks what hooks have against each node.
func withFindings(ctx context.Context, marks diagram.Marks, verdicts []model.Verdict) diagram.Marks {
	marks = maps.Clone(marks)
	for _, verdict := range gravestVerdicts(verdicts) {
		for _, finding := range verdict.Findings {
			shown := diagram.Finding{Blocks: verdict.Blocks(), Text: t(ctx, "hooks.finding", "name", verdict.HookName, "text", say(ctx, verdict.About(finding)))}
			if mark, drawn := marks[finding.NodeID]; drawn && !slices.Contains(mark.Findings, shown) {
				mark.Findings = append(mark.Findings, shown)
				marks[finding.NodeID] = mark
			}
		}
	}
	return marks
}
