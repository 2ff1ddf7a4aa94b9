package views

import (
	"strings"
	"testing"
	"time"

	"github.com/a-h/templ"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/diagram"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views/i18n"
)

func inEnglish(t *testing.T, component templ.Component) string {
	var html strings.Builder
	require.NoError(t, component.Render(WithVisit(t.Context(), Visit{Lang: i18n.English, Actor: model.Actor{ID: "1", Admin: true}}), &html))
	return html.String()
}

func TestEventRowNamesItsTypeOnce(t *testing.T) {
	event := model.Event{
		Type: model.EventType(model.ResourceCreated), NodeName: "network", ResourceType: "huaweicloud_vpc",
		Message: problem.Say("stacks.event.created", "type", "huaweicloud_vpc"),
	}
	row := inEnglish(t, EventRow(event))
	assert.Equal(t, 1, strings.Count(row, "huaweicloud_vpc"))
	assert.Equal(t, 1, strings.Count(row, "Created"))
}

func TestMessageCannotPassForAnEventInTheTimeline(t *testing.T) {
	event := model.Event{
		Number: 7, Type: model.EventError, Time: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		Message: problem.Say("stacks.engine_failed", "text", "one\r\n2026-01-02T03:04:06Z  #8  STATUS"),
	}
	assert.Equal(t, "2026-01-02T03:04:05Z  #7  ERROR  OpenTofu failed: one\n    2026-01-02T03:04:06Z  #8  STATUS\n", TimelineEntry(i18n.English, event))
}

func TestPlanWarnsOfDataLossAndShowsThatASecretChanges(t *testing.T) {
	plan := model.PlanDetail{
		Plan: model.Plan{Status: model.PlanAvailable, Summary: model.PlanSummary{Replace: 1}},
		Changes: []model.Change{{NodeName: "database", Action: diagram.Replace, HoldsData: true, Attributes: []model.AttributeChange{
			{Path: "password", Before: new(""), After: new(""), Secret: true},
			{Path: "zone", Before: new("a"), After: new("b"), ForcesReplacement: true},
		}}},
	}
	assert.Regexp(t, `(?s)destroys 1 resource that holds data.*zone.*Forces replacement.*password.*Secret, changed.*name="confirm"[^>]* required`,
		inEnglish(t, PlanPage(plan, 1, Form{})))
}

func TestHeldRunLeadsToItsPlan(t *testing.T) {
	state := StackState{Snapshot: model.Snapshot{Stack: model.Stack{Status: model.RollbackFailed}, HeldPlanID: "held"}}
	assert.Regexp(t, `(?s)stopped to ask.*href="/plans/held"`, inEnglish(t, StackHeader(state)))
}

func TestKubernetesObjectsAreNamedByKind(t *testing.T) {
	for id, want := range map[string]string{
		"v1/ConfigMap/default/settings": "ConfigMap", "apps/v1/Deployment/shop/web": "Deployment", "v1/Namespace/shop": "Namespace", "": "k8s_object",
	} {
		assert.Equal(t, want, changedKind(model.Change{Type: "k8s_object", PhysicalID: id}), id)
	}
	assert.Equal(t, "local_file", kindOf("local_file", "/Users/file"))
}

func TestAKindIsShownUnlessTheNameHoldsIt(t *testing.T) {
	for name, shown := range map[string]bool{
		"network":                         true,
		"my_huaweicloud_vpc.main":         true,
		"huaweicloud_vpc.main":            false,
		"module.net.huaweicloud_vpc.main": false,
	} {
		assert.Equal(t, shown, inEnglish(t, kindBeside(name, "huaweicloud_vpc")) != "", name)
	}
}
