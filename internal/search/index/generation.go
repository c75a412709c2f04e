package index

import (
	"encoding/json"
	"errors"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// format must rise with any change to analysis, columns or what is stored. The index is then rebuilt.
const format = 5

// checkpointKey sorts before every documentKey.
const checkpointKey = "-checkpoint"

// checkpoint is saved in the same batch as the last change that it covers.
type checkpoint struct {
	Format   int             `json:"format"`
	Parser   int             `json:"parser"` // It decides what is template text.
	Position change.Position `json:"position"`
	Journal  int64           `json:"journal"` // Its length.
}

// generation is one engine in a folder of its own, with its records in memory. A rebuild makes a new one.
// Only the follower touches it; searches read snapshots.
type generation struct {
	dir        string
	engine     engine.Engine
	journal    journal
	checkpoint checkpoint
	table      table
}

func createGeneration(dir string) (*generation, error) { return startGeneration(dir, engine.Create) }

func openGeneration(dir string) (*generation, error) {
	g, err := startGeneration(dir, engine.Open)
	if err != nil {
		return nil, err
	}
	if err := g.load(); err != nil {
		return nil, errors.Join(err, g.close())
	}
	return g, nil
}

func startGeneration(dir string, start func(dir string) (engine.Engine, error)) (g *generation, err error) {
	g = &generation{dir: dir, table: newTable()}
	if g.engine, err = start(dir); err != nil {
		return nil, err
	}
	if g.journal, err = openJournal(dir); err != nil {
		return nil, errors.Join(err, g.engine.Close())
	}
	return g, nil
}

func (g *generation) close() error { return errors.Join(g.journal.file.Close(), g.engine.Close()) }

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
	if err := g.journal.each(g.checkpoint.Journal, g.table.replay); err != nil {
		return err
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
