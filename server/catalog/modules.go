package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/model"
	"stackwright/server/tosca"
)

// The two operators that make up the mapping of a private module's type.
const (
	moduleArgumentsOperator = "$moduleArguments"
	moduleOutputOperator    = "$moduleOutput"
)

// callArguments mean something to OpenTofu in a module block, so no variable may make one a property.
var callArguments = []string{"source", "version", "providers", "count", "for_each", "depends_on", "lifecycle", "locals"}

// moduleShelf makes the types of private modules as they are asked for.
type moduleShelf struct {
	listed  []model.Module
	inspect func(model.ModuleRef) *model.ModuleInterface
	// made holds a *providedType by model.ModuleRef.
	made sync.Map
}

// WithModules returns a catalog that also has a type for each version of a private module.
// inspect gives nil for a version that does not exist, and may know some that are not listed.
func (c *Catalog) WithModules(listed []model.Module, inspect func(model.ModuleRef) *model.ModuleInterface) *Catalog {
	extended := *c
	extended.modules = &moduleShelf{listed: listed, inspect: inspect}
	return &extended
}

// SearchModules summarises each module's latest version, if its name and description hold every word,
// and otherwise those of its versions that do.
func (c *Catalog) SearchModules(words string) (found []*tosca.NodeType) {
	wanted := strings.Fields(strings.ToLower(words))
	for _, module := range c.Modules() {
		matches := func(version model.ModuleVersion) bool {
			text := strings.ToLower(version.TypeName() + " " + module.Description)
			return !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
		}
		latest := module.Latest()
		onlyLatest := matches(latest) && !strings.HasSuffix(words, "@")
		for _, version := range module.Versions {
			if version == latest && onlyLatest || !onlyLatest && matches(version) {
				found = append(found, moduleSummary(version.ModuleRef, module.Description))
			}
		}
	}
	return found
}

// Modules lists the private modules by name.
func (c *Catalog) Modules() []model.Module {
	if c.modules == nil {
		return nil
	}
	return c.modules.listed
}

// moduleSummary is the type of a module's version without what only its files can tell.
func moduleSummary(ref model.ModuleRef, description string) *tosca.NodeType {
	stem := "module"
	if plainName.MatchString(ref.Name) {
		stem = strings.ReplaceAll(strings.ToLower(ref.Name[:min(len(ref.Name), 20)]), "_", "-")
	}
	return &tosca.NodeType{
		Name: ref.TypeName(), Service: "Module", Category: "composition", Icon: "package", Stem: strings.TrimRight(stem, "-"),
		Title: untranslated(ref.Name + " " + ref.Version), Help: untranslated(cmp.Or(description, ref.Name)),
		Starter: &tosca.Value{Kind: tosca.Map}, Properties: []*tosca.Property{}, Attributes: []*tosca.Attribute{},
	}
}

func (s *moduleShelf) find(ref model.ModuleRef) *providedType {
	made, known := s.made.Load(ref)
	if !known {
		made, _ = s.made.LoadOrStore(ref, s.convert(ref))
	}
	return made.(*providedType)
}

func (s *moduleShelf) convert(ref model.ModuleRef) *providedType {
	described := s.inspect(ref)
	if described == nil {
		return nil
	}
	var description string
	if at := slices.IndexFunc(s.listed, func(module model.Module) bool { return module.Name == ref.Name }); at >= 0 {
		description = s.listed[at].Description
	}
	t := moduleSummary(ref, description)
	t.Open = described.Problems.HasErrors()
	for _, required := range []bool{true, false} {
		for _, variable := range described.Variables {
			if variable.Required == required && !slices.Contains(callArguments, variable.Name) {
				t.Properties = append(t.Properties, variableProperty(variable))
			}
		}
	}
	if name := t.Property("name"); name != nil && name.Type == tosca.StringType && name.Required {
		t.Starter.Entries = []tosca.Entry{{Key: "name", Value: tosca.Text("{{name}}")}}
	}
	t.Detail = detailOf(t)
	part := &Resource{Name: MainPart, Module: &Call{ref, *described}, Arguments: operationOf(moduleArgumentsOperator, MainPart)}
	mapping := &Mapping{Resources: []*Resource{part}, Attributes: map[string]*tosca.Value{}}
	for _, output := range described.Outputs {
		t.Attributes = append(t.Attributes, &tosca.Attribute{Name: output.Name, Help: output.Description})
		mapping.Attributes[output.Name] = operationOf(moduleOutputOperator, output.Name)
	}
	return &providedType{t, mapping}
}

// Call is the private module that a part calls.
type Call struct {
	model.ModuleRef
	model.ModuleInterface
}

func variableProperty(variable model.ModuleVariable) *tosca.Property {
	p := typeProperty(variable.Shape)
	requireFields(p, variable.Shape)
	p.Name, p.Help, p.Required, p.Secret = variable.Name, variable.Description, variable.Required, variable.Secret
	if p.Type == tosca.StringType {
		p.Choices = variable.Choices
	}
	switch text := variable.Default; {
	case text == "":
	case p.Type == tosca.StringType:
		p.Default = tosca.Text(text)
	case p.Type == tosca.BooleanType:
		p.Default = tosca.Bool(text == "true")
	case p.Type == tosca.FloatType && strings.ContainsAny(text, ".e"):
		p.Default = &tosca.Value{Kind: tosca.Float, Text: text}
	case p.Type == tosca.FloatType:
		p.Default = &tosca.Value{Kind: tosca.Integer, Text: text}
	}
	return p
}

// requireFields asks for every field of an object that is not declared optional.
func requireFields(p *tosca.Property, t cty.Type) {
	if p.Item != nil {
		requireFields(p.Item, t.ElementType())
	}
	for _, field := range p.Properties {
		field.Required = !t.AttributeOptional(field.Name)
		requireFields(field, t.AttributeType(field.Name))
	}
}

// moduleArguments passes on the properties that are set. The module's own defaults serve for the others.
func moduleArguments(s Scope, _ []*tosca.Value) *tosca.Value {
	arguments := &tosca.Value{Kind: tosca.Map, Range: s.Properties.Range}
	for _, variable := range s.Mapping.part(MainPart).Module.Variables {
		if value := s.Properties.Get(variable.Name); !value.Is(tosca.Null) && !slices.Contains(callArguments, variable.Name) {
			arguments.Entries = append(arguments.Entries, tosca.Entry{Key: variable.Name, Value: asType(value, variable.Shape)})
		}
	}
	return arguments
}

// moduleOutput reads an output, whose type only the engine knows.
func moduleOutput(s Scope, operands []*tosca.Value) *tosca.Value {
	name, outputs := operands[0].Text, s.Mapping.part(MainPart).Module.Outputs
	read := s.Host.Read(MainPart, name, false)
	if !read.Is(tosca.Deferred) {
		return read
	}
	value, output := *read, outputs[slices.IndexFunc(outputs, func(o model.ModuleOutput) bool { return o.Name == name })]
	value.Yields = tosca.Null
	value.Secret = output.Secret || slices.ContainsFunc(output.Variables, func(variable string) bool { return s.Properties.Get(variable).HoldsSecret() })
	return &value
}
