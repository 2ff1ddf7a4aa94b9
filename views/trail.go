package views

import (
	"context"
	"maps"
	"net/url"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// Trail is a search of the audit trail: its address's query, and what it found or why it was refused.
type Trail struct {
	Query   url.Values
	Facets  model.TraceFacets
	Page    model.TracePage
	Refusal *problem.Refusal
}

// address keeps the search's filters, and adds alternating names and values.
func (v Trail) address(path string, more ...string) string {
	for _, name := range []string{"q", "show", "user", "operation", "type", "environment", "from", "until"} {
		more = append(more, name, v.Query.Get(name))
	}
	return Address(path, more...)
}

func (v Trail) filtered() bool { return v.address("") != "" }

// facet is the control that chooses among values. The chosen one is offered even if no trace has it.
func (v Trail) facet(ctx context.Context, name, label string, values []string) control {
	options := []option{{"", t(ctx, "audit.any")}}
	if chosen := v.Query.Get(name); chosen != "" && !slices.Contains(values, chosen) {
		options = append(options, option{chosen, chosen})
	}
	for _, value := range values {
		options = append(options, option{value, value})
	}
	return control{Name: name, Label: label, Options: options}
}

var ratingLooks = map[model.Rating]look{
	model.RatedNormal:   {"audit.rating.normal", "success", "circle-check"},
	model.RatedWarning:  {"audit.rating.warning", "warning", "ban"},
	model.RatedIncident: {"audit.rating.incident", "danger", "circle-alert"},
}

func ratingOptions(ctx context.Context) []option {
	options := []option{{"", t(ctx, "audit.any")}}
	for _, rating := range []model.Rating{model.RatedNormal, model.RatedWarning, model.RatedIncident} {
		options = append(options, option{string(rating), t(ctx, ratingLooks[rating].Code)})
	}
	return options
}

func nobodyOf(ctx context.Context, trace model.Trace) string {
	if trace.Origin.Channel == model.BySystem {
		return t(ctx, "audit.system")
	}
	return t(ctx, "audit.stranger")
}

type traceField struct{ Name, Value string }

// traceFields lists what a row leaves out, under the names that an export gives it.
func traceFields(trace model.Trace) []traceField {
	var fields []traceField
	for _, name := range slices.Sorted(maps.Keys(trace.Request)) {
		fields = append(fields, traceField{"request." + name, trace.Request[name]})
	}
	fields = append(fields, []traceField{
		{"message_code", trace.Message.Code}, {"resource_id", trace.ResourceID}, {"resource_account_id", trace.Account},
		{"trace_type", string(trace.Origin.Channel)}, {"access_key_id", trace.Origin.AccessKey},
		{"request_id", trace.Origin.RequestID}, {"trace_id", trace.ID},
	}...)
	return slices.DeleteFunc(fields, func(field traceField) bool { return field.Value == "" })
}
