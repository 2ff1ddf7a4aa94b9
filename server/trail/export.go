package trail

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"strconv"
	"time"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/spreadsheet"
)

// Format is the form of an export.
type Format string

// The formats.
const (
	JSON Format = "json"
	CSV  Format = "csv"
)

const (
	// exportBatch is how many traces are in memory at once. No query stays open while a slow reader is waited for.
	exportBatch = 1000
	serviceType = "RFS"
)

// Export writes every matching trace, newest first. It calls open only once the request is accepted.
func (s *Service) Export(ctx context.Context, actor model.Actor, filter model.TraceFilter, format Format, open func() io.Writer) (err error) {
	trace := audit.Begin(ctx, s.db, actor, "trace", "exportTraces").With(traceable(filter)...)
	defer trace.End(&err)
	if err := cmp.Or(auth.MustBeAdmin(actor), check(filter)); err != nil {
		return err
	}
	write := map[Format]func(io.Writer, iter.Seq2[model.Trace, error]) error{JSON: s.writeJSON, CSV: s.writeCSV}[format]
	if write == nil {
		return problem.Refuse(problem.Invalid, "audit.format_unknown")
	}
	trace.With("format", string(format))
	return write(open(), func(yield func(model.Trace, error) bool) {
		for page, more := (model.TracePage{}), true; more; more = page.Next != 0 {
			var err error
			if page, err = s.Search(ctx, actor, filter, page.Next, exportBatch); err != nil {
				yield(model.Trace{}, err)
				return
			}
			for _, item := range page.Items {
				if !yield(item, nil) {
					return
				}
			}
		}
	})
}

// traceable leaves out the text: an admin may be looking for a secret.
func traceable(filter model.TraceFilter) []string {
	moment := func(at time.Time) string {
		if at.IsZero() {
			return ""
		}
		return at.Format(time.RFC3339)
	}
	return []string{
		"user", filter.User, "operation", filter.Operation, "resource_type", filter.ResourceType, "environment", filter.Environment,
		"rating", string(filter.Rating), "from", moment(filter.From), "until", moment(filter.Until), "by_text", strconv.FormatBool(filter.Text != ""),
	}
}

// record is a trace in CTS's field names. The last three are ours.
type record struct {
	TraceID           string        `json:"trace_id"`
	TraceName         string        `json:"trace_name"`
	TraceRating       model.Rating  `json:"trace_rating"`
	TraceType         model.Channel `json:"trace_type"`
	ServiceType       string        `json:"service_type"`
	ResourceType      string        `json:"resource_type"`
	ResourceID        string        `json:"resource_id"`
	ResourceName      string        `json:"resource_name"`
	ResourceAccountID string        `json:"resource_account_id"`
	Request           string        `json:"request"`
	Code              string        `json:"code"`
	Message           string        `json:"message"`
	RequestID         string        `json:"request_id"`
	SourceIP          string        `json:"source_ip"`
	Time              int64         `json:"time"`
	RecordTime        int64         `json:"record_time"`
	User              user          `json:"user"`
	MessageCode       string        `json:"message_code"`
	EnvironmentID     string        `json:"environment_id"`
	EnvironmentName   string        `json:"environment_name"`
}

type user struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	AccessKeyID string `json:"access_key_id"`
}

func (s *Service) record(trace model.Trace) record {
	request, _ := json.Marshal(trace.Request) // a map of strings always encodes
	return record{
		TraceID: trace.ID, TraceName: trace.Operation, TraceRating: trace.Rating, TraceType: trace.Origin.Channel, ServiceType: serviceType,
		ResourceType: trace.ResourceType, ResourceID: trace.ResourceID, ResourceName: trace.ResourceName, ResourceAccountID: trace.Account,
		Request: string(request), Code: strconv.Itoa(trace.Code), Message: s.options.Say(trace.Message),
		RequestID: trace.Origin.RequestID, SourceIP: trace.Origin.SourceIP, Time: trace.Time.UnixMilli(), RecordTime: trace.Recorded.UnixMilli(),
		User:        user{trace.UserID, trace.UserName, trace.Origin.AccessKey},
		MessageCode: trace.Message.Code, EnvironmentID: trace.EnvironmentID, EnvironmentName: trace.EnvironmentName,
	}
}

func (s *Service) writeJSON(out io.Writer, traces iter.Seq2[model.Trace, error]) error {
	buffer := bufio.NewWriter(out) // it remembers a failure
	_, _ = buffer.WriteString("{\"traces\":[\n")
	encoder, separator := json.NewEncoder(buffer), ""
	for trace, err := range traces {
		if err != nil {
			return err
		}
		_, _ = buffer.WriteString(separator)
		if err := encoder.Encode(s.record(trace)); err != nil {
			return err
		}
		separator = ","
	}
	_, _ = buffer.WriteString("]}\n")
	return buffer.Flush()
}

func (s *Service) writeCSV(out io.Writer, traces iter.Seq2[model.Trace, error]) error {
	const moment = "2006-01-02T15:04:05.000Z07:00"
	sheet := spreadsheet.NewWriter(out,
		"time", "user_name", "trace_name", "resource_type", "resource_name", "environment_name", "trace_rating", "code", "message_code", "message",
		"request", "trace_type", "source_ip", "access_key_id", "user_id", "resource_id", "resource_account_id", "environment_id",
		"request_id", "trace_id", "service_type", "record_time")
	rows := 0
	for trace, err := range traces {
		if err != nil {
			return err
		}
		r := s.record(trace)
		sheet.Write(
			trace.Time.Format(moment), r.User.Name, r.TraceName, r.ResourceType, r.ResourceName, r.EnvironmentName, string(r.TraceRating), r.Code, r.MessageCode, r.Message,
			r.Request, string(r.TraceType), r.SourceIP, r.User.AccessKeyID, r.User.ID, r.ResourceID, r.ResourceAccountID, r.EnvironmentID,
			r.RequestID, r.TraceID, r.ServiceType, trace.Recorded.Format(moment))
		// Only Flush tells that the reader has gone.
		if rows++; rows%exportBatch == 0 && sheet.Flush() != nil {
			break
		}
	}
	return sheet.Flush()
}
