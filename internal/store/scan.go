package store

import (
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/segmentio/encoding/json" // Decoding records is a quarter of a search with encoding/json.

	"github.com/mergedex/mergedex/internal/change"
)

const (
	feedColumns = `summary, commits, renames, body, paths, diff_commits`
	pullColumns = feedColumns + `, message, entries`
)

// jsonTarget scans a JSON column with the quicker decoder.
type jsonTarget[T any] struct{ into *T }

func decoded[T any](into *T) jsonTarget[T] { return jsonTarget[T]{into} }

func (t jsonTarget[T]) ScanBytes(raw []byte) error { return json.Unmarshal(raw, t.into) }

// scanSummary reads a row's first column.
func scanSummary(row pgx.CollectableRow) (change.Summary, error) {
	var summary change.Summary
	err := json.Unmarshal(row.RawValues()[0], &summary)
	return summary, err
}

// scanPull reads feedColumns or pullColumns.
func scanPull(row pgx.CollectableRow) (change.Record, error) {
	var pull change.Record
	raw := row.RawValues()
	targets := []any{nil, nil, &pull.Renames, &pull.Body, &pull.Paths, &pull.DiffCommits, &pull.Message, &pull.Entries}
	err := errors.Join(json.Unmarshal(raw[0], &pull.Summary), json.Unmarshal(raw[1], &pull.Commits),
		row.Scan(targets[:len(raw)]...))
	return pull, err
}

// scanQuote reads a summary, a body and a commit. The last two may be null.
func scanQuote(row pgx.CollectableRow) (change.Quote, error) {
	raw := row.RawValues()
	quote := change.Quote{Body: string(raw[1])}
	err := json.Unmarshal(raw[0], &quote.Summary)
	if err == nil && raw[2] != nil {
		err = json.Unmarshal(raw[2], &quote.OwnCommit)
	}
	return quote, err
}
