package store

import "strings"

var likeEscaper = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

// containing makes the argument of `column LIKE ? ESCAPE '\'` that finds text as typed.
func containing(text string) string {
	return "%" + likeEscaper.Replace(strings.TrimSpace(text)) + "%"
}

// lowerASCII is what LOWER does to a column in both databases. PostgreSQL would fold an argument by its own locale.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, text)
}
