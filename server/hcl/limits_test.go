package hcl

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/limits"
)

func TestDeepTextIsRefusedBeforeItIsParsed(t *testing.T) {
	for unit, code := range map[string]string{
		"[": "depth", "(": "depth", "{a=": "depth", `"${`: "depth", "[)": "depth",
		"!": "chain", "1+": "chain", "a?1:": "chain", "a[*].": "chain",
	} {
		deep := strings.Repeat(unit, 10_000)
		quoted, err := json.Marshal("${" + deep)
		require.NoError(t, err)
		for name, text := range map[string]string{"a.tf": "locals {\na = " + deep, "a.tf.json": `{"locals": {"a": ` + string(quoted) + "}}"} {
			template, problems := Read(filesOf(name, text))
			assert.Nil(t, template)
			assert.Contains(t, brief(problems), "limit."+code, unit)
		}
		_, readable := parseTyped(deep)
		assert.False(t, readable)
	}
	for _, c := range [][3]string{
		{"a.tf", `a = "` + strings.Repeat("%{if true}", 200), "depth"},
		{"a.tf", "a = {\nfor a in b: " + strings.Repeat("!\n", 5000), "chain"},
		{"a.tf.json", strings.Repeat(`{"a":`, 200), "depth"},
		{"a.tf.json", `{"variable": {"a": {"type": "` + strings.Repeat("list(", 200) + `"}}}`, "depth"},
		{"a.tf", strings.Repeat("[", maxMarks()+1), "marks"},
		{"a.tf", strings.Repeat("#", limits.FileBytes.Value()+1), "bytes"},
	} {
		_, problems := Read(filesOf(c[0], c[1]))
		assert.Contains(t, brief(problems), "limit."+c[2])
	}
	clean(t, "a.tf", "locals {\na = ["+strings.Repeat("-1,", 5000)+"]\nb = \""+strings.Repeat("%{if true}${1}%{endif}", 3000)+"\"\n}")
}

func TestAShortTextCannotMakeEndlessWork(t *testing.T) {
	doubling := "locals {\nl0 = \"x\"\n"
	for i := 1; i <= 60; i++ {
		doubling += fmt.Sprintf("l%d = \"${local.l%d}${local.l%[2]d}\"\n", i, i-1)
	}
	for _, name := range []string{
		"local.l60", strings.Repeat("[for a in range(999): ", 6) + "a" + strings.Repeat("]", 6),
		`format("%999999999d", 1)`, `"a${1e999999999}"`, `"a${"1e999999999" + 0}"`, "1e999999999",
	} {
		drawn := clean(t, "a.tf", doubling+"}\nresource \"a_b\" \"c\" { name = "+name+" }").Diagram()
		assert.Empty(t, drawn.Nodes[0].Detail, name)
	}
	_, problems := Read(filesOf("a.tf", `variable "a" { default = `+strings.Repeat("[for a in [1, 2, 3, 4]: ", 20)+"a"+strings.Repeat("]", 20)+"}"))
	assert.Contains(t, brief(problems), "limit.constants")

	files := filesOf(strings.Repeat("m/", 40)+"a.tf", "")
	for depth := range 40 {
		files[strings.Repeat("m/", depth)+"a.tf"] = []byte("module \"a\" { source = \"./m\" }\nmodule \"b\" { source = \"./m\" }")
	}
	_, problems = Read(files)
	assert.Contains(t, brief(problems), "limit.resources")
}

func TestAStacksSizeIsJudgedWithItsValues(t *testing.T) {
	template := clean(t, "a.tf", "variable \"n\" { type = number }\nmodule \"m\" {\nsource = \"./m\"\ncount = var.n\n}", "m/a.tf", `resource "a_b" "c" { count = 100 }`)
	for n, want := range map[string]string{"200": "", "201": "m/a.tf:1:1 limit.resources"} {
		_, problems := template.Bind(map[string]any{"n": n}, trusted)
		assert.Equal(t, want, brief(problems))
	}
	chain := "resource \"a_b\" \"r0\" {}\n"
	for i := 1; i < 1500; i++ {
		chain += fmt.Sprintf("resource \"a_b\" \"r%d\" { after = a_b.r%d.id }\n", i, i-1)
	}
	_, problems := clean(t, "a.tf", chain).Bind(nil, trusted)
	assert.Equal(t, "a.tf:1415:1 limit.pairs", brief(problems))
}

