package tosca

import "strings"

// grammar is a version of standard TOSCA.
type grammar uint8

const (
	simple10 grammar = iota + 1
	simple11
	simple12
	simple13
	tosca20
)

// The values of tosca_definitions_version that a new standard blueprint has.
const (
	Simple13Version = "tosca_simple_yaml_1_3"
	Tosca20Version  = "tosca_2_0"
)

var (
	grammarNumbers = [...]string{simple10: "1.0", simple11: "1.1", simple12: "1.2", simple13: "1.3", tosca20: "2.0"}
	versionNames   = []string{
		AOSVersion, CloudVersion, "tosca_simple_yaml_1_0", "tosca_simple_yaml_1_1", "tosca_simple_yaml_1_2", Simple13Version, Tosca20Version,
	}
)

// grammarOf is 0 for anything but a standard version. The Simple Profile also accepts its namespace as the version.
func grammarOf(version string) grammar {
	if version == Tosca20Version {
		return tosca20
	}
	for g := simple10; g <= simple13; g++ {
		name := "tosca_simple_yaml_" + strings.Replace(grammarNumbers[g], ".", "_", 1)
		if version == name || version == name+"_0" || version == "http://docs.oasis-open.org/tosca/ns/simple/yaml/"+grammarNumbers[g] {
			return g
		}
	}
	return 0
}

// span is the versions that have a keyname or a function. The zero span has none.
type span struct{ first, last grammar }

func (s span) has(g grammar) bool { return s.first <= g && g <= s.last }

var spans = map[string]span{
	"": {simple10, tosca20}, "1": {simple10, simple13}, "2": {tosca20, tosca20},
	"1.1": {simple11, simple13}, "1.2": {simple12, simple13}, "1.3": {simple13, simple13},
	"1.1+": {simple11, tosca20}, "1.2+": {simple12, tosca20}, "1.3+": {simple13, tosca20},
}

// keynames are those of one element of the grammar.
type keynames struct {
	names []string
	spans map[string]span
}

// keynamesOf reads a list in which name:1 is in the Simple Profile alone, name:1.2 in it from 1.2 on,
// name:1.2+ also in 2.0, and name:2 only there. name:- is in no version, but tools of the Simple Profile write it.
// Every element may have a description and metadata.
func keynamesOf(list string) *keynames {
	k := &keynames{spans: map[string]span{}}
	for word := range strings.FieldsSeq(list + " description metadata") {
		name, versions, _ := strings.Cut(word, ":")
		k.names, k.spans[name] = append(k.names, name), spans[versions]
	}
	return k
}

func (k *keynames) in(g grammar) (names []string) {
	for _, name := range k.names {
		if k.spans[name].has(g) {
			names = append(names, name)
		}
	}
	return names
}

// cover reports whether every key of a map is a keyname, in whatever version.
func (k *keynames) cover(v *Value) bool {
	for _, entry := range v.Entries {
		if _, known := k.spans[entry.Key]; !known {
			return false
		}
	}
	return true
}

const (
	typeKeynames   = "derived_from version abstract:- tags:- "
	schemaKeynames = "type constraints:1 validation:2 key_schema:1.3+ entry_schema "
)

