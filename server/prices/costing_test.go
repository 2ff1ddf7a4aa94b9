package prices

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
)

const testBook = `resource_type,region,component,match,quantity,billing,per,price,discount_percent
huaweicloud_vm,,,flavor=small,,pay-per-use,hour,0.1,
huaweicloud_vm,south,,flavor=small,,pay-per-use,hour,0.2,
huaweicloud_vm,,,flavor=small,,prepaid,month,50,10
huaweicloud_vm,,,flavor=small,,prepaid,year,100,
huaweicloud_vm,,,flavor=big,,pay-per-use,day,12,
huaweicloud_vm,,,gpu=TRUE,,pay-per-use,day,99,
huaweicloud_vm,,disks,disks.type=SSD,disks.size,pay-per-use,month,0.1,
huaweicloud_ip,,,,count * bandwidth.0.size,pay-per-use,month,2,
huaweicloud_ip,,,mode=traffic,,pay-per-use,GB,0.8,
huaweicloud_net,,,,,free,,,
huaweicloud_lb,,,,,free,,,
huaweicloud_lb,,,tier=pro,,pay-per-use,month,9,
huaweicloud_extras,,disks,,disks.size,pay-per-use,month,1,
other_db,,,,,prepaid,month,7,
`

func estimateOf(t *testing.T, resources ...string) (model.Estimate, blanks) {
	file, err := readBook(strings.NewReader(testBook), "", "CNY")
	require.NoError(t, err)
	planned, err := readPlan([]byte(`{"resource_changes": [` + strings.Join(resources, ",") + `], "configuration": {"root_module": {"module_calls": {"m": {"module":
		{"resources": [{"address": "huaweicloud_vm.waits", "expressions": {"region": {}, "charging_mode": {}}}]}}}}}}`))
	require.NoError(t, err)
	return pricing{model.Environment{Region: "north"}, planned, book{prices: file.prices}}.run()
}

func changing(address, action, before, after, unknown string) string {
	steps := strings.Split(address, ".")
	return fmt.Sprintf(`{"address": %q, "mode": "managed", "type": %q, "change": {"actions": [%q], "before": %s, "after": %s, "after_unknown": %s}}`,
		address, steps[len(steps)-2], action, before, after, unknown)
}

func TestAResourceIsPricedOrSaysWhyNot(t *testing.T) {
	const vm, waits = "huaweicloud_vm.a", "module.m[0].huaweicloud_vm.waits[1]"
	for _, each := range []struct{ address, values, unknown, want string }{
		{vm, `"flavor": "SMALL", "disks": []`, `"region": true, "charging_mode": true`, "73"},
		{vm, `"flavor": "small", "disks": [], "region": "south"`, ``, "146"},
		{vm, `"flavor": "big", "disks": [{"type": "SSD", "size": 1}, {"type": "SSD", "size": 2}]`, ``, "365.3"},
		{vm, `"flavor": "small", "disks": [], "charging_mode": "prePaid", "period_unit": "month", "period": 3`, ``, "45"},
		{vm, `"flavor": "big", "disks": [], "charging_mode": "prePaid", "period_unit": "year", "period": 1`, ``, "no_yearly_row"},
		{vm, `"flavor": "small", "disks": [], "charging_mode": "prePaid", "period_unit": "week"`, ``, "term"},
		{vm, `"flavor": "small", "disks": [], "charging_mode": "spot"`, ``, "spot"},
		{vm, `"flavor": "huge", "disks": []`, ``, "no_row"},
		{vm, `"flavor": "big", "disks": [{"type": "SSD", "size": 1}, {"type": "SAS", "size": 2}]`, ``, "no_row"},
		{vm, `"flavor": "big", "gpu": true, "disks": []`, ``, "ambiguous"},
		{vm, `"disks": []`, `"flavor": true`, "unknown"},
		{vm, `"flavor": "big", "disks": [{"type": "SSD"}]`, `"disks": [{"size": true}]`, "unknown"},
		{vm, `"flavor": "********", "disks": []`, ``, "sensitive"},
		{vm, `"flavor": "big", "disks": "********"`, ``, "sensitive"},
		{vm, `"flavor": "big", "disks": [{"type": "SSD", "size": null}]`, ``, "no_quantity"},
		{waits, `"flavor": "small", "disks": []`, `"region": true`, "unknown"},
		{waits, `"flavor": "big", "disks": []`, `"region": true`, "365"},
		{waits, `"flavor": "big", "disks": []`, `"charging_mode": true`, "unknown"},
		{"huaweicloud_ip.a", `"count": 3, "bandwidth": [{"size": 5}, {"size": 9}]`, ``, "30"},
		{"huaweicloud_ip.a", `"count": 3, "bandwidth": [{"size": 5}]`, `"mode": true`, "unknown"},
		{"huaweicloud_net.a", `"charging_mode": "********"`, ``, "0"},
		{"huaweicloud_extras.a", `"disks": []`, ``, "no_row"},
		{"huaweicloud_extras.a", `"disks": [{"size": 40}]`, ``, "no_row"},
		{"huaweicloud_lb.a", `"tier": "basic", "charging_mode": "prePaid"`, ``, "0"},
		{"huaweicloud_lb.a", `"tier": "pro"`, ``, "9"},
		{"huaweicloud_lb.a", `"tier": "pro", "charging_mode": "prePaid"`, ``, "no_monthly_row"},
		{"huaweicloud_new.a", ``, ``, "no_row"},
		{"huaweicloud_new.a", `"flavor": "********"`, ``, "sensitive"},
		{"other_db.a", ``, ``, "7"},
	} {
		estimate, _ := estimateOf(t, changing(each.address, "create", "null", "{"+each.values+"}", "{"+each.unknown+"}"))
		item := estimate.Items[0]
		got := item.After.Monthly.String()
		if why := item.Unpriced(); !why.IsZero() {
			got = strings.TrimPrefix(why.Code, "prices.unpriced.")
			assert.False(t, item.Free(), each)
		}
		assert.Equal(t, each.want, got, each)
	}
}