// randomTemplate writes one template in both syntaxes.
func randomTemplate(random *rand.Rand) (native, asJSON string) {
	native, asJSON = "variable \"v\" {\n  type = string\n  default = \"名 $${x}\"\n}\n", `{"variable": {"v": {"type": "string", "default": "名 ${x}"}}, "resource": [`
	var addresses, blocks []string
	for i := range 1 + random.IntN(8) {
		kind := []string{"huaweicloud_vpc", "huaweicloud_vpc_subnet", "random_id"}[random.IntN(3)]
		key, value := "name", fmt.Sprintf("${var.v}-%d", random.IntN(9))
		if i > 0 && random.IntN(3) > 0 {
			key, value = []string{"vpc_id", "subnet_id", "other"}[random.IntN(3)], "${"+addresses[random.IntN(i)]+".id}"
		}
		count := random.IntN(3)
		native += fmt.Sprintf("resource %q \"r%d\" {\n  %s = %q\n  count = %d\n}\n", kind, i, key, value, count)
		blocks = append(blocks, fmt.Sprintf(`{%q: {"r%d": {%q: %q, "count": %d}}}`, kind, i, key, value, count))
		addresses = append(addresses, fmt.Sprintf("%s.r%d", kind, i))
	}
	return native, asJSON + strings.Join(blocks, ",\n") + "]}"
}

func TestEverySpellingOfATemplateReadsAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	essence := func(name, content string) any {
		template := clean(t, name, content)
		drawn := template.Diagram()
		for i := range drawn.Nodes {
			drawn.Nodes[i].File, drawn.Nodes[i].Line = "", 0
		}
		return []any{drawn, template.Form(), template.Providers()}
	}
	for range 40 {
		native, asJSON := randomTemplate(random)
		want := essence("a.tf", native)
		wide, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(native, "\n", "\r\n"))
		require.NoError(t, err)
		require.Equal(t, want, essence("A.TF", wide), native)
		require.Equal(t, want, essence("a.tf", "# 注释\r"+strings.ReplaceAll(native, "\n", "\r")), native)
		require.Equal(t, want, essence("a.Tf.JSON", "\ufeff"+asJSON), asJSON)

		files, renamed := clean(t, "A.TF", wide).Files()
		require.Equal(t, filesOf("A.tf", native), files)
		require.Equal(t, map[string]string{"A.tf": "A.TF"}, renamed)
	}
}

func TestDamagedTextGivesProblemsWithinItAndNoPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 2))
	pieces := append(strings.Fields(`" { } [ ] ( ) ${ , . = null [] {} var. [*] ? 中 \ for 1e9 - "dynamic": [0] resource.`), "\n", "", "")
	for round := range 1200 {
		native, asJSON := randomTemplate(random)
		name, content := []string{"a.tf", "a.tf.json", "a.tf"}[round%3], []rune([]string{native, asJSON, variables}[round%3])
		at := random.IntN(len(content))
		damaged := string(slices.Replace(content, at, min(at+random.IntN(6), len(content)), []rune(pieces[random.IntN(len(pieces))])...))
		template, problems := Read(filesOf(name, damaged))
		require.True(t, template != nil || problems.HasErrors(), damaged)
		for _, found := range problems {
			require.True(t, found.Range.Start.Line >= 1 && found.Range.End.Line <= strings.Count(damaged, "\n")+1, "%v in %s", found, damaged)
		}
		if template != nil {
			_, _, _ = template.Form(), template.Diagram(), template.Blocks()
			_, _ = template.Bind(map[string]any{"login": login}, Policy{})
		}
		_, _ = ParseValues("", []byte(damaged))
	}
}
