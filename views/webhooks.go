package views

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"stackwright/server/model"
)

// WebhookURL is the page of a webhook.
func WebhookURL(id string) string { return "/webhooks/" + url.PathEscape(id) }

// webhookTrail leads to the list and, for a webhook that exists, on to its page.
func webhookTrail(ctx context.Context, webhook model.Webhook) []Link {
	trail := []Link{{t(ctx, "nav.webhooks"), "/webhooks"}}
	if webhook.ID != "" {
		trail = append(trail, Link{webhook.Name, WebhookURL(webhook.ID)})
	}
	return trail
}

var deliveryLooks = map[model.DeliveryStatus]look{
	model.DeliveryPending: {"webhooks.status.pending", "warning", "clock"},
	model.DeliveryDone:    {"webhooks.status.delivered", "success", "circle-check"},
	model.DeliveryFailed:  {"webhooks.status.failed", "danger", "circle-alert"},
}

func webhookLook(webhook model.Webhook) look {
	if webhook.Enabled {
		return look{"webhooks.enabled", "success", "circle-check"}
	}
	return look{"webhooks.disabled", "neutral", "pause"}
}

func noticeKinds(ctx context.Context, kinds ...string) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = t(ctx, "webhooks.kind."+kind)
	}
	return strings.Join(names, " · ")
}

func watchedEnvironments(ctx context.Context, webhook model.Webhook, environments []model.Environment) string {
	if len(webhook.EnvironmentIDs) == 0 {
		return t(ctx, "webhooks.all_environments")
	}
	var names []string
	for _, environment := range environments {
		if slices.Contains(webhook.EnvironmentIDs, environment.ID) {
			names = append(names, environment.Name)
		}
	}
	if len(names) == 0 {
		return t(ctx, "webhooks.no_environments")
	}
	return model.SomeNames(names)
}

func watchesOnlyDeleted(webhook model.Webhook, environments []model.Environment) bool {
	return len(webhook.EnvironmentIDs) > 0 &&
		!slices.ContainsFunc(environments, func(each model.Environment) bool { return slices.Contains(webhook.EnvironmentIDs, each.ID) })
}

func webhookURLControl(ctx context.Context, webhook model.Webhook) control {
	address := control{
		Name: "url", Label: t(ctx, "webhooks.url"), Type: "url", Secret: true, Mono: true, Required: webhook.ID == "",
		Placeholder: "https://", Help: []string{t(ctx, "webhooks.url_help")},
	}
	if webhook.ID != "" {
		address.Placeholder, address.Note = webhook.Origin+"/…", t(ctx, "webhooks.url_kept")
	}
	return address
}
