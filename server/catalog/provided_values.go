package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/schema"
	"stackwright/server/tosca"
)

// The two operators that make up the mapping of an added provider's type.
const (
	argumentsOperator = "$providedArguments"
	attributeOperator = "$providedAttribute"
)

// This runs after the init of operators.go, as files are taken in order of name.
func init() {
	operators[argumentsOperator] = operator{1, 1, providedArguments}
	operators[attributeOperator] = operator{1, 1, providedAttribute}
	operators[moduleArgumentsOperator] = operator{1, 1, moduleArguments}
	operators[moduleOutputOperator] = operator{1, 1, moduleOutput}
}

func operationOf(name, operand string) *tosca.Value {
	return &tosca.Value{Kind: tosca.Map, Entries: []tosca.Entry{{Key: name, Value: tosca.Text(operand)}}}
}

// providedArguments passes on the node's properties, which hold only names that its type declares.
func providedArguments(s Scope, _ []*tosca.Value) *tosca.Value {
	part := s.Mapping.part(MainPart)
	arguments := asBlock(s.Properties, part.block)
	if implied, _, _ := strings.Cut(part.Type, "_"); implied != part.provider.Name {
		arguments.Entries = append(arguments.Entries, tosca.Entry{Key: "provider", Value: tosca.Text(part.provider.Name)})
	}
	return arguments
}

func asBlock(v *tosca.Value, block *schema.Block) *tosca.Value {
	return changeParts(v, func(name string, member *tosca.Value) *tosca.Value {
		if attribute := block.Attributes[name]; attribute != nil {
			return asType(member, attribute.Type)
		}
		nested := block.Blocks[name]
		switch {
		case nested == nil:
			return nil
		case member.Is(tosca.List) || nested.Nesting == "map":
			return changeParts(member, func(_ string, item *tosca.Value) *tosca.Value { return asBlock(item, nested.Block) })
		}
		return asBlock(member, nested.Block)
	})
}

// asType writes null for the fields of an object that are not set, as OpenTofu wants every one of them.
func asType(v *tosca.Value, t cty.Type) *tosca.Value {
	switch {
	case !v.Is(tosca.List) && !v.Is(tosca.Map):
		return v
	case t.IsCollectionType():
		return changeParts(v, func(_ string, item *tosca.Value) *tosca.Value { return asType(item, t.ElementType()) })
	case !t.IsObjectType():
		return v
	}
	object := &tosca.Value{Kind: tosca.Map, Range: v.Range}
	for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
		if field := v.Get(name); field != nil {
			object.Entries = append(object.Entries, tosca.Entry{Key: name, Value: asType(field, t.AttributeType(name))})
		} else if !t.AttributeOptional(name) {
			object.Entries = append(object.Entries, tosca.Entry{Key: name, Value: &tosca.Value{}})
		}
	}
	return object
}

// changeParts copies a list or a map, less its nulls and what change gives nothing for.
func changeParts(v *tosca.Value, change func(key string, part *tosca.Value) *tosca.Value) *tosca.Value {
	changed := &tosca.Value{Kind: v.Kind, Range: v.Range}
	for _, item := range v.Items {
		if !item.Is(tosca.Null) {
			changed.Items = appendSet(changed.Items, change("", item))
		}
	}
	for _, entry := range v.Entries {
		if entry.Value.Is(tosca.Null) {
			continue
		}
		if entry.Value = change(entry.Key, entry.Value); entry.Value != nil {
			changed.Entries = append(changed.Entries, entry)
		}
	}
	return changed
}

// providedAttribute reads an attribute or a nested block of the node's resource.
func providedAttribute(s Scope, operands []*tosca.Value) *tosca.Value {
	name, block := operands[0].Text, s.Mapping.part(MainPart).block
	read := s.Host.Read(MainPart, name, false)
	if !read.Is(tosca.Deferred) {
		return read
	}
	member := &schema.Block{Blocks: map[string]*schema.NestedBlock{name: block.Blocks[name]}}
	if attribute := block.Attributes[name]; attribute != nil {
		member = &schema.Block{Attributes: map[string]*schema.Attribute{name: attribute}}
	}
	value, valueType := *read, member.ImpliedType().AttributeType(name)
	value.Secret, value.Yields = read.Secret || holdsSensitive(member), kindOf(valueType)
	if valueType == cty.DynamicPseudoType || valueType.IsTupleType() {
		value.Yields = tosca.Null
	}
	if holdsSet(valueType) {
		// A set takes no index. Through JSON each becomes a list, at any depth.
		value.Text = "jsondecode(jsonencode(" + value.Text + "))"
	}
	return &value
}

func holdsSensitive(block *schema.Block) bool {
	for _, attribute := range block.Attributes {
		if attribute.Sensitive {
			return true
		}
	}
	for _, nested := range block.Blocks {
		if holdsSensitive(nested.Block) {
			return true
		}
	}
	return false
}

func holdsSet(t cty.Type) bool {
	switch {
	case t.IsCollectionType():
		return t.IsSetType() || holdsSet(t.ElementType())
	case t.IsObjectType():
		return slices.ContainsFunc(slices.Collect(maps.Values(t.AttributeTypes())), holdsSet)
	}
	return false
}
