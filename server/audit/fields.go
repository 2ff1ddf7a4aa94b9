package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
	"stackwright/store"
)

// Anyone can be refused, so nobody may choose how large a trace is. The sizes are in bytes.
const (
	maxName   = 256
	maxValue  = 1024
	maxFields = 32
)

// leftOut stands for text that the trail does not keep.
const leftOut = "…"

// clip bounds a text, and makes it one that any database takes.
func clip(text string, limit int) string {
	if len(text) > limit {
		text = text[:limit] + leftOut
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}

func bounded(request map[string]string) map[string]string {
	kept := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(request)) {
		if request[name] != "" && len(kept) < maxFields {
			kept[clip(name, maxName)] = clip(request[name], maxValue)
		}
	}
	return kept
}

// quantities are the arguments in which a refusal states a count or a limit.
var quantities = []string{"count", "limit", "line", "max", "min"}

// discreet blanks a refusal's arguments, any of which may quote a secret that was typed.
// It keeps quantities, and what the trace says anyway.
func discreet(message problem.Message, row store.Trace) store.Message {
	said := slices.AppendSeq([]string{row.ResourceID, row.ResourceName, row.UserName}, maps.Values(row.Request))
	kept := store.Message{Code: message.Code, Args: map[string]string{}}
	for name, value := range message.Args {
		_, err := strconv.ParseUint(value, 10, 64)
		isQuantity := err == nil && slices.Contains(quantities, name)
		if !isQuantity && !slices.Contains(said, value) {
			value = leftOut
		}
		kept.Args[name] = clip(value, maxValue)
	}
	return kept
}
