package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/problem"
)

// valueFlags are the ways to give input values.
type valueFlags struct {
	pairs, files []string
}

func (v *valueFlags) add(flags *pflag.FlagSet) {
	flags.StringArrayVar(&v.pairs, "input", nil, "one input, as `name=value`; may be repeated")
	flags.StringArrayVar(&v.files, "inputs", nil, "`file` of inputs in YAML, JSON or tfvars; may be repeated")
}

// read gathers the values. A folder's own files come first, then --inputs, then --input, and the later one wins.
func (v *valueFlags) read(template source) (map[string]any, error) {
	values := map[string]any{}
	for _, name := range slices.Concat(template.valueFiles, v.files) {
		content, err := readAtMost(name, limits.FileBytes.Value())
		if err != nil {
			return nil, err
		}
		read, problems := language.ParseValues(name, content)
		if problems.HasErrors() {
			return nil, problem.Refuse(problem.Invalid, "files.unreadable_values", "path", name).With(problems)
		}
		for name, value := range read {
			values[name] = value
		}
	}
	for _, pair := range v.pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return nil, usageError{errors.New("--input takes name=value")} // what was given may be a secret
		}
		values[name] = value
	}
	return values, nil
}
