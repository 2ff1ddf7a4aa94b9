package views

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"stackwright/server/model"
	"stackwright/views/i18n"
)

var routineCodes = []string{
	"stacks.event.creating", "stacks.event.created", "stacks.event.create_failed",
	"stacks.event.updating", "stacks.event.updated", "stacks.event.update_failed",
	"stacks.event.deleting", "stacks.event.deleted", "stacks.event.delete_failed",
	"scripts.step.started", "scripts.step.finished", "scripts.step.failed",
}

// routine reports whether an event's badge and kind say all that its message does.
func routine(event model.Event) bool { return slices.Contains(routineCodes, event.Message.Code) }

// printed reports whether an event is a line of a script's output.
func printed(event model.Event) bool { return event.Message.Code == "scripts.line" }

// eventKind is the type of an event's resource, or nothing where the message that is shown names it.
func eventKind(event model.Event) string {
	kind, named := event.Message.Args["type"]
	if named && !routine(event) || event.Message.Args["script"] != "" {
		return ""
	}
	return cmp.Or(kind, kindAt(event.Address, event.ResourceType, event.PhysicalID))
}

// TimelineHeading opens the plain text of a stack's events.
func TimelineHeading(lang i18n.Lang, stack model.Stack) string {
	environment := stack.EnvironmentName
	if stack.Simulated {
		environment += " (" + lang.T("console.simulated") + ")"
	}
	return lang.T("operations.timeline.heading", "name", stack.Name, "environment", environment) + "\n\n"
}

// TimelineEntry is an event as plain text. Further lines of a message are indented, so none can pass for an event.
func TimelineEntry(lang i18n.Lang, event model.Event) string {
	fields := []string{
		event.Time.UTC().Format(time.RFC3339), "#" + strconv.FormatInt(event.Number, 10), string(event.Type),
		instanceName(event.NodeName, event.Address), lang.Say(event.Message), event.PhysicalID,
	}
	if event.Elapsed > 0 {
		fields = append(fields, event.Elapsed.Round(time.Millisecond).String())
	}
	entry := strings.Join(slices.DeleteFunc(fields, func(field string) bool { return field == "" }), "  ")
	return strings.Join(strings.FieldsFunc(entry, func(r rune) bool { return r == '\n' || r == '\r' }), "\n    ") + "\n"
}
