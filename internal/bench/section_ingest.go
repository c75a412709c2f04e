package bench

import (
	"context"
	"time"
)

const (
	serverMemoryLimit = 500e6
	ingestMemoryLimit = 1000e6
	// restartLimit is where "about a second" ends.
	restartLimit = 1500 * time.Millisecond
)

func (r *run) measureIngest(ctx context.Context) error {
	// Its first server built the index, and took whatever load the earlier sections gave.
	serverPeak := peakMemory(r.server.pid)
	r.server.stop()

	r.say("ingesting again, and restarting")
	again, err := repeat(r.Rounds, func() (time.Duration, error) { return timed(r.product.ingest(ctx, r.source, r.Name), nil) })
	if err != nil {
		return err
	}
	restart, err := repeat(r.Rounds, func() (time.Duration, error) {
		r.server.stop()
		if r.server, err = r.product.serve(ctx); err != nil {
			return 0, err
		}
		return r.server.readyIn, nil
	})
	if err != nil {
		return err
	}

	first, log, diff := r.first, r.gitLog, r.gitDiff
	r.report.within("Empty folder to ready, against git alone", duration(first.ingest+first.index), duration(log+diff), 3)
	r.report.within("Ingest with nothing new, against the first", duration(again), duration(first.ingest), 0.1)
	r.report.under("Restart with an existing index", duration(restart), duration(restartLimit))
	r.report.under("Peak memory of the server, its index build included", size(serverPeak), size(serverMemoryLimit))
	r.report.under("Peak memory of an ingest with its git processes", size(first.ingestMemory), size(ingestMemoryLimit))
	r.report.detail("Empty folder to ready", [][]string{
		{"mergedex ingest", "mergedex serve, until ready", "git log", "git diff-tree", "Index size"},
		{duration(first.ingest).text, duration(first.index).text, duration(log).text, duration(diff).text, size(first.indexSize).text},
	})
	return nil
}
