package export

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"stackwright/server/engine"
	"stackwright/server/execution"
	"stackwright/server/provider/huawei"
)

// splice replaces a span of a file.
type splice struct {
	at   hcl.Range
	text string
}

func spliced(content []byte, splices []splice) []byte {
	content = slices.Clone(content)
	slices.SortFunc(splices, func(a, b splice) int { return b.at.Start.Byte - a.at.Start.Byte })
	for _, s := range splices {
		content = slices.Replace(content, s.at.Start.Byte, s.at.End.Byte, []byte(s.text)...)
	}
	return content
}

// settleProviders writes down what the gateway did at run time: one address for each provider, its version, and the
// region.
func (f *folder) settleProviders(pins map[string]string, region string) {
	modules := map[string]bool{}
	for name := range f.files {
		modules[path.Dir(name)] = true
	}
	required := map[string][]engine.Requirement{}
	for dir := range modules {
		required[dir] = engine.Requirements(f.files, dir)
		f.notes.Huawei = f.notes.Huawei || slices.ContainsFunc(required[dir], isHuawei)
	}
	if f.notes.Huawei && !slices.ContainsFunc(required["."], isHuawei) { // its modules inherit the root's region
		required["."] = append(required["."], engine.Requirement{Name: "huaweicloud", Source: "hashicorp/huaweicloud"})
	}
	for dir, requirements := range required {
		override := object{}
		if undeclared := f.rewriteRequirements(requirements, pins); len(undeclared) > 0 {
			override["terraform"] = object{"required_providers": undeclared}
		}
		if blocks := f.setRegion(dir, requirements, region); len(blocks) > 0 {
			override["provider"] = blocks
		}
		if len(override) > 0 {
			f.add(dir, "providers_override.tf.json", encode(override))
		}
	}
	for _, resource := range f.resources() {
		for _, holder := range append(objects(resource["instances"]), resource) {
			if address, ok := holder["provider"].(string); ok {
				holder["provider"] = canonicalAddress(address)
			}
		}
	}
	f.lock(pins)
}

// notePrivate passes over the pins of providers that the stack no longer uses.
func (f *folder) notePrivate(bundle execution.Bundle, state *engine.State, pins map[string]string) {
	f.notes.Private = map[string]string{}
	for source, version := range pins {
		if name, private := engine.PrivateName(source); private && execution.PrivateVersion(source, bundle, state, pins) != "" {
			f.notes.Private[name] = version
		}
	}
}

func isHuawei(r engine.Requirement) bool { return engine.CanonicalSource(r.Source) == huawei.Source }

// rewriteRequirements edits one module's sources and versions, and returns the declarations that it lacks.
func (f *folder) rewriteRequirements(requirements []engine.Requirement, pins map[string]string) object {
	undeclared, edits := object{}, map[string][]splice{}
	replace := func(at hcl.Range, text string) {
		edits[at.Filename] = append(edits[at.Filename], splice{at, strconv.Quote(text)})
	}
	for _, r := range requirements {
		source := engine.CanonicalSource(r.Source)
		// A blueprint names the default version, which a stack with an older pin does not use.
		if pin := pins[source]; pin != "" && !engine.Meets(pin, r.Constraint) {
			r.Constraint = pin
			replace(r.ConstraintAt, pin)
		}
		switch {
		case source == r.Source:
		case !r.SourceAt.Empty():
			replace(r.SourceAt, source)
		case r.Constraint == "":
			undeclared[r.Name] = object{"source": source}
		default:
			undeclared[r.Name] = object{"source": source, "version": r.Constraint}
		}
	}
	for name, splices := range edits {
		f.files[name] = spliced(f.files[name], splices)
	}
	return undeclared
}

// setRegion returns the overrides that put each of a module's Huawei configurations in the region.
func (f *folder) setRegion(dir string, requirements []engine.Requirement, region string) map[string][]object {
	blocks := map[string][]object{}
	for _, r := range requirements {
		if !isHuawei(r) || region == "" {
			continue
		}
		if dir == "." && !slices.Contains(r.Aliases, "") {
			r.Aliases = append(r.Aliases, "") // only the default configuration may be overridden without existing
		}
		for _, alias := range r.Aliases {
			block := object{"region": region}
			if alias != "" {
				block["alias"] = alias
			}
			blocks[r.Name] = append(blocks[r.Name], block)
		}
	}
	return blocks
}

var providerAddress = regexp.MustCompile(`^(.*?provider\[")([^"]+)(".*)$`)

func canonicalAddress(address string) string {
	if parts := providerAddress.FindStringSubmatch(address); parts != nil {
		return parts[1] + engine.CanonicalSource(parts[2]) + parts[3]
	}
	return address
}

// lock leaves the checksums to `tofu init`, as they differ from one platform to another.
func (f *folder) lock(pins map[string]string) {
	var content []byte
	for _, source := range slices.Sorted(maps.Keys(pins)) {
		content = fmt.Appendf(content, "provider %q {\n  version = %q\n}\n\n", source, pins[source])
	}
	if len(content) > 0 {
		f.files[".terraform.lock.hcl"] = content
	}
}
