package ownership

import (
	"slices"
	"strings"
	"unicode"
)

// maxWords bounds the work on a title, which can be as long as a message.
const maxWords = 64

// words gives the distinct words of a title or a path in lower case, sorted. "syncPod" gives sync, pod and syncpod.
func words(text string) []string {
	var found []string
	keep := func(word string) {
		if len(word) > 1 && !unicode.IsDigit(rune(word[0])) {
			found = append(found, strings.ToLower(word))
		}
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		keep(word)
		start, afterLower := 0, false
		for i, r := range word {
			if afterLower && unicode.IsUpper(r) && len(found) < maxWords {
				keep(word[start:i])
				start = i
			}
			afterLower = unicode.IsLower(r)
		}
		if start > 0 {
			keep(word[start:])
		}
		if len(found) >= maxWords {
			break
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
