package model

import (
	"time"

	"stackwright/server/problem"
)

// Rating is how an operation ended. The values are CTS's.
type Rating string

// An operation was done, was refused, or failed through a fault of the server.
const (
	RatedNormal   Rating = "normal"
	RatedWarning  Rating = "warning"
	RatedIncident Rating = "incident"
)

// Trace is one record of the audit trail.
type Trace struct {
	ID, Operation                           string
	Rating                                  Rating
	ResourceType, ResourceID, ResourceName  string
	EnvironmentID, EnvironmentName, Account string
	UserID, UserName                        string
	Origin                                  Origin
	Request                                 map[string]string
	// Code is the HTTP status that stands for the outcome, and Message says why it is not 200.
	Code           int
	Message        problem.Message
	Time, Recorded time.Time
}

// TraceFilter chooses traces. An empty field lets all through.
type TraceFilter struct {
	Text                                       string
	User, Operation, ResourceType, Environment string
	Rating                                     Rating
	// From is included and Until is not.
	From, Until time.Time
}

// TracePage is a stretch of the trail, newest first.
type TracePage struct {
	Items []Trace
	// Next asks for the stretch that follows. It is 0 at the end.
	Next int64
}

// TraceFacets are the values that occur in the trail, in order.
type TraceFacets struct {
	Users, Operations, ResourceTypes, Environments []string
}
