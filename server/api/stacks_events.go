package api

import (
	"maps"
	"slices"
	"strings"
	"time"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
)

type stackEvent struct {
	Type           string  `json:"event_type" enum:"LOG,ERROR,DRIFT,SUMMARY,CREATION_IN_PROGRESS,CREATION_FAILED,CREATION_COMPLETE,UPDATE_IN_PROGRESS,UPDATE_FAILED,UPDATE_COMPLETE,DELETION_IN_PROGRESS,DELETION_FAILED,DELETION_COMPLETE"`
	Message        string  `json:"event_message,omitempty"`
	Time           seconds `json:"time,omitempty"`
	ResourceType   string  `json:"resource_type,omitempty"`
	ResourceName   string  `json:"resource_name,omitempty"`
	ResourceKey    string  `json:"resource_key,omitempty"`
	IDKey          string  `json:"resource_id_key,omitempty"`
	IDValue        string  `json:"resource_id_value,omitempty"`
	ElapsedSeconds *int    `json:"elapsed_seconds,omitempty"`
}

// eventTypeOf tells as LOG what RFS has no type for.
func eventTypeOf(event model.Event) string {
	switch event.Type {
	case model.EventWarning, model.EventStatus, model.EventType(model.ResourceKept):
		return string(model.EventLog)
	}
	return string(event.Type)
}

func (c *call) stackEventOf(event model.Event) stackEvent {
	told := stackEvent{Type: eventTypeOf(event), Message: c.say(event.Message), Time: inSeconds(event.Time), ResourceType: event.ResourceType, IDValue: event.PhysicalID}
	if event.Address != "" {
		told.Message = event.Address + ": " + told.Message
		told.ResourceName, told.ResourceKey = language.NameAndKey(event.Address)
	}
	if event.PhysicalID != "" {
		told.IDKey = "id"
	}
	if strings.HasSuffix(told.Type, "_COMPLETE") || strings.HasSuffix(told.Type, "_FAILED") {
		told.ElapsedSeconds = new(int(event.Elapsed / time.Second))
	}
	return told
}

// eventFields copy what each name in a request's field stands for.
var eventFields = map[string]func(to, from *stackEvent){
	"event_type":        func(_, _ *stackEvent) {},
	"event_message":     func(to, from *stackEvent) { to.Message = from.Message },
	"timestamp":         func(to, from *stackEvent) { to.Time = from.Time },
	"resource_type":     func(to, from *stackEvent) { to.ResourceType = from.ResourceType },
	"resource_name":     func(to, from *stackEvent) { to.ResourceName = from.ResourceName },
	"resource_key":      func(to, from *stackEvent) { to.ResourceKey = from.ResourceKey },
	"resource_id_key":   func(to, from *stackEvent) { to.IDKey = from.IDKey },
	"resource_id_value": func(to, from *stackEvent) { to.IDValue = from.IDValue },
	"elapsed_seconds":   func(to, from *stackEvent) { to.ElapsedSeconds = from.ElapsedSeconds },
}

func chosenEventFields(list string) ([]string, error) {
	all := slices.Sorted(maps.Keys(eventFields))
	if list == "" {
		return all, nil
	}
	chosen := strings.Split(list, ",")
	for i, name := range chosen {
		if eventFields[name] == nil {
			return nil, problem.Refuse(problem.Invalid, "api.event_field", "names", strings.Join(all, ", "))
		}
		if slices.Contains(chosen[:i], name) {
			return nil, problem.Refuse(problem.Invalid, "api.repeated", "name", name)
		}
	}
	return chosen, nil
}

type stackEventsRequest struct {
	stackRef
	paging
	filtering
	DeploymentID string `json:"deployment_id"`
	Field        string `json:"field" max:"256" doc:"The fields to return, with commas between. time is called timestamp, and event_type always comes."`
}

type stackEventList struct {
	Events []stackEvent `json:"stack_events"`
	Page   pageInfo     `json:"page_info"`
}

func listStackEvents(c *call, request stackEventsRequest) (list stackEventList, err error) {
	stack, err := c.stack(request.stackRef)
	if err != nil {
		return list, err
	}
	wanted, err := request.parse("event_type", "resource_type", "resource_name")
	if err != nil {
		return list, err
	}
	fields, err := chosenEventFields(request.Field)
	if err != nil {
		return list, err
	}
	search := model.EventSearch{Limit: request.Limit, DeploymentID: request.DeploymentID, Matches: func(event model.Event) bool {
		name, _ := language.NameAndKey(event.Address)
		return wanted.allows("event_type", eventTypeOf(event)) && wanted.allows("resource_type", event.ResourceType) && wanted.allows("resource_name", name)
	}}
	if request.Marker != "" {
		if search.From, _, err = readMarker(request.Marker); err != nil {
			return list, err
		}
	}
	found, err := c.Stacks.SearchEvents(c.ctx, c.actor, stack.ID, search)
	list.Page = pageInfo{NextMarker: eventMarker(found.Next), PreviousMarker: eventMarker(found.Previous), CurrentCount: len(found.Items)}
	list.Events = each(found.Items, func(event model.Event) stackEvent {
		whole := c.stackEventOf(event)
		part := stackEvent{Type: whole.Type}
		for _, name := range fields {
			eventFields[name](&part, &whole)
		}
		return part
	})
	return list, err
}

func eventMarker(number int64) string {
	if number == 0 {
		return ""
	}
	return marker(number, "")
}
