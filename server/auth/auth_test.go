package auth

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store/storetest"
)

const password = "correct horse 电池"

type fixture struct {
	*Service
	dir   string
	clock time.Time
}

func setup(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{dir: t.TempDir(), clock: time.Date(2030, 1, 1, 8, 0, 0, 0, time.FixedZone("CST", 8*3600))}
	f.Service = New(storetest.OpenIn(t, f.dir), Options{Now: func() time.Time { return f.clock }, CheapHashes: true, Offline: true, Log: slog.New(slog.DiscardHandler)})
	return f
}

func (f *fixture) admin(t *testing.T) Session {
	token, err := f.NewSetupToken(t.Context())
	require.NoError(t, err)
	session, err := f.SetUp(t.Context(), model.Origin{}, token, " Admin ", password)
	require.NoError(t, err)
	return session
}

func from(address string) model.Origin {
	return model.Origin{Channel: model.ByConsole, SourceIP: address}
}

func refused(t *testing.T, err error, code string) {
	t.Helper()
	require.NotNil(t, problem.AsRefusal(err), "got %v", err)
	require.Equal(t, code, problem.AsRefusal(err).Message.Code)
}

func TestOnlyTheNewestSetupTokenWorksAndOnlyOnce(t *testing.T) {
	f, ctx := setup(t), t.Context()
	refused(t, f.CheckSetupToken(ctx, ""), "auth.setup_link_invalid")
	old, err := f.NewSetupToken(ctx)
	require.NoError(t, err)
	token, err := f.NewSetupToken(ctx)
	require.NoError(t, err)
	_, err = f.SetUp(ctx, model.Origin{}, old, "admin", password)
	refused(t, err, "auth.setup_link_invalid")
	_, err = f.SetUp(ctx, model.Origin{}, token, "two words", password)
	refused(t, err, "auth.name_invalid")
	_, err = f.SetUp(ctx, model.Origin{}, token, "admin", "short")
	refused(t, err, "auth.password_too_short")

	var admins atomic.Int32
	var racers sync.WaitGroup
	for i := range 8 {
		racers.Go(func() {
			if _, err := f.SetUp(ctx, model.Origin{}, token, fmt.Sprint("管理员", i), password); err == nil {
				admins.Add(1)
			} else {
				assert.True(t, problem.Is(err, problem.WrongState), err)
			}
		})
	}
	racers.Wait()
	require.EqualValues(t, 1, admins.Load())
	token, err = f.NewSetupToken(ctx)
	require.NoError(t, err)
	require.Empty(t, token)
}

func TestASessionLastsUntilSignOutOrExpiry(t *testing.T) {
	f, ctx := setup(t), t.Context()
	first := f.admin(t)
	second, err := f.SignIn(ctx, from("127.0.0.1"), "ADMIN", password)
	require.NoError(t, err)
	found, err := f.Authenticate(ctx, second.Cookie)
	require.NoError(t, err)
	require.Equal(t, model.Actor{ID: first.Actor.ID, Name: "Admin", Admin: true}, found.Actor)
	require.NoError(t, found.CheckCSRF(second.CSRFToken))
	refused(t, found.CheckCSRF(first.CSRFToken), "auth.csrf")
	refused(t, Session{}.CheckCSRF(""), "auth.csrf")

	require.NoError(t, f.SignOut(ctx, second))
	_, err = f.Authenticate(ctx, second.Cookie)
	refused(t, err, "auth.session_ended")

	f.clock = f.clock.Add(SessionLifetime - time.Second)
	_, err = f.Authenticate(ctx, first.Cookie)
	require.NoError(t, err)
	f.clock = f.clock.Add(time.Second)
	_, err = f.Authenticate(ctx, first.Cookie)
	refused(t, err, "auth.session_ended")
}

