package policy

import rego.v1

# The resource types that RFS does not accept, after "huaweicloud_".
banned_types := {
	"cce_chart", "compute_keypair", "cse_microservice",
	"identity_access_key", "images_image_v2", "iotda_batchtask",
	"iotda_batchtask_file", "kps_keypair", "obs_bucket_object",
}

banned_services := {
	"asm_", "bcs_", "cdm_", "cloudtable_", "codearts_deploy_", "cph_",
	"dis_", "ges_", "iec_", "meeting_", "sdrs_", "ucs_", "vod_",
}

is_banned(name) if name in banned_types

is_banned(name) if strings.any_prefix_match(name, banned_services)

# One that exists already may still be deleted.
banned contains {"address": resource.address, "err_msg": message} if {
	some resource in input.resource_changes
	resource.mode == "managed"
	resource.change.after != null
	startswith(resource.type, "huaweicloud_")
	is_banned(trim_prefix(resource.type, "huaweicloud_"))
	message := sprintf("%s is banned.", [resource.type])
}

hook_result := {
	"is_passed": count(banned) == 0,
	"err_msg": "The template uses a banned resource type.",
	"resources": banned,
}
