package stacksets

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
	"stackwright/store"
)

// RFS's limits on tfvars text.
const (
	maxBody       = 51200
	MaxURIContent = 1 << 20
)

// mask stands for a secret in echoed text.
const mask = "<sensitive>"

// variables are a set's recorded values, or an instance's overrides. They hold secrets, and their JSON is a released format.
type variables struct {
	Values map[string]string `json:"values,omitempty"`
	// Secret names those of the values that were given for a secret input.
	Secret     []string `json:"secret,omitempty"`
	Body       string   `json:"body,omitempty"`
	URIContent string   `json:"uriContent,omitempty"`
	// Declared lists the inputs of a set's template, each with its default as its text.
	Declared []model.Value `json:"declared,omitempty"`
}

func openVariables(ctx context.Context, db *store.Store, part store.SetPart, rowID string) (variables, error) {
	content, err := db.OpenSetPart(ctx, part, rowID)
	opened, decodeErr := decode[variables](string(content))
	return opened, errors.Join(err, decodeErr)
}

func (v variables) has(name string) bool {
	_, recorded := v.Values[name]
	return recorded
}

func (v variables) hides(name string) bool { return slices.Contains(v.Secret, name) }

func (v variables) secretInputs() []string {
	return distinct(filtered(v.Declared, func(input model.Value) bool { return input.Secret }), func(input model.Value) string { return input.Name })
}

// gather reads given variables for a template's inputs. Those to keep come from present.
func gather(given model.Variables, present variables, secretInputs []string) (variables, error) {
	if err := checkSizes(len(given.Body), len(given.URIContent)); err != nil {
		return variables{}, err
	}
	gathered := variables{Values: map[string]string{}, Body: given.Body, URIContent: given.URIContent}
	maps.Copy(gathered.Values, given.Values)
	if given.File != nil {
		values, err := parseValues("values", given.File.Name, given.File.Content)
		if err != nil {
			return variables{}, err
		}
		maps.Copy(gathered.Values, values)
	}
	for _, part := range [][2]string{{"vars_body", given.Body}, {"vars_uri", given.URIContent}} {
		values, err := parseValues(part[0], part[0], []byte(part[1]))
		if err != nil {
			return variables{}, err
		}
		if repeated := filtered(sortedKeys(values), gathered.has); len(repeated) > 0 {
			return variables{}, refuseNames("stacksets.repeated_variables", repeated).At("values")
		}
		maps.Copy(gathered.Values, values)
	}
	for _, name := range given.Keep {
		// A new version must not be a way to read a secret.
		if present.has(name) && gathered.Values[name] == "" && (!present.hides(name) || slices.Contains(secretInputs, name)) {
			gathered.Values[name] = present.Values[name]
		}
	}
	gathered.Secret = filtered(secretInputs, gathered.has)
	// Echoed text that is sent back must not overwrite the secrets that it hid.
	if names := filtered(gathered.Secret, func(name string) bool { return gathered.Values[name] == mask }); len(names) > 0 {
		return variables{}, refuseNames("stacksets.masked_values", names).At("values")
	}
	return gathered, nil
}

func parseValues(field, fileName string, content []byte) (map[string]string, error) {
	values, problems := language.ParseValues(fileName, content)
	if problems.HasErrors() {
		return nil, invalid("stacks.bad_values").At(field).With(problems)
	}
	return values, nil
}

func checkSizes(body, uriContent int) error {
	switch {
	case body > maxBody:
		return invalid("stacksets.body_too_large", "limit", strconv.Itoa(maxBody)).At("values")
	case uriContent > MaxURIContent:
		return invalid("stacksets.uri_content_too_large", "limit", strconv.Itoa(MaxURIContent)).At("values")
	}
	return nil
}

func refuseNames(code string, names []string) *problem.Refusal {
	return invalid(code, "names", model.SomeNames(names))
}

// overriding is a request's overrides as an operation stores them. Its JSON is a released format.
type overriding struct {
	variables
	// Keep names the variables for which each instance keeps whatever it has.
	Keep []string `json:"keep,omitempty"`
}

