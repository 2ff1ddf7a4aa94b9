package console_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/servertest"
	"stackwright/views"
)

func TestEditingAWebhookWhoseEnvironmentIsGoneDoesNotWidenIt(t *testing.T) {
	t.Parallel()
	s, ctx := servertest.Start(t), t.Context()
	chosen := []string{s.Local.ID}
	webhook, _, err := s.Webhooks.Create(ctx, s.Admin, model.WebhookSettings{Name: "chat", URL: s.URL, Kinds: []string{model.NoticeDriftFound}, EnvironmentIDs: chosen})
	require.NoError(t, err)
	require.NoError(t, s.Environments.Delete(ctx, s.Admin, s.Local.ID))

	admin, form := newAdmin(t, s), views.WebhookURL(webhook.ID)+"/edit"
	assert.Contains(t, admin.page(form), `value="`+s.Local.ID+`" checked`)
	admin.submit(form, "name", "renamed", "kinds", model.NoticeDriftFound, "environments", s.Local.ID)
	saved := must(s.Webhooks.Get(ctx, s.Admin, webhook.ID))
	assert.Equal(t, []any{"renamed", chosen}, []any{saved.Name, saved.EnvironmentIDs})
}
