package hooks

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// RFS's limits on a policy. The size holds both packed and unpacked.
const (
	MaxPolicyBytes = 1 << 20
	maxPolicyFiles = 100
)

// TextName is the file name of a policy that was given as text.
const TextName = "policy.rego"

// Draft checks a policy that is not stored. A refusal names the field "policy", and has a problem for each mistake.
func (s *Service) Draft(ctx context.Context, actor model.Actor, file model.File) (policy model.HookPolicy, err error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return policy, err
	}
	policy.File = model.File{Name: path.Base(cmp.Or(file.Name, TextName)), Content: file.Content}
	if policy.Modules, err = modulesOf(policy.File); err == nil {
		err = s.mustCompile(ctx, policy.Modules)
	}
	if refusal := problem.AsRefusal(err); refusal != nil {
		err = refusal.At("policy")
	}
	return policy, err
}

func (s *Service) mustCompile(ctx context.Context, modules map[string]string) error {
	answer, err := s.ask(ctx, s.trying, question{Modules: modules}, nil)
	switch {
	case err != nil:
		return err
	case len(answer.Problems) > 0:
		return problem.Refuse(problem.Invalid, "hooks.invalid").With(answer.Problems)
	case !answer.Failure.IsZero():
		return &problem.Refusal{Kind: problem.Invalid, Message: answer.Failure}
	}
	return nil
}

// modulesOf returns the text of each Rego file in a policy.
func modulesOf(file model.File) (map[string]string, error) {
	files, err := filesOf(file)
	if err != nil {
		return nil, err
	}
	modules, size := map[string]string{}, 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if size += len(files[name]); size > MaxPolicyBytes || len(files) > maxPolicyFiles {
			return nil, tooLarge()
		}
		// OPA would load these. Leaving them out in silence could make a policy pass everything.
		if slices.Contains([]string{"data.json", "data.yaml", "data.yml"}, strings.ToLower(path.Base(name))) {
			return nil, problem.Refuse(problem.Invalid, "hooks.data_file", "name", name)
		}
		if !hasExtension(name, ".rego") {
			continue
		}
		text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(files[name]))
		if err != nil || strings.ToValidUTF8(text, "") != text || strings.ContainsRune(text, 0) {
			return nil, problem.Refuse(problem.Invalid, "hooks.not_utf8", "name", name)
		}
		if strings.TrimSpace(text) != "" {
			modules[name] = lineEnds.Replace(text)
		}
	}
	if len(modules) == 0 {
		return nil, problem.Refuse(problem.Invalid, "hooks.no_policy")
	}
	return modules, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func filesOf(file model.File) (archive.Files, error) {
	switch {
	case len(file.Content) > MaxPolicyBytes:
		return nil, tooLarge()
	case hasExtension(file.Name, ".zip"):
		return archive.Unpack(file.Name, file.Content)
	case hasExtension(file.Name, ".rego"):
		return archive.Files{file.Name: file.Content}, nil
	}
	return nil, problem.Refuse(problem.Invalid, "hooks.bad_file", "name", file.Name)
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func tooLarge() error {
	return problem.Refuse(problem.TooLarge, "hooks.too_large", "size", strconv.Itoa(MaxPolicyBytes>>20), "files", strconv.Itoa(maxPolicyFiles))
}
