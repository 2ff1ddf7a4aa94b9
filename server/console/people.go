package console

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/views"
)

func (c *Console) registerPeople(signedIn *echo.Group) {
	signedIn.GET("/people", c.listPeople)
	signedIn.GET("/people/new", c.showNewUser, forAdmins)
	signedIn.POST("/people/new", c.createUser)
	signedIn.GET("/people/:id", c.showUser)
	signedIn.POST("/people/:id/access", c.setAccess)
	signedIn.GET("/people/:id/password", c.showResetPassword)
	signedIn.POST("/people/:id/password", c.resetPassword)
	signedIn.POST("/people/:id/disable", c.actOnUser(c.services.Auth.Disable, "console.done.user_disabled"))
	signedIn.POST("/people/:id/enable", c.actOnUser(c.services.Auth.Enable, "console.done.user_enabled"))
	signedIn.POST("/people/:id/delete", c.actOnUser(c.services.Auth.RemoveUser, "console.done.user_removed"))
}

func (c *Console) listPeople(e echo.Context) error {
	users, err := c.services.Auth.Users(asking(e))
	if err != nil {
		return err
	}
	environments, err := c.services.Environments.List(asking(e))
	if err != nil {
		return err
	}
	search := e.QueryParam("q")
	wanted := strings.ToLower(strings.TrimSpace(search))
	users = slices.DeleteFunc(users, func(u model.User) bool { return !strings.Contains(strings.ToLower(u.Name+" "+u.Email), wanted) })
	return c.renderPart(e, views.PeopleResults(users, environments), views.People(users, environments, search))
}

func (c *Console) newUserPage(e echo.Context) (func(views.Form) templ.Component, error) {
	environments, err := c.services.Environments.List(asking(e))
	return func(form views.Form) templ.Component {
		return views.NewUser(form, environments, auth.MinPasswordLength)
	}, err
}

func (c *Console) showNewUser(e echo.Context) error {
	page, err := c.newUserPage(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, page(views.Form{}))
}

func (c *Console) createUser(e echo.Context) error {
	ctx, who := asking(e)
	page, err := c.newUserPage(e)
	if err != nil {
		return err
	}
	password, err := newPassword(e)
	if err == nil || !who.Admin {
		_, err = c.services.Auth.CreateUser(ctx, who, posted(e, "name"), password, postedAccess(e))
	}
	if err != nil {
		return c.renderRefused(e, err, page)
	}
	return done(e, "console.done.user_created", "/people")
}

// postedAccess takes only what was changed on the page, so an old page does not give back what another admin took away.
func postedAccess(e echo.Context) model.Access {
	changed := func(field string) bool { return posted(e, field) != posted(e, views.ShownPrefix+field) }
	access := model.Access{Roles: map[string]model.Role{}}
	if changed("admin") {
		access.Admin = new(posted(e, "admin") == "true")
	}
	for field := range e.Request().PostForm {
		if id, ok := strings.CutPrefix(field, views.RolePrefix); ok && changed(field) {
			access.Roles[id] = model.Role(posted(e, field))
		}
	}
	return access
}

func (c *Console) userPage(e echo.Context) (func(views.Form) templ.Component, error) {
	ctx, who := asking(e)
	user, err := c.services.Auth.User(ctx, who, e.Param("id"))
	if err != nil {
		return nil, err
	}
	environments, err := c.services.Environments.List(ctx, who)
	if err != nil {
		return nil, err
	}
	keys, err := c.services.Auth.Keys(ctx, who)
	keys = slices.DeleteFunc(keys, func(key model.AccessKey) bool { return key.UserID != user.ID })
	return func(form views.Form) templ.Component {
		if !form.Values.Has("access") {
			form.Values = accessValues(user)
		}
		return views.UserPage(user, form, environments, keys)
	}, err
}

func accessValues(user model.User) url.Values {
	values := url.Values{}
	show := func(field, value string) {
		values[field], values[views.ShownPrefix+field] = []string{value}, []string{value}
	}
	if user.Admin {
		show("admin", "true")
	}
	for id, role := range user.Roles {
		show(views.RolePrefix+id, string(role))
	}
	return values
}

func (c *Console) showUser(e echo.Context) error {
	page, err := c.userPage(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, page(views.Form{}))
}

// actOnUser handles a form of a user's page. It leads to the list, or home for an admin who may just have stopped being one.
func (c *Console) actOnUser(act func(context.Context, model.Actor, string) error, doneCode string) echo.HandlerFunc {
	return func(e echo.Context) error {
		ctx, who := asking(e)
		if refusal := act(ctx, who, e.Param("id")); refusal != nil {
			page, err := c.userPage(e)
			if err != nil {
				return err
			}
			return c.renderRefused(e, refusal, page)
		}
		if e.Param("id") == who.ID {
			return done(e, doneCode, "/")
		}
		return done(e, doneCode, "/people")
	}
}

func (c *Console) setAccess(e echo.Context) error {
	return c.actOnUser(func(ctx context.Context, who model.Actor, id string) error {
		return c.services.Auth.SetAccess(ctx, who, id, postedAccess(e))
	}, "console.done.user_access")(e)
}

func (c *Console) showResetPassword(e echo.Context) error {
	user, err := c.services.Auth.User(e.Request().Context(), actor(e), e.Param("id"))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ResetPassword(user, views.Form{}, auth.MinPasswordLength))
}

func (c *Console) resetPassword(e echo.Context) error {
	ctx, who := asking(e)
	password, refusal := newPassword(e)
	if refusal == nil {
		refusal = c.services.Auth.ResetPassword(ctx, who, e.Param("id"), password)
	}
	user, err := c.services.Auth.User(ctx, who, e.Param("id"))
	if err != nil {
		return err
	}
	if refusal != nil {
		return c.renderRefused(e, refusal, func(form views.Form) templ.Component { return views.ResetPassword(user, form, auth.MinPasswordLength) })
	}
	return done(e, "console.done.user_password", views.UserURL(user.ID))
}
