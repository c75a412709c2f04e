package change

import "strings"

// CleanText makes bytes fit to store: Postgres takes neither NUL nor invalid UTF-8.
func CleanText(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// CutMessage shortens a message to MaxMessageBytes, and reports whether it had to.
func CutMessage(message string) (string, bool) {
	if len(message) <= MaxMessageBytes {
		return message, false
	}
	return strings.ToValidUTF8(message[:MaxMessageBytes], ""), true
}
