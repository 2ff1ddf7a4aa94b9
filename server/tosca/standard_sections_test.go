package tosca_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/problem"
	"stackwright/views/i18n"
)

func TestEachSectionOfTosca20GetsItsVerdicts(t *testing.T) {
	content, err := os.ReadFile("testdata/tosca_2_0.txt")
	require.NoError(t, err)
	for _, section := range strings.Split(string(content), "\n== ")[1:] {
		title, body, _ := strings.Cut(section, "\n")
		t.Run(title, func(t *testing.T) {
			name, frame := "main.yaml", files{"main.yaml": tosca20}
			for line := range strings.Lines(body) {
				switch word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); word {
				case "":
				case "--":
					name, frame[rest] = rest, tosca20
				case "|":
					frame[name] += rest + "\n"
				default:
					assertVerdict(t, frame, word, strings.Split(rest, "§"))
				}
			}
		})
	}
}

var blank = regexp.MustCompile(`§\d`)

func assertVerdict(t *testing.T, frame files, verdict string, fillings []string) {
	filled := blank.ReplaceAllStringFunc(frame["main.yaml"], func(found string) string {
		if i := int(found[len(found)-1] - '1'); i < len(fillings) {
			return strings.TrimSpace(fillings[i])
		}
		return ""
	})
	text, at := marked(filled)
	all := maps.Clone(frame)
	all["main.yaml"] = text
	_, problems := parsePackage(all, nil)
	problems = slices.DeleteFunc(problems, func(found problem.Problem) bool { return found.Severity != problem.Error })
	if verdict == "ok" {
		assert.Empty(t, worded(problems), filled)
		return
	}
	if !assert.NotEmpty(t, problems, filled) {
		return
	}
	assert.Equal(t, verdict, strings.TrimPrefix(problems[0].Message.Code, "standard."), filled)
	if text != filled {
		assert.Equal(t, at, problems[0].Range, filled)
	}
	assert.Regexp(t, `\p{Han}`, i18n.Chinese.Problem(problems[0]))
	assert.NotContains(t, i18n.Chinese.Problem(problems[0])+worded(problems)[0], "no value>")
}
