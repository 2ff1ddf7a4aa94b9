package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"stackwright/server/problem"
)

func TestOnlyWhatARunSaidKeepsItsLines(t *testing.T) {
	var out strings.Builder
	printProblems(&out, problem.List{
		{File: "a.yaml", Node: "d\nb", Message: problem.Verbatim("start failed:\nno \x1b[2Jdisk\n")},
		{File: "a.yaml", Message: problem.Say("tosca.unknown_section", "name", "x\ny")},
	})
	assert.Equal(t, "a.yaml: node d b: start failed:\n    no  [2Jdisk\na.yaml: A blueprint has no section named \"x y\".\n", out.String())
}
