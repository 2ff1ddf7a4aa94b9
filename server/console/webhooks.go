package console

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerWebhooks(signedIn *echo.Group) {
	signedIn.GET("/webhooks", c.listWebhooks)
	signedIn.GET("/webhooks/new", c.newWebhook)
	signedIn.POST("/webhooks/new", c.createWebhook)
	signedIn.GET("/webhooks/:id", c.showWebhook)
	signedIn.GET("/webhooks/:id/edit", c.editWebhook)
	signedIn.POST("/webhooks/:id/edit", c.updateWebhook)
	signedIn.POST("/webhooks/:id/enable", c.enableWebhook)
	signedIn.POST("/webhooks/:id/rotate", c.rotateWebhookSecret)
	signedIn.POST("/webhooks/:id/test", c.testWebhook)
	signedIn.POST("/webhooks/:id/redeliver", c.redeliver)
	signedIn.POST("/webhooks/:id/delete", c.deleteWebhook)
}

func (c *Console) listWebhooks(e echo.Context) error {
	list, err := c.services.Webhooks.List(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.WebhookList(list))
}

// webhookForm shows a webhook's form: as it starts, or again with the refusal in cause.
func (c *Console) webhookForm(e echo.Context, webhook model.Webhook, cause error) error {
	ctx, who := asking(e)
	if err := auth.MustBeAdmin(who); err != nil {
		return err
	}
	environments, err := c.services.Environments.List(ctx, who)
	if err != nil {
		return err
	}
	page := func(form views.Form) templ.Component { return views.WebhookForm(webhook, environments, form) }
	if cause != nil {
		return c.renderRefused(e, cause, page)
	}
	return c.render(e, http.StatusOK, page(views.Form{Values: url.Values{"name": {webhook.Name}, "kinds": webhook.Kinds, "environments": webhook.EnvironmentIDs}}))
}

func postedWebhook(e echo.Context) model.WebhookSettings {
	form := e.Request().PostForm
	return model.WebhookSettings{Name: form.Get("name"), URL: form.Get("url"), Kinds: form["kinds"], EnvironmentIDs: form["environments"]}
}

func (c *Console) newWebhook(e echo.Context) error {
	return c.webhookForm(e, model.Webhook{Kinds: model.NoticeKinds}, nil)
}

func (c *Console) createWebhook(e echo.Context) error {
	ctx, who := asking(e)
	webhook, secret, err := c.services.Webhooks.Create(ctx, who, postedWebhook(e))
	if err != nil {
		return c.webhookForm(e, model.Webhook{}, err)
	}
	return c.render(e, http.StatusOK, views.WebhookSecret(webhook, secret))
}

func (c *Console) showWebhook(e echo.Context) error {
	ctx, who := asking(e)
	webhook, err := c.services.Webhooks.Get(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	deliveries, err := c.services.Webhooks.Deliveries(ctx, who, webhook.ID, pagingOf(e, 0))
	if err != nil {
		return err
	}
	environments, err := c.services.Environments.List(ctx, who)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.WebhookPage(webhook, environments, deliveries))
}

func (c *Console) editWebhook(e echo.Context) error { return c.editWebhookAfter(e, nil) }

func (c *Console) editWebhookAfter(e echo.Context, cause error) error {
	ctx, who := asking(e)
	webhook, err := c.services.Webhooks.Get(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	return c.webhookForm(e, webhook, cause)
}

func (c *Console) updateWebhook(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Webhooks.Update(ctx, who, e.Param("id"), postedWebhook(e)); err != nil {
		return c.editWebhookAfter(e, err)
	}
	return done(e, "console.done.saved", views.WebhookURL(e.Param("id")))
}

func (c *Console) enableWebhook(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Webhooks.SetEnabled(ctx, who, e.Param("id"), posted(e, "enabled") == "true"); err != nil {
		return err
	}
	return done(e, "console.done.saved", views.WebhookURL(e.Param("id")))
}

func (c *Console) rotateWebhookSecret(e echo.Context) error {
	ctx, who := asking(e)
	seen, _ := strconv.Atoi(posted(e, "rotations"))
	webhook, secret, err := c.services.Webhooks.Rotate(ctx, who, e.Param("id"), seen)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.WebhookSecret(webhook, secret))
}

func (c *Console) testWebhook(e echo.Context) error {
	ctx, who := asking(e)
	delivery, err := c.services.Webhooks.SendTest(ctx, who, e.Param("id"))
	return afterAttempt(e, delivery, err)
}

func (c *Console) redeliver(e echo.Context) error {
	ctx, who := asking(e)
	delivery, err := c.services.Webhooks.Redeliver(ctx, who, e.Param("id"), posted(e, "delivery"))
	return afterAttempt(e, delivery, err)
}

// afterAttempt goes back to the deliveries, where a failure shows with its reason.
func afterAttempt(e echo.Context, delivery model.Delivery, err error) error {
	if err != nil {
		return err
	}
	address := views.Address(views.WebhookURL(e.Param("id")), "page", posted(e, "page"))
	if delivery.Status != model.DeliveryDone {
		return seeOther(e, address)
	}
	return done(e, "console.done.delivered", address)
}

func (c *Console) deleteWebhook(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Webhooks.Delete(ctx, who, e.Param("id")); err != nil {
		return err
	}
	return done(e, "console.done.webhook_deleted", "/webhooks")
}
