package policy

import rego.v1

# Whatever is created or changed, and can have tags, needs an owner.
untagged contains resource.address if {
	some resource in input.resource_changes
	resource.mode == "managed"
	some action in resource.change.actions
	action in {"create", "update"}
	takes_tags(resource.change)
	not has_owner(resource.change)
}

takes_tags(change) if "tags" in object.keys(change.after)

takes_tags(change) if change.after_unknown.tags

has_owner(change) if {
	is_string(change.after.tags.owner)
	change.after.tags.owner != ""
}

# The owner comes from another resource, and is known only after apply.
has_owner(change) if change.after_unknown.tags.owner

hook_result := {
	"is_passed": count(untagged) == 0,
	"err_msg": "Add an owner tag.",
	"resources": untagged,
}
