package api

import (
	"time"

	"stackwright/server/problem"
)

// RFS writes the times of stacks, events, plans and templates in seconds, and all others in milliseconds.
type (
	seconds      string
	milliseconds string
)

func inSeconds(moment time.Time) seconds { return seconds(formatted(moment, "2006-01-02T15:04:05Z")) }

func inMilliseconds(moment time.Time) milliseconds {
	return milliseconds(formatted(moment, "2006-01-02T15:04:05.000Z"))
}

func formatted(moment time.Time, layout string) string {
	if moment.IsZero() {
		return ""
	}
	return moment.UTC().Format(layout)
}

// say words a message in the caller's language. No message is no text.
func (c *call) say(message problem.Message) string {
	if message.IsZero() {
		return ""
	}
	return c.lang.Say(message)
}

// each converts a list. The result is never nil, as clients expect [] and not null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
