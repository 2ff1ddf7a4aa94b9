package console

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/views"
)

func (c *Console) registerModules(signedIn *echo.Group) {
	signedIn.GET("/modules", c.listModules)
	signedIn.GET(views.NewModuleURL, c.showNewModule)
	signedIn.POST(views.NewModuleURL, c.createModule)
	signedIn.GET("/modules/:module", c.showModule)
	signedIn.GET("/modules/:module/download", c.downloadModule)
	signedIn.GET("/modules/:module/upload", c.showNewModuleVersion)
	signedIn.POST("/modules/:module/upload", c.addModuleVersion)
	signedIn.GET("/modules/:module/description", c.showModuleDescription)
	signedIn.POST("/modules/:module/description", c.saveModuleDescription)
	signedIn.POST("/modules/:module/delete", c.deleteModule)
	signedIn.POST("/modules/:module/delete-version", c.deleteModuleVersion)
}

// unescapedParam is a part of the path that holds no %. Echo leaves escapes in when a path has unusual ones.
func unescapedParam(e echo.Context, name string) string {
	value, _ := url.PathUnescape(e.Param(name))
	return value
}

func moduleRefOf(e echo.Context) model.ModuleRef {
	return model.ModuleRef{Name: unescapedParam(e, "module"), Version: e.QueryParam("version")}
}

func moduleLimit(e echo.Context) views.FileLimit {
	return views.FileLimit{Bytes: modules.MaxSize, Message: lang(e).Error(modules.TooLarge())}
}

// postedVersion takes a version as Git tags spell it too.
func postedVersion(e echo.Context) string {
	return strings.TrimPrefix(strings.TrimSpace(posted(e, "version")), "v")
}

// postedProse is a description, trimmed and with plain line ends.
func postedProse(e echo.Context, name string) string {
	return strings.TrimSpace(strings.ReplaceAll(posted(e, name), "\r\n", "\n"))
}

func (c *Console) postedModuleVersion(e echo.Context) (modules.Upload, error) {
	upload := modules.Upload{Version: postedVersion(e), Description: postedProse(e, "version_description")}
	file, err := c.chosenFile(e, modules.MaxSize, ".zip")
	if file != nil {
		upload.File = *file
	}
	return upload, err
}

// moduleToChange is for the pages that only hold an admin's form.
func (c *Console) moduleToChange(e echo.Context) (model.Module, error) {
	ctx, who := asking(e)
	if err := auth.MustBeAdmin(who); err != nil {
		return model.Module{}, err
	}
	return c.services.Modules.Get(ctx, who, moduleRefOf(e).Name)
}

func (c *Console) listModules(e echo.Context) error {
	list, err := c.services.Modules.List(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ModuleList(list))
}

func (c *Console) showNewModule(e echo.Context) error {
	if err := auth.MustBeAdmin(actor(e)); err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.NewModule(views.Form{Values: url.Values{"version": {"1.0.0"}}}, moduleLimit(e)))
}

func (c *Console) createModule(e echo.Context) error {
	ctx, who := asking(e)
	var module model.Module
	first, err := c.postedModuleVersion(e)
	if err == nil {
		module, err = c.services.Modules.Create(ctx, who, hyphenated(posted(e, "name")), postedProse(e, "description"), &first)
	}
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.NewModule(form, moduleLimit(e)) })
	}
	return done(e, "console.done.module_uploaded", views.ModuleURL(module.Name))
}

func (c *Console) showModule(e echo.Context) error {
	ctx, who := asking(e)
	ref := moduleRefOf(e)
	module, err := c.services.Modules.Get(ctx, who, ref.Name)
	if err != nil {
		return err
	}
	view := views.ModuleView{Module: module, Tab: e.QueryParam("tab")}
	if ref.Version = cmp.Or(ref.Version, module.Latest().Version); ref.Version != "" {
		if view.Contents, err = c.services.Modules.Contents(ctx, who, ref); err != nil {
			return err
		}
		view.Open(e.QueryParam("file"), pagingOf(e, 0).Number)
	}
	return c.render(e, http.StatusOK, views.ModulePage(view))
}

func (c *Console) downloadModule(e echo.Context) error {
	ctx, who := asking(e)
	_, file, err := c.services.Modules.Load(ctx, who, moduleRefOf(e))
	if err != nil {
		return err
	}
	return sendFile(e, file)
}

func (c *Console) showNewModuleVersion(e echo.Context) error {
	module, err := c.moduleToChange(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.NewModuleVersion(module, views.Form{}, moduleLimit(e)))
}

func (c *Console) addModuleVersion(e echo.Context) error {
	ctx, who := asking(e)
	var version model.ModuleVersion
	upload, err := c.postedModuleVersion(e)
	if err == nil {
		version, err = c.services.Modules.AddVersion(ctx, who, moduleRefOf(e).Name, upload)
	}
	if err != nil {
		return c.refuseModuleForm(e, err, func(module model.Module, form views.Form) templ.Component {
			return views.NewModuleVersion(module, form, moduleLimit(e))
		})
	}
	return done(e, "console.done.module_uploaded", views.Address(views.ModuleURL(version.Name), "version", version.Version))
}

func (c *Console) refuseModuleForm(e echo.Context, outcome error, page func(model.Module, views.Form) templ.Component) error {
	module, err := c.moduleToChange(e)
	if err != nil {
		return outcome
	}
	return c.renderRefused(e, outcome, func(form views.Form) templ.Component { return page(module, form) })
}

func (c *Console) showModuleDescription(e echo.Context) error {
	module, err := c.moduleToChange(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.DescribeModule(module, views.Form{Values: url.Values{"description": {module.Description}}}))
}

func (c *Console) saveModuleDescription(e echo.Context) error {
	ctx, who := asking(e)
	name := moduleRefOf(e).Name
	if err := c.services.Modules.SetDescription(ctx, who, name, postedProse(e, "description")); err != nil {
		return c.refuseModuleForm(e, err, views.DescribeModule)
	}
	return done(e, "console.done.saved", views.ModuleURL(name))
}

func (c *Console) deleteModule(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Modules.Delete(ctx, who, moduleRefOf(e).Name); err != nil {
		return err
	}
	return done(e, "console.done.module_deleted", string(views.SectionModules))
}

func (c *Console) deleteModuleVersion(e echo.Context) error {
	ctx, who := asking(e)
	ref := moduleRefOf(e)
	if err := c.services.Modules.DeleteVersion(ctx, who, ref); err != nil {
		return err
	}
	return done(e, "console.done.version_deleted", views.Address(views.ModuleURL(ref.Name), "tab", "versions"))
}
