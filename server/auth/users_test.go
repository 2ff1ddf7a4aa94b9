package auth

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func (f *fixture) user(t *testing.T, admin Session, name string, access model.Access) Session {
	_, err := f.CreateUser(t.Context(), admin.Actor, name, password, access)
	require.NoError(t, err)
	session, err := f.SignIn(t.Context(), from(""), name, password)
	require.NoError(t, err)
	return session
}

func (f *fixture) environments(t *testing.T, ids ...string) {
	for _, id := range ids {
		require.NoError(t, f.store.CreateEnvironment(t.Context(), &store.Environment{ID: id, Name: id, ProjectID: id}))
	}
}

// traces lists one operation's records, newest first, as "WHO RESOURCE REFUSAL".
func (f *fixture) traces(t *testing.T, operation string) (lines []string) {
	traces, err := f.store.Traces(t.Context(), store.TraceFilter{Name: operation}, 0, 100)
	require.NoError(t, err)
	for _, trace := range traces {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(trace.UserName, " ", trace.ResourceName, " ", trace.Message.Code)))
	}
	return lines
}

func errorOf[T any](_ T, err error) error { return err }

func TestAChangeOfRolesReachesOpenSessions(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.environments(t, "dev", "test", "prod")
	admin := f.admin(t)
	bo := f.user(t, admin, "Bo", model.Access{Roles: map[string]model.Role{"dev": model.Deployer, "test": model.Viewer}})
	require.NoError(t, f.Unchanged(ctx, bo))
	refused(t, errorOf(f.CreateUser(ctx, admin.Actor, "ＢＯ", password, model.Access{})), "people.name_taken")
	refused(t, f.SetAccess(ctx, bo.Actor, bo.Actor.ID, model.Access{Admin: new(true)}), "auth.admin_required")
	refused(t, f.SetAccess(ctx, admin.Actor, bo.Actor.ID, model.Access{Roles: map[string]model.Role{"prod": "owner"}}), "people.role_unknown")
	refused(t, f.SetAccess(ctx, admin.Actor, bo.Actor.ID, model.Access{Roles: map[string]model.Role{"prod": model.Viewer, "gone": model.Viewer}}), "people.environment_gone")
	require.NoError(t, f.Unchanged(ctx, bo), "a refused change leaves nothing behind")

	noticed := make(chan error)
	go func() { noticed <- f.AwaitChange(ctx, bo) }()
	require.NoError(t, f.SetAccess(ctx, admin.Actor, bo.Actor.ID, model.Access{Roles: map[string]model.Role{"dev": "", "prod": model.Viewer}}))
	refused(t, <-noticed, "people.access_changed")
	now, err := f.Authenticate(ctx, bo.Cookie)
	require.NoError(t, err)
	assert.Equal(t, map[string]model.Role{"test": model.Viewer, "prod": model.Viewer}, now.Actor.Roles)

	require.NoError(t, f.store.DeleteEnvironment(ctx, "test"))
	actor, err := f.Actor(ctx, bo.Actor.ID)
	require.NoError(t, err)
	assert.Equal(t, map[string]model.Role{"prod": model.Viewer}, actor.Roles)
	assert.Contains(t, f.traces(t, "updateUserAccess"), "Bo Bo auth.admin_required")
}

func TestTheTrailNamesEachRoleGivenInBulk(t *testing.T) {
	f, roles := setup(t), map[string]model.Role{}
	for i := range 60 {
		name := fmt.Sprintf("retail-account-%03d-cn-north-4", i)
		f.environments(t, name)
		roles[name] = model.Deployer
	}
	f.user(t, f.admin(t), "bo", model.Access{Roles: roles})
	traces, err := f.store.Traces(t.Context(), store.TraceFilter{Name: "createUser"}, 0, 1)
	require.NoError(t, err)
	for name := range roles {
		assert.Contains(t, traces[0].Request["deployer_of"]+traces[0].Request["deployer_of_2"], name)
	}
}

