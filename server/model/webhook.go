package model

import (
	"time"

	"stackwright/server/problem"
)

// The kinds of notice that a webhook can ask for, and that of a test.
const (
	NoticeRunFinished     = "run.finished"
	NoticeDriftFound      = "drift.found"
	NoticeApprovalWaiting = "approval.waiting"
	NoticeTest            = "webhook.test"
)

// NoticeKinds are the kinds that a webhook can ask for.
var NoticeKinds = []string{NoticeRunFinished, NoticeDriftFound, NoticeApprovalWaiting}

// WebhookSettings is what an admin chooses.
type WebhookSettings struct {
	Name string
	// URL is a secret. In an update, empty keeps the stored one.
	URL   string
	Kinds []string
	// EnvironmentIDs is empty for all environments.
	EnvironmentIDs []string
}

// Webhook is a receiver of notices.
type Webhook struct {
	ID, Name string
	// Origin is the scheme and host of its URL.
	Origin                string
	Kinds, EnvironmentIDs []string
	Enabled               bool
	// Rotations counts the changes of its secret. Until OldSecretUntil, if that is set, the previous one signs as well.
	Rotations            int
	OldSecretUntil       time.Time
	CreatedAt, UpdatedAt time.Time
	// Latest is its newest delivery, in a list of webhooks.
	Latest *Delivery
}

// DeliveryStatus says how far a notice has got.
type DeliveryStatus string

// A pending delivery is being tried or will be; a failed one has been given up.
const (
	DeliveryPending DeliveryStatus = "pending"
	DeliveryDone    DeliveryStatus = "delivered"
	DeliveryFailed  DeliveryStatus = "failed"
)

// Delivery is one notice for one webhook.
type Delivery struct {
	ID, Kind, StackName string
	// Body is the JSON that is sent.
	Body     string
	Status   DeliveryStatus
	Outcome  problem.Message
	Attempts int
	// DueAt is the time of the next attempt, if there is to be one.
	CreatedAt, DueAt time.Time
}
