package query

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	messageWords     = 3 // The fewest plain words that are taken for a program's message.
	sureMessageWords = 6 // So many need no other sign.
)

// complaints mark a message that has no telling punctuation, such as: secret "db" not found.
var complaints = strings.Fields("cannot can't couldn't error exists failed forbidden found invalid unable unknown")

// readPasted turns into words what only looks like syntax in a pasted message. Each prints as it did
// before, so the query still parses back to the same tree.
func readPasted(parsed And) And {
	plain, punctuated, complains := 0, false, false
	for _, node := range parsed {
		if word, ok := node.(Word); ok {
			plain++
			punctuated = punctuated || strings.HasSuffix(string(word), ":") || strings.ContainsAny(string(word), `"{[`)
			complains = complains || slices.Contains(complaints, strings.ToLower(strings.TrimRight(string(word), ".,;!")))
		}
	}
	isMessage := plain >= messageWords
	complains = complains || plain >= sureMessageWords
	read := slices.Clone(parsed)
	for i, node := range parsed {
		isText := false
		switch node := node.(type) {
		case Phrase:
			// A message quotes the name of the reader's own pod or file, which no record has.
			isText = isMessage && (punctuated || complains) && followsWord(parsed, i) && !strings.Contains(string(node), " ")
		case Filter:
			isText = insideStruct(parsed, i) || isMessage && punctuated && lookUp(node.Name).check(node.Values, true) != nil
		}
		if isText {
			read[i] = Word(node.String())
		}
	}
	return read
}

func followsWord(nodes And, i int) bool {
	if i == 0 {
		return false
	}
	_, isWord := nodes[i-1].(Word)
	return isWord
}

// insideStruct reports a node within a printed value, such as map[app:web release:stable]. The value must close,
// or a qualifier added after a message that was cut short would be lost.
func insideStruct(nodes And, i int) bool {
	before, rest := nodes[:i].String(), nodes[i:].String()
	opened := strings.Count(before, "{") + strings.Count(before, "[")
	closed := strings.Count(before, "}") + strings.Count(before, "]")
	return opened > closed && strings.ContainsAny(rest, "}]")
}

// IsTooLong reports text that is past one of the limits of a query.
func IsTooLong(text string) bool {
	if utf8.RuneCountInString(text) > MaxLength {
		return true
	}
	tokens, depth := pairBrackets(lex(normalize(text)))
	terms := 0
	for _, t := range demoteIdleOperators(tokens) {
		filter, _ := t.leaf.(Filter)
		if t.kind == leafToken {
			terms += max(1, len(filter.Values))
		}
	}
	return depth > MaxDepth || terms > MaxTerms
}

// PlainWord writes the first size bytes of a text with no spaces so that it is read as one word, and not as syntax.
// It is empty if there is no word in it.
func PlainWord(text string, size int) string {
	text = strings.Trim(normalize(strings.ToValidUTF8(text[:min(len(text), size)], "")), `"()*,`)
	if !hasWord(text) {
		return ""
	}
	// Lower case disarms an operator, and a leading apostrophe, which means nothing, a qualifier or a dash.
	for _, written := range []string{text, strings.ToLower(text), "'" + text} {
		tokens := lex(written)
		if len(tokens) == 1 && tokens[0].kind == leafToken && tokens[0].leaf == Word(written) {
			return written
		}
	}
	return ""
}
