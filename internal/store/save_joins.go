package store

import (
	"context"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// commitRow is a row of change_commits.
type commitRow struct {
	sha     string
	record  *change.Record
	landing bool
}

// commitRows is in the order of the table's index, which takes keys quickest so.
func commitRows(records []*change.Record) []commitRow {
	var rows []commitRow
	for _, record := range records {
		if record.Commit != "" {
			rows = append(rows, commitRow{record.Commit, record, true})
		}
		for _, copied := range record.Copies {
			rows = append(rows, commitRow{copied.SHA, record, true})
		}
		for _, commit := range record.Commits {
			if commit.SHA != record.Commit {
				rows = append(rows, commitRow{commit.SHA, record, false})
			}
		}
	}
	slices.SortFunc(rows, func(a, b commitRow) int { return strings.Compare(a.sha, b.sha) })
	return rows
}

func (s *Saving) writeCommitRows(ctx context.Context, records []*change.Record) error {
	return copyRows(ctx, s.tx, "change_commits", []string{"repo_id", "change_id", "sha", "landing", "number"},
		commitRows(records),
		func(_ int, row commitRow) []any {
			return []any{s.repoID, string(row.record.ID()), row.sha, row.landing, nullNumber(row.record.Number)}
		})
}

func (s *Saving) writeLinks(ctx context.Context, records []*change.Record) error {
	type linkRow struct {
		change.Link
		from *change.Record
	}
	var rows []linkRow
	for _, record := range records {
		for _, link := range record.Links {
			if link.Type == change.BackportOf || link.Type == change.Reverts {
				rows = append(rows, linkRow{link, record})
			}
		}
	}
	return copyRows(ctx, s.tx, "links",
		[]string{"repo_id", "change_id", "type", "other_id", "other_number", "evidence", "partial"}, rows,
		func(_ int, row linkRow) []any {
			return []any{
				s.repoID, string(row.from.ID()), string(row.Type), string(row.ID(row.from.Repo)),
				nullNumber(row.Number), string(row.Evidence), row.Partial || row.Piece,
			}
		})
}
