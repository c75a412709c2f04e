package index

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// format must rise with any change to analysis, columns or what is stored. The index is then rebuilt.
const format = 4

const checkpointKey = "checkpoint"

func journalKey(entry int) string { return "journal/" + strconv.Itoa(entry) }

// checkpoint is saved in the same batch as the last change that it covers.
type checkpoint struct {
	Format   int             `json:"format"`
	Parser   int             `json:"parser"` // It decides what is template text.
	Position change.Position `json:"position"`
	Entries  int             `json:"entries"` // In the journal.
}

// generation is one engine in a folder of its own, with its records in memory. A rebuild makes a new one.
// Only the follower touches it; searches read snapshots.
type generation struct {
	dir        string
	engine     engine.Engine
	checkpoint checkpoint
	table      table
}

func createGeneration(dir string) (*generation, error) {
	made, err := engine.Create(dir)
	if err != nil {
		return nil, err
	}
	return &generation{dir: dir, engine: made, table: newTable()}, nil
}

func openGeneration(dir string) (*generation, error) {
	opened, err := engine.Open(dir)
	if err != nil {
		return nil, err
	}
	g := &generation{dir: dir, engine: opened, table: newTable()}
	if err := g.load(); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return g, nil
}

func (g *generation) load() error {
	view, err := g.engine.View()
	if err != nil {
		return err
	}
	defer view.Close()
	saved, err := view.Stored(checkpointKey)
	if err != nil {
		return err
	}
	if json.Unmarshal(saved, &g.checkpoint) != nil {
		return errors.New("it is incomplete")
	}
	if g.checkpoint.Format != format {
		return errors.New("it is from another version of mergedex")
	}
	for n := range g.checkpoint.Entries {
		entry, err := view.Stored(journalKey(n))
		if err == nil {
			err = g.table.replay(entry)
		}
		if err != nil {
			return fmt.Errorf("entry %d of its journal: %w", n, err)
		}
	}
	g.table.Lexicon.unrecorded()
	return nil
}

func (g *generation) snapshot() (*Snapshot, error) {
	view, err := g.engine.View()
	if err != nil {
		return nil, err
	}
	return newSnapshot(g.table, view, g.checkpoint.Position), nil
}

// minWaste is how many dead records a generation of any size may hold.
const minWaste = 10_000

// tooWorn reports whether so many records would be dead after that many changes that a new generation is better.
func (g *generation) tooWorn(changes int) bool {
	live := int(g.table.live.Count())
	dead := len(g.table.records) - live
	return dead+min(changes, live) > max(minWaste, live/2)
}
