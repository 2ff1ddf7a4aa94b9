package api

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"stackwright/server/api/wire"
	"stackwright/server/model"
	"stackwright/server/problem"
)

const (
	environmentPath = "/api/environments/{environment}"
	ownStackPath    = environmentPath + "/stacks/{stack_name}"
	defaultLimit    = 100
)

// registerExtensions adds what RFS lacks. Package wire has the requests and replies.
func registerExtensions(in section) {
	registerPeople(in)
	registerEnvironments(in)
	registerLibrary(in)
	registerOperating(in)
	registerEvents(in)
	registerReview(in)
}

// numberedPage reads the marker of a list that a service pages by number.
func numberedPage(asked wire.Paging) (model.Paging, error) {
	if asked.Marker == "" {
		return model.Paging{Number: 1, Size: cmp.Or(asked.Limit, defaultLimit)}, nil
	}
	number, key, err := readMarker(asked.Marker)
	size, sizeErr := strconv.Atoi(key)
	if err != nil || sizeErr != nil {
		return model.Paging{}, problem.Refuse(problem.Invalid, "api.bad_marker")
	}
	return model.Paging{Number: int(number), Size: size}, nil
}

func moreAfter[Item any](found model.Page[Item]) wire.More {
	if found.Number >= found.Pages() {
		return wire.More{}
	}
	return wire.More{NextMarker: marker(int64(found.Number+1), strconv.Itoa(found.Size))}
}

// stretchOf reads the marker of a list that goes back from a number, which is 0 for the newest.
func stretchOf(asked wire.Paging) (before int64, limit int, err error) {
	if asked.Marker != "" {
		before, _, err = readMarker(asked.Marker)
	}
	return before, cmp.Or(asked.Limit, defaultLimit), err
}

func moreBefore(number int64) wire.More {
	if number == 0 {
		return wire.More{}
	}
	return wire.More{NextMarker: marker(number, "")}
}

// waitFor gives await the time that the caller allows. The caller's roles are then read again, as they may have changed.
func (c *call) waitFor(asked wire.Waiting, await func(context.Context) error) error {
	if asked.Wait == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(c.ctx, time.Duration(asked.Wait)*time.Second)
	defer cancel()
	err := await(ctx)
	if err == nil || errors.Is(ctx.Err(), context.DeadlineExceeded) {
		c.actor, err = c.Auth.KeyHolder(c.ctx, c.actor.Origin)
	}
	return err
}
