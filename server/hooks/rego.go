package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"stackwright/server/problem"
)

const (
	policyPackage = "data.policy"
	resultRule    = policyPackage + ".hook_result"
)

// evaluate compiles a policy and, unless input is empty, evaluates it. It runs only in a policy's own process.
func evaluate(modules map[string]string, input []byte) answer {
	compiler, problems := compile(modules)
	if len(problems) > 0 || len(input) == 0 {
		return answer{Problems: problems}
	}
	document, err := ast.ValueFromReader(bytes.NewReader(input))
	if err != nil {
		return broken(err)
	}
	// By default a function that fails is undefined, which would let the plan pass.
	results, err := rego.New(
		rego.Compiler(compiler), rego.Query(resultRule), rego.ParsedInput(document), rego.StrictBuiltinErrors(true),
	).Eval(context.Background())
	if err != nil {
		return broken(err)
	}
	if len(results) == 0 {
		return answer{Passed: true, Undefined: true}
	}
	encoded, err := json.Marshal(results[0].Expressions[0].Value)
	if err != nil {
		return broken(err)
	}
	return readResult(encoded)
}

func broken(err error) answer {
	return answer{Failure: problem.Say("hooks.error", "text", shortened(err.Error()))}
}

func compile(modules map[string]string) (*ast.Compiler, problem.List) {
	allowed, forbidden := capabilities()
	parsed := map[string]*ast.Module{}
	var problems problem.List
	hasPackage := false
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		module, err := ast.ParseModuleWithOpts(name, modules[name], ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: allowed})
		if err != nil {
			problems = append(problems, problemsOf(name, err, forbidden)...)
			continue
		}
		parsed[name], hasPackage = module, hasPackage || module.Package.Path.String() == policyPackage
	}
	if len(problems) > 0 {
		return nil, problems
	}
	if !hasPackage {
		first := slices.Min(slices.Collect(maps.Keys(parsed)))
		return nil, problem.List{placed(first, parsed[first].Package.Location, problem.Say("hooks.no_package"))}
	}
	compiler := ast.NewCompiler().WithCapabilities(allowed)
	if compiler.Compile(parsed); compiler.Failed() {
		return nil, problemsOf("", compiler.Errors, forbidden)
	}
	return compiler, nil
}

func problemsOf(file string, err error, forbidden []string) (problems problem.List) {
	mistakes, ok := errors.AsType[ast.Errors](err)
	if !ok {
		return problem.List{placed(file, nil, problem.Verbatim(shortened(err.Error())))}
	}
	for _, mistake := range mistakes[:min(len(mistakes), maxFindings)] {
		message := problem.Verbatim(shortened(mistake.Message))
		if name, undefined := strings.CutPrefix(mistake.Message, "undefined function "); undefined && slices.Contains(forbidden, name) {
			message = problem.Say("hooks.forbidden_function", "name", name)
		}
		problems = append(problems, placed(file, mistake.Location, message))
	}
	return problems
}

func placed(file string, at *ast.Location, message problem.Message) problem.Problem {
	found := problem.Problem{Severity: problem.Error, Message: message, File: file}
	if at != nil {
		start := problem.Position{Line: at.Row, Column: max(at.Col, 1)}
		found.File, found.Range = at.File, problem.Range{Start: start, End: start}
	}
	return found
}
