package index

import (
	"fmt"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// The value that the engine keeps with a stem holds the record's number and the stem's counts. The engine's own
// numbers shift with every merge, and following them would cost a pass over all records after each update.
const (
	docBits = 26
	maxDocs = 1 << docBits
)

// documentKey names the document that holds a passage's lines. A record's first one also holds its terms.
// Keys rise with the records, which lets the engine see at a glance that no older segment has one.
func documentKey(d Doc, passage int) string { return fmt.Sprintf("%07x/%x", d, passage) }

// analyzer turns records into documents. It remembers tokens, since stemming is slow and words repeat.
type analyzer struct {
	lexicon      *Lexicon
	known        map[string]knownToken // As written.
	tallies      map[uint32]*tally     // By stem.
	met          []*tally              // In the record at hand.
	releaseNames releaseNames

	tokens []analysis.Token // Reused, like the next.
	codes  []Code
}

// maxKnownTokens is where an analyzer forgets them. Most are met once, and the common ones come straight back.
const maxKnownTokens = 100_000

type knownToken struct {
	code  Code
	tally *tally
}

type tally struct {
	stem   string
	counts Counts
}

func newAnalyzer(lexicon *Lexicon) *analyzer {
	return &analyzer{
		lexicon: lexicon, known: map[string]knownToken{}, tallies: map[uint32]*tally{}, releaseNames: releaseNames{},
	}
}

// analyze appends a record's documents to a batch, and the record itself to out, as table.add reads it.
func (a *analyzer) analyze(d Doc, record *change.Record, diff change.Diff, batch *engine.Batch, out *encoder) {
	if len(a.known) > maxKnownTokens {
		clear(a.known)
		clear(a.tallies)
	}
	key := keyOf(record)
	out.time(key.Merged)
	out.number(key.InBatch)
	out.number(key.Number)
	out.text(key.Entry)

	texts := messageTexts(record)
	for _, values := range columnValues(record, len(texts[Body]) > 0, a.releaseNames) {
		out.number(len(values))
		for _, value := range values {
			out.text(value)
		}
	}
	a.codes = a.codes[:0]
	for f := range Added {
		for _, text := range texts[f] {
			a.read(f, text)
			a.codes = append(a.codes, EndOfText)
		}
		out.number(len(a.codes))
	}
	out.codes(a.codes)

	first := len(batch.Put)
	a.readDiff(diff, func(codes []Code, lines []byte) {
		out.codes(codes)
		batch.Put = append(batch.Put, engine.Document{Key: documentKey(d, len(batch.Put)-first), Stored: lines})
	})
	out.codes(nil)
	if len(batch.Put) == first {
		batch.Put = append(batch.Put, engine.Document{Key: documentKey(d, 0)})
	}

	terms := make([]engine.Term, len(a.met))
	for i, met := range a.met {
		terms[i], met.counts = engine.Term{Text: met.stem, Value: uint64(met.counts)<<docBits | uint64(d)}, 0
	}
	a.met = a.met[:0]
	batch.Put[first].Terms = terms
}

// read appends the codes of a text, and counts its stems.
func (a *analyzer) read(f Field, text string) {
	a.tokens = analysis.Split(a.tokens[:0], text)
	for _, token := range a.tokens {
		known, seen := a.known[token.Text]
		if !seen {
			known = a.learn(strings.Clone(token.Text)) // Or the map would keep the whole text alive.
		}
		a.codes = append(a.codes, known.code|Code(token.Joint))
		if known.tally.counts == 0 {
			a.met = append(a.met, known.tally)
		}
		known.tally.counts = known.tally.counts.PlusOne(f)
	}
}

func (a *analyzer) learn(written string) knownToken {
	code := a.lexicon.learn(analysis.NewTerm(written))
	if a.tallies[code.stem()] == nil {
		a.tallies[code.stem()] = &tally{stem: a.lexicon.stemText(code)}
	}
	a.known[written] = knownToken{code, a.tallies[code.stem()]}
	return a.known[written]
}
