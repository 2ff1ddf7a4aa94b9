package stacksets

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"stackwright/server/auth"
	"stackwright/server/compile"
	"stackwright/server/environments"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
	"stackwright/store"
)

// content is a template with its variables, as a set and each of its live operations hold it.
type content struct {
	store.SetContent
	source    []byte
	variables variables
}

// holder is the row that a content is sealed in.
type holder struct {
	id                  string
	label               *store.SetContent
	template, variables store.SetPart
}

func inSet(set *store.StackSet) holder {
	return holder{set.ID, &set.SetContent, store.SetTemplate, store.SetVariables}
}

func inOperation(operation *store.SetOperation) holder {
	return holder{operation.ID, &operation.SetContent, store.OperationTemplate, store.OperationVariables}
}

func (h holder) open(ctx context.Context, db *store.Store) (content, error) {
	source, sourceErr := db.OpenSetPart(ctx, h.template, h.id)
	recorded, variablesErr := openVariables(ctx, db, h.variables, h.id)
	return content{*h.label, source, recorded}, errors.Join(sourceErr, variablesErr)
}

// seal labels the row too, which the caller saves.
func (h holder) seal(ctx context.Context, tx *store.Store, c content) error {
	*h.label = c.SetContent
	return errors.Join(tx.SaveSetPart(ctx, h.template, h.id, c.source), tx.SaveSetPart(ctx, h.variables, h.id, []byte(encode(c.variables))))
}

func (c content) file() model.Source {
	return model.Source{Format: model.TemplateFormat(c.Format), FileName: c.FileName, Content: c.source}
}

func noTemplate() *problem.Refusal {
	return problem.Refuse(problem.WrongState, "stacksets.no_template").At("template")
}

// choose gives the template that a request names, or else the present one, with the present variables.
func (s *Service) choose(ctx context.Context, actor model.Actor, wanted model.SetTemplate, present content) (content, error) {
	var label store.SetContent
	var source model.Source
	switch {
	case wanted.Source != nil:
		if source = *wanted.Source; len(source.Content) > limits.FileBytes.Value() {
			return content{}, templates.TooLarge().At("template")
		}
		source.Format, label.TemplateName = cmp.Or(source.Format, language.FormatOf(source.FileName)), source.FileName
		if source.Format == "" || source.FileName == "" {
			return content{}, invalid("stacksets.bad_file_name").At("template")
		}
		opened, err := language.Open(source)
		if err != nil {
			return content{}, err
		}
		source.Format = opened.Format()
	case wanted.TemplateID != "":
		version, stored, err := s.templates.Load(ctx, actor, wanted.TemplateID, wanted.Version)
		if err != nil {
			return content{}, err
		}
		source, label = stored, store.SetContent{TemplateID: version.TemplateID, TemplateName: version.TemplateName, TemplateVersion: version.Number}
	default:
		return present, nil
	}
	label.Revision, label.Format, label.FileName = present.Revision, string(source.Format), source.FileName
	return content{label, source.Content, present.variables}, nil
}

func (s *Service) read(ctx context.Context, c content) (language.Template, error) {
	if c.FileName == "" {
		return nil, noTemplate()
	}
	library, err := s.templates.Library(ctx)
	if err != nil {
		return nil, err
	}
	template, problems := language.Read(c.file(), library)
	if problems.HasErrors() {
		return nil, invalid("stacks.template_has_errors", "name", c.TemplateName).At("template").With(problems)
	}
	return template, nil
}

// withVariables replaces a content's variables, all of which its template must declare.
func withVariables(c content, template language.Template, given model.Variables) (_ content, err error) {
	var declared variables
	known := map[string]bool{}
	for _, field := range template.Form() {
		known[field.Name] = true
		declared.Declared = append(declared.Declared, model.Value{Name: field.Name, Text: field.Default, Secret: field.Secret, Description: field.Description})
	}
	if c.variables, err = gather(given, c.variables, declared.secretInputs()); err != nil {
		return c, err
	}
	c.variables.Declared = declared.Declared
	if names := filtered(sortedKeys(c.variables.Values), func(name string) bool { return !known[name] }); len(names) > 0 {
		return c, refuseNames("stacksets.undeclared_variables", names).At("values")
	}
	return c, nil
}

// checkInputs refuses values that no environment would take. What depends on the environment, each plan tells.
func checkInputs(template language.Template, inputs map[string]string, matters func(input string) bool) error {
	request := language.Request{
		Inputs: make(map[string]any, len(inputs)), Policy: language.Policy{Trusted: true},
		Stack: compile.Stack{ID: "check", Name: "check", Region: environments.DefaultRegion},
	}
	for name, text := range inputs {
		request.Inputs[name] = text
	}
	_, problems := template.Prepare(request)
	if problems = slices.DeleteFunc(problems, func(p problem.Problem) bool { return p.Input == "" || !matters(p.Input) }); problems.HasErrors() {
		return invalid("stacks.inputs_refused").With(problems)
	}
	return nil
}

// Form lists the inputs of a template or, when none is named, of the set's own. With a setID they carry its recorded values.
func (s *Service) Form(ctx context.Context, actor model.Actor, setID string, wanted model.SetTemplate) ([]model.InputField, error) {
	err := auth.MustBeSignedIn(actor)
	var present content
	if setID != "" {
		_, present, err = s.contentFor(ctx, actor, setID)
	}
	if err != nil {
		return nil, err
	}
	chosen, err := s.choose(ctx, actor, wanted, present)
	if err != nil {
		return nil, err
	}
	template, err := s.read(ctx, chosen)
	if err != nil {
		return nil, err
	}
	fields := template.Form()
	for i := range fields {
		field := &fields[i]
		field.Picker = "" // its choices are those of one environment
		if field.Secret {
			field.HasCurrent = present.variables.has(field.Name)
		} else if !present.variables.hides(field.Name) {
			field.Current, field.HasCurrent = present.variables.Values[field.Name]
		}
	}
	return fields, nil
}

// Template returns the set's own copy of its template.
func (s *Service) Template(ctx context.Context, actor model.Actor, setID string) (model.Source, error) {
	_, present, err := s.contentFor(ctx, actor, setID)
	if err == nil && present.FileName == "" {
		err = problem.Refuse(problem.NotFound, "stacksets.no_template")
	}
	return present.file(), err
}

// Variables returns what may be shown of a set's variables.
func (s *Service) Variables(ctx context.Context, actor model.Actor, setID string) (model.ShownVariables, error) {
	if _, err := setFor(ctx, actor, setID, s.db.StackSet); err != nil {
		return model.ShownVariables{}, err
	}
	recorded, err := openVariables(ctx, s.db, store.SetVariables, setID)
	return shown(recorded, variables{}, recorded), err
}

func (s *Service) contentFor(ctx context.Context, actor model.Actor, setID string) (set *store.StackSet, present content, err error) {
	err = s.db.Consistently(ctx, func(view *store.Store) error {
		if set, err = setFor(ctx, actor, setID, view.StackSet); err == nil {
			present, err = inSet(set).open(ctx, view)
		}
		return err
	})
	return set, present, err
}
