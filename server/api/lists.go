package api

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"

	"stackwright/server/problem"
)

// paging asks for a part of a list. Without a limit it is all the rest, which clients that never page rely on.
type paging struct {
	Marker string `json:"marker" doc:"next_marker or previous_marker of another page."`
	Limit  int    `json:"limit" min:"1" doc:"Without it, the whole list."`
}

type pageInfo struct {
	NextMarker     string `json:"next_marker,omitempty"`
	PreviousMarker string `json:"previous_marker,omitempty"`
	CurrentCount   int    `json:"current_count"`
}

// page cuts a page from a whole list. A marker holds the key of the page's first item, so that items which are added
// meanwhile shift nothing, and its position, in case that item has gone.
func page[Item any](items []Item, asked paging, key func(Item) string) ([]Item, pageInfo, error) {
	start := 0
	if asked.Marker != "" {
		position, wanted, err := readMarker(asked.Marker)
		if err != nil {
			return nil, pageInfo{}, err
		}
		if start = slices.IndexFunc(items, func(item Item) bool { return key(item) == wanted }); start < 0 {
			start = int(min(position, int64(len(items))))
		}
	}
	end := len(items)
	if asked.Limit > 0 && asked.Limit < end-start {
		end = start + asked.Limit
	}
	info := pageInfo{CurrentCount: end - start}
	if end < len(items) {
		info.NextMarker = marker(int64(end), key(items[end]))
	}
	if start > 0 && asked.Limit > 0 {
		previous := max(0, start-asked.Limit)
		info.PreviousMarker = marker(int64(previous), key(items[previous]))
	}
	return items[start:end], info, nil
}

// marker is safe to paste into a URL as it is.
func marker(position int64, key string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(position, 10) + " " + key))
}

func readMarker(marker string) (position int64, key string, err error) {
	decoded, decodeErr := base64.RawURLEncoding.DecodeString(marker)
	number, key, found := strings.Cut(string(decoded), " ")
	if position, err = strconv.ParseInt(number, 10, 64); decodeErr != nil || err != nil || !found || position < 0 {
		return 0, "", problem.Refuse(problem.Invalid, "api.bad_marker")
	}
	return position, key, nil
}

type sorting struct {
	SortKey []string `json:"sort_key" enum:"create_time"`
	SortDir []string `json:"sort_dir" enum:"asc,desc" doc:"One for each sort_key. Lists come newest first without it."`
}

// sortByCreation orders a list in place.
func sortByCreation[Item any](items []Item, asked sorting, created func(Item) time.Time) error {
	if len(asked.SortKey) != len(asked.SortDir) {
		return problem.Refuse(problem.Invalid, "api.bad_sort")
	}
	slices.SortStableFunc(items, func(a, b Item) int { return created(b).Compare(created(a)) })
	if len(asked.SortDir) > 0 && asked.SortDir[0] == "asc" {
		slices.Reverse(items)
	}
	return nil
}

// listing asks for a page of a list that can be sorted.
type listing struct {
	sorting
	paging
}

// sortedPage sorts a whole list and cuts a page from it. identify gives an item's key, and when it was created.
func sortedPage[Item any](items []Item, asked listing, identify func(Item) (string, time.Time)) ([]Item, pageInfo, error) {
	err := sortByCreation(items, asked.sorting, func(item Item) time.Time {
		_, created := identify(item)
		return created
	})
	if err != nil {
		return nil, pageInfo{}, err
	}
	return page(items, asked.paging, func(item Item) string {
		key, _ := identify(item)
		return key
	})
}

type filtering struct {
	Filter string `json:"filter" max:"512" doc:"name==value terms. A comma is AND; | is OR, and binds tighter."`
}

// filter maps each name to the values that it may have.
type filter map[string][]string

// parse reads a filter over the given names. One that holds a semicolon is ignored, as in RFS.
func (f filtering) parse(names ...string) (filter, error) {
	parsed := filter{}
	if f.Filter == "" || strings.Contains(f.Filter, ";") {
		return parsed, nil
	}
	for term := range strings.SplitSeq(f.Filter, ",") {
		var subject string
		for alternative := range strings.SplitSeq(term, "|") {
			name, value, found := strings.Cut(alternative, "==")
			switch {
			case !found:
				return nil, problem.Refuse(problem.Invalid, "api.filter_operator", "term", alternative)
			case !slices.Contains(names, name):
				return nil, problem.Refuse(problem.Invalid, "api.filter_name", "name", name, "names", strings.Join(names, ", "))
			case value == "" || strings.ContainsAny(value, "=()"):
				return nil, problem.Refuse(problem.Invalid, "api.filter_value", "name", name)
			case subject != name && (subject != "" || parsed[name] != nil):
				return nil, problem.Refuse(problem.Invalid, "api.filter_repeated", "name", name)
			}
			subject, parsed[name] = name, append(parsed[name], value)
		}
	}
	return parsed, nil
}

func (f filter) allows(name, value string) bool {
	return f[name] == nil || slices.Contains(f[name], value)
}
