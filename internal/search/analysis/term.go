package analysis

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// maxTermBytes holds a SHA-256 in hexadecimal. Longer words are told apart by their start.
const maxTermBytes = 64

// Term is a token as the index knows it.
type Term struct {
	Word string // With case and accents folded.
	Stem string
	Code Code
}

// NewTerm folds and stems one token.
func NewTerm(text string) Term {
	word := Fold(text)
	if len(word) > maxTermBytes {
		word = strings.ToValidUTF8(word[:maxTermBytes], "")
	}
	stem := stemOf(word)
	return Term{Word: word, Stem: stem, Code: codeOf(word, stem)}
}

func stemOf(word string) string {
	if len(word) < 3 || word[len(word)-1] < 'a' || word[len(word)-1] > 'z' {
		return word
	}
	// The stemmer leaves a plural with no vowel alone, such as pvcs. Words of three letters are rarely plurals: dns, tls, nfs.
	if singular, plural := strings.CutSuffix(word, "s"); plural && len(word) > 3 && strings.Trim(word, "bcdfghjklmnpqrtvwxz") == "s" && word[0] != 's' {
		return singular
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// plainLetters are those that Unicode does not decompose.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ")

// Fold removes case, accents and apostrophes.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == '\'' }) {
		return strings.ToLower(text)
	}
	if first, _ := utf8.DecodeRuneInString(text); IsIdeographic(first) {
		return norm.NFKC.String(text)
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text)))
}

// Code is a token in 32 bits: a hash of its stem, a hash of its ending, and its Joint. A record's text is
// kept as codes, so word order is checked by scanning an array. The zero Code separates texts.
type Code uint32

// Masks for comparing codes.
const (
	SameStem Code = 0xfffff000
	SameWord Code = 0xfffffffc
)

// Joint says how the token follows the one before it.
func (c Code) Joint() Joint { return Joint(c &^ SameWord) }

func codeOf(word, stem string) Code {
	const stems, endings = 1<<20 - 1, 1<<10 - 1
	code := (1 + hash(stem)%stems) << 12
	if word != stem {
		// Only the ending is hashed, so the few common ones are distinct for every stem.
		code |= (1 + hash(word[min(len(stem), len(word)):])%endings) << 2
	}
	return Code(code)
}

// hash is FNV-1a, which is the same in every process.
func hash(text string) uint32 {
	sum := uint32(2166136261)
	for i := range len(text) {
		sum = (sum ^ uint32(text[i])) * 16777619
	}
	return sum
}

// StemCode is the code that every word with that stem has, under the mask SameStem.
func StemCode(stem string) Code { return codeOf(stem, stem) }
