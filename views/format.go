package views

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"stackwright/server/model"
)

// Address builds a path with a query from alternating names and values, leaving out the empty ones.
func Address(path string, namesAndValues ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		if value := namesAndValues[i+1]; value != "" {
			query.Set(namesAndValues[i], value)
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// TemplateURL is the page of a template's version; 0 means the latest.
func TemplateURL(id string, version int) string {
	return Address("/templates/"+url.PathEscape(id), "version", unlessZero(version))
}

// StackURL is the page of a stack.
func StackURL(id string) string { return "/stacks/" + url.PathEscape(id) }

// StackTabURL is a stack's page, open at one of its tabs.
func StackTabURL(id, tab string) string { return Address(StackURL(id), "tab", tab) }

// timelineURL downloads the events of a stack, or of one of its deployments.
func timelineURL(stackID, deploymentID string) string {
	return Address(StackURL(stackID)+"/timeline/download", "deployment", deploymentID)
}

// PlanURL is the page of a plan.
func PlanURL(id string) string { return "/plans/" + url.PathEscape(id) }

// EnvironmentURL is the page of an environment.
func EnvironmentURL(id string) string { return "/environments/" + url.PathEscape(id) }

// DeployURL is the deploy form.
func DeployURL(request model.FormRequest) string {
	return Address("/deploy", "template", request.TemplateID, "version", unlessZero(request.TemplateVersion),
		"stack", request.StackID, "plan", request.BasePlanID)
}

func designerURL(id string, version int) string {
	return Address("/designer/"+url.PathEscape(id), "version", unlessZero(version))
}

// withPage sets the page number in an address that this package built.
func withPage(address string, number int) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	query := parsed.Query()
	query.Set("page", strconv.Itoa(number))
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func unlessZero(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

// versionLabel is empty for a template from outside the library, which has no version.
func versionLabel(number int) string {
	if number == 0 {
		return ""
	}
	return "V" + strconv.Itoa(number)
}

func counted(ctx context.Context, code string, count int) string {
	return t(ctx, code, "count", strconv.Itoa(count))
}

func duration(ctx context.Context, d time.Duration) string {
	if d < 10*time.Second {
		return t(ctx, "console.duration.seconds", "seconds", fmt.Sprintf("%.1f", max(d.Seconds(), 0.1)))
	}
	seconds := int(d.Round(time.Second).Seconds())
	if seconds < 60 {
		return t(ctx, "console.duration.seconds", "seconds", strconv.Itoa(seconds))
	}
	return t(ctx, "console.duration.minutes", "minutes", strconv.Itoa(seconds/60), "seconds", strconv.Itoa(seconds%60))
}

// instanceName is a resource's node, with its index unless it is the first, which is mostly the only one.
func instanceName(nodeName, address string) string {
	if nodeName == "" {
		return address
	}
	if start := strings.LastIndexByte(address, '['); start >= 0 && strings.HasSuffix(address, "]") && address[start:] != "[0]" {
		return nodeName + address[start:]
	}
	return nodeName
}

// webAddress leaves out one with a user's name, which could pass for its host.
var webAddress = regexp.MustCompile(`^https?://[\w.:\[\]-]+([/?#][^\pC\pZ]*)?$`)

func isWebAddress(text string) bool { return webAddress.MatchString(text) }

// kindOf names a Kubernetes object by the kind in its id, since all of them have one resource type.
func kindOf(resourceType, id string) string {
	if match := kindInID.FindStringSubmatch(id); resourceType == kubernetesObject && match != nil {
		return match[1]
	}
	return resourceType
}

// namesKind reports whether a name holds its kind already, as the address of an HCL resource does.
func namesKind(name, kind string) bool { return strings.Contains("."+name, "."+kind+".") }

// kindInID relies on the group and the version before it being in lower case.
var kindInID = regexp.MustCompile(`/([A-Z][^/]*)/`)

// changedKind is kindOf for a change, which lists the kind of an object that has no id yet.
func changedKind(change model.Change) string {
	if change.Type == scriptOperation { // a node has several
		return cmp.Or(change.Reason.Args["script"], kindAt(change.Address, change.Type, ""))
	}
	for _, attribute := range change.Attributes {
		kind := cmp.Or(attribute.After, attribute.Before)
		if change.Type == kubernetesObject && (attribute.Path == "kind" || attribute.Path == "manifest.kind") && kind != nil && *kind != "" {
			return *kind
		}
	}
	return kindOf(change.Type, change.PhysicalID)
}

const (
	kubernetesObject = "k8s_object"
	scriptOperation  = "script_operation"
)

func templateTitle(ctx context.Context, template model.Template) string {
	if title := pick(ctx, template.Title); title != "" {
		return title
	}
	return template.Name
}
