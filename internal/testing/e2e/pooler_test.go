package e2e

import (
	"testing"

	"github.com/mergedex/mergedex/internal/testing/pgtest"
)

func TestBehindTransactionPoolingAServerReadsAndNothingWrites(t *testing.T) {
	t.Parallel()
	direct, history := withDatabase(t), fixture(t)
	direct.ingest(history.short, repoName)
	pooled := direct.replica()
	pooled.databaseURL = pgtest.Pooled(t, direct.databaseURL, "pool_mode = transaction", "default_pool_size = 3")

	for _, command := range [][]string{
		{"repos", "remove", repoName}, {"ingest", history.long, "--repo", repoName}, {"serve", "--sync-every", "1m"},
	} {
		pooled.start(command...).wantExit(1, "pool_mode=session")
	}
	pooled.serve().wantSnapshot(direct.serve().snapshot())
}
