package wire

import (
	"net/url"
	"strings"
)

// Prefix is the path under which the API lives.
const Prefix = "/api/v1"

// EscapeRef makes a tag or a branch fit for the end of a path, where its slashes may stay.
func EscapeRef(ref string) string { return strings.ReplaceAll(url.PathEscape(ref), "%2F", "/") }

// SplitRange reads FROM...TO or FROM..TO. Git allows no ".." in a name, so the first one is the separator.
func SplitRange(text string) (from, to string, ok bool) {
	from, to, _ = strings.Cut(text, "..")
	to = strings.TrimPrefix(to, ".")
	return from, to, from != "" && to != ""
}
