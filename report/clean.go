package report

import (
	"strings"
	"unicode"
)

// clean keeps a user's text from acting on a terminal, or breaking a file.
func clean(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// cleaned returns a clean copy of each text.
func cleaned(texts []string) []string {
	all := make([]string, len(texts))
	for i, s := range texts {
		all[i] = clean(s)
	}
	return all
}

// Clean makes several lines of text safe for a terminal.
func Clean(s string) string { return strings.Join(cleaned(strings.Split(s, "\n")), "\n") }
