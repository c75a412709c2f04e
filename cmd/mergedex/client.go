package main

import (
	"fmt"
	"io"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/cli/client"
	"github.com/mergedex/mergedex/internal/cli/terminal"
)

// clientCommands ask a running server, and touch no storage.
type clientCommands struct {
	Search searchCommand `cmd:"" help:"Search the pull requests on a running server."`
	Show   showCommand   `cmd:"" help:"Show one pull request from a running server."`
	Notes  notesCommand  `cmd:"" help:"Print the release notes of a range, from a running server."`
}

// clientFlags are the flags that those commands share.
type clientFlags struct {
	Server string `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server to ask (${default})."`
	Repo   string `placeholder:"OWNER/NAME" help:"The repository, when the server has several."`
	JSON   bool   `name:"json" help:"Print the API's JSON, for scripts."`
}

// connect checks the flags. It sends nothing.
func (f *clientFlags) connect() (*client.Client, error) {
	if f.Repo != "" && !change.ValidRepoName(f.Repo) {
		return nil, fmt.Errorf("--repo takes OWNER/NAME, not %q", f.Repo)
	}
	server, err := client.New(f.Server)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", err)
	}
	return server, nil
}

func printJSON(out io.Writer, document []byte) error {
	line, err := terminal.SafeJSON(document)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, line)
	return err
}
