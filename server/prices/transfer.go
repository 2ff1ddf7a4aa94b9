package prices

import (
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

// ImportOptions say how a file enters the book.
type ImportOptions struct {
	// Replace also removes the rows that the file lacks.
	Replace bool
	// Mark may be left empty where the file's own numbers show it.
	Mark DecimalMark
}

// Import adds a file's rows to the book and updates those that it has, all or nothing.
func (s *Service) Import(ctx context.Context, actor model.Actor, content io.Reader, options ImportOptions) (done model.PriceImport, err error) {
	trace := audit.Begin(ctx, s.db, actor, bookResource, "importPrices").With("replace", strconv.FormatBool(options.Replace))
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return done, err
	}
	if options.Mark != "" && numberForms[options.Mark] == nil {
		return done, problem.Refuse(problem.Invalid, "prices.bad_mark").At("mark")
	}
	code, err := currencyOf(ctx, s.db)
	if err != nil {
		return done, err
	}
	file, err := readBook(content, options.Mark, code)
	if err != nil {
		return done, err
	}
	err = s.db.Transaction(ctx, func(tx *store.Store) (err error) {
		done, err = merge(ctx, tx, file, options.Replace)
		return err
	})
	if err != nil {
		return model.PriceImport{}, explained(err)
	}
	trace.With("added", strconv.Itoa(done.Added), "changed", strconv.Itoa(done.Changed), "removed", strconv.Itoa(done.Removed), columnCurrency, file.currency)
	return done, nil
}

func merge(ctx context.Context, tx *store.Store, file bookFile, replace bool) (model.PriceImport, error) {
	done := model.PriceImport{Blank: len(file.blank), Ignored: file.ignored}
	rows, rowsErr := tx.Prices(ctx)
	code, codeErr := currencyOf(ctx, tx)
	if err := errors.Join(rowsErr, codeErr); err != nil {
		return done, err
	}
	if file.currency != code && len(rows) > 0 && !replace {
		return done, problem.Refuse(problem.Invalid, "prices.other_currency", "value", file.currency, "currency", code)
	}
	unmet := make(map[string]store.Price, len(rows))
	for _, row := range rows {
		unmet[row.Scope] = row
	}
	var going []string
	var coming []store.Price
	for _, price := range file.prices {
		row := rowOf(uuid.NewString(), price)
		old, known := unmet[row.Scope]
		delete(unmet, row.Scope)
		switch {
		case !known:
			done.Added++
		case Text(priceOf(old)) == Text(price) && file.currency == code:
			done.Unchanged++
			continue
		default:
			done.Changed++
			row.ID, going = old.ID, append(going, old.ID)
		}
		coming = append(coming, row)
	}
	if file.currency == code {
		// A price left blank by mistake must not delete the one in the book.
		for _, scope := range file.blank {
			delete(unmet, scope)
		}
	}
	if replace {
		done.Removed = len(unmet)
		for _, row := range unmet {
			going = append(going, row.ID)
		}
	}
	if err := errors.Join(tx.SaveSetting(ctx, currencySetting, file.currency), tx.DeletePrices(ctx, going...), tx.CreatePrices(ctx, coming...)); err != nil {
		return done, err
	}
	return done, mustFit(ctx, tx)
}

// Export returns the installation's book as a file that imports again. The sample is never exported, so that
// made-up prices do not find their way to real environments.
func (s *Service) Export(ctx context.Context, actor model.Actor) (model.File, error) {
	if err := auth.MustBeSignedIn(actor); err != nil {
		return model.File{}, err
	}
	whole, err := s.stored(ctx, nil)
	if err != nil {
		return model.File{}, err
	}
	rows := make([]model.PriceText, len(whole.prices))
	for i, price := range whole.prices {
		rows[i] = Text(price)
	}
	return writeBook("prices.csv", rows, whole.currency)
}
