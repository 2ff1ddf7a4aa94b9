package templates

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/store"
)

func newUser(t *testing.T, s *Service, name string) model.Actor {
	require.NoError(t, s.store.ReplaceSetupToken(t.Context(), "", name))
	require.NoError(t, s.store.CreateFirstAdmin(t.Context(), name, &store.User{ID: name + "-id", Name: name, SignInName: name}))
	return model.Actor{ID: name + "-id", Name: name, Roles: author.Roles}
}

func TestDraftsBelongToOneUserAndNoTabOverwritesAnother(t *testing.T) {
	s, ctx := setup(t), t.Context()
	first, second := newUser(t, s, "first"), newUser(t, s, "second")
	id := must(s.Upload(ctx, first, file("net.yaml", network))).ID
	keep := func(tab, text string, seen model.KeptDraft) (model.KeptDraft, bool) {
		draft := model.KeptDraft{Subject: id, Tab: tab, ID: seen.ID, Revision: seen.Revision, BaseVersion: 1}
		if text != "" {
			draft.Files = map[string]string{"": text}
		}
		current, kept, err := s.KeepDraft(ctx, first, draft)
		require.NoError(t, err)
		return current, kept
	}

	stamp, kept := keep("a", "一", model.KeptDraft{})
	require.True(t, kept)
	_, kept = keep("a", "二", model.KeptDraft{})
	require.True(t, kept, "a tab that missed a reply goes on")
	_, kept = keep("b", "", stamp)
	require.False(t, kept, "nor may it remove what it has not seen")
	rival, kept := keep("b", "三", stamp)
	require.False(t, kept)
	require.Equal(t, "二", rival.Files[""])
	_, kept = keep("b", "二三", rival)
	require.True(t, kept)

	require.Nil(t, must(s.KeptDraft(ctx, second, id)))
	require.Empty(t, must(s.KeptDrafts(ctx, second)))
	require.NoError(t, s.DiscardDraft(ctx, second, id))
	require.Equal(t, "net", must(s.KeptDrafts(ctx, first))[0].TemplateName)

	require.NoError(t, s.Delete(ctx, first, id))
	require.Equal(t, "二三", must(s.KeptDraft(ctx, first, id)).Files[""], "it outlives its template")
	require.NoError(t, s.DiscardDraft(ctx, first, id))
	require.Empty(t, must(s.KeptDrafts(ctx, first)))

	_, _, err := s.KeepDraft(ctx, first, model.KeptDraft{Subject: "../x", Tab: "a"})
	refused(t, err, "teamwork.bad_id")
	_, _, err = s.KeepDraft(ctx, first, model.KeptDraft{Subject: id, Tab: "a", Files: map[string]string{"": strings.Repeat("x", limits.FileBytes.Value()+1)}})
	require.Equal(t, TooLarge(), err)
}

func TestPresenceIsSharedThroughTheStoreAndExpires(t *testing.T) {
	s, ctx := setup(t), t.Context()
	first, second := newUser(t, s, "first"), newUser(t, s, "second")
	id := must(s.Upload(ctx, first, file("net.yaml", network))).ID
	otherServer := New(s.store, s.types)

	must(otherServer.Attend(ctx, second, id, "a"))
	require.True(t, must(otherServer.Attend(ctx, second, id, "b")).Elsewhere)
	must(otherServer.Save(ctx, second, Draft{TemplateID: id, BaseVersion: 1, Text: network + "# more"}))
	require.Equal(t, model.Company{Others: []string{"second"}, Latest: 2, Author: "second"}, must(s.Attend(ctx, first, id, "c")))

	require.NoError(t, s.Leave(ctx, second, id, "a"))
	require.Empty(t, must(s.store.Presences(ctx, id, store.Now().Add(presenceLifetime+time.Second))))
	require.NoError(t, s.store.PutPresence(ctx, store.Presence{TemplateID: id, UserID: second.ID, Tab: "b", ExpiresAt: store.Now()}))
	require.Empty(t, must(s.Attend(ctx, first, id, "c")).Others)
}
