package hooks

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// allowedBuiltins are the functions that a policy may call, besides the operators. Each computes its result from its
// arguments alone. It is an allow-list so that what a later OPA adds is forbidden until someone has looked at it.
// JSON schemas are left out because a $ref is fetched, and calendars because a time zone is read from a file.
var allowedBuiltins = strings.Fields(`
	abs ceil floor round numbers.range numbers.range_step count max min product sort sum
	array.concat array.flatten array.reverse array.slice intersection union walk graph.reachable graph.reachable_paths
	object.filter object.get object.keys object.remove object.subset object.union object.union_n
	concat contains endswith format_int indexof indexof_n lower replace split sprintf startswith substring upper
	strings.any_prefix_match strings.any_suffix_match strings.count strings.replace_n strings.reverse
	trim trim_left trim_prefix trim_right trim_space trim_suffix
	regex.find_all_string_submatch_n regex.find_n regex.globs_match regex.is_valid regex.match regex.replace
	regex.split regex.template_match glob.match glob.quote_meta
	bits.and bits.lsh bits.negate bits.or bits.rsh bits.xor
	to_number type_name is_array is_boolean is_null is_number is_object is_set is_string
	base64.decode base64.encode base64.is_valid base64url.decode base64url.encode base64url.encode_no_pad hex.decode hex.encode
	json.filter json.is_valid json.marshal json.marshal_with_options json.patch json.remove json.unmarshal
	yaml.is_valid yaml.marshal yaml.unmarshal urlquery.decode urlquery.decode_object urlquery.encode urlquery.encode_object
	crypto.md5 crypto.sha1 crypto.sha256 semver.compare semver.is_valid units.parse units.parse_bytes
	net.cidr_contains net.cidr_contains_matches net.cidr_expand net.cidr_intersects net.cidr_is_valid net.cidr_merge
	time.parse_duration_ns time.parse_rfc3339_ns rego.metadata.chain rego.metadata.rule
	print internal.print internal.template_string
`)

// capabilities returns what a policy may use, and the names of OPA's functions that it may not.
func capabilities() (allowed *ast.Capabilities, forbidden []string) {
	allowed = ast.CapabilitiesForThisVersion()
	allowed.AllowNet = []string{}
	allowed.Builtins = slices.DeleteFunc(slices.Clone(allowed.Builtins), func(builtin *ast.Builtin) bool {
		if builtin.Infix != "" || slices.Contains(allowedBuiltins, builtin.Name) {
			return false
		}
		forbidden = append(forbidden, builtin.Name)
		return true
	})
	return allowed, forbidden
}
