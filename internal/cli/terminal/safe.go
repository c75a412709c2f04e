// Package terminal prints untrusted text for people.
package terminal

import (
	"bytes"
	"encoding/json"
	"fmt"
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

// obeyed reports whether a terminal would act on the character: a control, or one that reorders the line.
func obeyed(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func visible(r rune) rune {
	if obeyed(r) {
		return unicode.ReplacementChar
	}
	return r
}

// SafeJSON puts a JSON document on one line. It escapes what JSON allows in a string
// but a terminal would obey, so the value is unchanged.
func SafeJSON(document []byte) (string, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		return "", err
	}
	var safe strings.Builder
	for _, r := range compact.String() {
		if obeyed(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String(), nil
}
