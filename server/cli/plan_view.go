package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"stackwright/server/api/wire"
	"stackwright/server/model"
)

// look is how an action is shown. The sign and the word say all that the colour does.
type look struct {
	sign, word string
	colour     colour
}

var looks = map[string]look{
	"add": {"+", "add", green}, "change": {"~", "change", yellow}, "replace": {"-/+", "replace", magenta}, "remove": {"-", "delete", red},
	"import": {"<-", "import", cyan}, "keep": {"->", "keep, and stop managing", cyan},
	"drifted": {"~", "changed", yellow}, "missing": {"-", "deleted", red},
}

func (r *remote) showPlan(plan wire.PlanDetail) {
	s := r.screen
	s.line(bold.of("Plan %s for %s", plan.Name, stackTitle(plan.Stack)))
	if plan.Status == string(model.PlanFailed) {
		r.printProblems(r.stderr, plan.Problems)
		return
	}
	if len(plan.Drift) > 0 {
		s.section("Changed outside the stack")
		s.changes(plan.Drift)
	}
	if len(plan.Changes)+len(plan.Moves) > 0 {
		s.section("Resources")
		for _, move := range plan.Moves {
			s.line(cyan.of("  => %s is now %s", move.From, move.To))
		}
		s.changes(plan.Changes)
	}
	if len(plan.Outputs) > 0 {
		s.section("Outputs")
		s.attributes("  ", plan.Outputs)
	}
	if len(plan.Verdicts) > 0 {
		s.section("Hooks")
		s.verdicts(plan.Verdicts)
	}
	if len(plan.Problems) > 0 {
		s.section("Warnings")
		r.printProblems(s.out, plan.Problems)
	}
	s.line()
	s.line(bold.of("Plan: %s.", tally(plan.Summary)))
	if plan.Destroy {
		s.line(red.of("It deletes the stack."))
	}
	if plan.Cost != nil {
		s.line(costText(*plan.Cost))
	}
	if plan.Approval.Awaited {
		s.line(yellow.of("It awaits the approval of someone other than %s.", plan.CreatedBy))
	} else if plan.Approval.By != "" {
		s.line("Approved by ", plan.Approval.By, ".")
	}
}

func stackTitle(stack wire.Stack) string {
	if stack.Simulated {
		return fmt.Sprintf("%s in %s (simulated)", stack.Name, stack.Environment)
	}
	return stack.Name + " in " + stack.Environment
}

func (s *screen) section(title string) {
	s.line()
	s.line(tinted{bold, title})
}

func (s *screen) changes(changes []wire.Change) {
	for _, change := range changes {
		shown := cmp.Or(looks[change.Action], look{"?", change.Action, plain})
		if change.Imported && change.Action != "import" {
			shown.word = "import and " + shown.word
		}
		name := cmp.Or(change.Node, change.Address)
		heading := []any{shown.colour.of("  %s %s: %s", shown.sign, name, shown.word)}
		if name != change.Address {
			heading = append(heading, faint.of("  %s", change.Address))
		}
		s.line(heading...)
		if change.HoldsData {
			s.line(red.of("      ! its data will be lost"))
		}
		if change.Reason != "" {
			s.line(shown.colour.of("      ! %s", change.Reason))
		}
		s.attributes("      ", change.Attributes)
	}
}

