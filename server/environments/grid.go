package environments

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// MaxAtOnce is how many environments one grid or one import may make.
const MaxAtOnce = 2000

// CreateSimulatedGrid makes every environment of a grid, or none. Those of one row share a made-up account.
func (s *Service) CreateSimulatedGrid(ctx context.Context, actor model.Actor, grid model.Grid) (made []model.Environment, err error) {
	defer s.trace(ctx, actor, "createEnvironments", "").About("", grid.Prefix).With("accounts", strconv.Itoa(grid.Accounts)).End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	rows, err := rowsOfGrid(grid)
	if err != nil {
		return nil, err
	}
	err = s.store.Transaction(ctx, func(tx *store.Store) error {
		for _, row := range rows {
			if err := tx.CreateEnvironment(ctx, &row); err != nil {
				return renamed(refusalFor(err, row.Name), "name", "prefix")
			}
			environment, err := toModel(row)
			if made = append(made, environment); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return made, nil
}

func rowsOfGrid(grid model.Grid) (rows []store.Environment, err error) {
	regions := slices.Compact(slices.Sorted(slices.Values(strings.Fields(strings.ToLower(strings.Join(grid.Regions, " "))))))
	switch {
	case len(regions) == 0:
		return nil, problem.Refuse(problem.Invalid, "bulk.no_regions").At("regions")
	case grid.Accounts < 1 || grid.Accounts > MaxAtOnce/len(regions):
		return nil, problem.Refuse(problem.Invalid, "bulk.grid_size", "max", strconv.Itoa(MaxAtOnce)).At("accounts")
	case grid.Pace < 0 || grid.Pace > MaxPace:
		return nil, paceInvalid()
	}
	digits := max(2, len(strconv.Itoa(grid.Accounts)))
	for number := 1; number <= grid.Accounts; number++ {
		account := fmt.Sprintf("%s-%0*d", strings.TrimSpace(grid.Prefix), digits, number)
		for _, region := range regions {
			// The region is judged first, as it is part of the name.
			if _, err := checkSettings(model.EnvironmentSettings{Name: "any", Region: region}); err != nil {
				return nil, renamed(err, "region", "regions")
			}
			settings, err := checkSettings(model.EnvironmentSettings{Name: account + "-" + region, Region: region, Folder: grid.Folder, Simulated: true})
			if err != nil {
				return nil, renamed(err, "name", "prefix")
			}
			// A prefix in Chinese makes no account ID.
			if settings.Account = account; !accountPattern.MatchString(account) {
				settings.Account = fmt.Sprintf("%x", sha256.Sum256([]byte(account)))[:32]
			}
			row := newRow(settings)
			row.Simulation = encode(model.Simulation{Pace: grid.Pace})
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// renamed moves a refusal from one field to another.
func renamed(err error, from, to string) error {
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Field == from {
		return refusal.At(to)
	}
	return err
}
