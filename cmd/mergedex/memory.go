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
	smallHeapGCPercent  = 200
	memoryCheckInterval = 100 * time.Millisecond
)

// limitMemory makes Go collect garbage sooner once the heap is large, until ctx ends. Left alone,
// Go lets it double. A fixed limit would have a large installation do nothing but collect, so this
// one rises with the live heap. An operator's GOMEMLIMIT is left in force.
func limitMemory(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(smallHeapGCPercent))
	}
	live := []runtimemetrics.Sample{{Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(memoryCheckInterval)
	defer ticker.Stop()
	for current := int64(0); ; {
		runtimemetrics.Read(live)
		if limit := memoryLimit(int64(live[0].Value.Uint64())); limit != current {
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

// memoryLimit lets garbage grow to half the live heap, and to only a fifth of one so large that memory is the greater cost.
func memoryLimit(live int64) int64 {
	const largeHeapGarbage = 250e6
	garbage := min(live/2, max(largeHeapGarbage, live/5))
	return max(smallestMemoryLimit, live+garbage+runtimeOverhead)
}
