package store

import (
	"context"
	"crypto/rand"
	"time"
)

type passwordGuess struct {
	ID, Guesser string
	GuessedAt   time.Time
}

// AddGuess counts one guess at a password.
func (s *Store) AddGuess(ctx context.Context, guesser string, at time.Time) error {
	return s.writer(ctx).Create(&passwordGuess{rand.Text(), guesser, at}).Error
}

// Guesses returns the times of someone's guesses, oldest first.
func (s *Store) Guesses(ctx context.Context, guesser string) (times []time.Time, err error) {
	err = s.reader(ctx).Model(&passwordGuess{}).Where("guesser = ?", guesser).Order("guessed_at").Pluck("guessed_at", &times).Error
	return times, err
}

// CountGuessers counts those who have a guess on record.
func (s *Store) CountGuessers(ctx context.Context) (int, error) {
	var count int64
	err := s.reader(ctx).Model(&passwordGuess{}).Distinct("guesser").Count(&count).Error
	return int(count), err
}

// DropGuessesOf forgets someone's guesses.
func (s *Store) DropGuessesOf(ctx context.Context, guesser string) error {
	return s.writer(ctx).Delete(&passwordGuess{}, "guesser = ?", guesser).Error
}

// DropGuessesUntil forgets the guesses made up to a time.
func (s *Store) DropGuessesUntil(ctx context.Context, until time.Time) error {
	return s.writer(ctx).Delete(&passwordGuess{}, "guessed_at <= ?", until).Error
}
