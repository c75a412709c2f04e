package compare

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/mergedex/mergedex/internal/testing/storetest"
)

func TestKeepWarmLoadsNewGraphsAndDropsRemovedOnes(t *testing.T) {
	db := storetest.Open(t)
	comparer := New(db.Reader)
	ctx, stop := context.WithCancel(t.Context())
	var warming sync.WaitGroup
	defer warming.Wait()
	defer stop()
	warming.Go(func() {
		comparer.KeepWarm(ctx, func() int64 {
			head, _ := db.Feed.Head(ctx)
			return head.Revision
		})
	})
	awaitGraphs := func(want int) {
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			comparer.mu.Lock()
			held := len(comparer.cached)
			comparer.mu.Unlock()
			if held == want {
				return
			}
		}
		t.Fatalf("it never held %d graphs", want)
	}

	storetest.Save(t, db, "acme/rocket")
	awaitGraphs(1)
	lease, err := db.Writer.Lock(ctx, "acme/rocket")
	if err != nil {
		t.Fatal(err)
	}
	defer lease.Release(ctx)
	if err := lease.Remove(ctx); err != nil {
		t.Fatal(err)
	}
	awaitGraphs(0)
}
