package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"stackwright/server/api/wire"
	"stackwright/server/problem"
)

var errNoOperation = problem.Refuse(problem.NotFound, "api.no_operation")

func (c *call) problemOf(found problem.Problem) wire.Problem {
	start := found.Range.Start
	return wire.Problem{
		Severity: string(found.Severity), Message: c.lang.Problem(found),
		File: found.File, Line: start.Line, Column: start.Column, Node: found.Node, Input: found.Input,
	}
}

// byKind answers a refusal that RFS has no known code for. The codes that end in 00 are ours, in RFS's ranges.
var byKind = map[problem.Kind]struct {
	status int
	code   string
}{
	problem.Invalid:         {http.StatusBadRequest, "RF.10011000"},
	problem.TooLarge:        {http.StatusBadRequest, "RF.10011005"},
	problem.Unauthenticated: {http.StatusUnauthorized, "RF.10012001"},
	problem.Forbidden:       {http.StatusForbidden, "RF.10012507"},
	problem.WrongState:      {http.StatusForbidden, "RF.10012500"},
	problem.NotFound:        {http.StatusNotFound, "RF.10013000"},
	problem.Conflict:        {http.StatusConflict, "RF.10013500"},
	problem.TooMany:         {http.StatusTooManyRequests, "RF.10014001"},
	problem.Unavailable:     {http.StatusServiceUnavailable, "RF.10010001"},
}

// codes maps the codes of our messages to RFS's. A key of the form MESSAGE@FIELD goes before the message alone.
type codes map[string]string

var requestCodes = codes{
	"api.missing": "RF.10011001", "api.unknown": "RF.10011002", "api.too_long": "RF.10011005", "api.too_many": "RF.10011005",
	"api.bad_enum": "RF.10011027", "api.no_body": "RF.10011032", "api.bad_json": "RF.10011033", "api.not_integer": "RF.10011036",
	"api.empty": "RF.10011037", "api.wrong_type": "RF.10011038", "api.project_id": "RF.10011057", "api.nothing_to_update": "RF.10011084",
	"api.id_mismatch@stack_id": "RF.10011015", "api.id_mismatch@execution_plan_id": "RF.10011018", "tosca.encoding": "RF.10011085",
	"api.filter_name": "RF.10011087", "api.filter_operator": "RF.10011088", "api.filter_value": "RF.10011089",
	"api.filter_repeated": "RF.10011093", "api.repeated": "RF.10011093",
}

func (known codes) of(refusal *problem.Refusal) string {
	return cmp.Or(known[refusal.Message.Code+"@"+refusal.Field], known[refusal.Message.Code])
}

// recoded is an error with the codes that hold for one operation alone.
type recoded struct {
	error
	codes codes
}

func (r recoded) Unwrap() error { return r.error }

// apply has these codes go before all others for err, which may be nil.
func (known codes) apply(err error) error {
	if err == nil {
		return nil
	}
	return recoded{err, known}
}

// fail answers an error. Only a refusal is shown; any other is logged.
func (c *call) fail(err error) error {
	if errors.Is(c.ctx.Err(), context.Canceled) {
		// Either the caller has gone or the server is stopping. Saying nothing would be an empty 200.
		err = problem.Refuse(problem.Unavailable, "api.stopping")
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = problem.Refuse(problem.TooLarge, "api.body_too_large", "max", fmt.Sprint(tooLarge.Limit>>20))
	}
	refusal := problem.AsRefusal(err)
	if refusal == nil {
		c.Log.Error("request failed", "method", c.echo.Request().Method, "route", c.echo.Path(), "request_id", c.echo.Response().Header().Get("X-Request-Id"), "error", err)
	}
	if c.echo.Response().Committed {
		return nil
	}
	if refusal == nil {
		return c.echo.JSON(http.StatusInternalServerError, wire.Error{Code: "RF.10010001", Message: c.lang.T("internal"), Reason: "internal"})
	}
	return c.echo.JSON(byKind[refusal.Kind].status, c.refusalBody(err))
}

// refusalBody words an error that holds a refusal.
func (c *call) refusalBody(err error) wire.Error {
	refusal := problem.AsRefusal(err)
	own, _ := errors.AsType[recoded](err)
	body := wire.Error{Reason: refusal.Message.Code, Problems: each(refusal.Problems, c.problemOf)}
	for _, known := range []codes{own.codes, c.sectionCodes, requestCodes, sourceCodes, stackCodes, stackSetCodes} {
		body.Code = cmp.Or(body.Code, known.of(refusal))
	}
	body.Code, body.Message = cmp.Or(body.Code, byKind[refusal.Kind].code), withProblems(c.lang.Say(refusal.Message), body.Problems)
	return body
}

// withProblems adds the first errors to a message, as RFS's clients show nothing else.
func withProblems(message string, problems []wire.Problem) string {
	const most = 10
	lines := []string{message}
	for _, found := range problems {
		if found.Severity != string(problem.Error) || len(lines) > most {
			continue
		}
		var place string
		if found.Line > 0 {
			place = strings.TrimPrefix(fmt.Sprintf("%s:%d:%d: ", found.File, found.Line, found.Column), ":")
		} else if found.Input != "" {
			place = found.Input + ": "
		}
		lines = append(lines, place+found.Message)
	}
	return strings.Join(lines, "\n")
}