func TestChangingThePasswordEndsOtherSessions(t *testing.T) {
	f, ctx := setup(t), t.Context()
	mine := f.admin(t)
	other, err := f.SignIn(ctx, from(""), "admin", password)
	require.NoError(t, err)
	before, err := f.store.User(ctx, mine.Actor.ID)
	require.NoError(t, err)
	refused(t, f.ChangePassword(ctx, mine, "wrong", "caf\u00e9 au lait"), "auth.current_password_wrong")
	require.NoError(t, f.ChangePassword(ctx, mine, password, "caf\u00e9 au lait"))

	_, err = f.Authenticate(ctx, mine.Cookie)
	require.NoError(t, err)
	_, err = f.Authenticate(ctx, other.Cookie)
	refused(t, err, "auth.session_ended")
	_, err = f.SignIn(ctx, from(""), "admin", password)
	refused(t, err, "auth.wrong_name_or_password")
	_, err = f.startSession(ctx, before)
	refused(t, err, "auth.wrong_name_or_password")
	_, err = f.SignIn(ctx, from(""), "admin", "cafe\u0301 au lait")
	require.NoError(t, err)
}

func TestTenFailuresAMinuteForOneNameFromOneAddress(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.admin(t)
	for _, name := range []string{"admin", "nobody"} {
		var checked atomic.Int32
		var guessers sync.WaitGroup
		for port := range 25 {
			guessers.Go(func() {
				if _, err := f.SignIn(ctx, from(fmt.Sprint("127.0.0.1:", 1000+port)), name, "wrong"); problem.Is(err, problem.Unauthenticated) {
					checked.Add(1)
				}
			})
		}
		guessers.Wait()
		require.EqualValues(t, 10, checked.Load(), name)
	}
	_, err := f.SignIn(ctx, from("127.0.0.1"), "Admin", password)
	refused(t, err, "auth.too_many_attempts")
	_, err = f.SignIn(ctx, from("127.0.0.2"), "admin", password)
	require.NoError(t, err)
	f.clock = f.clock.Add(time.Minute)
	_, err = f.SignIn(ctx, from("127.0.0.1"), "admin", password)
	require.NoError(t, err)
}

func TestAttemptsStayBounded(t *testing.T) {
	table, now, ctx := attempts{setup(t).store, 2}, time.Now(), t.Context()
	require.NoError(t, table.begin(ctx, keyOf("a", ""), now))
	require.NoError(t, table.begin(ctx, keyOf("b", ""), now))
	refused(t, table.begin(ctx, keyOf("c", ""), now), "auth.busy")
	require.NoError(t, table.begin(ctx, keyOf("c", ""), now.Add(time.Minute)))
	left, err := table.db.CountGuessers(ctx)
	require.NoError(t, err)
	require.Equal(t, 1, left)
	require.Equal(t, keyOf("a", "2001:db8::1"), keyOf("a", "[2001:db8::2]:443"))
}

func TestTheDataFolderHoldsNoSecret(t *testing.T) {
	f, ctx := setup(t), t.Context()
	f.hasher = newHasher(false)
	token, err := f.NewSetupToken(ctx)
	require.NoError(t, err)
	session, err := f.SetUp(ctx, model.Origin{}, token, "admin", password)
	require.NoError(t, err)
	key, err := f.CreateKey(ctx, session.Actor, "")
	require.NoError(t, err)
	issuer := f.issuer(t, session)
	files, err := filepath.Glob(filepath.Join(f.dir, "*"))
	require.NoError(t, err)
	var all strings.Builder
	all.WriteString(storetest.Elsewhere(t, f.dir))
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		all.Write(content)
	}
	require.True(t, strings.Contains(all.String(), "$argon2id$v=19$m=19456,t=2"))
	for _, secret := range []string{token, password, session.Cookie, session.CSRFToken, key.Secret, issuer.ClientSecret} {
		require.False(t, strings.Contains(all.String(), secret), secret)
	}
}

func TestPermissions(t *testing.T) {
	user, admin := model.Actor{ID: "u", Roles: map[string]model.Role{"e": model.Viewer}}, model.Actor{ID: "a", Admin: true}
	for _, err := range []error{MustBeSignedIn(model.Actor{}), MustBeAdmin(model.Actor{Admin: true}), MayView(model.Actor{}, "e"), MayDeploy(model.Actor{}, "e")} {
		refused(t, err, "auth.sign_in_required")
	}
	refused(t, MustBeAdmin(user), "auth.admin_required")
	refused(t, MayView(user, "other"), "auth.viewer_required")
	refused(t, MayAuthor(user), "auth.author_required")
	refused(t, MayDeploy(user, "e"), "auth.deployer_required")
	for _, err := range []error{MustBeSignedIn(user), MayView(user, "e"), MustBeAdmin(admin), MayDeploy(admin, "e")} {
		require.NoError(t, err)
	}
}
