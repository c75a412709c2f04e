package main

import (
	"context"
	"path/filepath"
	"strconv"
)

const (
	copies    = 10
	growLimit = 12
	// flatLimit is where "flat" ends.
	flatLimit = 1.25
)

// measureScale runs a second server, with the history under ten names, beside the first.
func (r *run) measureScale(ctx context.Context) error {
	r.say("ingesting the history under %d names", copies)
	names := []string{r.Name}
	for len(names) < copies {
		names = append(names, r.Name+"-"+strconv.Itoa(len(names)+1))
	}
	large := product{binary: r.Binary, dataDir: filepath.Join(r.dir, "data-large"), port: r.port(scalePort)}
	start, s, err := large.startCold(ctx, r.source, names...)
	if err != nil {
		return err
	}
	defer s.stop()

	r.say("searching both sizes")
	servers := []*server{s, r.server}
	searches, err := race(ctx, []engine{mergedexEngine(s), mergedexEngine(r.server)}, r.queries, r.Rounds)
	if err != nil {
		return err
	}
	pulls := some(seeded(r.Seed), r.records, pagesTimed)
	pages, err := interleave(len(servers), len(pulls), r.Rounds, func(contender, at int) error {
		_, err := servers[contender].get(ctx, pulls[at].Path())
		return err
	})
	if err != nil {
		return err
	}

	const label = "Ten times the size: "
	r.report.within(label+"ingest", duration(start.ingest), duration(r.first.ingest), growLimit)
	r.report.within(label+"index build", duration(start.index), duration(r.first.index), growLimit)
	r.report.within(label+"index size", size(start.indexSize), size(r.first.indexSize), growLimit)
	r.report.within(label+"server memory until ready", size(start.serverMemory), size(r.first.serverMemory), growLimit)
	r.report.within(label+"search p95", duration(searches[0].times.all().p95()), duration(searches[1].times.all().p95()), growLimit)
	r.report.within(label+"pull request page median", duration(pages[0].all().median()), duration(pages[1].all().median()), flatLimit)
	return nil
}
