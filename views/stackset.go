package views

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/model"
)

// setPageSize is how many rows a list of sets, operations or targets has on a page.
const setPageSize = 25

// SetURL is the page of a stack set.
func SetURL(id string) string { return "/stack-sets/" + url.PathEscape(id) }

// SetTabURL is a set's page, open at one of its tabs.
func SetTabURL(id, tab string) string { return Address(SetURL(id), "tab", tab) }

// RolloutURL is the page of a set's operation.
func RolloutURL(id string) string { return "/rollouts/" + url.PathEscape(id) }

func setInstanceURL(setID, environmentID string) string {
	return SetURL(setID) + "/instances/" + url.PathEscape(environmentID)
}

// setFormURL is the form at path for the template version that d has.
func setFormURL(path string, d DeployForm) string {
	return Address(path, "template", d.Template.ID, "version", unlessZero(d.Version.Number))
}

func setsTrail(ctx context.Context) []Link { return []Link{{t(ctx, "nav.stack_sets"), "/stack-sets"}} }

func setTrail(ctx context.Context, id, name string) []Link {
	return append(setsTrail(ctx), Link{name, SetURL(id)})
}

func setPageOf[T any](all []T, number int) model.Page[T] {
	return pageOf(all, model.Paging{Number: number, Size: setPageSize}.Normalized())
}

// SetList is the sets that match a search. None says that there is no set at all.
type SetList struct {
	Sets       []model.StackSet
	Search     string
	None       bool
	PageNumber int
}

// SetView is a stack set, open at one tab. The empty Tab is that of its targets.
type SetView struct {
	Set        model.StackSet
	Instances  []model.StackInstance
	Operations []model.SetOperation
	Tab        string
	PageNumber int
	// Variables and Details, which are those of Overriding, fill the tab "values".
	Variables model.ShownVariables
	Details   []model.InstanceDetail
	// Drift fills the tab "drift".
	Drift []model.InstanceDrift
}

// Overriding is the present page of the instances that override something.
func (v SetView) Overriding() model.Page[model.StackInstance] {
	return setPageOf(v.instancesWhere(func(i model.StackInstance) bool { return len(i.Overridden) > 0 }), v.PageNumber)
}

func (v SetView) instancesWhere(wanted func(model.StackInstance) bool) []model.StackInstance {
	return slices.DeleteFunc(slices.Clone(v.Instances), func(i model.StackInstance) bool { return !wanted(i) })
}

// changeable is the instances that the visitor may deploy.
func (v SetView) changeable(ctx context.Context) []model.StackInstance {
	return v.instancesWhere(func(i model.StackInstance) bool { return visitOf(ctx).Actor.Deploys(i.EnvironmentID) })
}

// behind is the instances that the visitor could bring up to date.
func (v SetView) behind(ctx context.Context) []model.StackInstance {
	return slices.DeleteFunc(v.changeable(ctx), func(i model.StackInstance) bool {
		return i.Status == model.InstanceInoperable || (i.Status == model.InstanceComplete && !i.Outdated)
	})
}

// SetSettingsForm holds a set's settings as its form does.
func SetSettingsForm(set model.StackSet) Form {
	return Form{Values: url.Values{
		"description": {set.Description}, "stackDescription": {set.StackDescription}, "parallel": {strconv.FormatBool(set.ParallelOperations)},
	}}
}

// TargetsForm is the form that adds targets to a set.
type TargetsForm struct {
	SetView
	Form
	// Environments are those that the visitor could choose.
	Environments []model.Environment
}

// distinct lists, in order, the values that the environments have for something.
func (f TargetsForm) distinct(of func(model.Environment) []string) []option {
	var values []string
	for _, environment := range f.Environments {
		values = append(values, of(environment)...)
	}
	slices.Sort(values)
	return plainOptions(slices.Compact(values))
}

// accounts calls one that has a single environment after it, as an account's ID tells people nothing.
func (f TargetsForm) accounts() []option {
	names := map[string][]string{}
	for _, environment := range f.Environments {
		names[environment.Account] = append(names[environment.Account], environment.Name)
	}
	options := f.distinct(func(e model.Environment) []string { return []string{e.Account} })
	for i, o := range options {
		if own := names[o.Value]; len(own) == 1 && !strings.Contains(own[0], o.Value) {
			options[i].Label = own[0] + " · " + o.Value
		}
	}
	return options
}

func (f TargetsForm) regions() []option {
	return f.distinct(func(e model.Environment) []string { return []string{e.Region} })
}

// folders includes those that hold nothing but other folders.
func (f TargetsForm) folders() []option {
	return f.distinct(func(e model.Environment) (folders []string) {
		for end, letter := range e.Folder + "/" {
			if letter == '/' && end > 0 {
				folders = append(folders, e.Folder[:end])
			}
		}
		return folders
	})
}

func plainOptions(values []string) []option {
	options := make([]option, len(values))
	for i, value := range values {
		options[i] = option{value, value}
	}
	return options
}

// overrideControl is never required, because it is hidden until its box is ticked.
func overrideControl(ctx context.Context, d DeployForm, input model.InputField) control {
	c := inputControl(ctx, d, input)
	c.Label, c.Required = t(ctx, "rollout.override.value", "name", input.Name), false
	if !input.Secret {
		c.Note = ""
	}
	return c
}
