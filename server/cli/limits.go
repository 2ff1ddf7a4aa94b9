package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"stackwright/server/limits"
)

func addLimitFlag(flags *pflag.FlagSet, raised *[]string) {
	flags.StringSliceVar(raised, "limit", nil, "raise a limit, as `NAME=NUMBER`: "+strings.Join(limits.Names(), ", "))
}

func raiseLimits(raised []string) error {
	for _, pair := range raised {
		name, number, _ := strings.Cut(strings.TrimSpace(pair), "=")
		value, err := strconv.Atoi(number)
		if err != nil {
			return fmt.Errorf("--limit takes NAME=NUMBER, not %q", pair)
		}
		if err := limits.Raise(name, value); err != nil {
			return fmt.Errorf("--limit: %w", err)
		}
	}
	return nil
}
