package templates

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/auth"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// maxDrafts is how many drafts one user may have.
const maxDrafts = 200

// browserID is the form of the IDs that a browser makes up, for a tab or a new design.
var browserID = regexp.MustCompile(`^[\w.-]{1,100}$`)

// KeptDraft returns the actor's draft of a subject, or nil.
func (s *Service) KeptDraft(ctx context.Context, actor model.Actor, subject string) (*model.KeptDraft, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	return loadDraft(ctx, s.store, actor, subject)
}

func loadDraft(ctx context.Context, db *store.Store, actor model.Actor, subject string) (*model.KeptDraft, error) {
	row, err := db.Draft(ctx, actor.ID, subject)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	draft := &model.KeptDraft{
		Subject: row.Subject, ID: row.ID, Revision: row.Revision, Tab: row.Tab,
		Format: model.TemplateFormat(row.Format), BaseVersion: row.BaseVersion, UpdatedAt: row.UpdatedAt,
	}
	return draft, json.Unmarshal(row.Files, &draft.Files)
}

// KeepDraft stores a draft, or removes it when it has no files. Its ID and Revision are those that the writer last
// saw. If another tab has written since, nothing changes: kept is false, and current is that tab's draft.
// Otherwise current has the new ID and Revision, and no files.
func (s *Service) KeepDraft(ctx context.Context, actor model.Actor, draft model.KeptDraft) (current model.KeptDraft, kept bool, err error) {
	if err := auth.MayAuthor(actor); err != nil {
		return current, false, err
	}
	files, err := encodeDraft(draft)
	if err != nil {
		return current, false, err
	}
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.LockDrafts(ctx, actor.ID); err != nil {
			return err
		}
		stored, err := loadDraft(ctx, tx, actor, draft.Subject)
		switch {
		case err != nil:
			return err
		case stored != nil && stored.Tab != draft.Tab && (stored.ID != draft.ID || stored.Revision != draft.Revision):
			current = *stored
			return nil
		case len(draft.Files) == 0:
			kept = true
			return tx.DeleteDraft(ctx, actor.ID, draft.Subject)
		case stored != nil:
			current.ID, current.Revision = stored.ID, stored.Revision+1
		default:
			if err := mustHaveRoomForDraft(ctx, tx, actor); err != nil {
				return err
			}
			current.ID, current.Revision = uuid.NewString(), 1
		}
		kept = true
		return tx.PutDraft(ctx, store.Draft{
			UserID: actor.ID, Subject: draft.Subject, ID: current.ID, Revision: current.Revision, Tab: draft.Tab,
			Format: string(draft.Format), BaseVersion: draft.BaseVersion, Files: files,
		})
	})
	return current, kept && err == nil, err
}

func encodeDraft(draft model.KeptDraft) ([]byte, error) {
	if !browserID.MatchString(draft.Subject) || !browserID.MatchString(draft.Tab) {
		return nil, problem.Refuse(problem.Invalid, "teamwork.bad_id")
	}
	size := 0
	for path, text := range draft.Files {
		size += len(path) + len(text)
	}
	if size > limits.FileBytes.Value() {
		return nil, TooLarge()
	}
	return json.Marshal(draft.Files)
}

func mustHaveRoomForDraft(ctx context.Context, tx *store.Store, actor model.Actor) error {
	drafts, err := tx.Drafts(ctx, actor.ID)
	if len(drafts) >= maxDrafts {
		return problem.Refuse(problem.WrongState, "teamwork.too_many_drafts", "limit", strconv.Itoa(maxDrafts))
	}
	return err
}

// DiscardDraft removes the actor's draft of a subject, whichever tab wrote it.
func (s *Service) DiscardDraft(ctx context.Context, actor model.Actor, subject string) error {
	if err := auth.MayAuthor(actor); err != nil {
		return err
	}
	return s.store.DeleteDraft(ctx, actor.ID, subject)
}

// KeptDrafts lists the actor's drafts without their files, the latest first.
func (s *Service) KeptDrafts(ctx context.Context, actor model.Actor) ([]model.KeptDraft, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return nil, err
	}
	rows, err := s.store.Drafts(ctx, actor.ID)
	drafts := make([]model.KeptDraft, len(rows))
	for i, row := range rows {
		drafts[i] = model.KeptDraft{
			Subject: row.Subject, Format: model.TemplateFormat(row.Format), BaseVersion: row.BaseVersion,
			UpdatedAt: row.UpdatedAt, TemplateName: row.TemplateName,
		}
	}
	return drafts, err
}
