package stacksets

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// savedAs gives a text in the ways that editors and spreadsheets save it.
func savedAs(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(crlf)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	return map[string]string{
		"clean": text, "BOM": "\ufeff" + text, "CRLF": crlf, "CR": strings.ReplaceAll(text, "\n", "\r"), "UTF-16": string(wide),
		"blank lines": "\n" + text + "\n\n", "no last line end": strings.TrimSuffix(text, "\n"),
	}
}

func TestAFileOfAccountsReadsAlikeHoweverItWasSaved(t *testing.T) {
	for way, text := range savedAs("a1, \"b2\",\nc3 \n") {
		accounts, err := accountsOf(model.SetTargets{AccountsFile: []byte(text)})
		require.NoError(t, err, way)
		assert.Equal(t, []string{"a1", "b2", "c3"}, sortedKeys(setOf(accounts)), way)
	}
}

func TestEchoedTextHoldsNoSecret(t *testing.T) {
	forms := []string{`"%s"`, `["%s", "二"]`, "{\n  key = \"%s\"\n}", "<<-END\n  %s\n  END", `("%s") # 注释`, `true ? "%s" : "x"`}
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 7))
		var text string
		var secret []string
		for i := range 4 {
			name, value := fmt.Sprint("v", i), fmt.Sprint("open", i)
			if i == 0 || random.IntN(2) == 0 {
				secret, value = append(secret, name), "s3cret"
			}
			text += name + " = " + fmt.Sprintf(forms[random.IntN(len(forms))], value) + "\n"
		}
		for way, saved := range savedAs(text + "last = 1\n") {
			given, err := gather(model.Variables{Body: saved}, variables{}, secret)
			if err != nil {
				require.NotContains(t, []string{"clean", "BOM", "CRLF"}, way, "%v", err)
				continue
			}
			echoed := masked(given.Body, secret)
			require.NotContains(t, echoed, "s3cret", "seed %d, %s", seed, way)
			again, err := gather(model.Variables{Body: echoed}, variables{}, nil)
			require.NoError(t, err, "seed %d, %s", seed, way)
			for _, name := range secret {
				given.Values[name] = "<sensitive>"
			}
			require.Equal(t, given.Values, again.Values, "seed %d, %s", seed, way)
		}
	}
}

func TestMergedTextMustStillFit(t *testing.T) {
	half := func(name string) model.Variables {
		return model.Variables{Body: fmt.Sprintf("%s = %q\n", name, strings.Repeat("x", maxBody/2))}
	}
	set, err := gather(model.Variables{Body: half("a").Body + "b = 1\n"}, variables{}, nil)
	require.NoError(t, err)
	for name, fits := range map[string]bool{"a": true, "b": false} {
		overrides, err := gather(half(name), variables{}, nil)
		require.NoError(t, err)
		_, err = merge(set, overrides)
		assert.Equal(t, fits, err == nil, name)
		assert.Equal(t, !fits, problem.Is(err, problem.Invalid), name)
	}
}
