package change

import (
	"hash/fnv"
	"strconv"
	"strings"
	"unicode"
)

// Subject is the first line of the message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(strings.TrimLeft(c.Message, " \t\r\n"), "\n")
	return strings.TrimSpace(subject)
}

// Authorship stands for what a rebase or a cherry-pick keeps of a commit: its author, author date and subject.
// It is zero when the date is unknown.
func (c *Commit) Authorship() uint64 {
	if c.AuthoredAt == 0 {
		return 0
	}
	return Digest(c.AuthorName, strconv.FormatInt(c.AuthoredAt, 10), BareTitle(c.Subject()))
}

// Digest is a short stand-in for texts. It is stored, so it must stay the same.
func Digest(texts ...string) uint64 {
	hash := fnv.New64a()
	for _, text := range texts {
		hash.Write([]byte(text))
		hash.Write([]byte{0})
	}
	return hash.Sum64()
}

// BareTitle drops what squashing and backporting add to a title or change in it, such as "[release-1.9]", "(#12)"
// and a leading emoji, and folds case and space.
func BareTitle(title string) string {
	title = strings.ToLower(title)
	if strings.ContainsAny(title, "`\t\r") || strings.Contains(title, "  ") {
		title = strings.Join(strings.Fields(strings.ReplaceAll(title, "`", "")), " ")
	}
	for {
		bare := strings.TrimRight(cutClosingTag(cutOpeningTag(title)), " .:")
		if bare == title || bare == "" {
			return title
		}
		title = bare
	}
}

func cutOpeningTag(title string) string {
	title = strings.TrimLeftFunc(title, func(r rune) bool {
		return r == ' ' || r == '\uFE0F' || unicode.Is(unicode.So, r)
	})
	if _, rest, closed := strings.Cut(title, "]"); closed && title[0] == '[' {
		return strings.TrimPrefix(rest, ": ")
	}
	code, rest, closed := strings.Cut(strings.TrimPrefix(title, ":"), ":")
	if closed && title[0] == ':' && !strings.Contains(code, " ") {
		return rest
	}
	if tag, rest, found := strings.Cut(title, ": "); found && strings.Count(tag, " ") <= 1 && isBranchTag(tag) {
		return rest
	}
	return title
}

func cutClosingTag(title string) string {
	if !strings.HasSuffix(title, ")") && !strings.HasSuffix(title, "]") {
		return title
	}
	start := strings.LastIndexAny(title, "([")
	if start < 0 {
		return title
	}
	tag := title[start+1 : len(title)-1]
	if _, isNumber := ParseNumber(strings.TrimLeft(tag, "#!gh-")); isNumber && !isDigit(tag[0]) || isBranchTag(tag) {
		return title[:start]
	}
	return title
}

// isBranchTag knows "1.9", "v5", "release/2.x", "backport" and their like.
func isBranchTag(tag string) bool {
	for _, word := range [...]string{"backport", "cherry", "release-", "release/", "stable/", "-branch."} {
		if strings.Contains(tag, word) {
			return true
		}
	}
	number := strings.TrimPrefix(strings.TrimPrefix(tag, "release "), "v")
	return number != "" && isDigit(number[0]) && strings.Trim(number, "0123456789.x") == "" &&
		(number != tag || strings.Contains(tag, "."))
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
