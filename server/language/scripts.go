package language

import (
	"stackwright/server/compile"
	"stackwright/server/problem"
	"stackwright/server/provider/script"
	"stackwright/server/tosca"
)

// refusedScripts reports, at their lines, the scripts that their provider would refuse.
// If there is none and the environment is not trusted, it reports the first that would run.
func refusedScripts(scripts []compile.Script, policy Policy) (problems problem.List) {
	type fault struct {
		file, code string
		at         problem.Range
	}
	seen := map[fault]bool{}
	for _, each := range scripts {
		refusal := problem.AsRefusal(script.Check(each.Script.Path, each.Files, each.Inputs, each.Outputs, tosca.Decode))
		if refusal == nil {
			continue
		}
		found := each.Problem(refusal.Message, problem.Message{})
		if key := (fault{found.File, found.Message.Code, found.Range}); !seen[key] {
			seen[key], problems = true, append(problems, found)
		}
	}
	if len(problems) == 0 && len(scripts) > 0 && !policy.Trusted && !policy.Simulated {
		return problem.List{scripts[0].Problem(problem.Say("hcl.trust.script"), problem.Say("lifecycle.hint.trust"))}
	}
	problems.Sort()
	return problems
}
