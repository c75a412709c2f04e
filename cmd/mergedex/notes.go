package main

import (
	"context"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"github.com/mergedex/mergedex/internal/cli/terminal"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type notesCommand struct {
	Range string `arg:"" help:"FROM...TO, each a tag, a branch or a commit."`
	clientFlags
	Format string `enum:"markdown,json,relnotes" default:"markdown" help:"markdown, json (the same as --json), or relnotes for relnotes.k8s.io."`
}

func (c *notesCommand) Validate() error {
	// Kong reports a missing argument itself, and better.
	if _, _, err := c.ends(); err != nil && c.Range != "" {
		return err
	}
	_, err := c.connect()
	return err
}

func (c *notesCommand) ends() (from, to string, err error) {
	from, to, ok := wire.SplitRange(c.Range)
	if !ok {
		return "", "", fmt.Errorf("a range takes the form FROM...TO, such as v1.9.1...v1.9.2, not %q", c.Range)
	}
	return from, to, nil
}

func (c *notesCommand) Run(ctx context.Context, streams *kong.Context) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	from, to, err := c.ends()
	if err != nil {
		return err
	}
	repo := c.Repo
	if repo == "" {
		if repo, err = server.OnlyRepo(ctx); err != nil {
			return err
		}
	}
	format := c.Format
	if format == "markdown" && c.JSON {
		format = "json"
	}
	if format != "markdown" {
		document, err := server.NotesJSON(ctx, repo, from, to, format)
		if err != nil {
			return err
		}
		return printJSON(streams.Stdout, document)
	}
	text, err := server.NotesMarkdown(ctx, repo, from, to)
	if err != nil {
		return err
	}
	_, err = io.WriteString(streams.Stdout, terminal.SafeLines(text))
	return err
}