func (s *screen) attributes(indent string, attributes []wire.AttributeChange) {
	for _, attribute := range attributes {
		var forces tinted
		if attribute.ForcesReplacement {
			forces = red.of("  (forces replacement)")
		}
		before, after := sideText(attribute.Before, attribute.Secret), sideText(attribute.After, attribute.Secret)
		if attribute.Unknown {
			after = "(known after apply)"
		}
		switch {
		case attribute.After != nil && attribute.Before != nil && !attribute.Unknown && strings.Contains(*attribute.Before+*attribute.After, "\n"):
			s.line(indent, yellow.of("~ "), attribute.Path, ":", forces)
			s.difference(indent+"    ", *attribute.Before, *attribute.After)
		case attribute.Before == nil && attribute.After != nil && strings.Contains(*attribute.After, "\n"):
			s.line(indent, green.of("+ "), attribute.Path, ":", forces)
			s.wholeText(indent+"    ", green, "+", *attribute.After)
		case after == "" && attribute.Before != nil && strings.Contains(*attribute.Before, "\n"):
			s.line(indent, red.of("- "), attribute.Path, ":", forces)
			s.wholeText(indent+"    ", red, "-", *attribute.Before)
		case before == "":
			s.line(indent, green.of("+ "), attribute.Path, " = ", cmp.Or(after, "null"), forces)
		case after == "":
			s.line(indent, red.of("- "), attribute.Path, " = ", before, forces)
		default:
			s.line(indent, yellow.of("~ "), attribute.Path, " = ", before, " -> ", after, forces)
		}
	}
}

// sideText is empty for a side that does not exist.
func sideText(value *string, secret bool) string {
	switch {
	case value == nil:
		return ""
	case secret:
		return "(secret)"
	}
	return legible(*value)
}

// legible quotes a value that would otherwise look like another.
func legible(value string) string {
	if value == "" || value != strings.TrimSpace(value) || strings.ContainsFunc(value, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(value)
	}
	return value
}

func (s *screen) wholeText(indent string, tint colour, sign, text string) {
	for line := range strings.Lines(text) {
		s.line(indent, tinted{tint, sign + strings.TrimRight(line, "\r\n")})
	}
}

func (s *screen) difference(indent, before, after string) {
	_, hunks, _ := strings.Cut(udiff.Unified("", "", before+"\n", after+"\n"), "+++ \n")
	tints := map[byte]colour{'+': green, '-': red, '@': faint}
	for line := range strings.Lines(hunks) {
		s.line(indent, tinted{tints[line[0]], strings.TrimSuffix(line, "\n")})
	}
}

func (s *screen) verdicts(verdicts []wire.Verdict) {
	for _, verdict := range verdicts {
		outcome := yellow.of("warns")
		if verdict.Blocks {
			outcome = red.of("blocks")
		} else if verdict.Outcome == string(model.HookPassed) {
			outcome = green.of("passed")
		}
		s.line("  ", verdict.Hook, " ", verdict.Version, " ", outcome, "  ", verdict.Message)
		for _, finding := range verdict.Findings {
			s.line("      ! ", cmp.Or(finding.Node, finding.Address), ": ", finding.Message)
		}
		if verdict.MoreFindings > 0 {
			s.line("      and ", verdict.MoreFindings, " more")
		}
	}
}

func tally(summary wire.PlanSummary) string {
	var parts []string
	verbs := []string{"add", "change", "replace", "delete", "import", "keep"}
	for i, count := range []int{summary.Add, summary.Change, summary.Replace, summary.Remove, summary.Import, summary.Keep} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", count, verbs[i]))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no resource changes")
}

func costText(cost wire.Cost) string {
	difference := cost.Difference
	if !strings.HasPrefix(difference, "-") {
		difference = "+" + difference
	}
	text := fmt.Sprintf("Cost: %s -> %s %s a month (%s)", cost.Before, cost.After, cost.Currency, difference)
	if cost.Illustrative {
		text += ", at sample prices"
	}
	if cost.Unpriced > 0 {
		text += fmt.Sprintf(", without %d unpriced", cost.Unpriced)
	}
	if cost.Metered > 0 {
		text += fmt.Sprintf(", without the metered use of %d", cost.Metered)
	}
	return text + "."
}

func statusText(status string) tinted {
	switch {
	case strings.HasSuffix(status, "_FAILED"), status == string(model.EventError):
		return tinted{red, status}
	case strings.HasSuffix(status, "_IN_PROGRESS"):
		return tinted{cyan, status}
	case status == string(model.RollbackComplete), status == string(model.EventWarning), status == string(model.EventDrift):
		return tinted{yellow, status}
	case strings.HasSuffix(status, "_COMPLETE"):
		return tinted{green, status}
	}
	return tinted{plain, status}
}
