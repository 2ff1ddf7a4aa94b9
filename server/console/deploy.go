package console

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views"
)

func (c *Console) registerDeploy(signedIn *echo.Group) {
	signedIn.GET("/deploy", c.showDeploy, forAuthors)
	signedIn.POST("/deploy", c.propose)
	signedIn.GET("/deploy/choices", c.offerChoices)
	signedIn.GET("/deploy/outputs", c.offerOutputs)
	signedIn.POST("/stacks/:id/catch-up", c.catchUp)
}

func (c *Console) showDeploy(e echo.Context) error {
	if e.QueryParam("template") == "" && e.QueryParam("stack") == "" {
		return seeOther(e, "/templates")
	}
	form, err := c.deployForm(e)
	if err != nil {
		return err
	}
	form.Values = startingValues(form)
	if form.Stack == nil {
		name, err := c.freeStackName(e, form.Template.Name)
		if err != nil {
			return err
		}
		form.Values.Set("name", name)
	}
	return c.render(e, http.StatusOK, views.DeployPage(form))
}

func (c *Console) propose(e echo.Context) error {
	ctx, who := asking(e)
	form, err := c.deployForm(e)
	if err != nil {
		return err
	}
	request := form.Request
	proposal := model.Proposal{
		StackID: request.StackID, BasePlanID: request.BasePlanID,
		TemplateID: request.TemplateID, TemplateVersion: request.TemplateVersion,
		Name: hyphenated(posted(e, "name")), Description: posted(e, "description"), EnvironmentID: posted(e, "environment"),
		PlanName: hyphenated(posted(e, "plan")), PlanDescription: posted(e, "planDescription"),
		AutoRollback: posted(e, "autoRollback") == "true", DeletionProtection: posted(e, "deletionProtection") == "true",
	}
	proposal.Inputs, proposal.Keep = readInputs(form.Fields, e.Request().PostForm)
	proposal.Bound = map[string]string{}
	for _, field := range form.Fields {
		if output := strings.TrimSpace(posted(e, views.BoundPrefix+field.Name)); output != "" {
			proposal.Bound[field.Name] = output
		}
	}
	var plan model.Plan
	if err = readFiles(e, &proposal); err == nil {
		plan, err = c.services.Stacks.Propose(ctx, who, proposal)
	}
	if err == nil {
		return seeOther(e, views.PlanURL(plan.ID))
	}
	form.DroppedValues, form.DroppedState = proposal.ValuesFile != nil, proposal.State != nil
	if refusal := problem.AsRefusal(err); refusal != nil && len(refusal.Problems) > 0 {
		if err := c.loadFiles(e, &form); err != nil {
			return err
		}
	}
	return c.renderRefused(e, err, func(refused views.Form) templ.Component {
		form.Form = refused
		return views.DeployPage(form)
	})
}

// readFiles adds the values that were pasted or uploaded, and the state to adopt.
func readFiles(e echo.Context, proposal *model.Proposal) error {
	values, valuesErr := postedFile(e, "valuesFile")
	state, stateErr := postedFile(e, "state")
	if err := errors.Join(valuesErr, stateErr); err != nil {
		return err
	}
	proposal.ValuesFile = values
	if state != nil {
		if len(state.Content) == 0 {
			return problem.Refuse(problem.Invalid, "console.deploy.empty_state", "file", state.Name).At("state")
		}
		proposal.State = state.Content
	}
	if pasted := posted(e, "values"); strings.TrimSpace(pasted) != "" {
		if values != nil {
			return problem.Refuse(problem.Invalid, "console.deploy.values_twice").At("values")
		}
		proposal.ValuesFile = &model.File{Content: []byte(strings.ReplaceAll(pasted, "\r\n", "\n"))}
	}
	return nil
}

// loadFiles adds the template's text, for problems to quote.
func (c *Console) loadFiles(e echo.Context, form *views.DeployForm) error {
	ctx, who := asking(e)
	document, err := c.services.Templates.Open(ctx, who, form.Template.ID, form.Version.Number)
	form.Files = document.Files
	return err
}

