package spreadsheet

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/problem"
)

var people = Format{Required: []string{"full_name", "city"}, Optional: []string{"region"}, Aliases: map[string]string{"城市": "city"}, MaxMegabytes: 1, MaxRows: 3}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("full_name\tregion\tcity\r\nLi, Na\t\t北京\r\n")
	require.NoError(t, err)
	for name, file := range map[string]struct {
		text string
		line int
	}{
		"clean":           {"full_name,city\n\"Li, Na\",北京\n", 2},
		"mark and CRLF":   {"\uFEFFfull_name,city\r\n\"Li, Na\",北京\r\n", 2},
		"CR":              {"full_name,city\r\"Li, Na\",北京", 2},
		"UTF-16 and tabs": {wide, 2},
		"semicolons":      {"city;full_name\n北京;Li, Na\n", 2},
		"sep line":        {"sep=|\nfull_name|city\nLi, Na|北京\n", 3},
		"titles":          {"The \"big list,,\nCity\n\n Full Name , 城市 ,\n,,\n \"Li, Na\", 北京 ,\n\n", 6},
		"trailing cells":  {"full_name,city\n\"Li, Na\",北京,,\n", 2},
		"header again":    {"full_name,city\nfull_name,city\n\"Li, Na\",北京\n", 3},
	} {
		sheet, err := Read(strings.NewReader(file.text), people)
		require.NoError(t, err, name)
		require.Len(t, sheet.Rows, 1, name)
		row := sheet.Rows[0]
		assert.Equal(t, []any{"Li, Na", "北京", "", file.line}, []any{row.Get("full_name"), row.Get("city"), row.Get("region"), row.Line}, name)
	}
}

func TestARefusalNamesItsCauseAndLine(t *testing.T) {
	for _, file := range []struct {
		text, code string
		line       int
	}{
		{" \n", "empty", 0},
		{"full_name,city\nLi,\xb1\xb1\xbe\xa9\n", "encoding", 0},
		{strings.Repeat("x", megabyte+1), "too_large", 0},
		{"full_name,city\n" + strings.Repeat("a,b\n", 4), "too_many_rows", 0},
		{"a,b\n", "no_header", 0},
		{"title\nfull_name,zip\n", "missing_column", 2},
		{"full_name,city,regoin\n", "misspelt_column", 1},
		{"full_name,city,City\n", "repeated_column", 1},
		{"full_name,city\na,b\n\"c,d\ne,f\n", "quotes", 3},
		{"full_name,city\nLi, Na,b\n", "too_wide", 2},
		{"full_name,city,region\na,b,\nLi, Na,b,\n", "too_wide", 3},
	} {
		_, err := Read(strings.NewReader(file.text), people)
		refusal := problem.AsRefusal(err)
		require.NotNil(t, refusal, file.code)
		said, line := refusal.Message, 0
		if len(refusal.Problems) > 0 {
			said, line = refusal.Problems[0].Message, refusal.Problems[0].Range.Start.Line
		}
		assert.Equal(t, []any{"spreadsheet." + file.code, file.line}, []any{said.Code, line})
	}
}

func TestFormulasAreWrittenAsText(t *testing.T) {
	var file bytes.Buffer
	writer := NewWriter(&file, "a")
	writer.Write("=1+1", "\t@x", "a;-b", "'+1", "it's", "a=b")
	require.NoError(t, writer.Flush())
	assert.Equal(t, "\uFEFFa\r\n'=1+1,'@x,a;'-b,''+1,it's,a=b\r\n", file.String())
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(6, 1)), []rune("=+-@＝'\",;\t\n a云")
	for range 2000 {
		letters := make([]rune, random.IntN(8))
		for i := range letters {
			letters[i] = alphabet[random.IntN(len(alphabet))]
		}
		var file bytes.Buffer
		writer := NewWriter(&file, "full_name", "city")
		writer.Write(string(letters), "x")
		require.NoError(t, writer.Flush())
		sheet, err := Read(&file, people)
		require.NoError(t, err, "%q", string(letters))
		require.Equal(t, strings.TrimSpace(string(letters)), sheet.Rows[0].Get("full_name"))
	}
}
