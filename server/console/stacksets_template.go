package console

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) showNewSet(e echo.Context) error {
	ctx, who := asking(e)
	if err := auth.MayAuthor(who); err != nil {
		return err
	}
	if e.QueryParam("template") == "" {
		search := e.QueryParam("q")
		page, err := c.services.Templates.List(ctx, who, model.TemplateQuery{Search: search, Paging: pagingOf(e, 0)})
		if err != nil {
			return err
		}
		return c.renderPart(e, views.SetTemplateResults(search, page), views.SetTemplatePage(search, page))
	}
	form, err := c.setTemplateForm(e, model.StackSet{})
	if err != nil {
		return err
	}
	form.Values = startingValues(form)
	form.Values.Set("name", form.Template.Name)
	form.Values.Set("permissionModel", string(model.SelfManaged))
	return c.render(e, http.StatusOK, views.NewSetPage(form))
}

func (c *Console) createSet(e echo.Context) error {
	ctx, who := asking(e)
	if err := auth.MayAuthor(who); err != nil {
		return err
	}
	form, err := c.setTemplateForm(e, model.StackSet{})
	if err != nil {
		return err
	}
	wanted := model.NewStackSet{
		Name: hyphenated(posted(e, "name")), PermissionModel: model.PermissionModel(posted(e, "permissionModel")),
		SetSettings: model.SetSettings{Description: postedProse(e, "description")}, Template: setTemplateOf(form),
	}
	var set model.StackSet
	if wanted.Variables, err = readSetVariables(e, form.Fields); err == nil {
		set, err = c.services.StackSets.Create(ctx, who, wanted)
	}
	if err == nil {
		return seeOther(e, views.SetURL(set.ID)+"/add")
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component {
		form.Form, form.DroppedValues = refused, wanted.Variables.File != nil
		return views.NewSetPage(form)
	})
}

func (c *Console) showSetUpdate(e echo.Context) error {
	view, form, err := c.setUpdateForm(e)
	if err != nil {
		return err
	}
	form.Values = startingValues(form)
	form.Values.Set("scope", "all")
	return c.render(e, http.StatusOK, views.SetUpdatePage(view, form))
}

func (c *Console) updateSet(e echo.Context) error {
	view, form, err := c.setUpdateForm(e)
	if err != nil {
		return err
	}
	request := model.SetRequest{SetID: view.Set.ID, Action: model.DeploySet, Template: setTemplateOf(form), Targets: model.SetTargets{All: true}}
	if posted(e, "scope") == "some" {
		request.Targets = pickedTargets(e)
	}
	if request.Variables, err = readSetVariables(e, form.Fields); err == nil {
		err = inPickerWords(c.previewOperation(e, request))
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component {
		form.Form, form.DroppedValues = refused, request.Variables.File != nil
		return views.SetUpdatePage(view, form)
	})
}

func (c *Console) setUpdateForm(e echo.Context) (view views.SetView, form views.DeployForm, err error) {
	if view, err = c.setToChange(e); err != nil {
		return view, form, err
	}
	if form, err = c.setTemplateForm(e, view.Set); err != nil {
		return view, form, err
	}
	ctx, who := asking(e)
	library, err := c.services.Templates.List(ctx, who, model.TemplateQuery{Paging: model.Paging{Size: versionChoices}})
	form.Library = library.Items
	return view, form, err
}

// setToChange is setView for the pages whose forms would be of no use to someone who deploys nowhere.
func (c *Console) setToChange(e echo.Context) (views.SetView, error) {
	if err := auth.MayAuthor(actor(e)); err != nil {
		return views.SetView{}, err
	}
	return c.setView(e)
}

// setTemplateForm loads the template that the address asks for, or else the latest version of the set's.
// Its Template is zero for a set whose own is not in the library, or no longer.
func (c *Console) setTemplateForm(e echo.Context, set model.StackSet) (form views.DeployForm, err error) {
	ctx, who := asking(e)
	form.Version.Format = set.Format
	if id := cmp.Or(e.QueryParam("template"), set.TemplateID); id != "" {
		form.Template, err = c.services.Templates.Get(ctx, who, id)
		if id == set.TemplateID && problem.Is(err, problem.NotFound) && e.QueryParam("template") == "" {
			set.TemplateID = ""
			return c.setTemplateForm(e, set)
		} else if err != nil {
			return form, err
		}
		version, versionErr := c.services.Templates.Version(ctx, who, id, cmp.Or(queryNumber(e, "version"), form.Template.Latest.Number))
		versions, versionsErr := c.services.Templates.Versions(ctx, who, id, model.Paging{Size: versionChoices})
		if err := errors.Join(versionErr, versionsErr); err != nil {
			return form, err
		}
		form.Version, form.Versions = version, versions.Items
	} else if set.TemplateName == "" {
		return form, nil
	}
	form.FileLimit = valuesFileLimit(e)
	form.Fields, err = c.services.StackSets.Form(ctx, who, set.ID, setTemplateOf(form))
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Problems.HasErrors() && form.Template.ID != "" {
		form.Problems, err = refusal.Problems, c.loadFiles(e, &form)
	}
	return form, err
}

func setTemplateOf(form views.DeployForm) model.SetTemplate {
	return model.SetTemplate{TemplateID: form.Template.ID, Version: form.Version.Number}
}

// readSetVariables also records the defaults that the form showed, because only a recorded value can be overridden.
func readSetVariables(e echo.Context, fields []model.InputField) (variables model.Variables, err error) {
	form := e.Request().PostForm
	variables.Values, variables.Keep = readInputs(fields, form)
	for _, field := range fields {
		if typed := typedInput(form, field.Name); typed != "" && typed == field.Default && (!field.HasCurrent || typed != field.Current) {
			variables.Values[field.Name] = typed
		}
	}
	var files model.Proposal
	err = readFiles(e, &files)
	variables.File = files.ValuesFile
	return variables, err
}

func typedInput(form url.Values, name string) string {
	return strings.ReplaceAll(form.Get(views.InputPrefix+name), "\r\n", "\n")
}
