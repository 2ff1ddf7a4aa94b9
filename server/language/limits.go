package language

import (
	"stackwright/server/limits"
	"stackwright/server/tosca"
)

// blueprintLimits are those in force. The text that a blueprint may expand to keeps its proportion to the file.
func blueprintLimits() tosca.Limits {
	standard, bytes := tosca.DefaultLimits(), limits.FileBytes.Value()
	return tosca.Limits{
		Bytes: bytes, Text: standard.Text / standard.Bytes * bytes, Depth: limits.Depth.Value(), Values: limits.Values.Value(),
		Resources: limits.Resources.Value(), Pairs: limits.Pairs.Value(), Nesting: limits.NestedStacks.Value(),
	}
}
