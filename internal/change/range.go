package change

import "strings"

// Head names the default branch at either end of a Range.
const Head = "HEAD"

// Range is the commits that To has and From lacks. An empty From is the start of the history.
type Range struct{ From, To string }

// ParseRange reads FROM...TO or FROM..TO. Either end may be left out: "v1..." runs to the default branch, and "...v1"
// from the start. Git allows no ".." in a name, so the first one is the separator.
func ParseRange(text string) (Range, error) {
	from, to, found := strings.Cut(text, "..")
	from, to = strings.TrimSpace(from), strings.TrimSpace(strings.TrimPrefix(to, "."))
	if !found || from == "" && to == "" || strings.HasPrefix(to, ".") || strings.Contains(to, "..") {
		return Range{}, Problemf(Invalid, "write a range as FROM...TO, such as v1.9.1...v1.9.2")
	}
	if to == "" {
		to = Head
	}
	return Range{From: from, To: to}, nil
}

// String is the inverse of ParseRange.
func (r Range) String() string { return r.From + "..." + r.To }
