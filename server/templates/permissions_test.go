package templates

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/store"
)

func TestAViewerReadsTheLibraryAndEachRefusedChangeIsTraced(t *testing.T) {
	s, ctx := setup(t), t.Context()
	viewer := model.Actor{ID: "2", Name: "viewer", Roles: map[string]model.Role{"staging": model.Viewer}}
	id := must(s.Upload(ctx, author, file("net.yaml", network))).ID
	require.NoError(t, errOf(s.Open(ctx, viewer, id, 0)))

	_, _, keeping := s.KeepDraft(ctx, viewer, model.KeptDraft{Subject: id, Tab: "a"})
	for _, err := range []error{
		keeping,
		s.DiscardDraft(ctx, viewer, id),
		errOf(s.Upload(ctx, viewer, file("other.yaml", network))),
		errOf(s.UploadVersion(ctx, viewer, id, file("net.yaml", network))),
		errOf(s.Save(ctx, viewer, Draft{Text: network})),
		errOf(s.Save(ctx, viewer, Draft{Text: network + "#", TemplateID: id})),
		s.SetDescription(ctx, viewer, id, "mine"),
		s.DeleteVersion(ctx, viewer, id, 1),
		s.Delete(ctx, viewer, id),
	} {
		refused(t, err, "auth.author_required")
	}
	for operation, wanted := range map[string]int{
		"createTemplate": 3, "createTemplateVersion": 2, "updateTemplate": 1, "deleteTemplateVersion": 1, "deleteTemplate": 1,
	} {
		traces, err := s.store.Traces(ctx, store.TraceFilter{Name: operation}, 0, 10)
		require.NoError(t, err)
		assert.Len(t, traces, wanted, operation)
	}
}
