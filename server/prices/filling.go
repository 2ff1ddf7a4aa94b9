package prices

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// These attributes commonly decide a price, or multiply it. They are suggested for a type that the book does not have.
var (
	tellingAttributes  = []string{"flavor_id", "flavor_name", "flavor", "instance_type", "instance_class", "volume_type", "spec"}
	countingAttributes = []string{"initial_node_count", "size", "bandwidth.size"}
)

// freeInRFS are the types that RFS quotes as free. Their rows are suggested as such, and count once they are imported.
var freeInRFS = strings.Fields(`vpc vpc_subnet networking_secgroup iec_security_group obs_bucket obs_bucket_replication
	elb_listener elb_monitor elb_pool elb_member dns_zone enterprise_project er_instance lts_group smn_topic smn_subscription
	cc_connection cc_network_instance antiddos_basic dws_ext_data_source dws_snapshot
	cnad_advanced_policy cnad_advanced_black_white_list cnad_advanced_protected_object`)

// rowToFill suggests the row that would price a component, in the manner of the rows that it has.
// It gives a reason instead where the plan withholds what the row would have to ask for.
func (c *component) rowToFill(resource subject) (model.Price, problem.Message) {
	if name, huawei := strings.CutPrefix(resource.resourceType, "huaweicloud_"); huawei && len(c.shapes) == 0 && slices.Contains(freeInRFS, name) {
		return model.Price{ResourceType: resource.resourceType, Mode: model.Free}, problem.Message{}
	}
	row := model.Price{
		ResourceType: resource.resourceType, Component: c.name,
		Mode: cmp.Or(resource.billing.mode, model.PayPerUse), Period: cmp.Or(resource.billing.period, model.PerHour),
	}
	if resource.regionDoubt.IsZero() && regionName.MatchString(resource.region) {
		row.Region = resource.region
	}
	var paths []string
	if len(c.shapes) > 0 {
		example := c.shapes[0].example
		paths, row.Quantity = c.shapes[0].paths, example.Quantity
		if example.Mode == model.PayPerUse && row.Mode == model.PayPerUse {
			row.Period = example.Period
		}
	} else {
		paths, row.Quantity = resource.telling(), resource.counting()
	}
	var conditions []condition
	for _, path := range paths {
		value, withheld := resource.setting(path)
		if !withheld.IsZero() {
			return row, withheld
		}
		if value != "" && !strings.ContainsAny(wideSigns.Replace(value), ";=") {
			conditions = append(conditions, condition{path, value})
		}
	}
	row.Match = matchOf(conditions)
	return row, resource.billing.doubt
}

func (a attributes) telling() []string {
	for _, path := range tellingAttributes {
		if value, withheld := a.setting(path); value != "" || !withheld.IsZero() {
			return []string{path}
		}
	}
	return nil
}

func (a attributes) counting() string {
	for _, path := range countingAttributes {
		if value, withheld := a.setting(path); plainNumber.MatchString(value) || !withheld.IsZero() {
			return path
		}
	}
	return ""
}

// blanks holds the rows that a book lacks by their scope, since a file may price each thing only once.
type blanks map[string]model.Price

func (b blanks) add(row model.Price) {
	if scope := scopeOf(row); b[scope].Quantity == "" {
		b[scope] = row
	}
}

func (b blanks) texts() (texts []model.PriceText) {
	rows := slices.Collect(maps.Values(b))
	sortPrices(rows)
	for _, row := range rows {
		text := Text(row)
		text.Price = ""
		texts = append(texts, text)
	}
	return texts
}

func noRow(lacking model.Price) problem.Message {
	about := strings.Join(slices.DeleteFunc([]string{lacking.ResourceType, lacking.Component, lacking.Match, lacking.Region},
		func(part string) bool { return part == "" }), ", ")
	switch {
	case lacking.Mode != model.Prepaid:
		return problem.Say("prices.unpriced.no_row", "row", about)
	case lacking.Period == model.PerYear:
		return problem.Say("prices.unpriced.no_yearly_row", "row", about)
	}
	return problem.Say("prices.unpriced.no_monthly_row", "row", about)
}
