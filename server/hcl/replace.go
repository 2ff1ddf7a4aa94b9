package hcl

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// sameLengthLineEnds lets the parser read lone CRs, and moves no byte.
var sameLengthLineEnds = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// ReplaceValues puts a string in place of the chosen values of a tfvars text that ParseValues accepts, and changes
// no other byte. Text that cannot be read is replaced whole.
func ReplaceValues(text string, chosen map[string]bool, with string) string {
	file, diagnostics := hclsyntax.ParseConfig([]byte(sameLengthLineEnds.Replace(text)), "", hcl.InitialPos)
	body, ok := file.Body.(*hclsyntax.Body)
	if !ok || diagnostics.HasErrors() {
		return with
	}
	var replaced strings.Builder
	done := 0
	for _, attribute := range attributesOf(body) {
		if chosen[attribute.Name] {
			replaced.WriteString(text[done:attribute.Expr.Range().Start.Byte] + strconv.Quote(with))
			done = attribute.SrcRange.End.Byte
		}
	}
	return replaced.String() + text[done:]
}
