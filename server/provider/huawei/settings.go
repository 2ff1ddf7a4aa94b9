// Package huawei knows how an environment's Huawei Cloud keys reach the huaweicloud provider, and tries them out.
package huawei

import "regexp"

// Source is the provider's address.
const Source = "registry.opentofu.org/huaweicloud/huaweicloud"

// Keys are a permanent access key pair.
type Keys struct {
	AccessKey string `json:"accessKey"`
	SecretKey string `json:"secretKey"`
	// Agency, if set, is all that the keys are to be used for.
	Agency *Agency `json:"-"`
}

// Settings returns what to set in the provider's configuration, over whatever a template says.
// The region is among them because it becomes part of the host name that requests go to.
// Never start the provider without keys: it would ask the cloud metadata address for some.
func Settings(keys Keys, region string) map[string]string {
	return map[string]string{"access_key": keys.AccessKey, "secret_key": keys.SecretKey, "region": region}
}

// Reserved returns the provider's attributes and blocks that a template must not control, to be cleared.
func Reserved() []string {
	return []string{
		// Where requests go, and who is believed to be there.
		"auth_url", "cloud", "endpoints", "regional", "insecure", "cacert_file", "cert", "key",
		// Other credentials, and files that hold them.
		"security_token", "token", "password", "user_id", "user_name", "shared_config_file", "profile",
		// Acting as another account or in another project.
		"assume_role", "assume_role_with_oidc", "agency_name", "agency_domain_name", "delegated_project",
		"domain_id", "domain_name", "project_id", "project_name", "tenant_id", "tenant_name",
	}
}

var regionPattern = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)+$`)

// ValidRegion reports whether region has the form of a region's id, such as cn-north-4, and so is safe in a host name.
func ValidRegion(region string) bool { return regionPattern.MatchString(region) }
