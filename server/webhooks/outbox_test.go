package webhooks_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/webhooks"
	"stackwright/store"
	"stackwright/store/storetest"
	"stackwright/views/i18n"
)

var admin = model.Actor{ID: "1", Name: "admin", Admin: true}

// outbox is the service alone over a store with one environment.
type outbox struct {
	*webhooks.Service
	t  *testing.T
	db *store.Store
}

func newOutbox(t *testing.T, options webhooks.Options) outbox {
	t.Parallel()
	db := storetest.Open(t)
	require.NoError(t, db.CreateEnvironment(t.Context(), &store.Environment{ID: "e", Name: "staging"}))
	return outbox{t: t, db: db}.another(options)
}

// another is a second process on the same database.
func (o outbox) another(options webhooks.Options) outbox {
	options.Offline, options.Say, options.Log = true, i18n.English.Say, slog.New(slog.NewTextHandler(o.t.Output(), nil))
	o.Service = webhooks.New(o.db, options)
	return o
}

func (o outbox) start() {
	require.NoError(o.t, o.Start(o.t.Context()))
	o.t.Cleanup(func() { assert.NoError(o.t, o.Stop(o.t.Context())) })
}

func (o outbox) add(name, url string) (id, secret string) {
	webhook, secret, err := o.Create(o.t.Context(), admin, model.WebhookSettings{Name: name, URL: url, Kinds: model.NoticeKinds})
	require.NoError(o.t, err)
	return webhook.ID, secret
}

func (o outbox) publish(tx *store.Store) {
	stack := &store.Stack{ID: "s", Name: "shop", EnvironmentID: "e", Drifted: 2}
	require.NoError(o.t, webhooks.Publish(o.t.Context(), tx, webhooks.Notice{Kind: webhooks.DriftFound, Stack: stack}))
}

func (o outbox) deliveries(id string) []model.Delivery {
	return must(o.Deliveries(o.t.Context(), admin, id, model.Paging{Size: 100})).Items
}

// ended waits until a webhook has nothing pending, and returns its newest delivery.
func (o outbox) ended(id string) model.Delivery {
	require.Eventually(o.t, func() bool {
		for _, delivery := range o.deliveries(id) {
			if delivery.Status == model.DeliveryPending {
				return false
			}
		}
		return true
	}, patience, 5*time.Millisecond)
	return o.deliveries(id)[0]
}

