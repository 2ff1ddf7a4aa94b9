package execution

import (
	"strings"
	"unicode"

	"stackwright/server/gateway"
	"stackwright/server/provider/huawei"
)

// huaweiSettings gives the provider the environment's keys and region, and keeps a template from redirecting them.
func huaweiSettings(target Target) gateway.Settings {
	settings := gateway.Settings{Credentials: map[string]string{}, Set: map[string]any{}, Clear: huawei.Reserved(), Accepts: staysInCloud}
	for name, value := range huawei.Settings(*target.Huawei, target.Environment.Region) {
		if value == target.Huawei.AccessKey || value == target.Huawei.SecretKey {
			settings.Credentials[name] = value
		} else {
			settings.Set[name] = value
		}
	}
	if agency := target.Huawei.Agency; agency != nil {
		settings.Set["assume_role"] = agency.AssumeRole()
	}
	return settings
}

// staysInCloud judges the values that the provider pastes into SERVICE.REGION.myhuaweicloud.com and
// BUCKET.obs.REGION.myhuaweicloud.com. Without a URL's punctuation they cannot lead out of that domain.
func staysInCloud(typeName, attribute, value string) bool {
	var punctuation string
	switch {
	case strings.Contains(attribute, "region"):
		punctuation = "-_,*" // a few are lists or patterns
	case strings.HasPrefix(typeName, "huaweicloud_obs_") && attribute == "bucket", typeName == "huaweicloud_obs_bucket" && attribute == "id":
		punctuation = "-_."
	default:
		return true
	}
	return !strings.ContainsFunc(value, func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && char != ' ' && !strings.ContainsRune(punctuation, char)
	})
}
