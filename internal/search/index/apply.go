package index

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	bleve "github.com/blevesearch/bleve_index_api"
	"golang.org/x/sync/errgroup"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/message"
	"github.com/mergedex/mergedex/internal/store"
)

// Larger batches leave fewer segments to merge, and take more memory.
const (
	batchRecords = 4000
	batchBytes   = 8 << 20
	maxWriters   = 2
)

// errTorn marks an update that failed after part of it was written. The generation is of no further use.
var errTorn = errors.New("an update stopped halfway")

// apply brings the generation up to the head of the feed.
func (g *generation) apply(ctx context.Context, feed *store.Feed, progress func(done, total int)) error {
	writers, writing := errgroup.WithContext(ctx)
	writers.SetLimit(maxWriters)
	w := &writer{generation: g, analyzers: make(chan *analyzer, maxWriters)}
	for range maxWriters {
		w.analyzers <- newAnalyzer()
	}
	var pending []change.Event
	size, done := 0, 0
	// Until the last batch the checkpoint is blank, so a crash cannot leave changes that it does not cover.
	flush := func() {
		full := pending
		pending, size = nil, 0
		writers.Go(func() error { return w.write(full, nil) })
	}
	position, err := feed.Changes(writing, g.checkpoint.Position, func(event change.Event, total int) error {
		pending, size = append(pending, event), size+textSize(event.Pull)
		if done++; len(pending) >= batchRecords || size >= batchBytes {
			flush()
		}
		if done%100 == 1 || done == total {
			progress(done, total)
		}
		return writing.Err()
	})
	begun := done > len(pending)
	if err == nil && begun {
		flush()
	}
	if writeErr := writers.Wait(); writeErr != nil {
		err = writeErr
	} else if err == nil {
		begun, err = true, w.write(pending, &position)
	}
	if err != nil && begun {
		return fmt.Errorf("%w: %w", errTorn, err)
	}
	return err
}

func textSize(pull *change.Record) int {
	if pull == nil {
		return 0
	}
	size := len(pull.Body)
	for _, commit := range pull.Commits {
		size += len(commit.Subject) + len(commit.Body)
	}
	for _, path := range pull.Paths {
		size += len(path)
	}
	return size
}

// writer writes batches, several at once. One update never holds a record twice, so their order does not matter.
type writer struct {
	*generation
	analyzers chan *analyzer
	catalogMu sync.Mutex
}

// write adds one batch. The last of an update carries the position that the update leads to.
func (w *writer) write(changes []change.Event, last *change.Position) error {
	return guard(func() error {
		words := <-w.analyzers
		defer func() { w.analyzers <- words }()
		batch := bleve.NewBatch()
		for i, event := range changes {
			var stored []byte
			if event.Pull == nil {
				batch.Delete(string(event.ID))
			} else {
				var analyzed bleve.Document
				analyzed, stored = words.document(event.ID, event.Pull)
				batch.Update(analyzed)
			}
			if err := w.note(event.ID, stored); err != nil {
				return err
			}
			changes[i].Pull = nil
		}
		var reached checkpoint
		if last != nil {
			reached = checkpoint{Format: format, Parser: message.Version, Position: *last, Records: len(w.catalog.records)}
			w.checkpoint = reached
		}
		encoded, err := json.Marshal(reached)
		if err != nil {
			return err
		}
		batch.SetInternal([]byte(checkpointKey), encoded)
		return w.engine.Batch(batch)
	})
}

func (w *writer) note(id change.ID, stored []byte) error {
	w.catalogMu.Lock()
	defer w.catalogMu.Unlock()
	if stored == nil {
		delete(w.catalog.records, id)
		return nil
	}
	return w.catalog.add(id, stored)
}
