package gateway

import (
	"fmt"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/protobuf/encoding/protowire"
)

// Field numbers of a schema reply and its parts.
const (
	schemasProvider     = 1
	schemasResources    = 2
	schemasDataSources  = 3
	schemasCapabilities = 6
	schemasEphemeral    = 8
	schemaCallOptional  = 2

	entryKey   = 1
	entryValue = 2

	schemaVersion = 1
	schemaBlock   = 2

	blockAttributes = 2
	blockNested     = 3

	attributeName     = 1
	attributeType     = 2
	attributeRequired = 4
	attributeOptional = 5
	attributeObject   = 10 // protocol 6 only, in place of a type

	objectAttributes = 1

	nestedName  = 1
	nestedBlock = 2
	nesting     = 3 // of a nested block and of an object alike

	nestingList = 2
	nestingSet  = 3
	nestingMap  = 4
)

// schemas is a provider's schema reply. A large provider has thousands of types and a run uses a few, so each is
// decoded on first use.
type schemas struct {
	reply  message
	config message // the provider's own block
	types  map[typeKey]func() (resourceSchema, error)
}

// typeKey is a type's name and the field of the reply that lists its kind.
type typeKey struct {
	group protowire.Number
	name  string
}

type resourceSchema struct {
	version   uint64
	valueType cty.Type
}

func indexSchemas(reply message) *schemas {
	s := &schemas{
		reply: reply, config: reply.get(schemasProvider).get(schemaBlock),
		types: map[typeKey]func() (resourceSchema, error){},
	}
	for _, group := range []protowire.Number{schemasResources, schemasDataSources, schemasEphemeral} {
		for entry := range reply.each(group) {
			s.types[typeKey{group, string(entry.get(entryKey))}] = sync.OnceValues(func() (resourceSchema, error) {
				schema := entry.get(entryValue)
				valueType, err := blockType(schema.get(schemaBlock))
				return resourceSchema{version: schema.integer(schemaVersion), valueType: valueType}, err
			})
		}
	}
	return s
}

func (s *schemas) find(group protowire.Number, name string) (resourceSchema, error) {
	decode, ok := s.types[typeKey{group, name}]
	if !ok {
		return resourceSchema{}, fmt.Errorf("the provider has no resource type %q", name)
	}
	return decode()
}

// withOptional returns a schema reply in which the provider's supplied attributes and blocks are not required of a template.
func withOptional(reply message, supplied func(name string) bool) message {
	return reply.edit(schemasProvider, func(schema message) message {
		return schema.edit(schemaBlock, func(block message) message {
			return block.edit(blockAttributes, func(attribute message) message {
				if attribute.integer(attributeRequired) == 0 || !supplied(string(attribute.get(attributeName))) {
					return attribute
				}
				return slices.Clone(attribute).withInteger(attributeRequired, 0).withInteger(attributeOptional, 1)
			}).edit(blockNested, func(nested message) message {
				if !supplied(string(nested.get(nestedName))) {
					return nested
				}
				return slices.Clone(nested).withInteger(nestedMinItems, 0).withInteger(nestedMaxItems, 0)
			})
		})
	})
}

// blockType is the type of a block's values, as the engine derives it.
func blockType(block message) (cty.Type, error) {
	types := map[string]cty.Type{}
	for attribute := range block.each(blockAttributes) {
		if err := addAttribute(types, attribute); err != nil {
			return cty.NilType, err
		}
	}
	for nested := range block.each(blockNested) {
		inner, err := blockType(nested.get(nestedBlock))
		if err != nil {
			return cty.NilType, err
		}
		name, mode := string(nested.get(nestedName)), nested.integer(nesting)
		if (mode == nestingList || mode == nestingMap) && inner.HasDynamicTypes() {
			types[name] = cty.DynamicPseudoType // its elements may differ in type
		} else {
			types[name] = nest(inner, mode)
		}
	}
	return cty.Object(types).WithoutOptionalAttributesDeep(), nil
}

func addAttribute(types map[string]cty.Type, attribute message) (err error) {
	name := string(attribute.get(attributeName))
	if encoded := attribute.get(attributeType); len(encoded) > 0 {
		types[name], err = ctyjson.UnmarshalType(encoded)
		return err
	}
	object := attribute.get(attributeObject)
	inner := map[string]cty.Type{}
	for member := range object.each(objectAttributes) {
		if err := addAttribute(inner, member); err != nil {
			return err
		}
	}
	types[name] = nest(cty.Object(inner), object.integer(nesting))
	return nil
}

func nest(element cty.Type, mode uint64) cty.Type {
	switch mode {
	case nestingList:
		return cty.List(element)
	case nestingSet:
		return cty.Set(element)
	case nestingMap:
		return cty.Map(element)
	}
	return element
}

// absent is the value that the engine sends for a block's attribute or nested block that a template leaves out.
func absent(block message, name string, valueType cty.Type) cty.Value {
	for nested := range block.each(blockNested) {
		if string(nested.get(nestedName)) != name {
			continue
		}
		switch {
		case valueType.IsListType():
			return cty.ListValEmpty(valueType.ElementType())
		case valueType.IsSetType():
			return cty.SetValEmpty(valueType.ElementType())
		case valueType.IsMapType():
			return cty.MapValEmpty(valueType.ElementType())
		}
	}
	return cty.NullVal(valueType)
}
