package main

import (
	"context"
	"fmt"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/ingest"
)

type ingestCommand struct {
	Sources []string `arg:"" name:"source" help:"A git repository, a git URL, a GitHub OWNER/NAME, a text dump, a folder of dumps, or - for standard input."`
	Repo    string   `placeholder:"OWNER/NAME" help:"The name to store it under. Default: the name in the URL or in the origin remote."`
	Branch  []string `placeholder:"GLOB" help:"Read these branches too, now and in later ingests."`
	WebURL  string   `placeholder:"URL" help:"The repository's page on a self-hosted forge, for links."`
	Replace bool     `help:"Forget what is stored under the name first, as an unrelated history needs."`
	storageFlags
}

func (c *ingestCommand) Run(ctx context.Context) error {
	return c.use(ctx, func(s *storage) error {
		status := newStatusLine()
		summaries, err := s.ingester(status).Ingest(ctx, ingest.Request{
			Sources: c.Sources, Repo: c.Repo, Branches: c.Branch, WebURL: c.WebURL, Replace: c.Replace,
		})
		status.clear()
		for _, summary := range summaries {
			fmt.Println(summary)
		}
		if history.IsProblem(err, history.Invalid) {
			return usageError{err}
		}
		return err
	})
}