// deployForm loads what the address asks for. Its Request names an exact version, which the form then posts.
func (c *Console) deployForm(e echo.Context) (form views.DeployForm, err error) {
	ctx, who := asking(e)
	request := model.FormRequest{
		TemplateID: e.QueryParam("template"), TemplateVersion: queryNumber(e, "version"),
		StackID: e.QueryParam("stack"), BasePlanID: e.QueryParam("plan"),
	}
	if request.StackID == "" {
		err = c.loadNewStack(e, request.TemplateID, &form)
	} else {
		err = c.loadUpdate(e, &request, &form)
	}
	if err != nil {
		return form, err
	}
	if form.Template, err = c.services.Templates.Get(ctx, who, request.TemplateID); err != nil {
		return form, err
	}
	request.TemplateVersion = cmp.Or(request.TemplateVersion, form.Template.Latest.Number)
	if form.Version, err = c.services.Templates.Version(ctx, who, request.TemplateID, request.TemplateVersion); err != nil {
		return form, err
	}
	form.Request = request
	form.FileLimit = valuesFileLimit(e)
	asked, err := c.services.Stacks.DeployForm(ctx, who, request)
	form.Fields, form.RunsScripts = asked.Fields, asked.RunsScripts
	if refusal := problem.AsRefusal(err); refusal != nil && refusal.Problems.HasErrors() {
		form.Problems, err = refusal.Problems, c.loadFiles(e, &form)
	}
	if err == nil && form.RunsScripts {
		err = c.loadTrust(e, &form)
	}
	return form, err
}

// loadTrust adds what it takes to explain trust: whether the stack's environment has it, and who can give it.
func (c *Console) loadTrust(e echo.Context, form *views.DeployForm) (err error) {
	ctx, who := asking(e)
	if form.Stack != nil {
		if form.StackEnvironment, err = c.services.Environments.Get(ctx, who, form.Stack.EnvironmentID); err != nil {
			return err
		}
	}
	if !who.Admin {
		form.Admins, err = c.services.Auth.AdminNames(ctx, who)
	}
	return err
}

// loadNewStack adds where a new stack can go, and the stacks that could be updated instead.
func (c *Console) loadNewStack(e echo.Context, templateID string, form *views.DeployForm) (err error) {
	if form.Environments, err = c.services.Environments.List(asking(e)); err != nil {
		return err
	}
	form.Environments = slices.DeleteFunc(form.Environments, func(each model.Environment) bool { return !actor(e).Deploys(each.ID) })
	form.Users, err = c.someStacks(e, model.StackQuery{TemplateID: templateID})
	return err
}

// loadUpdate adds the stack and its choice of templates and versions. A stack that was never deployed goes on from its last plan.
func (c *Console) loadUpdate(e echo.Context, request *model.FormRequest, form *views.DeployForm) error {
	ctx, who := asking(e)
	stack, err := c.services.Stacks.Get(ctx, who, request.StackID)
	if err != nil {
		return err
	}
	request.TemplateID = cmp.Or(request.TemplateID, stack.TemplateID)
	if request.TemplateID == "" {
		plan, err := c.newestPlan(ctx, who, stack.ID)
		if err != nil {
			return err
		}
		if plan.TemplateID != "" {
			request.TemplateID, request.BasePlanID = plan.TemplateID, plan.ID
		}
	}
	library, err := c.services.Templates.List(ctx, who, model.TemplateQuery{Paging: model.Paging{Size: versionChoices}})
	if err != nil {
		return err
	}
	// A stack that was made through the API has no template in the library, so the form starts at the first choice.
	if request.TemplateID == "" {
		if len(library.Items) == 0 {
			return problem.Refuse(problem.WrongState, "console.deploy.empty_library", "name", stack.Name)
		}
		request.TemplateID = library.Items[0].ID
	}
	versions, err := c.services.Templates.Versions(ctx, who, request.TemplateID, model.Paging{Size: versionChoices})
	form.Stack, form.Versions, form.Library = &stack, versions.Items, library.Items
	return err
}

func startingValues(form views.DeployForm) url.Values {
	values := url.Values{}
	// A real environment is never chosen for the user.
	if len(form.Environments) > 0 && form.Environments[0].Simulated {
		values.Set("environment", form.Environments[0].ID)
	}
	for _, field := range form.Fields {
		value := field.Default
		if field.HasCurrent {
			value = field.Current
		}
		values.Set(views.InputPrefix+field.Name, value)
		values.Set(views.BoundPrefix+field.Name, field.Bound)
	}
	return values
}

// readInputs returns the inputs that were given and those that keep their present value; the rest take their default.
func readInputs(fields []model.InputField, values url.Values) (inputs map[string]string, keep []string) {
	inputs = map[string]string{}
	for _, field := range fields {
		name := views.InputPrefix + field.Name
		// Browsers send every line break as CRLF.
		typed := strings.ReplaceAll(values.Get(name), "\r\n", "\n")
		// Only a string that has a default can be cleared on purpose.
		cleared := values.Has(name) && field.Type == "string" && !field.Required && !field.Secret
		switch {
		case field.HasCurrent && (typed == field.Current || !values.Has(name)):
			keep = append(keep, field.Name)
		case typed != field.Default && (typed != "" || cleared):
			inputs[field.Name] = typed
		}
	}
	return inputs, keep
}

func valuesFileLimit(e echo.Context) views.FileLimit {
	most := limits.FileBytes.Value()
	return views.FileLimit{Bytes: most, Message: lang(e).T("console.deploy.too_large", "megabytes", strconv.Itoa(most>>20))}
}
