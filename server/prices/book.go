package prices

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/currency"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	// MaxRows is the most that a book holds.
	MaxRows         = 20_000
	currencySetting = "prices.currency"
	defaultCurrency = "CNY"
	priceResource   = "price"
	bookResource    = "priceBook"
)

func currencyOf(ctx context.Context, db *store.Store) (string, error) {
	code, err := db.Setting(ctx, currencySetting)
	if errors.Is(err, store.ErrNotFound) {
		return defaultCurrency, nil
	}
	return code, err
}

func parseCurrency(text string) (string, problem.Message) {
	unit, err := currency.ParseISO(strings.TrimSpace(text))
	if err != nil {
		return "", problem.Say("prices.bad_currency", "value", clipped(text))
	}
	return unit.String(), problem.Message{}
}

// book is some of a book's rows.
type book struct {
	prices   []model.Price
	currency string
	// rows counts all of them.
	rows         int
	illustrative bool
}

// stored reads the installation's rows for some resource types or, given nil, for all.
func (s *Service) stored(ctx context.Context, resourceTypes []string) (found book, err error) {
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		var rows []store.Price
		var failures [3]error
		if resourceTypes == nil {
			rows, failures[0] = view.Prices(ctx)
		} else {
			rows, failures[0] = view.PricesOf(ctx, resourceTypes)
		}
		found.prices = pricesOf(rows)
		found.currency, failures[1] = currencyOf(ctx, view)
		found.rows, failures[2] = view.CountPrices(ctx)
		return errors.Join(failures[:]...)
	})
	return found, err
}

// Book returns a page of the rows that hold every word searched for.
func (s *Service) Book(ctx context.Context, actor model.Actor, query model.PriceQuery) (model.PriceBook, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.PriceBook{}, err
	}
	whole, err := sample(), error(nil)
	if !query.Sample {
		whole, err = s.stored(ctx, nil)
	}
	words := strings.Fields(strings.ToLower(query.Search))
	found := slices.DeleteFunc(slices.Clone(whole.prices), func(price model.Price) bool {
		text := strings.ToLower(strings.Join([]string{price.ResourceType, price.Region, price.Component, price.Match, billingWords[price.Mode], price.Note}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	paging := query.Normalized()
	start := min(paging.Offset(), len(found))
	page := model.Page[model.Price]{Items: found[start:min(start+paging.Size, len(found))], Total: len(found), Paging: paging}
	return model.PriceBook{Page: page, Currency: whole.currency, Illustrative: whole.illustrative, Rows: whole.rows}, err
}

// Currency returns the code of the one currency that the book is in.
func (s *Service) Currency(ctx context.Context, actor model.Actor) (string, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return "", err
	}
	return currencyOf(ctx, s.db)
}

// SetCurrency names the book's currency. It converts nothing.
func (s *Service) SetCurrency(ctx context.Context, actor model.Actor, text string) (err error) {
	trace := audit.Begin(ctx, s.db, actor, bookResource, "updatePriceBook")
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	code, wrong := parseCurrency(text)
	if !wrong.IsZero() {
		return &problem.Refusal{Kind: problem.Invalid, Message: wrong, Field: columnCurrency}
	}
	trace.With(columnCurrency, code)
	return s.db.SaveSetting(ctx, currencySetting, code)
}

// Price returns one row.
func (s *Service) Price(ctx context.Context, actor model.Actor, id string) (model.Price, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.Price{}, err
	}
	row, err := s.db.Price(ctx, id)
	return priceOf(row), explained(err)
}

// Create adds a row.
func (s *Service) Create(ctx context.Context, actor model.Actor, text model.PriceText) (_ model.Price, err error) {
	trace := audit.Begin(ctx, s.db, actor, priceResource, "createPrice")
	defer trace.End(&err)
	row, err := s.typedRow(ctx, actor, uuid.NewString(), text, trace)
	if err != nil {
		return model.Price{}, err
	}
	return priceOf(row), explained(s.db.Transaction(ctx, func(tx *store.Store) error {
		if err := tx.CreatePrices(ctx, row); err != nil {
			return err
		}
		return mustFit(ctx, tx)
	}))
}

// Update replaces a row.
func (s *Service) Update(ctx context.Context, actor model.Actor, id string, text model.PriceText) (_ model.Price, err error) {
	trace := audit.Begin(ctx, s.db, actor, priceResource, "updatePrice").About(id, "")
	defer trace.End(&err)
	row, err := s.typedRow(ctx, actor, id, text, trace)
	if err != nil {
		return model.Price{}, err
	}
	return priceOf(row), explained(s.db.UpdatePrice(ctx, row))
}

// Delete removes a row.
func (s *Service) Delete(ctx context.Context, actor model.Actor, id string) (err error) {
	trace := audit.Begin(ctx, s.db, actor, priceResource, "deletePrice").About(id, "")
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	row, err := s.db.Price(ctx, id)
	if err != nil {
		return explained(err)
	}
	describe(trace, row)
	return s.db.DeletePrices(ctx, id)
}

func (s *Service) typedRow(ctx context.Context, actor model.Actor, id string, text model.PriceText, trace *audit.Trace) (store.Price, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return store.Price{}, err
	}
	code, err := currencyOf(ctx, s.db)
	if err != nil {
		return store.Price{}, err
	}
	reader := rowReader{currency: code}
	if !strings.Contains(text.Price+text.Discount, ",") {
		reader.mark = DecimalPoint // as the form asks
	}
	row := rowOf(id, reader.read(text))
	if len(reader.faults) > 0 {
		return row, &problem.Refusal{Kind: problem.Invalid, Message: reader.faults[0].message, Field: reader.faults[0].column}
	}
	describe(trace, row)
	return row, nil
}

func describe(trace *audit.Trace, row store.Price) {
	trace.About(row.ID, row.ResourceType).With(columnRegion, row.Region, columnComponent, row.Component, columnMatch, row.Conditions,
		columnBilling, row.Mode, columnPer, row.Period, columnPrice, row.Amount.String(), columnDiscount, row.Discount.String())
}

func mustFit(ctx context.Context, tx *store.Store) error {
	count, err := tx.CountPrices(ctx)
	if count > MaxRows {
		return problem.Refuse(problem.TooLarge, "prices.book_full", "limit", strconv.Itoa(MaxRows))
	}
	return err
}

func explained(err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return problem.Refuse(problem.NotFound, "prices.not_found")
	case errors.Is(err, store.ErrDuplicate):
		return problem.Refuse(problem.Conflict, "prices.duplicate")
	}
	return err
}
