package trail

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	maxFacets     = 1000
	maxTextLength = 1024
)

// Search returns a stretch of the matching traces, newest first. For after, give 0 or the Next of the stretch before.
func (s *Service) Search(ctx context.Context, actor model.Actor, filter model.TraceFilter, after int64, size int) (page model.TracePage, err error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return page, err
	}
	if err := check(filter); err != nil {
		return page, err
	}
	size = model.Paging{Size: size}.Normalized().Size
	rows, err := s.db.Traces(ctx, store.TraceFilter{
		Text: strings.TrimSpace(filter.Text), UserName: filter.User, Name: filter.Operation, ResourceType: filter.ResourceType,
		EnvironmentName: filter.Environment, Rating: string(filter.Rating), From: filter.From, Until: filter.Until,
	}, after, size+1)
	if len(rows) > size {
		rows, page.Next = rows[:size], rows[size-1].Seq
	}
	for _, row := range rows {
		page.Items = append(page.Items, toModel(row))
	}
	return page, err
}

// Facets returns the users, operations, resource types and environments that occur in the trail.
func (s *Service) Facets(ctx context.Context, actor model.Actor) (model.TraceFacets, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.TraceFacets{}, err
	}
	facets, err := s.db.TraceFacets(ctx, maxFacets)
	return model.TraceFacets(facets), err
}

func check(filter model.TraceFilter) error {
	if len(filter.Text) > maxTextLength {
		return problem.Refuse(problem.Invalid, "audit.text_too_long", "max", strconv.Itoa(maxTextLength))
	}
	if !filter.Until.IsZero() && !filter.From.Before(filter.Until) {
		return problem.Refuse(problem.Invalid, "audit.times_reversed")
	}
	return nil
}

// codes give each kind of refusal the HTTP status that CTS's readers expect, whichever way the request came.
var codes = map[problem.Kind]int{
	problem.Invalid:         http.StatusBadRequest,
	problem.Unauthenticated: http.StatusUnauthorized,
	problem.Forbidden:       http.StatusForbidden,
	problem.NotFound:        http.StatusNotFound,
	problem.Conflict:        http.StatusConflict,
	problem.WrongState:      http.StatusConflict,
	problem.TooLarge:        http.StatusRequestEntityTooLarge,
	problem.TooMany:         http.StatusTooManyRequests,
	problem.Unavailable:     http.StatusServiceUnavailable,
}

func codeOf(row store.Trace) int {
	if row.Rating == string(model.RatedNormal) {
		return http.StatusOK
	}
	if code, ok := codes[problem.Kind(row.Refusal)]; ok {
		return code
	}
	return http.StatusInternalServerError
}

func toModel(row store.Trace) model.Trace {
	return model.Trace{
		ID: row.ID, Operation: row.Name, Rating: model.Rating(row.Rating),
		ResourceType: row.ResourceType, ResourceID: row.ResourceID, ResourceName: row.ResourceName,
		EnvironmentID: row.EnvironmentID, EnvironmentName: row.EnvironmentName, Account: row.Account,
		UserID: row.UserID, UserName: row.UserName,
		Origin:  model.Origin{Channel: model.Channel(row.Channel), SourceIP: row.SourceIP, RequestID: row.RequestID, AccessKey: row.AccessKey},
		Request: row.Request, Code: codeOf(row), Message: problem.Message(row.Message),
		Time: time.UnixMicro(row.Began).UTC(), Recorded: time.UnixMicro(row.Recorded).UTC(),
	}
}
