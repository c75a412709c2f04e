package engine

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/blevesearch/bleve/v2/document"
	api "github.com/blevesearch/bleve_index_api"
)

// The fields of a bleve document. A term's value is its frequency there.
const (
	termsField  = "terms"
	storedField = "stored"
)

func newDocument(from Document) *document.Document {
	made := document.NewDocument(from.Key)
	if len(from.Terms) > 0 {
		made.AddField(newCountedField(from.Terms))
	}
	if from.Stored != nil {
		checked := binary.BigEndian.AppendUint32(slices.Clip(from.Stored), crc32.ChecksumIEEE(from.Stored))
		made.AddField(document.NewTextFieldWithIndexingOptions(storedField, nil, checked, api.StoreField))
	}
	return made
}

// countedField hands bleve terms that are already analysed and counted.
type countedField struct {
	*document.TextField
	terms api.TokenFrequencies
}

func newCountedField(terms []Term) countedField {
	size := 0
	for _, term := range terms {
		size += len(term.Text)
	}
	byText, frequencies := make(api.TokenFrequencies, len(terms)), make([]api.TokenFreq, len(terms))
	texts := make([]byte, 0, size)
	for i, term := range terms {
		texts = append(texts, term.Text...)
		frequencies[i].Term = texts[len(texts)-len(term.Text):]
		frequencies[i].SetFrequency(int(term.Value))
		byText[term.Text] = &frequencies[i]
	}
	return countedField{document.NewTextFieldWithIndexingOptions(termsField, nil, nil, api.IndexField), byText}
}

func (f countedField) Analyze()                                       {}
func (f countedField) AnalyzedLength() int                            { return 1 }
func (f countedField) AnalyzedTokenFrequencies() api.TokenFrequencies { return f.terms }

type bleveView struct{ reader api.IndexReader }

// read reports any failure as damage: a view touches nothing but its own files.
func read(run func() error) error {
	err := guard(run)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

func (v bleveView) Values(term string) (values []uint64, err error) {
	err = read(func() error {
		postings, err := v.reader.TermFieldReader(context.Background(), []byte(term), termsField, true, false, false)
		if err != nil {
			return err
		}
		defer postings.Close()
		values = make([]uint64, 0, postings.Count())
		var reused api.TermFieldDoc
		for {
			next, err := postings.Next(&reused)
			if next == nil || err != nil {
				return err
			}
			values = append(values, next.Freq)
		}
	})
	return values, err
}

func (v bleveView) Stored(key string) (stored []byte, err error) {
	err = read(func() error {
		found, err := v.reader.Document(key)
		if found == nil || err != nil {
			return err
		}
		var checked []byte
		found.VisitFields(func(field api.Field) {
			if field.Name() == storedField {
				checked = field.Value()
			}
		})
		if checked == nil {
			return nil
		}
		end := len(checked) - crc32.Size
		if end < 0 || crc32.ChecksumIEEE(checked[:end]) != binary.BigEndian.Uint32(checked[end:]) {
			return fmt.Errorf("the document %q fails its checksum", key)
		}
		stored = checked[:end]
		return nil
	})
	return stored, err
}

func (v bleveView) Close() error { return v.reader.Close() }
