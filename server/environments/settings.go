package environments

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/store"
)

// DefaultRegion is the region of a simulated environment that was given none.
const DefaultRegion = "cn-north-4"

const (
	maxDescriptionLength = 1024
	maxFolderLength      = 128
)

var (
	namePattern    = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z0-9\p{Han}_-]{0,63}$`)
	projectPattern = regexp.MustCompile(`^[0-9a-f]{32}$`)
	accountPattern = regexp.MustCompile(`^[A-Za-z0-9_-]{0,64}$`)
)

// checkSettings returns the settings trimmed.
func checkSettings(settings model.EnvironmentSettings) (model.EnvironmentSettings, error) {
	for _, field := range []*string{&settings.Name, &settings.Description, &settings.ProjectID, &settings.Account, &settings.Region, &settings.Folder} {
		*field = strings.TrimSpace(*field)
	}
	settings.Region, settings.ProjectID = strings.ToLower(settings.Region), strings.ToLower(settings.ProjectID)
	switch {
	case !namePattern.MatchString(settings.Name):
		return settings, problem.Refuse(problem.Invalid, "environments.name_invalid").At("name")
	case settings.ProjectID != "" && !projectPattern.MatchString(settings.ProjectID):
		return settings, problem.Refuse(problem.Invalid, "environments.project_invalid").At("projectId")
	case !accountPattern.MatchString(settings.Account):
		return settings, problem.Refuse(problem.Invalid, "environments.account_invalid").At("account")
	case settings.Region != "" && !huawei.ValidRegion(settings.Region):
		return settings, problem.Refuse(problem.Invalid, "environments.region_invalid").At("region")
	case settings.Simulated && settings.Trusted:
		return settings, problem.Refuse(problem.Invalid, "environments.simulated_not_trusted").At("trusted")
	}
	if err := checkText(settings.Description, "description", maxDescriptionLength); err != nil {
		return settings, err
	}
	return settings, checkText(settings.Folder, "folder", maxFolderLength)
}

func checkText(text, field string, maxLength int) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return problem.Refuse(problem.Invalid, "environments.text_invalid").At(field)
	}
	if utf8.RuneCountInString(text) > maxLength {
		return problem.Refuse(problem.Invalid, "environments.text_too_long", "max", strconv.Itoa(maxLength)).At(field)
	}
	return nil
}

func applySettings(row *store.Environment, settings model.EnvironmentSettings) {
	row.Name, row.Description, row.Folder, row.Trusted = settings.Name, settings.Description, settings.Folder, settings.Trusted
	row.RequiresApproval = settings.RequiresApproval
	switch {
	case settings.ProjectID == "" && row.ProjectIDGiven:
		row.ProjectID, row.ProjectIDGiven = newHexID(), false
	case settings.ProjectID != "" && settings.ProjectID != row.ProjectID: // A generated one does not become real by being typed back.
		row.ProjectID, row.ProjectIDGiven = settings.ProjectID, true
	}
	if settings.Account != "" || !row.Simulated {
		row.Account = settings.Account
	}
	if settings.Region != "" || !row.Simulated {
		row.Region = settings.Region
	}
}
