package views

import (
	"context"
	"slices"
	"strings"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// DeployForm is the form that leads to a plan.
type DeployForm struct {
	Form
	Request  model.FormRequest
	Template model.Template
	Version  model.TemplateVersion
	Fields   []model.InputField
	// Problems are the template's errors. With any, there is nothing to fill in.
	Problems problem.List
	// Files are the template's texts by path, when there are problems to show in them.
	Files map[string]string
	// DroppedValues and DroppedState say that a refused form had these, which are never sent back.
	DroppedValues, DroppedState bool
	FileLimit                   FileLimit
	// Environments are offered to a new stack, and Users, the stacks that have the template, as a way round making one.
	Environments []model.Environment
	Users        model.Page[model.Stack]
	// Stack is set for an update, with the Versions and the other templates that it could move to.
	Stack    *model.Stack
	Versions []model.TemplateVersion
	Library  []model.Template
	// With RunsScripts, an update has its StackEnvironment, and one who is no admin has the Admins to ask for trust.
	RunsScripts      bool
	StackEnvironment model.Environment
	Admins           []string
}

// destinations are the environments that a template with scripts may go to.
func (d DeployForm) destinations() []model.Environment {
	if d.Stack != nil {
		return []model.Environment{d.StackEnvironment}
	}
	return d.Environments
}

func (d DeployForm) choiceHelp(ctx context.Context, environment model.Environment) string {
	switch summary := connectionSummary(ctx, environment); {
	case !d.RunsScripts:
		return summary
	case environment.Simulated:
		return t(ctx, "lifecycle.choice.simulated")
	case summary == t(ctx, "console.environments.unconnected"):
		return t(ctx, "lifecycle.choice.real")
	default:
		return t(ctx, "lifecycle.choice.real") + " " + summary
	}
}

func (d DeployForm) updateURL(stack model.Stack) string {
	return DeployURL(model.FormRequest{TemplateID: d.Template.ID, TemplateVersion: d.Version.Number, StackID: stack.ID})
}

// templateOptions always offers the present template, which a long library may have left out.
func (d DeployForm) templateOptions(ctx context.Context) []option {
	options := []option{{d.Template.ID, templateTitle(ctx, d.Template)}}
	for _, template := range d.Library {
		if template.ID != d.Template.ID {
			options = append(options, option{template.ID, templateTitle(ctx, template)})
		}
	}
	return options
}

func (d DeployForm) fieldNames() []string {
	names := []string{"values", "plan", "planDescription"}
	if d.Stack == nil {
		names = append(names, "name", "description", "environment", "autoRollback")
	}
	if d.mayAdopt() {
		names = append(names, "state")
	}
	for _, input := range d.Fields {
		names = append(names, InputPrefix+input.Name, BoundPrefix+input.Name)
	}
	return names
}

// environmentID is empty for a new stack, whose form has the choice.
func (d DeployForm) environmentID() string {
	if d.Stack == nil {
		return ""
	}
	return d.Stack.EnvironmentID
}

func (d DeployForm) mayAdopt() bool { return d.Stack == nil || d.Stack.Resources == 0 }

// optionsInUse reports whether the folded options hold something that the user has to see.
func (d DeployForm) optionsInUse(ctx context.Context) bool {
	return d.DroppedState || slices.ContainsFunc([]string{"plan", "planDescription", "autoRollback", "deletionProtection", "state"},
		func(name string) bool { return d.Values.Get(name) != "" || d.faults(ctx, name) })
}

// untrusting returns the environment whose lack of trust is why the form was refused, or the zero one.
func (d DeployForm) untrusting() model.Environment {
	if d.Refusal == nil || !(needsTrust(d.Refusal.Message) || slices.ContainsFunc(d.Refusal.Problems, func(p problem.Problem) bool { return needsTrust(p.Message) })) {
		return model.Environment{}
	}
	if d.Stack != nil {
		return model.Environment{ID: d.Stack.EnvironmentID, Name: d.Stack.EnvironmentName, Simulated: d.Stack.Simulated}
	}
	for _, environment := range d.Environments {
		if environment.ID == d.Values.Get("environment") {
			return environment
		}
	}
	return model.Environment{}
}

func needsTrust(message problem.Message) bool {
	return strings.HasPrefix(message.Code, "hcl.trust.") || strings.HasPrefix(message.Code, "scripts.trust.") ||
		strings.HasSuffix(message.Code, "provider_not_allowed")
}

type inputGroup struct {
	Title           string
	Plain, Advanced []model.InputField
}

// inputGroups keeps the order in which the template first names each group.
func inputGroups(ctx context.Context, inputs []model.InputField) []*inputGroup {
	var groups []*inputGroup
	byTitle := map[string]*inputGroup{}
	for _, input := range inputs {
		title := pick(ctx, input.Group)
		if title == "" {
			title = t(ctx, "console.inputs")
		}
		group := byTitle[title]
		if group == nil {
			group = &inputGroup{Title: title}
			groups, byTitle[title] = append(groups, group), group
		}
		// A required field is never folded away: the browser could not point at it.
		if input.Advanced && !input.Required && !input.Secret {
			group.Advanced = append(group.Advanced, input)
		} else {
			group.Plain = append(group.Plain, input)
		}
	}
	return groups
}

func inputControl(ctx context.Context, form DeployForm, input model.InputField) control {
	c := control{Name: InputPrefix + input.Name, Label: input.Name, Secret: input.Secret, Required: input.Required}
	value := form.Values.Get(c.Name)
	if description := pick(ctx, input.Description); description != "" {
		c.Help = append(c.Help, description)
	}
	structured := input.Type == "list" || input.Type == "map"
	switch {
	case structured || (!input.Secret && strings.ContainsAny(value, "\r\n")):
		c.Type, c.Mono, c.Wide = "textarea", true, true
	case input.Secret:
		c.Type, c.Attributes = "password", map[string]any{"autocomplete": "new-password", "data-multiline": true}
	case input.Type == "boolean":
		c.Options = choices(ctx, []string{"true", "false"}, value)
	case len(input.Choices) > 0:
		c.Options = choices(ctx, input.Choices, value)
	case input.Picker != "":
		c.Attributes = map[string]any{
			"data-picker": input.Picker, "data-choose": t(ctx, "feeds.picker.choose", "name", input.Name),
			"data-asking": t(ctx, "feeds.picker.asking"), "data-failed": t(ctx, "feeds.picker.failed"), "autocomplete": "off",
		}
	}
	switch {
	case structured && form.Version.Format == model.HCL:
		c.Help = append(c.Help, t(ctx, "console.deploy.structured_hcl"))
	case structured:
		c.Help = append(c.Help, t(ctx, "console.deploy.structured"))
	case input.Type == "integer" || input.Type == "float":
		c.Placeholder = t(ctx, "console.deploy.number")
	}
	if c.Options == nil {
		for _, rule := range input.Rules {
			c.Help = append(c.Help, say(ctx, rule))
		}
	}
	switch {
	case form.Values.Get(BoundPrefix+input.Name) != "":
		c.Required, c.Note = false, t(ctx, "feeds.form.bound")
	case input.Secret && value != "":
		// Left blank now, the field would quietly fall back on its old value.
		c.Required, c.Note = true, t(ctx, "console.deploy.retype")
	case input.Secret && input.HasCurrent:
		c.Required, c.Placeholder = false, t(ctx, "console.deploy.kept")
	case input.Secret && !input.Required:
		c.Placeholder = t(ctx, "console.deploy.default_secret")
	case input.Required:
		c.Note = t(ctx, "console.required")
	}
	return c
}

// choices always offers the present value, so that a select never changes it unasked.
func choices(ctx context.Context, values []string, present string) []option {
	if !slices.Contains(values, present) {
		values = append([]string{present}, values...)
	}
	options := make([]option, len(values))
	for i, value := range values {
		options[i] = option{value, value}
		if value == "" {
			options[i].Label = t(ctx, "console.deploy.choose")
		}
	}
	return options
}

// connectionSummary says where an environment leads.
func connectionSummary(ctx context.Context, environment model.Environment) string {
	if environment.Simulated {
		return t(ctx, "console.simulated.help")
	}
	var connections []string
	if environment.Huawei != nil {
		connections = append(connections, t(ctx, "console.huawei.summary", "region", environment.Region))
	}
	for _, agency := range environment.Agencies {
		connections = append(connections, t(ctx, "agencies.summary", "name", agency.Name))
	}
	if environment.Kubernetes != nil {
		connections = append(connections, t(ctx, "console.kubernetes.summary", "context", environment.Kubernetes.Context))
	}
	if connections == nil {
		return t(ctx, "console.environments.unconnected")
	}
	return strings.Join(connections, " · ")
}
