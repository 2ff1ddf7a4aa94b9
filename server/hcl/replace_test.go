package hcl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/hcl"
)

func TestReplaceValuesChangesOnlyTheChosenValue(t *testing.T) {
	t.Parallel()
	for _, value := range []string{`"s3cret"`, `7`, `-7`, `("s3" )`, `(true) ? "a" : ("b")`, "{\n  a = [\"密\"]\n}", "<<-END\n  s3cret\n  END", `"\u0073${"3"}"`} {
		for _, mark := range []string{"", "\ufeff"} {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				saved := func(value string) string {
					return mark + strings.ReplaceAll("# 说明\nname  = \"店\"\nkey   = "+value+"\n\nafter = 1 # kept\n", "\n", lineEnd)
				}
				_, problems := hcl.ParseValues("values", []byte(saved(value)))
				require.Empty(t, problems)
				assert.Equal(t, saved(`"x"`), hcl.ReplaceValues(saved(value), map[string]bool{"key": true, "name": false}, "x"))
			}
		}
	}
}