func TestADeliveryIsRetriedGivenUpAndRedelivered(t *testing.T) {
	o := newOutbox(t, webhooks.Options{Backoff: []time.Duration{0, 0}})
	var mended atomic.Bool
	r := newReceiver(t, func(w http.ResponseWriter, _ *http.Request) {
		if !mended.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	id, secret := o.add("chat", r.url)
	o.start()
	o.publish(o.db)
	failed := o.ended(id)
	assert.Equal(t, []any{model.DeliveryFailed, 3, "502"}, []any{failed.Status, failed.Attempts, failed.Outcome.Args["status"]})
	mended.Store(true)
	assert.Equal(t, model.DeliveryDone, must(o.Redeliver(t.Context(), admin, id, failed.ID)).Status)
	require.Len(t, r.requests, 4)
	for range 4 {
		request := r.next(t)
		assert.Equal(t, []any{failed.ID, failed.Body, true}, []any{request.id(), string(request.body), request.signedWith(secret)})
	}
}

func TestAFailedRedeliveryStartsNoRetries(t *testing.T) {
	o := newOutbox(t, webhooks.Options{})
	var broken atomic.Bool
	id, _ := o.add("chat", newReceiver(t, func(w http.ResponseWriter, _ *http.Request) {
		if broken.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
	}).url)
	o.publish(o.db)
	o.start()
	delivered := o.ended(id)
	broken.Store(true)
	again := must(o.Redeliver(t.Context(), admin, id, delivered.ID))
	assert.Equal(t, []any{model.DeliveryFailed, time.Time{}}, []any{again.Status, again.DueAt})
}

func TestARetryWaitsItsTurn(t *testing.T) {
	o := newOutbox(t, webhooks.Options{Backoff: []time.Duration{0, time.Hour}})
	id, _ := o.add("chat", newReceiver(t, http.NotFound).url)
	o.publish(o.db)
	o.start()
	require.Eventually(t, func() bool { return time.Until(o.deliveries(id)[0].DueAt) > 50*time.Minute }, patience, 5*time.Millisecond)
	assert.Equal(t, 2, o.deliveries(id)[0].Attempts)
}

func TestWhatIsQueuedAndWhatIsNot(t *testing.T) {
	o := newOutbox(t, webhooks.Options{})
	id, _ := o.add("chat", newReceiver(t, accept).url)
	require.Error(t, o.db.Transaction(t.Context(), func(tx *store.Store) error {
		o.publish(tx)
		return errors.New("undone")
	}))
	assert.Empty(t, o.deliveries(id))

	o.publish(o.db)
	require.NoError(t, o.SetEnabled(t.Context(), admin, id, false))
	o.publish(o.db)
	assert.Len(t, o.deliveries(id), 1)
	assert.Empty(t, must(o.db.WebhooksWithWork(t.Context())))
	assert.Zero(t, must(o.db.DropOldDeliveries(t.Context(), store.Now())), "it is still to be tried")
	o.start()
	require.NoError(t, o.SetEnabled(t.Context(), admin, id, true))
	assert.Equal(t, model.DeliveryDone, o.ended(id).Status)

	assert.Equal(t, 1, must(o.db.DropOldDeliveries(t.Context(), store.Now())))
	assert.Empty(t, o.deliveries(id))
}

func TestAHungReceiverHoldsUpNeitherOthersNorARestart(t *testing.T) {
	o := newOutbox(t, webhooks.Options{TimeLimit: time.Hour})
	var mended atomic.Bool
	slow := newReceiver(t, func(w http.ResponseWriter, request *http.Request) {
		if !mended.Load() {
			hang(w, request)
		}
	})
	slowID, _ := o.add("a", slow.url)
	quickID, _ := o.add("b", newReceiver(t, accept).url)
	o.start()
	o.publish(o.db)
	cutShort := slow.next(t)
	assert.Equal(t, model.DeliveryDone, o.ended(quickID).Status)
	require.NoError(t, o.Stop(t.Context()))
	mended.Store(true)
	o.another(webhooks.Options{}).start()
	assert.Equal(t, cutShort.id(), slow.next(t).id())
	assert.Equal(t, model.DeliveryDone, o.ended(slowID).Status)
}

func TestTwoProcessesSendEachNoticeOnce(t *testing.T) {
	o := newOutbox(t, webhooks.Options{})
	r := newReceiver(t, accept)
	id, _ := o.add("chat", r.url)
	for range 30 {
		o.publish(o.db)
	}
	o.start()
	o.another(webhooks.Options{}).start()
	o.ended(id)
	assert.Len(t, r.requests, 30)
}

func TestEachFailureSaysWhyWithoutTheURL(t *testing.T) {
	o := newOutbox(t, webhooks.Options{})
	elsewhere := newReceiver(t, accept)
	selfSigned := httptest.NewTLSServer(http.HandlerFunc(accept))
	defer selfSigned.Close()
	for want, url := range map[string]string{
		"redirected":  newReceiver(t, http.RedirectHandler(elsewhere.url, http.StatusTemporaryRedirect).ServeHTTP).url,
		"unreachable": newReceiver(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }).url,
		"certificate": selfSigned.URL + "/marker-token",
		"timeout":     newReceiver(t, hang).url,
	} {
		sender := o
		if want == "timeout" {
			sender = o.another(webhooks.Options{TimeLimit: 20 * time.Millisecond})
		}
		id, _ := o.add(want, url)
		delivery := must(sender.SendTest(t.Context(), admin, id))
		assert.Equal(t, model.DeliveryFailed, delivery.Status)
		assert.Equal(t, "webhooks.outcome."+want, delivery.Outcome.Code)
		assert.NotContains(t, i18n.English.Say(delivery.Outcome), "marker")
	}
	assert.Empty(t, elsewhere.requests)
}

func TestAReplacedSecretSignsForADay(t *testing.T) {
	o, ctx := newOutbox(t, webhooks.Options{}), t.Context()
	r := newReceiver(t, accept)
	id, first := o.add("chat", r.url)
	_, second, err := o.Rotate(ctx, admin, id, 0)
	require.NoError(t, err)
	_, _, err = o.Rotate(ctx, admin, id, 0)
	assert.True(t, problem.Is(err, problem.Conflict))
	signers := func() []bool {
		must(o.SendTest(ctx, admin, id))
		request := r.next(t)
		return []bool{request.signedWith(first), request.signedWith(second)}
	}
	assert.Equal(t, []bool{true, true}, signers())

	row := must(o.db.Webhook(ctx, id))
	row.RotatedAt = new(store.Now().Add(-25 * time.Hour))
	require.NoError(t, o.db.SaveWebhook(ctx, &row, must(o.db.OpenWebhook(row))))
	assert.Equal(t, []bool{false, true}, signers())
}

func TestBadSettingsAreRefusedAtTheirField(t *testing.T) {
	o := newOutbox(t, webhooks.Options{})
	r, kinds := newReceiver(t, accept), model.NoticeKinds
	id, _ := o.add("chat", r.url)
	for want, settings := range map[[2]string]model.WebhookSettings{
		{"name", "name_taken"}:               {Name: " chat ", URL: r.url, Kinds: kinds},
		{"name", "name_invalid"}:             {Name: r.url, URL: r.url, Kinds: kinds},
		{"url", "url_invalid"}:               {Name: "b", Kinds: kinds},
		{"kinds", "kinds_invalid"}:           {Name: "b", URL: r.url, Kinds: []string{webhooks.DriftFound, "other"}},
		{"environments", "environment_gone"}: {Name: "b", URL: r.url, Kinds: kinds, EnvironmentIDs: []string{"gone"}},
	} {
		_, _, err := o.Create(t.Context(), admin, settings)
		refusal := problem.AsRefusal(err)
		require.NotNil(t, refusal, want)
		assert.Equal(t, []string{want[0], "webhooks." + want[1]}, []string{refusal.Field, refusal.Message.Code})
	}
	require.NoError(t, o.Update(t.Context(), admin, id, model.WebhookSettings{Name: "renamed", Kinds: kinds}))
	assert.Equal(t, model.DeliveryDone, must(o.SendTest(t.Context(), admin, id)).Status, "an empty URL keeps the stored one")
	require.NoError(t, o.Delete(t.Context(), admin, id))
	assert.Empty(t, must(o.List(t.Context(), admin)))
}
