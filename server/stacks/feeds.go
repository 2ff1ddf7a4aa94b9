package stacks

import (
	"context"
	"errors"
	"maps"
	"slices"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

func feedOf(row *store.Feed) model.Feed {
	return model.Feed{
		ConsumerID: row.ConsumerID, ConsumerName: row.ConsumerName, Input: row.Input,
		ProducerID: row.ProducerID, ProducerName: row.ProducerName, Output: row.Output, Outdated: row.Outdated,
	}
}

// feedsOf compares each bound input of a configuration with its output as that is now.
func (r *outputReader) feedsOf(ctx context.Context, stackID, configurationID string) ([]store.Feed, error) {
	shown, err := loadSummary(ctx, r.db, configurationID)
	if err != nil || len(shown.Bound) == 0 {
		return nil, err
	}
	stored, err := loadPayload(ctx, r.db, configurationID)
	if err != nil {
		return nil, err
	}
	var feeds []store.Feed
	for _, input := range slices.Sorted(maps.Keys(shown.Bound)) {
		from := shown.Bound[input]
		now, err := r.read(ctx, from)
		if err != nil {
			return nil, err
		}
		feeds = append(feeds, store.Feed{
			ConsumerID: stackID, Input: input, ProducerID: from.StackID, Output: from.Output,
			Outdated: now == nil || now.text != stored.Inputs[input],
		})
	}
	return feeds, nil
}

// outrunBy says which of a plan's bound outputs has changed since it was made, if any has.
func outrunBy(ctx context.Context, db *store.Store, plan *store.Plan) (problem.Message, error) {
	if plan.Purpose != deployRun || plan.CauseID != "" || !plan.Bound {
		return problem.Message{}, nil
	}
	feeds, err := newOutputReader(db).feedsOf(ctx, plan.StackID, plan.ConfigurationID)
	if at := slices.IndexFunc(feeds, func(feed store.Feed) bool { return feed.Outdated }); at >= 0 {
		return problem.Say("feeds.stale", "input", feeds[at].Input), err
	}
	return problem.Message{}, err
}

// recordFeeds notes what the stack's configuration takes from others. Until a deployment has succeeded, some resources
// may still use what the earlier one took, so those feeds are dropped only when settled is set.
func recordFeeds(ctx context.Context, tx *store.Store, stack *store.Stack, settled bool) error {
	feeds, err := newOutputReader(tx).feedsOf(ctx, stack.ID, stack.ConfigurationID)
	if err == nil && settled {
		err = tx.DropFeedsInto(ctx, stack.ID)
	}
	return errors.Join(err, tx.SaveFeeds(ctx, feeds...))
}

// tellConsumers marks the stacks whose inputs no longer match a stack's outputs, and clears those that match again.
func tellConsumers(ctx context.Context, tx *store.Store, producer *store.Stack) error {
	known, err := tx.FeedsFrom(ctx, producer.ID)
	if err != nil {
		return err
	}
	byConsumer, outputs := map[string][]store.Feed{}, newOutputReader(tx)
	for _, was := range known {
		byConsumer[was.ConsumerID] = append(byConsumer[was.ConsumerID], was)
	}
	for consumerID, earlier := range byConsumer {
		consumer, err := tx.Stack(ctx, consumerID)
		if err != nil {
			return err
		}
		feeds, err := outputs.feedsOf(ctx, consumer.ID, consumer.ConfigurationID)
		if err != nil {
			return err
		}
		for _, now := range feeds {
			if !slices.ContainsFunc(earlier, func(was store.Feed) bool {
				return was.Input == now.Input && was.ProducerID == now.ProducerID && was.Output == now.Output && was.Outdated != now.Outdated
			}) {
				continue
			}
			code := map[bool]string{true: "feeds.event.outdated", false: "feeds.event.current"}[now.Outdated]
			news := problem.Say(code, "input", now.Input, "output", now.Output, "stack", producer.Name)
			if err := errors.Join(tx.SaveFeeds(ctx, now), tell(ctx, tx, consumer, news)); err != nil {
				return err
			}
		}
	}
	return nil
}

func visibleConsumers(actor model.Actor, feeds []store.Feed) []store.Feed {
	return slices.DeleteFunc(feeds, func(feed store.Feed) bool { return !actor.Views(feed.ConsumerEnvironmentID) })
}

func mustFeedNobody(ctx context.Context, db *store.Store, actor model.Actor, stack *store.Stack) error {
	feeds, err := db.FeedsFrom(ctx, stack.ID)
	if len(feeds) == 0 {
		return err
	}
	if feeds = visibleConsumers(actor, feeds); len(feeds) == 0 {
		return problem.Refuse(problem.Conflict, "feeds.in_use_elsewhere", "name", stack.Name)
	}
	names := slices.Compact(convertAll(feeds, func(feed *store.Feed) string { return feed.ConsumerName }))
	return problem.Refuse(problem.Conflict, "feeds.in_use", "name", stack.Name, "names", listed(names))
}

// dependsOn reports whether a stack takes, however indirectly, from another.
func dependsOn(ctx context.Context, db *store.Store, stackID, otherID string) (bool, error) {
	seen := map[string]bool{stackID: true}
	for queue := []string{stackID}; len(queue) > 0 && !seen[otherID]; queue = queue[1:] {
		feeds, err := db.FeedsInto(ctx, queue[0])
		if err != nil {
			return false, err
		}
		for _, feed := range feeds {
			if !seen[feed.ProducerID] {
				seen[feed.ProducerID], queue = true, append(queue, feed.ProducerID)
			}
		}
	}
	return seen[otherID], nil
}
