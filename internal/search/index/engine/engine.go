// Package engine is the index's storage on disk. It is all that mergedex asks of bleve.
package engine

import "errors"

// ErrDamaged marks a fault in the files, which only building them again cures.
var ErrDamaged = errors.New("the index is damaged")

// Engine keeps documents, and finds them by their terms.
type Engine interface {
	// Write applies all of a batch or none of it, and returns once it is on disk. Several may run at once.
	Write(batch Batch) error
	// View gives the documents as they are now. Later writes do not show in it, and it outlives Close.
	View() (View, error)
	// Err reports a failure of the work that is done in the background. After one, no write succeeds.
	Err() error
	Close() error
}

// View reads one state of an Engine. It is safe for concurrent use.
type View interface {
	// Values lists, in no order, the value that each document has for a term.
	Values(term string) ([]uint64, error)
	// Stored gives a document's bytes, or nil if there is no such document.
	Stored(key string) ([]byte, error)
	Close() error
}

// Batch is a set of changes. It names no key twice.
type Batch struct {
	Put    []Document // Each replaces any document with its key.
	Delete []string
}

// Document is a set of terms, some bytes to keep, or both.
type Document struct {
	Key    string
	Terms  []Term
	Stored []byte
}

// Term is a word with a number from 1 to MaxValue that is kept beside it.
type Term struct {
	Text  string
	Value uint64
}

// MaxValue is the largest value of a Term.
const MaxValue = 1<<60 - 1
