package store

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"
)

// Trace is one record of the audit trail. The database refuses to change or remove it.
type Trace struct {
	Seq                                     int64 `gorm:"primaryKey"`
	ID, Name, Rating, Channel               string
	ResourceType, ResourceID, ResourceName  string
	EnvironmentID, EnvironmentName, Account string
	UserID, UserName, AccessKey             string
	SourceIP, RequestID                     string
	Request                                 map[string]string `gorm:"serializer:json"`
	// Refusal is the kind of refusal, if it was one.
	Refusal string
	Message Message `gorm:"serializer:json"`
	Words   string
	// Began and Recorded are microseconds since 1970.
	Began, Recorded int64
}

const usualRating = "normal"

// TraceFilter chooses traces. An empty field lets all through.
type TraceFilter struct {
	Text                                                  string
	UserName, Name, ResourceType, EnvironmentName, Rating string
	// From is included and Until is not.
	From, Until time.Time
}

// AppendTrace adds a trace, with the name and account that its environment has now.
func (s *Store) AppendTrace(ctx context.Context, trace Trace) error {
	if trace.EnvironmentID != "" {
		var found []Environment
		if err := s.reader(ctx).Select("name", "account").Find(&found, "id = ?", trace.EnvironmentID).Error; err != nil {
			return err
		}
		if len(found) > 0 {
			trace.EnvironmentName, trace.Account = found[0].Name, found[0].Account
		}
	}
	words := []string{
		trace.ID, trace.Name, trace.ResourceID, trace.ResourceName, trace.EnvironmentName, trace.Account,
		trace.UserName, trace.AccessKey, trace.SourceIP, trace.RequestID, trace.Message.Code,
	}
	trace.Words = strings.ToLower(strings.Join(slices.AppendSeq(words, maps.Values(trace.Request)), "\n"))
	trace.Recorded = Now().UnixMicro()
	return s.writer(ctx).Create(&trace).Error
}

// Traces returns matching traces, newest first, starting after the one numbered after, or at the newest if that is 0.
func (s *Store) Traces(ctx context.Context, filter TraceFilter, after int64, limit int) ([]Trace, error) {
	query := s.reader(ctx).Omit("words")
	if filter.Rating == usualRating {
		// The expression keeps SQLite off this column's index, which would lead it through nearly every row.
		query, filter.Rating = query.Where("rating || '' = ?", usualRating), ""
	}
	query = query.Where(&Trace{
		UserName: filter.UserName, Name: filter.Name, ResourceType: filter.ResourceType,
		EnvironmentName: filter.EnvironmentName, Rating: filter.Rating,
	})
	if filter.Text != "" {
		query = query.Where(`words LIKE ? ESCAPE '\'`, containing(strings.ToLower(filter.Text)))
	}
	if !filter.From.IsZero() {
		query = query.Where("began >= ?", filter.From.UnixMicro())
	}
	// A later page needs no second upper bound, and the index could be entered by only one.
	if after > 0 {
		query = query.Where("(began, seq) < (SELECT began, seq FROM traces WHERE seq = ?)", after)
	} else if !filter.Until.IsZero() {
		query = query.Where("began < ?", filter.Until.UnixMicro())
	}
	var traces []Trace
	err := query.Order("began DESC, seq DESC").Limit(limit).Find(&traces).Error
	return traces, err
}

// TraceFacets are the values that occur in the trail, in order.
type TraceFacets struct {
	Users, Operations, ResourceTypes, Environments []string
}

// TraceFacets finds up to limit values of each kind. It steps through an index from one value to the next,
// where DISTINCT would read every row.
func (s *Store) TraceFacets(ctx context.Context, limit int) (facets TraceFacets, err error) {
	for column, values := range map[string]*[]string{
		"user_name": &facets.Users, "name": &facets.Operations, "resource_type": &facets.ResourceTypes, "environment_name": &facets.Environments,
	} {
		next := "SELECT MIN(" + column + ") FROM traces WHERE " + column + " > "
		err = s.reader(ctx).Raw("WITH RECURSIVE found (item) AS ("+next+"'' UNION ALL SELECT ("+next+"item) FROM found WHERE item IS NOT NULL) "+
			"SELECT item FROM found WHERE item IS NOT NULL LIMIT ?", limit).Scan(values).Error
		if err != nil {
			break
		}
	}
	return facets, err
}
