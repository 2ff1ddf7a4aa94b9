package prices

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"stackwright/server/diagram"
	"stackwright/server/language"
	"stackwright/server/problem"
	"stackwright/server/review"
)

// plannedResource is what pricing reads of an entry in the plan's resource_changes.
type plannedResource struct {
	Address       string `json:"address"`
	ModuleAddress string `json:"module_address"`
	Mode          string `json:"mode"`
	Type          string `json:"type"`
	Name          string `json:"name"`
	Index         any    `json:"index"`
	Provider      string `json:"provider_name"`
	Change        struct {
		Actions   []string `json:"actions"`
		Before    any      `json:"before"`
		After     any      `json:"after"`
		Unknown   any      `json:"after_unknown"`
		Importing any      `json:"importing"`
	} `json:"change"`
	// written holds the arguments that the template sets.
	written map[string]json.RawMessage
}

type configuredModule struct {
	Resources []struct {
		Address     string                     `json:"address"`
		Expressions map[string]json.RawMessage `json:"expressions"`
	} `json:"resources"`
	Calls map[string]struct {
		Module configuredModule `json:"module"`
	} `json:"module_calls"`
}

func (m configuredModule) collect(prefix string, into map[string]map[string]json.RawMessage) {
	for _, resource := range m.Resources {
		into[prefix+resource.Address] = resource.Expressions
	}
	for name, call := range m.Calls {
		call.Module.collect(prefix+"module."+name+".", into)
	}
}

// readPlan returns the managed resources of a masked plan.
func readPlan(masked []byte) ([]plannedResource, error) {
	var plan struct {
		Resources     []plannedResource `json:"resource_changes"`
		Configuration struct {
			Root configuredModule `json:"root_module"`
		} `json:"configuration"`
	}
	decoder := json.NewDecoder(bytes.NewReader(masked))
	decoder.UseNumber()
	if err := decoder.Decode(&plan); err != nil {
		return nil, err
	}
	written := map[string]map[string]json.RawMessage{}
	plan.Configuration.Root.collect("", written)
	for i := range plan.Resources {
		resource := &plan.Resources[i]
		resource.written = written[language.WithoutKeys(resource.Address)]
		if resource.Type == "huaweicloud_vpc_eip" {
			resource.defaultInBlock("bandwidth", "charge_mode", "bandwidth")
		}
	}
	return slices.DeleteFunc(plan.Resources, func(resource plannedResource) bool { return resource.Mode != "managed" }), nil
}

// defaultInBlock fills in the cloud's default, which a plan leaves unknown, where the template sets nothing.
func (r plannedResource) defaultInBlock(block, argument, value string) {
	var written []map[string]json.RawMessage
	if json.Unmarshal(r.written[block], &written) != nil || len(written) != 1 || written[0][argument] != nil {
		return
	}
	if values, marks := onlyBlock(r.Change.After, block), onlyBlock(r.Change.Unknown, block); values != nil && marks[argument] == true {
		values[argument], marks[argument] = value, false
	}
}

func onlyBlock(values any, name string) (block map[string]any) {
	byName, _ := values.(map[string]any)
	if blocks, _ := byName[name].([]any); len(blocks) == 1 {
		block, _ = blocks[0].(map[string]any)
	}
	return block
}

func (r plannedResource) action() diagram.State {
	does := func(action string) bool { return slices.Contains(r.Change.Actions, action) }
	switch {
	case does("create") && len(r.Change.Actions) > 1:
		return diagram.Replace
	case does("create"):
		return diagram.Add
	case does("delete"):
		return diagram.Remove
	case does("update"):
		return diagram.Change
	case does("forget"):
		return diagram.Keep
	case r.Change.Importing != nil:
		return diagram.Import
	}
	return diagram.Unchanged
}

// attributes are a resource's values on one side of a plan.
type attributes struct {
	values, unknown any
	written         map[string]json.RawMessage
}

// reading is what stands at a path. A path through a list of blocks has one value for each block.
type reading struct {
	values []string
	// unset says that the path, in one block at least, leads to no value.
	unset bool
	// withheld says why the plan does not tell.
	withheld problem.Message
}

func (a attributes) read(path string) (found reading) {
	found.walk(a.values, a.unknown, strings.Split(path, "."), path)
	return found
}

func (r *reading) walk(value, unknown any, steps []string, path string) {
	if unknown == true {
		r.withheld = problem.Say("prices.unpriced.unknown", "attribute", path)
		return
	}
	switch value := value.(type) {
	case map[string]any:
		if len(steps) == 0 {
			r.unset = true
			return
		}
		marks, _ := unknown.(map[string]any)
		r.walk(value[steps[0]], marks[steps[0]], steps[1:], path)
	case []any:
		r.walkList(value, unknown, steps, path)
	case nil:
		r.unset = true
	default:
		if text := scalarText(value); strings.Contains(text, review.Hidden) {
			r.withheld = problem.Say("prices.unpriced.sensitive", "attribute", path)
		} else if len(steps) > 0 {
			r.unset = true
		} else {
			r.values = append(r.values, text)
		}
	}
}

func (r *reading) walkList(items []any, unknown any, steps []string, path string) {
	marks, _ := unknown.([]any)
	only := -1
	if len(steps) > 0 {
		if index, err := strconv.Atoi(steps[0]); err == nil && index >= 0 {
			only, steps = index, steps[1:]
		}
	}
	for i, item := range items {
		var mark any
		if i < len(marks) {
			mark = marks[i]
		}
		if only < 0 || only == i {
			r.walk(item, mark, steps, path)
		}
	}
}

func scalarText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case json.Number:
		return value.String()
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

// single returns the one value at the path, or "" where there is none or the blocks differ.
func (r reading) single() string {
	if r.unset || len(r.values) == 0 || !r.withheld.IsZero() ||
		slices.ContainsFunc(r.values, func(value string) bool { return canonical(value) != canonical(r.values[0]) }) {
		return ""
	}
	return r.values[0]
}

// setting reads an argument that has a default. A provider leaves it unknown when the template does not set it.
func (a attributes) setting(name string) (string, problem.Message) {
	found := a.read(name)
	if marks, _ := a.unknown.(map[string]any); marks[name] == true && a.written[name] == nil {
		return "", problem.Message{}
	}
	return found.single(), found.withheld
}

// quantity multiplies the attributes that a row names. Each is summed over its blocks.
func (a attributes) quantity(expression string) (decimal.Decimal, problem.Message) {
	product := decimal.NewFromInt(1)
	for _, path := range factorsOf(expression) {
		found, sum := a.read(path), decimal.Zero
		if !found.withheld.IsZero() {
			return sum, found.withheld
		}
		if found.unset || slices.ContainsFunc(found.values, func(value string) bool { return !plainNumber.MatchString(value) || value[0] == '-' }) {
			return sum, problem.Say("prices.unpriced.no_quantity", "attribute", path)
		}
		for _, value := range found.values {
			sum = sum.Add(decimal.RequireFromString(value))
		}
		product = product.Mul(sum)
	}
	return product, problem.Message{}
}
