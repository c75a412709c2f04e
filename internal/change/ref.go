package change

import (
	"fmt"
	"strconv"
	"strings"
)

// Ref names an issue or a pull request. It is stored unresolved, so arrival order does not matter.
type Ref struct {
	Repo         string // Empty only when the referring repository has no known name.
	Number       int
	MergeRequest bool // GitLab's !N, a series apart from #N.
}

// String gives OWNER/NAME#N or OWNER/NAME!N.
func (r Ref) String() string {
	sign := "#"
	if r.MergeRequest {
		sign = "!"
	}
	return r.Repo + sign + strconv.Itoa(r.Number)
}

// Key is the same for every spelling of one reference.
func (r Ref) Key() string { return strings.ToLower(r.String()) }

// ParseRef is the inverse of String.
func ParseRef(text string) (Ref, bool) {
	at := strings.LastIndexAny(text, "#!")
	if at < 0 {
		return Ref{}, false
	}
	number, ok := ParseNumber(text[at+1:])
	return Ref{Repo: text[:at], Number: number, MergeRequest: text[at] == '!'}, ok
}

// ParseNumber reads the number of an issue or a pull request: digits only, and small enough to store.
func ParseNumber(text string) (int, bool) {
	if text == "" || !isDigit(text[0]) {
		return 0, false // Parsers try many words, and an error is costly to make.
	}
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil || number == 0 {
		return 0, false
	}
	return int(number), true
}

// MarshalText stores a reference as its String.
func (r Ref) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (r *Ref) UnmarshalText(text []byte) error {
	ref, ok := ParseRef(string(text))
	if !ok {
		return fmt.Errorf("%q is not a reference", text)
	}
	*r = ref
	return nil
}
