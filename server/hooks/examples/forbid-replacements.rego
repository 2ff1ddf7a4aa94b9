package policy

import rego.v1

# A replacement deletes a resource and creates it again, in either order.
replaced contains resource.address if {
	some resource in input.resource_changes
	"delete" in resource.change.actions
	"create" in resource.change.actions
}

hook_result := {
	"is_passed": count(replaced) == 0,
	"err_msg": "Resources must not be replaced.",
	"resources": replaced,
}