var (
	fileKeys = keynamesOf(`tosca_definitions_version namespace:1.2 tosca_default_namespace:1 profile:2 template_name:1 template_author:1
		template_version:1 dsl_definitions repositories imports artifact_types data_types capability_types interface_types
		relationship_types node_types group_types policy_types functions:2 topology_template:1 service_template:2`)
	importKeys     = keynamesOf("file:1 url:2 profile:2 repository namespace:2 namespace_prefix:1 namespace_uri:1")
	repositoryKeys = keynamesOf("url credential:1")
	functionKeys   = keynamesOf("signatures")
	signatureKeys  = keynamesOf("arguments optional_arguments variadic result implementation")

	typeKeys = [...]*keynames{
		dataKind: keynamesOf(typeKeynames + `type:- properties constraints:1 validation:2 key_schema:1.3+ entry_schema
			data_type:2 units:2 canonical_unit:2 prefixes:2`),
		artifactKind:   keynamesOf(typeKeynames + "mime_type file_ext properties"),
		capabilityKind: keynamesOf(typeKeynames + "properties attributes valid_source_types:1 valid_source_node_types:2 valid_relationship_types:2"),
		interfaceKind:  keynamesOf(typeKeynames + "inputs operations:1.3+ notifications:1.3+"),
		relationshipKind: keynamesOf(typeKeynames + `properties attributes interfaces valid_target_types:1 valid_capability_types:2
			valid_target_node_types:2 valid_source_node_types:2`),
		nodeKind:   keynamesOf(typeKeynames + "properties attributes capabilities requirements interfaces artifacts"),
		groupKind:  keynamesOf(typeKeynames + "properties attributes members interfaces:1 capabilities:1.1 requirements:1.1"),
		policyKind: keynamesOf(typeKeynames + "properties targets triggers"),
	}
	schemaKeys    = keynamesOf(schemaKeynames)
	propertyKeys  = keynamesOf(schemaKeynames + "required default value:1.2+ status external-schema:1.2")
	attributeKeys = keynamesOf(schemaKeynames + "required:- default status")
	parameterKeys = keynamesOf(schemaKeynames + "required default value mapping:2 status external-schema:1.2")

	capabilityDefinitionKeys   = keynamesOf("type properties attributes occurrences valid_source_types:1 valid_source_node_types:2 valid_relationship_types:2")
	requirementDefinitionKeys  = keynamesOf("capability node relationship node_filter occurrences:1 count_range:2")
	relationshipKeys           = keynamesOf("type properties attributes interfaces")
	interfaceDefinitionKeys    = keynamesOf("type inputs operations:1.3+ notifications:1.3+")
	interfaceAssignmentKeys    = keynamesOf("type:1 inputs operations:1.3+ notifications:1.3+")
	operationKeys              = keynamesOf("implementation inputs outputs:1.3+")
	implementationKeys         = keynamesOf("primary dependencies timeout:1.2+ operation_host:1.2")
	artifactKeys               = keynamesOf("type file repository deploy_path:1 artifact_version:1.3+ version:1.3+ checksum:1.3+ checksum_algorithm:1.3+ properties")
	capabilityAssignmentKeys   = keynamesOf("properties attributes occurrences directives:2")
	requirementAssignmentKeys  = keynamesOf("node capability relationship node_filter occurrences:1 count:2 allocation:2 directives:2 optional:2")
	relationshipAssignmentKeys = keynamesOf("type properties attributes interfaces copy")
	nodeFilterKeys             = keynamesOf("properties capabilities")

	topologyKeys     = keynamesOf("inputs outputs node_templates relationship_templates groups policies substitution_mappings workflows:1.1+ functions:2")
	nodeTemplateKeys = keynamesOf(`type directives properties attributes requirements capabilities interfaces artifacts node_filter copy
		count:2 occurrences:1.3 instance_count:1.3`)
	groupKeys        = keynamesOf("type properties attributes members interfaces:1")
	policyUseKeys    = keynamesOf("type properties targets triggers")
	triggerKeys      = keynamesOf("event event_type:1 schedule:1 target_filter:1 condition action period:1 evaluations:1 method:1")
	workflowKeys     = keynamesOf("inputs preconditions:1 precondition:2 steps implementation:1.3+ outputs:1.3+")
	preconditionKeys = keynamesOf("target target_relationship condition")
	stepKeys         = keynamesOf("target target_relationship operation_host:1 filter activities on_success on_failure")
	callKeys         = keynamesOf("operation inputs")
	inlineKeys       = keynamesOf("workflow inputs")
	substitutionKeys = keynamesOf("node_type substitution_filter:1.3+ properties attributes:1.3+ capabilities requirements interfaces:1.2+")
)

// counterparts pairs each keyname with those that took its place in 2.0, or had it before.
var counterparts = map[string][]string{
	"topology_template": {"service_template"}, "service_template": {"topology_template"},
	"constraints": {"validation"}, "validation": {"constraints"},
	"occurrences": {"count_range", "count"}, "count_range": {"occurrences"}, "count": {"instance_count", "occurrences"}, "instance_count": {"count"},
	"valid_source_types": {"valid_source_node_types"}, "valid_source_node_types": {"valid_source_types"},
	"valid_target_types": {"valid_capability_types"}, "valid_capability_types": {"valid_target_types"},
	"file": {"url"}, "url": {"file"}, "profile": {"file", "namespace"}, "namespace": {"namespace_prefix", "profile"}, "namespace_prefix": {"namespace"},
	"preconditions": {"precondition"}, "precondition": {"preconditions"},
}