func TestTotalsAreExactAndKeepChargeModesApart(t *testing.T) {
	const small, big = `{"flavor": "small", "disks": []}`, `{"flavor": "big", "disks": []}`
	const yearly = `{"flavor": "small", "disks": [], "charging_mode": "prePaid", "period_unit": "year", "period": 2}`
	estimate, _ := estimateOf(t,
		changing("huaweicloud_vm.grows", "update", small, big, "{}"),
		changing("huaweicloud_vm.goes", "delete", small, "null", "false"),
		changing("huaweicloud_vm.stays", "no-op", small, small, "{}"),
		changing("huaweicloud_vm.kept", "forget", small, "null", "false"),
		changing("huaweicloud_vm.unsure", "update", big, `{"disks": []}`, `{"flavor": true}`),
		changing("huaweicloud_ip.metered", "create", "null", `{"mode": "traffic"}`, "{}"),
		changing("huaweicloud_vm.a", "create", "null", yearly, "{}"),
		changing("huaweicloud_vm.b", "create", "null", yearly, "{}"),
		changing("huaweicloud_vm.c", "create", "null", yearly, "{}"),
	)
	assert.Equal(t, "{292 511 219} {0 25 25} {292 536 244}", fmt.Sprint(estimate.PayPerUse, estimate.Prepaid, estimate.Total))
	assert.Equal(t, []int{1, 0, 1}, []int{estimate.Unpriced, estimate.Fillable, estimate.Metered})
	assert.Equal(t, []string{"huaweicloud_vm.unsure", "huaweicloud_vm.grows"}, []string{estimate.Items[0].Address, estimate.Items[1].Address})
}

func TestAPrepaidChargeIsForItsWholeTerm(t *testing.T) {
	estimate, _ := estimateOf(t, changing("huaweicloud_vm.a", "create", "null",
		`{"flavor": "small", "disks": [], "charging_mode": "prePaid", "period_unit": "month", "period": 3}`, "{}"))
	assert.Equal(t, "[{ PRE_PAID MONTH 3 50 1 150 135}]", fmt.Sprint(estimate.Items[0].After.Charges))
}

func TestRowsToFillFollowTheRowsThatTheBookHas(t *testing.T) {
	const values = `{"flavor": "huge", "disks": [{"type": "SAS", "size": 2}]}`
	_, toFill := estimateOf(t, changing("huaweicloud_vm.a", "create", "null", values, "{}"), changing("huaweicloud_vm.b", "create", "null", values, "{}"),
		changing("huaweicloud_vpc.a", "create", "null", "{}", "{}"))
	assert.Equal(t, []model.PriceText{
		{ResourceType: "huaweicloud_vm", Region: "north", Match: "flavor=huge", Billing: "pay-per-use", Per: "hour"},
		{ResourceType: "huaweicloud_vm", Region: "north", Component: "disks", Match: "disks.type=SAS", Quantity: "disks.size", Billing: "pay-per-use", Per: "month"},
		{ResourceType: "huaweicloud_vpc", Billing: "free"},
	}, toFill.texts())
}

func TestOnlySimulatedEnvironmentsWithNoBookGetTheSample(t *testing.T) {
	simulated := model.Environment{Simulated: true}
	assert.True(t, bookFor(simulated, book{}).illustrative)
	assert.False(t, bookFor(simulated, book{rows: 1}).illustrative)
	assert.Empty(t, bookFor(model.Environment{}, book{}).prices)
}
