package index

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
	segment "github.com/blevesearch/scorch_segment_api/v2"

	"github.com/mergedex/mergedex/internal/change"
)

// format must rise with any change to analysis, columns or the stored record. The index is then rebuilt.
const format = 2

const checkpointKey = "checkpoint"

// checkpoint is saved in the same bleve batch as the last change that it covers.
type checkpoint struct {
	Format   int             `json:"format"`
	Parser   int             `json:"parser"` // It decides what is template text.
	Position change.Position `json:"position"`
	Records  int             `json:"records"`
}

// generation is one bleve index in a folder of its own. A rebuild makes a new one.
type generation struct {
	dir        string
	engine     bleve.Index
	analysis   *bleve.AnalysisQueue
	checkpoint checkpoint
	catalog    catalog
}

// errDamaged marks a fault in the index's files, which a rebuild cures.
var errDamaged = errors.New("the index is damaged")

// guard turns a panic into errDamaged. Bleve trusts its files, and reads them through memory maps.
func guard(run func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v\n%s", errDamaged, cause, debug.Stack())
		}
	}()
	return run()
}

// openGeneration opens the index in dir, or starts an empty one.
func openGeneration(dir string) (*generation, error) {
	g := &generation{dir: dir, analysis: bleve.NewAnalysisQueue(1), catalog: catalog{records: map[change.ID]*record{}}}
	err := guard(func() (err error) {
		g.engine, err = scorch.NewScorch(scorch.Name, map[string]any{"path": dir, "bolt_timeout": "1s"}, g.analysis)
		if err != nil {
			return err
		}
		return g.engine.Open()
	})
	if err != nil {
		g.analysis.Close()
		return nil, err
	}
	return g, nil
}

// close leaves snapshots usable: they hold their own references to the files.
func (g *generation) close() error {
	defer g.analysis.Close()
	return g.engine.Close()
}

func (g *generation) reader() (*scorch.IndexSnapshot, error) {
	reader, err := g.engine.Reader()
	if err != nil {
		return nil, err
	}
	pinned, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return nil, fmt.Errorf("bleve gave a reader of type %T", reader)
	}
	return pinned, nil
}

// load checks an existing index and reads its records.
func (g *generation) load() error {
	reader, err := g.reader()
	if err != nil {
		return err
	}
	defer reader.Close()
	if json.Unmarshal(reader.Internal()[checkpointKey], &g.checkpoint) != nil || g.checkpoint.Format == 0 {
		return errors.New("it is incomplete")
	}
	if g.checkpoint.Format != format {
		return errors.New("it is from another version of mergedex")
	}
	if err := verify(reader); err != nil {
		return err
	}
	for _, part := range reader.Segments() {
		if err := g.loadSegment(part); err != nil {
			return err
		}
	}
	if len(g.catalog.records) != g.checkpoint.Records {
		return fmt.Errorf("it holds %d of its %d records", len(g.catalog.records), g.checkpoint.Records)
	}
	return nil
}

func (g *generation) loadSegment(part *scorch.SegmentSnapshot) error {
	for live := part.DocNumbersLive().Iterator(); live.HasNext(); {
		var id change.ID
		addErr := errBadRecord
		err := part.VisitDocument(uint64(live.Next()), func(name string, _ byte, value []byte, _ []uint64) bool {
			if name == recordName {
				addErr = g.catalog.add(id, value)
			} else {
				id = change.ID(value) // Bleve visits the id first.
			}
			return true
		})
		if err := errors.Join(err, addErr); err != nil {
			return err
		}
	}
	return nil
}

func verify(reader *scorch.IndexSnapshot) error {
	for _, part := range reader.Segments() {
		if file, ok := part.Segment().(segment.PersistedSegment); ok {
			if err := verifyChecksum(file.Path()); err != nil {
				return err
			}
		}
	}
	return nil
}

// verifyChecksum checks the CRC-32 that ends a segment file. Bleve writes it and never reads it.
func verifyChecksum(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return err
	}
	var want uint32
	if binary.Read(file, binary.BigEndian, &want) != nil || want != sum.Sum32() {
		return fmt.Errorf("%s fails its checksum", path)
	}
	return nil
}
