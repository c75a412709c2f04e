// Package analysis cuts prose and code into searchable terms.
package analysis

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Joint says how a token follows the one before it.
type Joint uint8

// A word such as syncPod is a token, and is followed by a token for each of its parts.
const (
	Spaced      Joint = iota // A word after a space.
	Attached                 // A word after punctuation alone, as in spec.replicas.
	Hyphenated               // A word after a word and one hyphen, as in kube-proxy.
	Dashed                   // The first word of a flag, after its two dashes.
	Prefixed                 // The first word of an identifier that starts with an underscore.
	Underscored              // A later word of an identifier, as in max_surge.
	FirstPart                // The first part of the word before it.
	NextPart                 // A later part.
)

// Token is a word or a part of one.
type Token struct {
	Text       string // As written, less the v of a version.
	Start, End int    // Byte offsets.
	Joint      Joint
}

// IsPart reports whether the token lies inside an earlier one.
func (j Joint) IsPart() bool { return j >= FirstPart }

// Split appends the tokens of text. Each Chinese, Japanese or Korean character is a word, as is an emoji.
func Split(tokens []Token, text string) []Token { return SplitFirst(tokens, text, math.MaxInt) }

// SplitFirst is Split, stopping at the word that brings the tokens to count.
func SplitFirst(tokens []Token, text string, count int) []Token {
	joint := Spaced
	for at := 0; at < len(text) && len(tokens) < count; {
		if text[at] == ' ' {
			at, joint = at+1, Spaced
			continue
		}
		if end := plainWordEnd(text, at); end > at {
			tokens = append(tokens, Token{Text: text[at:end], Start: at, End: end, Joint: joint})
			at, joint = end, Attached
			continue
		}
		r, size := runeAt(text, at)
		if isEmoji(r) {
			tokens = append(tokens, Token{Text: text[at : at+size], Start: at, End: at + size, Joint: Spaced})
			at, joint = at+size, Spaced
			continue
		}
		if !isWordRune(r) {
			afterWord := len(tokens) > 0 && tokens[len(tokens)-1].End == at
			if !afterWord && strings.HasPrefix(text[at:], "--") {
				at, joint = at+2, Dashed
				continue
			}
			at, joint = at+size, joint.after(r, afterWord)
			continue
		}
		end := wordEnd(text, at)
		word := Token{Text: text[at:end], Start: at, End: end, Joint: joint}
		if startsVersion(word.Text, text[end:]) {
			word.Text = word.Text[1:]
		}
		tokens = appendParts(append(tokens, word), word)
		at, joint = end, Attached
	}
	return tokens
}

// after is how a word would follow once one more rune lies between it and the word before.
func (j Joint) after(r rune, afterWord bool) Joint {
	switch {
	case r == '_' && (afterWord || j == Underscored):
		return Underscored
	case r == '_':
		return Prefixed
	case r == '-' && afterWord:
		return Hyphenated
	case unicode.IsSpace(r):
		return Spaced
	}
	return min(j, Attached)
}

// isEmoji covers the blocks of pictures, less the skin tones. Arrows and box drawing stay punctuation.
func isEmoji(r rune) bool {
	return r >= 0x231a && unicode.Is(unicode.So, r) &&
		(r <= 0x23ff || 0x2600 <= r && r <= 0x27bf || 0x2b00 <= r && r <= 0x2bff || 0x1f300 <= r && r <= 0x1faff)
}

// plainWordEnd is a short cut for most words: ASCII letters, of which only the first may be a capital.
// It gives at for any other.
func plainWordEnd(text string, at int) int {
	end := at
	if 'A' <= text[end] && text[end] <= 'Z' {
		end++
	}
	for end < len(text) && 'a' <= text[end] && text[end] <= 'z' {
		end++
	}
	if end < len(text) && (text[end] >= utf8.RuneSelf || text[end] == '\'' || isWordRune(rune(text[end]))) {
		return at
	}
	return end
}

func runeAt(text string, at int) (rune, int) {
	if at >= len(text) {
		return 0, 0
	}
	if text[at] < utf8.RuneSelf {
		return rune(text[at]), 1
	}
	return utf8.DecodeRuneInString(text[at:])
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r)
	}
	return (unicode.IsLetter(r) || unicode.IsNumber(r)) && !isMark(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isMark covers the half-width voicing marks of katakana, which Unicode calls letters.
func isMark(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsMark(r) || r == '\uff9e' || r == '\uff9f')
}

// IsIdeographic reports whether r belongs to a script that is written without spaces between words.
func IsIdeographic(r rune) bool {
	return r >= 0x2e80 &&
		(r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func wordEnd(text string, at int) int {
	first, size := runeAt(text, at)
	alone := IsIdeographic(first)
	for at += size; at < len(text); at += size {
		var r rune
		r, size = runeAt(text, at)
		switch {
		case isMark(r):
		case alone || IsIdeographic(r):
			return at
		case r == '\'' || r == '’':
			if !isContraction(text[at+size:]) {
				return at
			}
		case !isWordRune(r):
			return at
		}
	}
	return at
}

// isContraction tells the apostrophe of "doesn't" from a quote in code.
func isContraction(rest string) bool {
	for _, ending := range []string{"s", "t", "d", "m", "ll", "re", "ve"} {
		if len(rest) >= len(ending) && strings.EqualFold(rest[:len(ending)], ending) {
			next, _ := runeAt(rest, len(ending))
			return !isWordRune(next)
		}
	}
	return false
}

// startsVersion spots the v1 of v1.9, so that it and 1.9 find each other.
func startsVersion(word, rest string) bool {
	return len(word) > 1 && word[0]|0x20 == 'v' && len(rest) > 1 && rest[0] == '.' && isDigit(rune(rest[1])) &&
		strings.TrimLeft(word[1:], "0123456789") == ""
}

func appendParts(tokens []Token, word Token) []Token {
	start, joint := 0, FirstPart
	emit := func(end int) {
		tokens = append(tokens,
			Token{Text: word.Text[start:end], Start: word.Start + start, End: word.Start + end, Joint: joint})
		start, joint = end, NextPart
	}
	var previous rune
	letters := 0 // In a row, just before this rune.
	for at, r := range word.Text {
		if isMark(r) {
			continue
		}
		if at > 0 && (r < 'a' || r > 'z') && startsPart(previous, letters, word.Text[at:]) {
			emit(at)
			letters = 0
		}
		letters++
		if isDigit(r) {
			letters = 0
		}
		previous = r
	}
	if start > 0 {
		emit(len(word.Text))
	}
	return tokens
}

// startsPart splits syncPod, HTTPServer and etcd3, and leaves k8s, E2E, URLs and the "IPv" of IPv6 whole.
func startsPart(previous rune, letters int, rest string) bool {
	r, size := runeAt(rest, 0)
	if isDigit(r) {
		if letters < 3 {
			return false
		}
		after, _ := runeAt(strings.TrimLeft(rest, "0123456789"), 0)
		return !unicode.IsLower(after)
	}
	if !unicode.IsUpper(r) {
		return false
	}
	next, nextSize := runeAt(rest, size)
	if unicode.IsLower(previous) || !unicode.IsLower(next) {
		return unicode.IsLower(previous)
	}
	after, _ := runeAt(rest, size+nextSize)
	return isDigit(previous) || unicode.IsLower(after) || next != 's' && (next != 'v' || !isDigit(after))
}
