package prices_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/prices"
	"stackwright/server/problem"
	"stackwright/server/servertest"
)

const disks = `terraform {
  required_providers {
    huaweicloud = { source = "huaweicloud/huaweicloud" }
  }
}
variable "size" { default = 10 }
variable "hidden" {
  default   = 4321
  sensitive = true
}
resource "terraform_data" "later" { input = 5 }
resource "huaweicloud_evs_volume" "disk" {
  for_each          = { grows = var.size, stays = 20, secret = var.hidden, waits = terraform_data.later.output }
  name              = each.key
  availability_zone = "a"
  volume_type       = "SSD"
  size              = each.value
}
`

func TestAPlanIsPricedFromTheSampleAndThenFromRowsFilledIn(t *testing.T) {
	s, ctx := servertest.Start(t), t.Context()
	template := s.Upload(t, "disks.tf", disks)
	plan := s.Plan(t, model.Proposal{Name: "disks", TemplateID: template.ID})
	require.Equal(t, model.PlanAvailable, plan.Status, plan.Problems)
	costs := func(plan model.PlanDetail) (model.Estimate, map[string]string) {
		estimate, err := s.Prices.Estimate(ctx, s.Admin, plan)
		require.NoError(t, err)
		byKey := map[string]string{}
		for _, item := range estimate.Items {
			assert.Contains(t, plan.Marks, item.NodeID, item.Address)
			if byKey[item.Index] = item.Unpriced().Code; item.Unpriced().IsZero() {
				byKey[item.Index] = item.Latest().Monthly.String()
			}
		}
		return estimate, byKey
	}

	estimate, byKey := costs(plan)
	assert.True(t, estimate.Illustrative)
	assert.Equal(t, map[string]string{"": "0", "grows": "10.95", "stays": "21.9", "secret": "prices.unpriced.sensitive", "waits": "prices.unpriced.unknown"}, byKey)

	blank, err := s.Prices.RowsToFill(ctx, s.Admin, plan)
	require.NoError(t, err)
	_, err = s.Prices.Import(ctx, s.Admin, strings.NewReader(string(blank.Content)), prices.ImportOptions{})
	assert.Equal(t, "prices.nothing_to_import", problem.AsRefusal(err).Message.Code)
	done, err := s.Prices.Import(ctx, s.Admin, strings.NewReader(strings.ReplaceAll(string(blank.Content), ",hour,,", ",hour,0.001,")), prices.ImportOptions{})
	require.NoError(t, err, string(blank.Content))
	assert.Equal(t, model.PriceImport{Added: 1}, done)

	stack := s.Apply(t, plan).Stack
	plan = s.Plan(t, model.Proposal{StackID: stack.ID, TemplateID: template.ID, Inputs: map[string]string{"size": "30"}})
	estimate, byKey = costs(plan)
	assert.False(t, estimate.Illustrative)
	assert.Equal(t, map[string]string{"": "0", "grows": "21.9", "stays": "14.6", "secret": "prices.unpriced.sensitive", "waits": "3.65"}, byKey)
	assert.Equal(t, "14.6", estimate.Total.Difference.String())

	_, err = s.Prices.Estimate(ctx, s.AddUser(t, "outsider", nil), plan)
	assert.NotNil(t, problem.AsRefusal(err))
}

func TestTheBookIsEditedAndImportedByAdmins(t *testing.T) {
	s, ctx := servertest.Start(t), t.Context()
	const header = "resource_type,billing,per,price,currency\n"
	load := func(rows string, replace bool) (model.PriceImport, error) {
		return s.Prices.Import(ctx, s.Admin, strings.NewReader(header+rows), prices.ImportOptions{Replace: replace})
	}
	listed := func() (rows []string) {
		book, err := s.Prices.Book(ctx, s.Admin, model.PriceQuery{})
		require.NoError(t, err)
		for _, price := range book.Items {
			rows = append(rows, price.ResourceType+" "+price.Amount.String()+" "+book.Currency)
		}
		return rows
	}
	text := model.PriceText{ResourceType: "a", Billing: "prepaid", Per: "month", Price: "999999999999.0000000001"}
	first, err := s.Prices.Create(ctx, s.Admin, text)
	require.NoError(t, err)
	assert.Equal(t, []string{"a 999999999999.0000000001 CNY"}, listed())
	_, err = s.Prices.Create(ctx, s.Admin, text)
	assert.True(t, problem.Is(err, problem.Conflict))
	text.Price = "1,234"
	_, err = s.Prices.Update(ctx, s.Admin, first.ID, text)
	assert.Equal(t, "price", problem.AsRefusal(err).Field)
	text.Price = "1.234"
	_, err = s.Prices.Update(ctx, s.Admin, "none", text)
	assert.True(t, problem.Is(err, problem.NotFound))
	_, err = s.Prices.Update(ctx, s.Admin, first.ID, text)
	require.NoError(t, err)

	_, err = load("b,free,,,\nc,prepaid,month,many,\n", true)
	assert.True(t, problem.Is(err, problem.Invalid))
	_, err = load("b,prepaid,month,1,USD\n", false)
	assert.Equal(t, "prices.other_currency", problem.AsRefusal(err).Message.Code)
	assert.Equal(t, []string{"a 1.234 CNY"}, listed())

	done, err := load("a,prepaid,month,2,\nb,free,,,\nc,prepaid,month,,\n", false)
	require.NoError(t, err)
	assert.Equal(t, model.PriceImport{Added: 1, Changed: 1, Blank: 1}, done)
	file, err := s.Prices.Export(ctx, s.Admin)
	require.NoError(t, err)
	done, err = s.Prices.Import(ctx, s.Admin, strings.NewReader(string(file.Content)), prices.ImportOptions{Replace: true})
	require.NoError(t, err)
	assert.Equal(t, model.PriceImport{Unchanged: 2}, done)
	done, err = load("a,prepaid,month,,\nb,free,,,\n", true)
	require.NoError(t, err)
	assert.Equal(t, model.PriceImport{Unchanged: 1, Blank: 1}, done)
	_, err = load("a,prepaid,month,$3,usd\n", true)
	require.NoError(t, err)
	assert.Equal(t, []string{"a 3 USD"}, listed())

	deployer := s.AddUser(t, "deployer", map[string]model.Role{s.Sandbox.ID: model.Deployer})
	_, createErr := s.Prices.Create(ctx, deployer, text)
	_, updateErr := s.Prices.Update(ctx, deployer, first.ID, text)
	_, importErr := s.Prices.Import(ctx, deployer, strings.NewReader(string(file.Content)), prices.ImportOptions{})
	for _, err := range []error{createErr, updateErr, importErr, s.Prices.Delete(ctx, deployer, first.ID), s.Prices.SetCurrency(ctx, deployer, "EUR")} {
		assert.True(t, problem.Is(err, problem.Forbidden), err)
	}
	require.NoError(t, s.Prices.Delete(ctx, s.Admin, first.ID))
	assert.Empty(t, listed())
}
