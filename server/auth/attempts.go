package auth

import (
	"context"
	"math"
	"net/netip"
	"strconv"
	"time"

	"stackwright/server/limits"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	failureWindow = time.Minute
	// maxTrackedAttempts is far more than a server can hash in one window, and costs a few megabytes when full.
	maxTrackedAttempts = 20_000
)

// keyOf is of a fixed size however long the name. An IPv6 client counts as its /64, since it can use any address there.
func keyOf(name, address string) string {
	ip, err := netip.ParseAddr(address)
	if withPort, portErr := netip.ParseAddrPort(address); portErr == nil {
		ip, err = withPort.Addr(), nil
	}
	if err == nil {
		if ip = ip.Unmap(); ip.Is6() {
			ip = netip.PrefixFrom(ip, 64).Masked().Addr()
		}
		address = ip.String()
	}
	return digest(address + "\x00" + name)
}

// attempts counts recent guesses, at whichever console they were made.
// A guess counts from its start, so parallel requests get no extra ones.
type attempts struct {
	db       *store.Store
	capacity int
}

// begin counts a guess or refuses it. A full table refuses newcomers: forgetting instead would let a flood reset a count.
func (a attempts) begin(ctx context.Context, key string, now time.Time) error {
	now = now.UTC().Truncate(time.Microsecond)
	return a.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.DropGuessesUntil(ctx, now.Add(-failureWindow)); err != nil {
			return err
		}
		earlier, err := tx.Guesses(ctx, key)
		switch {
		case err != nil:
			return err
		case len(earlier) >= limits.SignInFailures.Value():
			wait := math.Ceil(earlier[0].Add(failureWindow).Sub(now).Seconds())
			return problem.Refuse(problem.TooMany, "auth.too_many_attempts", "count", strconv.Itoa(int(wait)))
		case len(earlier) == 0:
			if guessers, err := tx.CountGuessers(ctx); err != nil {
				return err
			} else if guessers >= a.capacity {
				return problem.Refuse(problem.TooMany, "auth.busy")
			}
		}
		return tx.AddGuess(ctx, key, now)
	})
}

func (a attempts) succeed(ctx context.Context, key string) error { return a.db.DropGuessesOf(ctx, key) }
