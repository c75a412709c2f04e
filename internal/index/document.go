package index

import (
	"github.com/blevesearch/bleve/v2/document"
	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/mergedex/mergedex/internal/history"
)

// The fields of a bleve document.
const (
	stemsName  = "stems"
	wordsName  = "words" // Unstemmed, for prefixes and spelling.
	recordName = "record"
)

// newDocument gives a pull request as bleve takes it, and its stored record.
func newDocument(id history.PullID, pull *history.Pull, a *analyzer) (*document.Document, []byte) {
	all := texts(pull)
	text := a.analyze(all)
	stored := encodeRecord(pull, text, columnValues(pull, len(all[bodyField]) > 0))
	return document.NewDocument(string(id)).
		AddField(newTermsField(stemsName, text.stems)).
		AddField(newTermsField(wordsName, text.words)).
		AddField(document.NewTextFieldWithIndexingOptions(recordName, nil, stored, bleve.StoreField)), stored
}

// termsField hands bleve terms that are already analysed and counted.
type termsField struct {
	*document.TextField
	terms bleve.TokenFrequencies
}

func newTermsField(name string, terms map[string]counts) termsField {
	f := termsField{
		TextField: document.NewTextFieldWithIndexingOptions(name, nil, nil, bleve.IndexField),
		terms:     make(bleve.TokenFrequencies, len(terms)),
	}
	// The segment builder takes each term from the map's key.
	frequencies := make([]bleve.TokenFreq, 0, len(terms))
	for term, packed := range terms {
		frequencies = append(frequencies, bleve.TokenFreq{})
		frequency := &frequencies[len(frequencies)-1]
		frequency.SetFrequency(int(packed))
		f.terms[term] = frequency
	}
	return f
}

func (f termsField) Analyze()                                         {}
func (f termsField) AnalyzedLength() int                              { return 1 }
func (f termsField) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.terms }
