package main

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/mergedex/mergedex/internal/testing/wait"
)

func TestTheMemoryLimitRisesWithTheLiveHeap(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	runtime.GC() // The live heap is as of the last collection, which an earlier test may have inflated.
	ctx, stop := context.WithCancel(t.Context())
	var limiting sync.WaitGroup
	defer limiting.Wait()
	defer stop()
	limiting.Go(func() { limitMemory(ctx, serverHeap, smallHeapGCPercent) })
	wait.For(t, "the smallest limit", func() bool { return debug.SetMemoryLimit(-1) == smallestMemoryLimit })

	held := make([]byte, smallestMemoryLimit)
	runtime.GC()
	wait.For(t, "room above what is live", func() bool { return debug.SetMemoryLimit(-1) >= smallestMemoryLimit*3/2 })
	runtime.KeepAlive(held)
}
