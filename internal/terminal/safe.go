// Package terminal prints untrusted text for people.
package terminal

import (
	"strings"
	"unicode"
)

// Safe makes text fit for one line of a terminal. Line breaks and tabs become spaces.
// Whatever else a terminal would obey, and not show, becomes U+FFFD.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\t', '\n', '\r', '\u2028', '\u2029':
			return ' '
		}
		return visible(r)
	}, text)
}

// SafeLines is Safe for text of several lines: it keeps line feeds and tabs.
func SafeLines(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return visible(r)
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Obeyed reports whether a terminal would act on the character: a control, or one that reorders the line.
func Obeyed(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func visible(r rune) rune {
	if Obeyed(r) {
		return unicode.ReplacementChar
	}
	return r
}
