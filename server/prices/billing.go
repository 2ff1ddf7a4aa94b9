package prices

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// localProviders make nothing that anybody bills for.
var localProviders = []string{"builtin/script", "builtin/terraform", "hashicorp/null", "hashicorp/random", "hashicorp/time", "hashicorp/tls"}

func isLocal(provider string) bool {
	_, name, _ := strings.Cut(provider, "/")
	return slices.Contains(localProviders, name)
}

// billing is how a resource asks to be paid for. An empty mode leaves that to the book.
type billing struct {
	mode   model.ChargeMode
	period model.Period
	term   int
	// doubt says why the mode cannot be told.
	doubt problem.Message
}

// billingOf follows the convention of Huawei Cloud's provider. For other providers a row's conditions choose the mode.
func billingOf(resourceType string, values attributes) billing {
	if !strings.HasPrefix(resourceType, "huaweicloud_") {
		return billing{term: 1}
	}
	mode, modeDoubt := values.setting("charging_mode")
	unit, unitDoubt := values.setting("period_unit")
	count, countDoubt := values.setting("period")
	switch {
	case !modeDoubt.IsZero():
		return billing{doubt: modeDoubt}
	case word(mode) == "spot":
		return billing{doubt: problem.Say("prices.unpriced.spot")}
	case modesByWord[word(mode)] != model.Prepaid && (mode != "" || (unit == "" && unitDoubt.IsZero())):
		return billing{mode: model.PayPerUse, term: 1}
	case !unitDoubt.IsZero():
		return billing{doubt: unitDoubt}
	case !countDoubt.IsZero():
		return billing{doubt: countDoubt}
	}
	// An imported resource has no term in its state.
	period := periodsByWord[word(cmp.Or(unit, "month"))]
	term, err := strconv.Atoi(cmp.Or(count, "1"))
	if err != nil || term < 1 || !slices.Contains(periodsOfMode[model.Prepaid], period) {
		return billing{doubt: problem.Say("prices.unpriced.term")}
	}
	return billing{mode: model.Prepaid, period: period, term: term}
}

func (b billing) takes(price model.Price) bool {
	return b.mode == "" || price.Mode == model.Free || (price.Mode == b.mode && (b.mode != model.Prepaid || price.Period == b.period))
}
