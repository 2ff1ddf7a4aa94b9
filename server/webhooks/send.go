package webhooks

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"stackwright/server/outbound"
	"stackwright/server/problem"
	"stackwright/store"
)

// newClient follows no redirect.
func newClient(options Options) *http.Client {
	check := func(ip netip.Addr) error { return checkIP(ip, options.Offline) }
	return &http.Client{
		Timeout:       options.TimeLimit,
		Transport:     outbound.NewTransport(func(string, string) (func(netip.Addr) error, error) { return check, nil }),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// request builds a delivery's request, signed by the Standard Webhooks scheme.
func (s *Service) request(ctx context.Context, delivery store.Delivery) (*http.Request, error) {
	webhook, err := s.db.Webhook(ctx, delivery.WebhookID)
	if err != nil {
		return nil, err
	}
	secrets, openErr := s.db.OpenWebhook(webhook)
	body, bodyErr := s.body(delivery)
	if err := errors.Join(openErr, bodyErr); err != nil {
		return nil, err
	}
	// The server may have gone offline since the URL was saved.
	if _, err := checkURL(secrets.URL, s.options.Offline); err != nil {
		return nil, err
	}
	keys, now := [][]byte{secrets.Key}, time.Now()
	if !oldSecretUntil(webhook).IsZero() {
		keys = append(keys, secrets.PreviousKey)
	}
	signatures := make([]string, len(keys))
	for i, key := range keys {
		signer, err := standard.NewWebhookRaw(key)
		if err != nil {
			return nil, err
		}
		if signatures[i], err = signer.Sign(delivery.ID, now, body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, secrets.URL, bytes.NewReader(body))
	if err != nil {
		return nil, problem.Refuse(problem.Invalid, "webhooks.url_invalid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Stackwright")
	request.Header.Set(standard.HeaderWebhookID, delivery.ID)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, strings.Join(signatures, " "))
	return request, nil
}

// send makes one attempt. Of the answer it keeps only the status: a body may echo the URL.
func (s *Service) send(ctx context.Context, delivery store.Delivery) (accepted bool, outcome problem.Message) {
	request, err := s.request(ctx, delivery)
	if refusal := problem.AsRefusal(err); refusal != nil {
		return false, refusal.Message
	} else if err != nil {
		s.logFailure(ctx, err)
		return false, problem.Say("internal")
	}
	response, err := s.client.Do(request)
	if err != nil {
		return false, whyUnsent(err)
	}
	defer response.Body.Close()
	status := strconv.Itoa(response.StatusCode)
	if response.StatusCode/100 == 3 {
		return false, problem.Say("webhooks.outcome.redirected", "status", status)
	}
	return response.StatusCode/100 == 2, problem.Say("webhooks.outcome.answered", "status", status)
}

// whyUnsent classifies an error and drops its text, which quotes the URL.
func whyUnsent(err error) problem.Message {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return refusal.Message
	}
	return problem.Say("webhooks.outcome." + outbound.Cause(err))
}
