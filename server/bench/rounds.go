package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"
)

// medians measures each side once a round, and returns the median of each. The sides take turns to go first, so a
// machine that grows busier weighs on all alike. A first round warms the caches and is not counted.
func medians[T cmp.Ordered](b *bench, rounds int, sides ...func() (T, error)) ([]T, error) {
	samples := make([][]T, len(sides))
	for round := range 1 + b.size(rounds, 1) {
		for turn := range sides {
			side := (round + turn) % len(sides)
			sample, err := sides[side]()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				samples[side] = append(samples[side], sample)
			}
		}
	}
	middle := make([]T, len(sides))
	for side := range sides {
		middle[side] = percentile(samples[side], 50)
	}
	return middle, nil
}

// percentile sorts the samples, of which there must be some.
func percentile[T cmp.Ordered](samples []T, percent int) T {
	slices.Sort(samples)
	return samples[min(len(samples)*percent/100, len(samples)-1)]
}

// timed makes a side of work that is measured whole.
func timed(work func() error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		began := time.Now()
		err := work()
		return time.Since(began), err
	}
}

// inARow makes a side that gives the mean time of work done several times over, from a collected heap.
func inARow(times int, work func() error) func() (time.Duration, error) {
	return func() (time.Duration, error) {
		runtime.GC()
		began := time.Now()
		for range times {
			if err := work(); err != nil {
				return 0, err
			}
		}
		return time.Since(began) / time.Duration(times), nil
	}
}

func ratioOf[T ~int64 | ~uint64](ours, beside T) float64 { return float64(ours) / float64(beside) }

// brief rounds a time for printing.
func brief(took time.Duration) time.Duration { return took.Round(100 * time.Microsecond) }
