package environments

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/store"
)

const maxAgencies = 10

var (
	agencyNamePattern  = regexp.MustCompile(`^[\pL\pN_+=,.@-]{1,64}$`)
	agencyURNPattern   = regexp.MustCompile(`^iam::([^:]+):agency:(.+)$`)
	accountNamePattern = regexp.MustCompile(`^[\pL\pN_. -]{0,64}$`)
)

// SetAgency has one provider act as an agency of the environment's account, in place of any keys of its own.
// The provider defaults to huaweicloud, and the name may be a URN. Refusals name the field "provider", "agency" or "accountName".
func (s *Service) SetAgency(ctx context.Context, actor model.Actor, id string, agency model.Agency) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "updateAgency", id).With("provider_name", agency.Provider, "agency_name", agency.Name).End(&err)
	return s.changeWithin(ctx, actor, id, func(tx *store.Store, row *store.Environment, _ *Credentials) error {
		return addAgency(ctx, tx, row, agency)
	})
}

// RemoveAgency ends a provider's use of its agency.
func (s *Service) RemoveAgency(ctx context.Context, actor model.Actor, id, source string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "deleteAgency", id).With("provider_name", source).End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, _ *Credentials) error {
		others, err := agenciesBut(row, source)
		if row.Agencies = ""; len(others) > 0 {
			row.Agencies = encode(others)
		}
		return err
	})
}

func agenciesBut(row *store.Environment, source string) (others []model.Agency, err error) {
	err = decode(row.Agencies, &others)
	return slices.DeleteFunc(others, func(other model.Agency) bool { return other.Provider == source }), err
}

func addAgency(ctx context.Context, db *store.Store, row *store.Environment, agency model.Agency) error {
	if err := mustBeReal(row); err != nil {
		return err
	}
	agency, err := checkAgency(agency, row)
	if err != nil {
		return err
	}
	if _, err := managementKeys(ctx, db); err != nil {
		return err
	}
	others, err := agenciesBut(row, agency.Provider)
	if len(others) >= maxAgencies {
		return problem.Refuse(problem.Invalid, "agencies.too_many", "max", strconv.Itoa(maxAgencies)).At("provider")
	}
	row.Agencies = encode(append(others, agency))
	return err
}

func checkAgency(agency model.Agency, row *store.Environment) (model.Agency, error) {
	agency.Name, agency.AccountName = strings.TrimSpace(agency.Name), strings.TrimSpace(agency.AccountName)
	if agency.Provider = strings.TrimSpace(agency.Provider); strings.EqualFold(cmp.Or(agency.Provider, "huaweicloud"), "huaweicloud") {
		agency.Provider = huawei.Source
	}
	if _, err := engine.FullSource(agency.Provider); err != nil {
		return agency, problem.AsRefusal(err).At("provider")
	}
	agency.Provider = engine.CanonicalSource(agency.Provider)
	if urn := agencyURNPattern.FindStringSubmatch(agency.Name); urn != nil {
		if !strings.EqualFold(urn[1], row.Account) {
			return agency, problem.Refuse(problem.Invalid, "agencies.other_account", "account", urn[1]).At("agency")
		}
		agency.Name, agency.AccountName = urn[2], ""
	}
	switch effect := execution.Touches(agency.Provider); {
	case effect != execution.TouchesCloud && effect != execution.TouchesOther:
		return agency, problem.Refuse(problem.Invalid, "agencies.provider_takes_none").At("provider")
	case !agencyNamePattern.MatchString(agency.Name):
		return agency, problem.Refuse(problem.Invalid, "agencies.name_invalid").At("agency")
	case !accountNamePattern.MatchString(agency.AccountName):
		return agency, problem.Refuse(problem.Invalid, "agencies.account_name_invalid").At("accountName")
	case row.Account == "" || row.Region == "":
		return agency, problem.Refuse(problem.Invalid, "agencies.needs_place")
	}
	return agency, nil
}

// assumeAgencies gives each provider that has an agency the management keys, tied to that agency.
// The gateway refuses a provider with no assume_role setting, so none can act as the management account itself.
func assumeAgencies(ctx context.Context, db *store.Store, environment model.Environment, secrets *Credentials) error {
	if len(environment.Agencies) == 0 {
		return nil
	}
	management, err := managementKeys(ctx, db)
	if err != nil {
		return err
	}
	for _, agency := range environment.Agencies {
		keys := management
		keys.Agency = &huawei.Agency{Name: agency.Name, AccountID: environment.Account, AccountName: agency.AccountName}
		if agency.Provider == huawei.Source {
			secrets.Huawei = &keys
			continue
		}
		if secrets.Providers == nil {
			secrets.Providers = map[string]execution.ProviderSettings{}
		}
		if secrets.Providers[agency.Provider] == nil {
			secrets.Providers[agency.Provider] = execution.ProviderSettings{}
		}
		settings := secrets.Providers[agency.Provider]
		for name, value := range huawei.Settings(keys, environment.Region) {
			settings[name] = json.RawMessage(encode(value))
		}
		settings["assume_role"] = json.RawMessage(encode(keys.Agency.AssumeRole()))
	}
	return nil
}
