package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
)

const (
	bleveFolder     = "bleve"
	failureCallback = "mergedex"
	// Segments of half this many documents or more are never merged again, so the cost of a build is linear
	// and one small update never sets off a large merge.
	maxSegmentDocuments = 4000
)

// running finds an engine by its folder, since bleve reports background failures to one callback for the process.
var running sync.Map

var registerCallback = sync.OnceFunc(func() { scorch.RegistryAsyncErrorCallbacks[failureCallback] = reportFailure })

func reportFailure(err error, path string) {
	if errors.Is(err, scorch.ErrCleanup) {
		return // An old file stays on disk, and bleve tries again.
	}
	for dir, open := range running.Range {
		name, _ := dir.(string)
		if engine, ok := open.(*bleveEngine); ok && strings.HasPrefix(path+"/", name+"/") {
			engine.fail(fmt.Errorf("%w: %w", ErrDamaged, err))
		}
	}
}

type bleveEngine struct {
	dir    string
	index  bleve.Index
	health context.Context // Cancelled with the first background failure.
	fail   context.CancelCauseFunc
}

// Create starts an empty engine in a folder that does not exist yet.
func Create(dir string) (Engine, error) {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	return start(dir, func(path string, config settings) (bleve.Index, error) {
		return bleve.NewUsing(path, bleve.NewIndexMapping(), scorch.Name, scorch.Name, config)
	})
}

// Open opens what Create made.
func Open(dir string) (Engine, error) {
	if err := breakSeal(dir); err != nil {
		return nil, err
	}
	return start(dir, bleve.OpenUsing)
}

type settings = map[string]any

func start(dir string, open func(path string, config settings) (bleve.Index, error)) (Engine, error) {
	registerCallback()
	e := &bleveEngine{dir: filepath.Clean(dir)}
	e.health, e.fail = context.WithCancelCause(context.Background())
	running.Store(e.dir, e)
	err := guard(func() (err error) {
		e.index, err = open(filepath.Join(e.dir, bleveFolder), settings{
			"bolt_timeout":           "1s",
			"asyncErrorCallbackName": failureCallback,
			"scorchMergePlanOptions": settings{"MaxSegmentSize": maxSegmentDocuments},
		})
		return err
	})
	if err != nil {
		running.Delete(e.dir)
		return nil, err
	}
	return e, nil
}

// guard turns a panic into ErrDamaged. Bleve trusts its files, and reads them through memory maps.
func guard(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", ErrDamaged, cause, debug.Stack())
		}
	}()
	return run()
}

// unlessFailed stops waiting for a call once a background task has failed, since the call may be waiting for that task.
func (e *bleveEngine) unlessFailed(call func() error) error {
	done := make(chan error, 1)
	go func() { done <- guard(call) }()
	select {
	case err := <-done:
		return err
	case <-e.health.Done():
		return e.Err()
	}
}

func (e *bleveEngine) Err() error { return context.Cause(e.health) }

func (e *bleveEngine) Write(batch Batch) error {
	if err := e.Err(); err != nil {
		return err
	}
	changes := e.index.NewBatch()
	for _, key := range batch.Delete {
		changes.Delete(key)
	}
	for _, put := range batch.Put {
		if err := changes.IndexAdvanced(newDocument(put)); err != nil {
			return err
		}
	}
	return e.unlessFailed(func() error { return e.index.Batch(changes) })
}

func (e *bleveEngine) View() (View, error) {
	inner, err := e.index.Advanced()
	if err != nil {
		return nil, err
	}
	reader, err := inner.Reader()
	if err != nil {
		return nil, err
	}
	return bleveView{reader}, nil
}

func (e *bleveEngine) Close() error {
	defer running.CompareAndDelete(e.dir, e)
	if err := errors.Join(e.unlessFailed(e.index.Close), e.Err()); err != nil {
		return err
	}
	return seal(e.dir)
}
