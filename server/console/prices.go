package console

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/prices"
	"stackwright/views"
)

const pricesPerPage = 50

func (c *Console) registerPrices(signedIn *echo.Group) {
	signedIn.GET("/prices", c.listPrices)
	signedIn.GET("/prices/export", c.exportPrices)
	signedIn.GET("/prices/import", c.showPriceImport)
	signedIn.POST("/prices/import", c.importPrices)
	signedIn.POST("/prices/currency", c.setCurrency)
	signedIn.GET("/prices/new", c.showPrice)
	signedIn.POST("/prices/new", c.savePrice)
	signedIn.GET("/prices/:id", c.showPrice)
	signedIn.POST("/prices/:id", c.savePrice)
	signedIn.POST("/prices/:id/delete", c.deletePrice)
	signedIn.GET("/plans/:id/cost", c.showCost)
	signedIn.GET("/plans/:id/cost/unpriced", c.downloadRowsToFill)
}

func (c *Console) priceList(e echo.Context) (views.PriceList, error) {
	ctx, who := asking(e)
	query := model.PriceQuery{Sample: e.QueryParam("book") == "sample", Search: e.QueryParam("q"), Paging: pagingOf(e, pricesPerPage)}
	book, err := c.services.Prices.Book(ctx, who, query)
	return views.PriceList{Book: book, Search: query.Search}, err
}

func (c *Console) listPrices(e echo.Context) error {
	list, err := c.priceList(e)
	if err != nil {
		return err
	}
	return c.renderPart(e, views.PriceResults(list), views.PricesPage(list))
}

func (c *Console) exportPrices(e echo.Context) error {
	file, err := c.services.Prices.Export(asking(e))
	if err != nil {
		return err
	}
	return sendFile(e, file)
}

func priceFileLimit(e echo.Context) views.FileLimit {
	return views.FileLimit{Bytes: prices.MaxMegabytes << 20, Message: lang(e).T("spreadsheet.too_large", "limit", strconv.Itoa(prices.MaxMegabytes))}
}

func (c *Console) showPriceImport(e echo.Context) error {
	if err := auth.MustBeAdmin(actor(e)); err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.PriceImportPage(views.Form{Values: url.Values{"mode": {"merge"}}}, priceFileLimit(e)))
}

func (c *Console) importPrices(e echo.Context) error {
	ctx, who := asking(e)
	file, err := postedFile(e, "file")
	if err != nil {
		return err
	}
	file = cmp.Or(file, &model.File{})
	options := prices.ImportOptions{Replace: posted(e, "mode") == "replace", Mark: prices.DecimalMark(posted(e, "mark"))}
	imported, err := c.services.Prices.Import(ctx, who, bytes.NewReader(file.Content), options)
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.PriceImportPage(form, priceFileLimit(e)) })
	}
	list, err := c.priceList(e)
	if err != nil {
		return err
	}
	list.Imported = &imported
	return c.render(e, http.StatusOK, views.PricesPage(list))
}

func (c *Console) setCurrency(e echo.Context) error {
	ctx, who := asking(e)
	refused := c.services.Prices.SetCurrency(ctx, who, posted(e, "currency"))
	if refused == nil {
		return done(e, "console.done.saved", "/prices")
	}
	list, err := c.priceList(e)
	if err != nil {
		return err
	}
	return c.renderRefused(e, refused, func(form views.Form) templ.Component {
		list.Form = form
		return views.PricesPage(list)
	})
}

// priceFields pairs the names of the form's fields with a row's cells.
func priceFields(text *model.PriceText) map[string]*string {
	return map[string]*string{
		"resource_type": &text.ResourceType, "region": &text.Region, "component": &text.Component, "match": &text.Match, "quantity": &text.Quantity,
		"billing": &text.Billing, "per": &text.Per, "price": &text.Price, "discount_percent": &text.Discount, "note": &text.Note,
	}
}

func (c *Console) showPrice(e echo.Context) error {
	ctx, who := asking(e)
	if err := auth.MustBeAdmin(who); err != nil {
		return err
	}
	currency, err := c.services.Prices.Currency(ctx, who)
	if err != nil {
		return err
	}
	values := url.Values{}
	if id := e.Param("id"); id != "" {
		price, err := c.services.Prices.Price(ctx, who, id)
		if err != nil {
			return err
		}
		text := prices.Text(price)
		for name, cell := range priceFields(&text) {
			values.Set(name, *cell)
		}
	}
	return c.render(e, http.StatusOK, views.PricePage(e.Param("id"), currency, views.Form{Values: values}))
}

func (c *Console) savePrice(e echo.Context) error {
	ctx, who := asking(e)
	currency, err := c.services.Prices.Currency(ctx, who)
	if err != nil {
		return err
	}
	var text model.PriceText
	for name, cell := range priceFields(&text) {
		*cell = posted(e, name)
	}
	if e.Param("id") == "" {
		_, err = c.services.Prices.Create(ctx, who, text)
	} else {
		_, err = c.services.Prices.Update(ctx, who, e.Param("id"), text)
	}
	if err == nil {
		return done(e, "console.done.saved", "/prices")
	}
	return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.PricePage(e.Param("id"), currency, form) })
}

func (c *Console) deletePrice(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Prices.Delete(ctx, who, e.Param("id")); err != nil {
		return err
	}
	return done(e, "console.done.price_deleted", "/prices")
}
