package main

import (
	"context"
	"os"
	"runtime/debug"
	runtimemetrics "runtime/metrics"
	"time"
)

const (
	// smallestMemoryLimit leaves room, within 500 MB, for the binary and the mapped index files.
	smallestMemoryLimit = 320e6
	// runtimeOverhead is what counts against the limit but is no heap: stacks, the collector's tables, gaps in spans.
	runtimeOverhead = 50e6
	// smallHeapGCPercent applies until the limit is the tighter bound.
	smallHeapGCPercent = 200
	// onlyAtTheLimit suits a command that often ends before it would have to collect at all.
	onlyAtTheLimit      = -1
	memoryCheckInterval = 100 * time.Millisecond
)

// limitMemory makes Go collect garbage sooner once the heap is large, until ctx ends. Left alone,
// Go lets it double. A fixed limit would have a large installation do nothing but collect, so this
// one rises with the live heap. An operator's GOMEMLIMIT is left in force.
func limitMemory(ctx context.Context, limitFor func(live int64) int64, gcPercent int) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	live := []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(memoryCheckInterval)
	defer ticker.Stop()
	for current := int64(0); ; {
		runtimemetrics.Read(live)
		if limit := max(smallestMemoryLimit, limitFor(int64(live[0].Value.Uint64()))+runtimeOverhead); limit != current {
			debug.SetMemoryLimit(limit)
			current = limit
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// serverHeap lets garbage grow to a quarter of the live heap. A heap that is past the smallest limit anyway may have
// more, since each collection then takes long.
func serverHeap(live int64) int64 {
	const small, ample = 200e6, 230e6
	return live + max(min(live-small, ample), live/4)
}

// ingestHeap is laxer while the heap is modest, as nearly all that an ingest holds stays in use to its end and
// collecting frees little. Past that, memory is the greater cost.
func ingestHeap(live int64) int64 {
	const modest = 1500e6
	return max(min(live*5/2, modest), live*7/6)
}
