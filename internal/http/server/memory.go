package server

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
	// Past largeHeap that size is out of reach anyway, and a tight limit would only spend a third of the time
	// collecting.
	largeHeap           = 240e6
	memoryCheckInterval = 100 * time.Millisecond
)

// LimitMemory makes Go collect garbage sooner once the heap is large, until ctx ends. Left alone,
// Go lets it double. A fixed limit would have a large installation do nothing but collect, so this
// one rises with the live heap. An operator's GOMEMLIMIT is left in force.
func LimitMemory(ctx context.Context) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	// With the limit as a ceiling, a heap that is still small can be collected less often.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(200))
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

func memoryLimit(live int64) int64 {
	return max(smallestMemoryLimit, live*3/2+2*max(0, live-largeHeap))
}
