package console

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/views"
)

// overridesForm offers the set's recorded variables, which are the ones that can be overridden.
func (c *Console) overridesForm(e echo.Context) (view views.SetView, form views.DeployForm, err error) {
	if view, err = c.setToChange(e); err != nil {
		return view, form, err
	}
	ctx, who := asking(e)
	fields, err := c.services.StackSets.Form(ctx, who, view.Set.ID, model.SetTemplate{})
	form.Fields = slices.DeleteFunc(fields, func(field model.InputField) bool { return !field.HasCurrent })
	form.Version.Format = view.Set.Format
	return view, form, err
}

func (c *Console) showOverrides(e echo.Context) error {
	ctx, who := asking(e)
	view, form, err := c.overridesForm(e)
	if err != nil {
		return err
	}
	form.Values = startingValues(form)
	if id := e.QueryParam("environment"); id != "" {
		instance, err := c.services.StackSets.Instance(ctx, who, view.Set.ID, id)
		if err != nil {
			return err
		}
		form.Values.Set("environment", id)
		for _, value := range instance.Variables.Values {
			if value.Source == model.FromOverride {
				form.Values.Add("override", value.Name)
				form.Values.Set(views.InputPrefix+value.Name, value.Text)
			}
		}
	}
	return c.render(e, http.StatusOK, views.OverridesPage(view, form))
}

func (c *Console) overrideValues(e echo.Context) error {
	ctx, who := asking(e)
	view, form, err := c.overridesForm(e)
	if err != nil {
		return err
	}
	err = c.services.StackSets.Override(ctx, who, view.Set.ID, pickedTargets(e).EnvironmentIDs, readOverrides(form.Fields, e.Request().PostForm))
	if err == nil {
		return done(e, "console.done.overridden", views.SetTabURL(view.Set.ID, "values"))
	}
	return c.renderRefused(e, inPickerWords(err), func(refused views.Form) templ.Component {
		form.Form = refused
		return views.OverridesPage(view, form)
	})
}

// readOverrides names each field once. A secret that is ticked and left blank keeps the override that it has.
func readOverrides(fields []model.InputField, form url.Values) model.Overrides {
	overrides := model.Overrides{Variables: model.Variables{Values: map[string]string{}}}
	for _, field := range fields {
		switch typed := typedInput(form, field.Name); {
		case !slices.Contains(form["override"], field.Name):
			overrides.UseSetValues = append(overrides.UseSetValues, field.Name)
		case field.Secret && typed == "":
			overrides.Keep = append(overrides.Keep, field.Name)
		default:
			overrides.Values[field.Name] = typed
		}
	}
	return overrides
}
