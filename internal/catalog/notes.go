package catalog

import (
	"context"
	"time"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/catalog/notes"
	"github.com/mergedex/mergedex/internal/change"
)

const (
	// Notes hold the records of a whole part in memory, so only a few are written at once.
	mostNotesAtOnce  = 4
	longestNotesWait = 5 * time.Second
)

// NotesRequest chooses what the notes of a range hold.
type NotesRequest struct {
	Query     string // Narrows them. It is never widened.
	PullsOnly bool
	Part      int // Of a range with more than notes.PartSize changes, counted from 1. Zero is the first.
}

// Notes writes the release notes of a range, within the limit on notes at once.
func (c *Catalog) Notes(ctx context.Context, changes *compare.Range, request NotesRequest) (*notes.Notes, error) {
	changes, err := c.Narrow(ctx, changes, request.Query)
	if err != nil {
		return nil, err
	}
	if err := c.awaitNotesSlot(ctx); err != nil {
		return nil, err
	}
	defer c.notesAtOnce.Release(1)
	merged, err := c.Reader.Summaries(ctx, changes.IDs)
	return notes.Write(notes.Input{Repo: changes.Repo, From: changes.From, To: changes.To, Merged: merged}), err
}

// EachNotesPart writes every part in turn. It holds one part at a time, and no slot while each takes it.
func (c *Catalog) EachNotesPart(
	ctx context.Context, changes *compare.Range, request NotesRequest, each func(*notes.Notes) error,
) error {
	written, err := c.Notes(ctx, changes, request)
	if err != nil {
		return err
	}
	return each(written)
}

func (c *Catalog) awaitNotesSlot(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, longestNotesWait)
	defer cancel()
	if c.notesAtOnce.Acquire(waiting, 1) == nil {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return change.Problemf(change.Unavailable, "too many release notes are being written at once; try again in a moment")
}