// readOverrides checks that overrides name each of the set's recorded variables exactly once.
func readOverrides(given model.Overrides, set variables) (*overriding, error) {
	own, err := gather(given.Variables, variables{}, set.secretInputs())
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(own.Values, func(name, text string) bool { return text == "" && slices.Contains(given.Keep, name) })
	read := &overriding{own, filtered(sortedKeys(setOf(given.Keep)), func(name string) bool { return !own.has(name) })}
	times := map[string]int{}
	for _, name := range slices.Concat(sortedKeys(own.Values), read.Keep, given.UseSetValues) {
		times[name]++
	}
	if names := filtered(sortedKeys(times), func(name string) bool { return times[name] > 1 }); len(names) > 0 {
		return nil, refuseNames("stacksets.repeated_variables", names).At("overrides")
	}
	if names := filtered(sortedKeys(times), func(name string) bool { return !set.has(name) }); len(names) > 0 {
		return nil, refuseNames("stacksets.not_recorded", names).At("overrides")
	}
	if names := filtered(sortedKeys(set.Values), func(name string) bool { return times[name] == 0 }); len(names) > 0 {
		return nil, refuseNames("stacksets.overrides_incomplete", names).At("overrides")
	}
	return read, nil
}

// over returns an instance's overrides once these have replaced its present ones. Nil replaces nothing.
func (o *overriding) over(present variables) variables {
	if o == nil {
		return present
	}
	replaced := variables{Values: map[string]string{}, Secret: slices.Clone(o.Secret), Body: o.Body, URIContent: o.URIContent}
	maps.Copy(replaced.Values, o.Values)
	for _, name := range filtered(o.Keep, present.has) {
		replaced.Values[name] = present.Values[name]
		if present.hides(name) {
			replaced.Secret = append(replaced.Secret, name)
		}
	}
	return replaced
}

// merge gives the inputs of an instance. An override of a variable that the set has since dropped has no effect.
func merge(set, overrides variables) (map[string]string, error) {
	inputs := map[string]string{}
	maps.Copy(inputs, set.Values)
	for _, name := range filtered(sortedKeys(overrides.Values), set.has) {
		if overrides.hides(name) && !set.hides(name) {
			return nil, refuseNames("stacksets.secret_exposed", []string{name}).At("overrides")
		}
		inputs[name] = overrides.Values[name]
	}
	if len(overrides.Values) == 0 {
		return inputs, nil
	}
	merged := func(own, overridden string) int {
		size := len(overridden)
		_, attributes := attributesOf(own)
		for _, attribute := range attributes {
			if !overrides.has(attribute.Name) {
				size += attribute.SrcRange.End.Byte - attribute.SrcRange.Start.Byte + len("\n")
			}
		}
		return size
	}
	return inputs, checkSizes(merged(set.Body, overrides.Body), merged(set.URIContent, overrides.URIContent))
}

// shown gives each input's effective value and source, in the template's order, and echoes one of the two's texts.
func shown(set, overrides, echoed variables) model.ShownVariables {
	secret := slices.Concat(set.secretInputs(), overrides.Secret)
	result := model.ShownVariables{Body: masked(echoed.Body, secret), URIContent: masked(echoed.URIContent, secret)}
	inputs := set.Declared
	if len(inputs) == 0 {
		for _, name := range sortedKeys(set.Values) {
			inputs = append(inputs, model.Value{Name: name})
		}
	}
	for _, input := range inputs {
		value := model.EffectiveValue{Value: input, Source: model.FromDefault}
		if set.has(input.Name) {
			value.Text, value.Source = set.Values[input.Name], model.FromSet
			if overrides.has(input.Name) {
				value.Text, value.Source = overrides.Values[input.Name], model.FromOverride
			}
		}
		if slices.Contains(secret, input.Name) {
			value.Text, value.Secret = "", true
		}
		result.Values = append(result.Values, value)
	}
	return result
}

// masked is tfvars text as it was written, but for the values of secrets. It is empty if they cannot be found.
func masked(tfvars string, secret []string) string {
	if len(secret) == 0 {
		return tfvars
	}
	text, attributes := attributesOf(tfvars)
	var result strings.Builder
	done := 0
	for _, attribute := range attributes {
		if slices.Contains(secret, attribute.Name) {
			result.WriteString(text[done:attribute.EqualsRange.End.Byte] + " " + strconv.Quote(mask))
			done = attribute.SrcRange.End.Byte
		}
	}
	return result.String() + text[done:]
}

// loneReturns ends lines as the parser wants them, and moves no byte.
var loneReturns = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// attributesOf decodes tfvars text that has been accepted, and lists its assignments in order.
func attributesOf(tfvars string) (string, []*hclsyntax.Attribute) {
	text, err := tosca.Decode([]byte(tfvars))
	file, diagnostics := hclsyntax.ParseConfig([]byte(loneReturns.Replace(text)), "", hcl.InitialPos)
	if err != nil || diagnostics.HasErrors() {
		return "", nil
	}
	return text, slices.SortedFunc(maps.Values(file.Body.(*hclsyntax.Body).Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte
	})
}