func TestDisablingResettingAndRemoving(t *testing.T) {
	f, ctx := setup(t), t.Context()
	admin := f.admin(t)
	bo := f.user(t, admin, "bo", model.Access{})
	id := bo.Actor.ID
	key, err := f.CreateKey(ctx, bo.Actor, "")
	require.NoError(t, err)
	useKey := func() error { return errorOf(f.AuthenticateBearer(ctx, from(""), key.BearerToken())) }

	require.NoError(t, f.Disable(ctx, admin.Actor, id))
	refused(t, errorOf(f.Actor(ctx, id)), "people.disabled_account")
	refused(t, useKey(), "people.key.user_disabled")
	refused(t, errorOf(f.SignIn(ctx, from(""), "bo", "a guess")), "auth.wrong_name_or_password")
	refused(t, errorOf(f.SignIn(ctx, from(""), "bo", password)), "people.disabled_account")
	require.NoError(t, f.Enable(ctx, admin.Actor, id))
	refused(t, f.Unchanged(ctx, bo), "auth.session_ended")
	require.NoError(t, useKey())

	bo, err = f.SignIn(ctx, from(""), "bo", password)
	require.NoError(t, err)
	refused(t, f.ResetPassword(ctx, admin.Actor, admin.Actor.ID, "another password"), "people.own_password")
	require.NoError(t, f.ResetPassword(ctx, admin.Actor, id, "another password"))
	refused(t, f.Unchanged(ctx, bo), "auth.session_ended")
	require.NoError(t, errorOf(f.SignIn(ctx, from(""), "bo", "another password")))

	require.NoError(t, f.RemoveUser(ctx, admin.Actor, id))
	refused(t, errorOf(f.Actor(ctx, id)), "people.removed")
	refused(t, useKey(), "people.key.wrong")
	refused(t, errorOf(f.SignIn(ctx, from(""), "typed-my-password", "")), "auth.wrong_name_or_password")
	assert.ElementsMatch(t, []string{
		"bo bo", "bo auth.wrong_name_or_password", "bo people.disabled_account", "bo bo", "bo bo", "auth.wrong_name_or_password",
	}, f.traces(t, "login"))
}

func TestTheLastAdminCannotBeLost(t *testing.T) {
	f, ctx := setup(t), t.Context()
	first := f.admin(t)
	require.NoError(t, errorOf(f.Operator(ctx)))
	demote := func(ctx context.Context, actor model.Actor, id string) error {
		return f.SetAccess(ctx, actor, id, model.Access{Admin: new(false)})
	}
	ways := []func(context.Context, model.Actor, string) error{demote, f.Disable, f.RemoveUser}
	for _, lose := range ways {
		refused(t, lose(ctx, first.Actor, first.Actor.ID), "people.last_admin")
	}
	require.NoError(t, f.Unchanged(ctx, first))

	admins := []Session{first, f.user(t, first, "second", model.Access{Admin: new(true)}), f.user(t, first, "third", model.Access{Admin: new(true)})}
	outcomes := make([]error, len(admins))
	var racers sync.WaitGroup
	for i, lose := range ways {
		racers.Go(func() { outcomes[i] = lose(ctx, admins[(i+1)%len(admins)].Actor, admins[i].Actor.ID) })
	}
	racers.Wait()
	refused(t, errors.Join(outcomes...), "people.last_admin")
	names, err := f.AdminNames(ctx, first.Actor)
	require.NoError(t, err)
	assert.Len(t, names, 1)
}

func TestAccessKeys(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.environments(t, "dev")
	admin := f.admin(t)
	bo, cy := f.user(t, admin, "bo", model.Access{}), f.user(t, admin, "cy", model.Access{})
	refused(t, errorOf(f.CreateKey(ctx, bo.Actor, strings.Repeat("长", 201))), "people.key.description_long")
	key, err := f.CreateKey(ctx, bo.Actor, " pipeline ")
	require.NoError(t, err)
	listed := func(session Session) []model.AccessKey {
		keys, err := f.Keys(ctx, session.Actor)
		require.NoError(t, err)
		return keys
	}
	assert.Equal(t, []model.AccessKey{key.AccessKey}, listed(bo))
	assert.Equal(t, listed(bo), listed(admin))
	assert.Empty(t, listed(cy))

	for _, token := range []string{"", ".", key.ID, key.ID + ".", key.BearerToken() + "x", key.Secret + "." + key.ID} {
		refused(t, errorOf(f.AuthenticateBearer(ctx, from(""), token)), "people.key.wrong")
	}
	assert.Nil(t, listed(bo)[0].UsedAt, "a refused request is no use")
	assert.Len(t, f.traces(t, "useAccessKey"), 3)

	roles := map[string]model.Role{"dev": model.Deployer}
	require.NoError(t, f.SetAccess(ctx, admin.Actor, bo.Actor.ID, model.Access{Roles: roles}))
	for range 2 {
		f.clock = f.clock.Add(time.Hour)
		actor, err := f.AuthenticateBearer(ctx, from("127.0.0.1"), key.BearerToken())
		require.NoError(t, err)
		assert.Equal(t, model.Actor{ID: bo.Actor.ID, Name: "bo", Roles: roles, Origin: model.Origin{Channel: model.ByAPI, SourceIP: "127.0.0.1", AccessKey: key.ID}}, actor)
		assert.True(t, listed(bo)[0].UsedAt.Equal(f.clock))
	}
	_, secret, err := f.KeySecret(ctx, key.ID)
	require.NoError(t, err)
	assert.Equal(t, key.Secret, secret)

	refused(t, f.RevokeKey(ctx, cy.Actor, key.ID), "people.key.not_yours")
	require.NoError(t, f.RevokeKey(ctx, admin.Actor, key.ID))
	for _, token := range []string{key.BearerToken(), key.ID + "."} {
		err := errorOf(f.AuthenticateBearer(ctx, from(""), token))
		refused(t, err, "people.key.revoked")
		assert.True(t, problem.Is(err, problem.Unauthenticated))
	}
}
