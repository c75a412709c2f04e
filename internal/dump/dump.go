// Package dump reads pull requests from the saved output of git log.
package dump

import (
	"errors"
	"io"

	"github.com/mergedex/mergedex/internal/history"
)

// Dump is what one file holds.
type Dump struct {
	Messages     []history.DumpMessage // Pull requests only, in file order.
	Unattributed int                   // Commits and stretches of text that belong to no pull request.
	Warnings     []string
}

// Read reads a dump. The name is for messages only.
func Read(name string, _ io.Reader) (Dump, error) {
	return Dump{}, errors.New(name + ": dumps are not read yet")
}
