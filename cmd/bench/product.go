package main

import (
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/cli/client"
	"github.com/mergedex/mergedex/internal/http/wire"
	syntax "github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/internal/store/localpg"
)

// product is the mergedex binary with one data folder.
type product struct {
	binary, dataDir string
	port            int
}

// coldStart is what it took to go from an empty folder to a ready server.
type coldStart struct {
	ingest, index                         time.Duration
	ingestMemory, serverMemory, indexSize int64
}

func (p product) command(ctx context.Context, args ...string) *exec.Cmd {
	return command(ctx, p.binary, append(args, "--data-dir", p.dataDir)...)
}

func (p product) ingest(ctx context.Context, from source, name string) *exec.Cmd {
	return p.command(ctx, "ingest", from.dir, "--repo", name)
}

func (p product) serve(ctx context.Context, flags ...string) (*server, error) {
	return startServer(ctx, p.port, "/readyz", func(ctx context.Context, address string) *exec.Cmd {
		return p.command(ctx, append([]string{"serve", "--listen", address}, flags...)...)
	})
}

// startCold ingests the source under each name, then serves it.
func (p product) startCold(ctx context.Context, from source, names ...string) (coldStart, *server, error) {
	var start coldStart
	for _, name := range names {
		took, err := timed(p.ingest(ctx, from, name), watchFamily(&start.ingestMemory))
		if err != nil {
			return start, nil, err
		}
		start.ingest += took
	}
	s, err := p.serve(ctx)
	if err != nil {
		return start, nil, err
	}
	start.index, start.serverMemory = s.readyIn, peakMemory(s.pid)
	start.indexSize = folderSize(filepath.Join(p.dataDir, "index"))
	return start, s, nil
}

// database joins the product's private Postgres.
func (p product) database(ctx context.Context) (*localpg.Cluster, error) {
	return localpg.Acquire(ctx, filepath.Join(p.dataDir, "postgres"))
}

// mergedexEngine searches a server as any script would.
func mergedexEngine(s *server) engine {
	return engine{
		name: "mergedex",
		ask: func(ctx context.Context, q query) ([]byte, error) {
			return s.get(ctx, searchPath(client.SearchRequest{Query: mergedexQuery(q), Limit: pageSize, Facets: facetNames()}))
		},
		total: listTotal,
	}
}

func searchPath(request client.SearchRequest) string {
	return wire.Prefix + "/search?" + request.Params().Encode()
}

func mergedexQuery(q query) string {
	terms := []string{q.text()}
	for _, filter := range q.filters {
		qualifier := filter.facet
		switch filter.facet {
		case "year":
			qualifier = "merged"
		case "branch":
			qualifier = "base"
		}
		terms = append(terms, syntax.Term(qualifier, filter.value))
	}
	return strings.TrimSpace(strings.Join(terms, " "))
}

func listTotal(answer []byte) (int, error) {
	var list struct {
		Total int `json:"total"`
	}
	err := json.Unmarshal(answer, &list)
	return list.Total, err
}
