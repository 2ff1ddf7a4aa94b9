package environments

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/store"
)

// Management describes the credential with which environments assume their agencies.
func (s *Service) Management(ctx context.Context, actor model.Actor) (model.ManagementCredential, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.ManagementCredential{}, err
	}
	row, err := s.store.ManagementCredential(ctx)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	users, usersErr := s.store.EnvironmentsWithAgencies(ctx)
	return model.ManagementCredential{AccessKeyHint: row.AccessKeyHint, UpdatedAt: row.UpdatedAt, Users: users}, errors.Join(err, usersErr)
}

// SetManagement stores or replaces the management keys. No plan goes stale, as each agency still leads where it did.
// Refusals name the field "accessKey" or "secretKey".
func (s *Service) SetManagement(ctx context.Context, actor model.Actor, accessKey, secretKey string) (err error) {
	defer audit.Begin(ctx, s.store, actor, "agency", "updateManagementCredential").End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	keys := huawei.Keys{AccessKey: strings.TrimSpace(accessKey), SecretKey: strings.TrimSpace(secretKey)}
	if err := checkKeys(keys); err != nil {
		return err
	}
	return s.store.SaveManagementCredential(ctx, hintOf(keys), []byte(encode(keys)))
}

// RemoveManagement forgets the management keys, once no environment has an agency.
func (s *Service) RemoveManagement(ctx context.Context, actor model.Actor) (err error) {
	defer audit.Begin(ctx, s.store, actor, "agency", "deleteManagementCredential").End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	return s.store.Transaction(ctx, func(tx *store.Store) error {
		users, err := tx.EnvironmentsWithAgencies(ctx)
		if len(users) > 0 {
			return problem.Refuse(problem.WrongState, "agencies.management_in_use", "number", strconv.Itoa(len(users)), "names", model.SomeNames(users))
		}
		return errors.Join(err, tx.DeleteManagementCredential(ctx))
	})
}

func managementKeys(ctx context.Context, db *store.Store) (keys huawei.Keys, err error) {
	row, err := db.ManagementCredential(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return keys, problem.Refuse(problem.WrongState, "agencies.no_management")
	}
	if err == nil && json.Unmarshal(row.Credentials, &keys) != nil {
		err = errors.New("the stored management credential is not readable")
	}
	return keys, err
}
