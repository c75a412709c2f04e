package index

import (
	"strings"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/index/analysis"
	"github.com/mergedex/mergedex/internal/message"
)

// field is a part of a record's text.
type field int

const (
	titleField field = iota
	noteField
	bodyField
	commitsField
	branchField
	pathsField
	fieldCount
)

// maxTextPaths keeps a sweeping change from matching every word. The path: qualifier sees all paths.
const maxTextPaths = 50

// counts is how often a term is in each field, four bits for each. Bleve stores it as the term's
// frequency, so one postings list serves every field.
type counts uint32

const maxCount = 15

func (c counts) in(f field) int { return int(c >> (4 * f) & maxCount) }

func (c counts) plusOne(f field) counts {
	if c.in(f) == maxCount {
		return c
	}
	return c + 1<<(4*f)
}

// mask selects the field's bits.
func (f field) mask() counts { return maxCount << (4 * f) }

// texts gives each field's texts. No phrase runs from one into the next.
func texts(pull *history.Pull) (all [fieldCount][]string) {
	all[titleField] = []string{pull.Title}
	if pull.Note != nil {
		all[noteField] = []string{pull.Note.Text}
	}
	if description := message.Presentable(pull.Body); description != "" {
		all[bodyField] = []string{description}
	}
	for _, commit := range pull.Commits {
		all[commitsField] = append(all[commitsField], CommitText(commit))
	}
	all[branchField] = []string{pull.HeadBranch}
	all[pathsField] = pull.Paths[:min(len(pull.Paths), maxTextPaths)]
	return all
}

// CommitText is the part of a commit's message that is searched. Sign-offs are left out, and addresses with them.
func CommitText(commit history.OwnCommit) string {
	if commit.Body == "" {
		return commit.Subject
	}
	var text strings.Builder
	text.WriteString(commit.Subject + "\n")
	for line := range strings.Lines(message.Presentable(commit.Body)) {
		key, _, _ := strings.Cut(line, ": ")
		if isTrailer := strings.HasSuffix(strings.ToLower(key), "-by") || key == "Change-Id"; !isTrailer || strings.Contains(key, " ") {
			text.WriteString(line)
		}
	}
	return text.String()
}

// analyzed is a record's text in the two forms that are kept: in order, and inverted.
type analyzed struct {
	codes        []analysis.Code
	ends         [fieldCount]uint32 // Of each field in codes.
	stems, words map[string]counts  // A word that is its own stem is only in stems.
}

// analyzer remembers terms, since stemming is slow and words repeat. What it returns is valid until its next use.
type analyzer struct {
	terms  map[string]analysis.Term
	tokens []analysis.Token
	result analyzed
}

func newAnalyzer() *analyzer {
	return &analyzer{terms: map[string]analysis.Term{}, result: analyzed{stems: map[string]counts{}, words: map[string]counts{}}}
}

func (a *analyzer) analyze(all [fieldCount][]string) *analyzed {
	result := &a.result
	result.codes = result.codes[:0]
	result.stems, result.words = emptied(result.stems), emptied(result.words)
	for f := range fieldCount {
		for _, text := range all[f] {
			a.tokens = analysis.Split(a.tokens[:0], text)
			for _, token := range a.tokens {
				term, known := a.terms[token.Text]
				if !known {
					written := strings.Clone(token.Text) // Or the map would keep the whole text alive.
					term = analysis.NewTerm(written)
					a.terms[written] = term
				}
				result.codes = append(result.codes, term.Code|analysis.Code(token.Joint))
				result.stems[term.Stem] = result.stems[term.Stem].plusOne(f)
				if term.Word != term.Stem {
					result.words[term.Word] = result.words[term.Word].plusOne(f)
				}
			}
			result.codes = append(result.codes, 0)
		}
		result.ends[f] = uint32(len(result.codes))
	}
	return result
}

// emptied drops a large map, which would slow the loops over every later record.
func emptied(terms map[string]counts) map[string]counts {
	if len(terms) > 200 {
		return map[string]counts{}
	}
	clear(terms)
	return terms
}
