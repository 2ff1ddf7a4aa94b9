package store

import (
	"context"

	"gorm.io/gorm/clause"
)

// Feed says that an input of one stack takes an output of another.
type Feed struct {
	ConsumerID string `gorm:"primaryKey"`
	Input      string `gorm:"primaryKey"`
	ProducerID string `gorm:"primaryKey"`
	Output     string `gorm:"primaryKey"`
	// Outdated says that the output is no longer what the consumer was deployed with.
	Outdated              bool
	ConsumerName          string `gorm:"->"`
	ProducerName          string `gorm:"->"`
	ConsumerEnvironmentID string `gorm:"->"`
}

const feedColumns = "feeds.*, (SELECT name FROM stacks WHERE id = consumer_id) AS consumer_name, (SELECT name FROM stacks WHERE id = producer_id) AS producer_name, " +
	"(SELECT environment_id FROM stacks WHERE id = consumer_id) AS consumer_environment_id"

// FeedsInto returns what a stack takes from others.
func (s *Store) FeedsInto(ctx context.Context, consumerID string) (feeds []Feed, err error) {
	err = s.reader(ctx).Select(feedColumns).Where("consumer_id = ?", consumerID).Order("input").Find(&feeds).Error
	return feeds, err
}

// FeedsFrom returns what others take from a stack.
func (s *Store) FeedsFrom(ctx context.Context, producerID string) (feeds []Feed, err error) {
	err = s.reader(ctx).Select(feedColumns).Where("producer_id = ?", producerID).Order("consumer_name, input").Find(&feeds).Error
	return feeds, err
}

// SaveFeeds inserts or replaces feeds.
func (s *Store) SaveFeeds(ctx context.Context, feeds ...Feed) error {
	feeds = lastOfEach(feeds, func(f Feed) [4]string { return [4]string{f.ConsumerID, f.Input, f.ProducerID, f.Output} })
	return s.writer(ctx).Clauses(clause.OnConflict{UpdateAll: true}).CreateInBatches(feeds, batchSize).Error
}

// DropFeedsInto forgets what a stack takes from others.
func (s *Store) DropFeedsInto(ctx context.Context, consumerID string) error {
	return s.writer(ctx).Delete(&Feed{}, "consumer_id = ?", consumerID).Error
}
