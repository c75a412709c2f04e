package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/cli/terminal"
	"github.com/mergedex/mergedex/internal/http/wire"
	"github.com/mergedex/mergedex/internal/source/dump"
)

type parseCommand struct {
	File string `arg:"" help:"A text dump, or - for standard input."`
	Repo string `placeholder:"OWNER/NAME" help:"The repository that it is from, for references and links."`
}

func (c *parseCommand) Validate() error {
	if c.Repo != "" && !change.ValidRepoName(c.Repo) {
		return errors.New("--repo takes OWNER/NAME, such as kubernetes/kubernetes")
	}
	return nil
}

func (c *parseCommand) Run() error {
	read, err := newIngester(newStatusLine()).ReadDump(c.File)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	records := 0
	for _, message := range read.Messages {
		for _, pull := range dump.Pulls(c.Repo, message) {
			records++
			if err := encoder.Encode(wire.Root("").Pull(pull)); err != nil {
				return err
			}
			if err := terminal.CopyJSON(os.Stdout, &line); err != nil {
				return err
			}
		}
	}
	fmt.Fprintf(os.Stderr, "records: %d; commits that belong to no pull request: %d\n", records, read.Unattributed)
	return nil
}
