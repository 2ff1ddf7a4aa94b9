package templates_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"stackwright/server/templates"
)

func TestBareTextIsNamedByItsSyntax(t *testing.T) {
	for text, name := range map[string]string{
		"# note: a\nvariable \"a\" {}\n":                            "main.tf",
		"locals {\n  a = <<E\ntosca_definitions_version: x\nE\n}\n": "main.tf",
		`{"locals": {"tosca_definitions_version": 1}}`:              "main.tf.json",
		`{"variable": `: "main.tf.json",
		"# 注释\n\ndescription: a\ntosca_definitions_version: x\n":        "blueprint.yaml",
		"---\n\"tosca_definitions_version\": x\n":                       "blueprint.yaml",
		"{tosca_definitions_version: x}":                                "blueprint.yaml",
		"{\n  \"inputs\": {},\n  \"tosca_definitions_version\": \"x\"}": "blueprint.json",
	} {
		for _, saved := range []string{text, "\uFEFF\r\n" + strings.ReplaceAll(text, "\n", "\r\n")} {
			file := templates.FileOf(saved)
			assert.Equal(t, []string{name, saved}, []string{file.Name, string(file.Content)})
		}
	}
}
