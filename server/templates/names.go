package templates

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"stackwright/server/language"
	"stackwright/server/problem"
)

// The limits on names and prose are RFS's, in characters.
const (
	maxNameLength  = 128
	maxProseLength = 1024
	maxSearchWords = 8
	// maxStemLength leaves room in a derived name for a prefix and a suffix.
	maxStemLength = 100
)

var (
	namePattern = regexp.MustCompile(`^[A-Za-z\p{Han}][A-Za-z0-9\p{Han}_-]*$`)
	notInName   = regexp.MustCompile(`[^A-Za-z0-9\p{Han}_]+`)
	accents     = regexp.MustCompile(`\p{Mn}+`)
)

func checkName(name string) error {
	if !namePattern.MatchString(name) || utf8.RuneCountInString(name) > maxNameLength {
		return problem.Refuse(problem.Invalid, "templates.name_invalid", "max", strconv.Itoa(maxNameLength)).At("name")
	}
	return nil
}

// nameFrom makes a valid template name out of any text, such as a file name without its extension.
func nameFrom(text string) string {
	text = accents.ReplaceAllString(norm.NFKD.String(text), "")
	name := strings.Trim(truncate(notInName.ReplaceAllString(text, "-"), maxStemLength), "-_")
	switch {
	case name == "":
		return "template"
	case !namePattern.MatchString(name):
		return "template-" + name
	}
	return name
}

// cleanFileName drops the folders that some browsers send, and whatever could not stand in a header or be told apart on a page.
func cleanFileName(name string) string {
	name = strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == utf8.RuneError || !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:]))
	return truncate(stem(name), maxNameLength) + truncate(extension(name), 16)
}

func extension(fileName string) string {
	return cmp.Or(language.Extension(fileName), path.Ext(fileName))
}

func stem(fileName string) string { return strings.TrimSuffix(fileName, extension(fileName)) }

// tidy returns a description or note trimmed, with the line ends that a browser's form sends made plain.
func tidy(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }

func checkProse(text, field string) error {
	if storable(text) != text {
		return problem.Refuse(problem.Invalid, "templates.text_invalid").At(field)
	}
	if utf8.RuneCountInString(text) > maxProseLength {
		return problem.Refuse(problem.Invalid, "templates.text_too_long", "max", strconv.Itoa(maxProseLength)).At(field)
	}
	return nil
}

// storable drops what a database's text column may refuse.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "")
}

func truncate(text string, characters int) string {
	for offset := range text {
		if characters == 0 {
			return text[:offset]
		}
		characters--
	}
	return text
}

// fold makes a search blind to case, and to the full-width letters that a Chinese keyboard types.
func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

func searchWords(search string) []string {
	words := strings.Fields(fold(storable(truncate(search, maxProseLength))))
	return words[:min(len(words), maxSearchWords)]
}
