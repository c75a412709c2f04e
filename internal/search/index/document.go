package index

import (
	"strings"

	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
)

// The fields of a bleve document.
const (
	stemsName  = "stems"
	wordsName  = "words" // Those that are not their own stem, for prefixes and spelling.
	recordName = "record"
)

// analyzer turns pull requests into documents. It remembers tokens, since stemming is slow and words repeat.
type analyzer struct {
	known        map[string]*knownToken // As written.
	stems, words tallies
	frequencies  map[counts]*bleve.TokenFreq // Bleve only reads them, so all terms with the same counts share one.
	tokens       []analysis.Token
	codes        []analysis.Code
}

type knownToken struct {
	code       analysis.Code
	stem, word *tally // The word is nil if it is its own stem.
}

// tallies counts the terms of one bleve field in the record at hand.
type tallies struct {
	byTerm map[string]*tally
	met    []*tally
}

type tally struct {
	term   string
	counts counts
}

func newAnalyzer() *analyzer {
	return &analyzer{
		known: map[string]*knownToken{}, frequencies: map[counts]*bleve.TokenFreq{},
		stems: tallies{byTerm: map[string]*tally{}}, words: tallies{byTerm: map[string]*tally{}},
	}
}

// document gives a pull request as bleve takes it, and its stored record.
func (a *analyzer) document(id change.ID, pull *change.Record) (bleve.Document, []byte) {
	all := texts(pull)
	var ends [fieldCount]int
	a.codes = a.codes[:0]
	for f := range fieldCount {
		for _, text := range all[f] {
			a.read(f, text)
		}
		ends[f] = len(a.codes)
	}
	stored := encodeRecord(pull, columnValues(pull, len(all[bodyField]) > 0), a.codes, ends)
	return document.NewDocument(string(id)).
		AddField(a.drain(stemsName, &a.stems)).
		AddField(a.drain(wordsName, &a.words)).
		AddField(document.NewTextFieldWithIndexingOptions(recordName, nil, stored, bleve.StoreField)), stored
}

func (a *analyzer) read(f field, text string) {
	a.tokens = analysis.Split(a.tokens[:0], text)
	for _, token := range a.tokens {
		known := a.known[token.Text]
		if known == nil {
			known = a.learn(strings.Clone(token.Text)) // Or the map would keep the whole text alive.
		}
		a.codes = append(a.codes, known.code|analysis.Code(token.Joint))
		a.stems.count(known.stem, f)
		if known.word != nil {
			a.words.count(known.word, f)
		}
	}
	a.codes = append(a.codes, 0)
}

func (a *analyzer) learn(written string) *knownToken {
	term := analysis.NewTerm(written)
	known := &knownToken{code: term.Code, stem: a.stems.of(term.Stem)}
	if term.Word != term.Stem {
		known.word = a.words.of(term.Word)
	}
	a.known[written] = known
	return known
}

func (t *tallies) of(term string) *tally {
	if t.byTerm[term] == nil {
		t.byTerm[term] = &tally{term: term}
	}
	return t.byTerm[term]
}

func (t *tallies) count(term *tally, f field) {
	if term.counts == 0 {
		t.met = append(t.met, term)
	}
	term.counts = term.counts.plusOne(f)
}

// drain makes a field of what has been counted, and starts the count again.
func (a *analyzer) drain(name string, from *tallies) termsField {
	terms := make(bleve.TokenFrequencies, len(from.met))
	for _, met := range from.met {
		frequency := a.frequencies[met.counts]
		if frequency == nil {
			frequency = &bleve.TokenFreq{} // The segment builder takes the term from the map's key.
			frequency.SetFrequency(int(met.counts))
			a.frequencies[met.counts] = frequency
		}
		terms[met.term], met.counts = frequency, 0
	}
	from.met = from.met[:0]
	return termsField{document.NewTextFieldWithIndexingOptions(name, nil, nil, bleve.IndexField), terms}
}

// termsField hands bleve terms that are already analysed and counted.
type termsField struct {
	*document.TextField
	terms bleve.TokenFrequencies
}

func (f termsField) Analyze()                                         {}
func (f termsField) AnalyzedLength() int                              { return 1 }
func (f termsField) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
