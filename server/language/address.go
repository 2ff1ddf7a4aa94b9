package language

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// NameAndKey returns a resource's own name, and its index or key if it has one: module.a["x"].t.n[0] gives n and 0.
func NameAndKey(address string) (name, key string) {
	plain := WithoutKeys(address)
	name = plain[strings.LastIndex(plain, ".")+1:]
	if !strings.HasSuffix(address, "]") {
		return name, ""
	}
	steps, diagnostics := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return name, ""
	}
	switch index, _ := steps[len(steps)-1].(hcl.TraverseIndex); index.Key.Type() {
	case cty.String:
		key = index.Key.AsString()
	case cty.Number:
		key = index.Key.AsBigFloat().Text('f', -1)
	}
	return name, key
}
