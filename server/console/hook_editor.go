package console

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/views"
)

func newHookEditor(e echo.Context) (views.HookEditing, error) {
	return views.HookEditing{Examples: hooks.Examples(), Upload: e.QueryParam("from") == "file"}, auth.MustBeAdmin(actor(e))
}

func (c *Console) showNewHook(e echo.Context) error {
	editor, err := newHookEditor(e)
	if err != nil {
		return err
	}
	values := url.Values{"version": {"1.0.0"}, "policy": {editor.Examples[0].Text}}
	for _, example := range editor.Examples {
		if example.Name == e.QueryParam("example") {
			values.Set("policy", example.Text)
		}
	}
	return c.render(e, http.StatusOK, views.HookEditor(editor, views.Form{Values: values}))
}

func (c *Console) createHook(e echo.Context) error {
	ctx, who := asking(e)
	editor, _ := newHookEditor(e) // the service refuses, and records that
	return c.submitPolicy(e, editor, func(first model.NewHookVersion) error {
		hook, err := c.services.Hooks.Create(ctx, who, model.NewHook{
			Name: hyphenated(posted(e, "name")), Description: strings.TrimSpace(posted(e, "description")), First: first,
		})
		if err != nil {
			return err
		}
		return done(e, "console.done.hook_created", views.HookURL(hook.ID, ""))
	})
}

func (c *Console) showNewHookVersion(e echo.Context) error {
	editor, err := newHookEditor(e)
	if err != nil {
		return err
	}
	view, err := c.loadHook(e)
	if err != nil {
		return err
	}
	editor.Hook = view.Hook
	values := url.Values{"version": {hooks.NextVersion(view.Versions)}}
	for _, text := range view.Policy.Modules {
		if len(view.Policy.Modules) == 1 {
			values.Set("policy", text)
		}
	}
	return c.render(e, http.StatusOK, views.HookEditor(editor, views.Form{Values: values}))
}

func (c *Console) addHookVersion(e echo.Context) (err error) {
	ctx, who := asking(e)
	editor, _ := newHookEditor(e) // the service refuses, and records that
	if editor.Hook, err = c.services.Hooks.Get(ctx, who, hookRef(e)); err != nil {
		return err
	}
	return c.submitPolicy(e, editor, func(wanted model.NewHookVersion) error {
		err := c.services.Hooks.AddVersion(ctx, who, hookRef(e), wanted)
		if err == nil && posted(e, "default") == "true" {
			err = c.services.Hooks.Update(ctx, who, hookRef(e), model.HookChange{DefaultVersion: wanted.Version})
		}
		if err != nil {
			return err
		}
		return done(e, "console.done.hook_version_saved", views.HookURL(editor.Hook.ID, wanted.Version))
	})
}

// submitPolicy saves what the editor sent or, for its other button, tries it.
func (c *Console) submitPolicy(e echo.Context, editor views.HookEditing, save func(model.NewHookVersion) error) error {
	page := func(form views.Form) templ.Component { return views.HookEditor(editor, form) }
	file, err := c.chosenFile(e, hooks.MaxPolicyBytes, ".rego", ".zip")
	if err == nil && file == nil && editor.Upload && actor(e).Admin { // the service refuses anyone else
		err = noFileChosen().At("url")
	}
	if err != nil {
		return c.renderRefused(e, err, page)
	}
	if file == nil {
		// Browsers send a form's line ends as CRLF.
		file = &model.File{Content: []byte(strings.ReplaceAll(posted(e, "policy"), "\r\n", "\n"))}
	}
	if posted(e, "try") == "" {
		err = save(model.NewHookVersion{Version: strings.TrimSpace(posted(e, "version")), Description: strings.TrimSpace(posted(e, "note")), Policy: *file})
	} else if editor.Trials, err = c.tryDraft(e, *file); err == nil {
		return c.render(e, http.StatusOK, views.HookEditor(editor, views.Form{Values: e.Request().PostForm}))
	}
	return c.renderRefused(e, err, page)
}

func (c *Console) tryDraft(e echo.Context, file model.File) ([]model.HookTrial, error) {
	ctx, who := asking(e)
	draft, err := c.services.Hooks.Draft(ctx, who, file)
	if err != nil {
		return nil, err
	}
	return c.services.Stacks.TryHook(ctx, who, draft)
}
