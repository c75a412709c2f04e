package index

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/golang/snappy"

	"github.com/mergedex/mergedex/internal/search/analysis"
	"github.com/mergedex/mergedex/internal/search/index/engine"
)

// journal is a file of entries, each a length, a checksum and compressed bytes. Replaying them in turn gives the table
// back after a restart, without Postgres. It lies beside the engine, whose files stay mapped once read.
// Only the length that the checkpoint names counts: a crash may have left more.
type journal struct{ file *os.File }

const frameHeader = 8

func openJournal(dir string) (journal, error) {
	file, err := os.OpenFile(filepath.Join(dir, "journal"), os.O_RDWR|os.O_CREATE, 0o644)
	return journal{file}, err
}

// writeAt gives the end of the entry.
func (j journal) writeAt(entry []byte, offset int64) (int64, error) {
	frame := make([]byte, frameHeader+snappy.MaxEncodedLen(len(entry)))
	packed := snappy.Encode(frame[frameHeader:], entry)
	binary.LittleEndian.PutUint32(frame, uint32(len(packed)))
	binary.LittleEndian.PutUint32(frame[4:], crc32.ChecksumIEEE(packed))
	written, err := j.file.WriteAt(frame[:frameHeader+len(packed)], offset)
	return offset + int64(written), err
}

// each visits the entries in the first length bytes. The visitor must not keep one.
func (j journal) each(length int64, visit func(entry []byte) error) error {
	in := bufio.NewReader(io.NewSectionReader(j.file, 0, length))
	var packed, entry []byte
	for rest := length; rest > 0; rest -= frameHeader + int64(len(packed)) {
		var header struct{ Size, Sum uint32 }
		err := binary.Read(in, binary.LittleEndian, &header)
		if err == nil {
			packed = append(packed[:0], make([]byte, min(int64(header.Size), rest))...)
			_, err = io.ReadFull(in, packed)
		}
		if err != nil || crc32.ChecksumIEEE(packed) != header.Sum {
			return fmt.Errorf("%w: its journal is cut short or fails its checksum", engine.ErrDamaged)
		}
		if entry, err = snappy.Decode(entry[:cap(entry)], packed); err != nil {
			return err
		}
		if err := visit(entry); err != nil {
			return err
		}
	}
	return nil
}

// journalEntry is one batch of changes.
type journalEntry struct {
	words   []analysis.Term
	removed []Doc
	added   []byte // Records as analyze wrote them.
}

func (j *journalEntry) encode() []byte {
	out := make(encoder, 0, len(j.added)+32*len(j.words)+4*len(j.removed)+16)
	out.number(len(j.words))
	for _, term := range j.words {
		out.text(term.Word)
		out.text(term.Stem)
	}
	out.number(len(j.removed))
	for _, d := range j.removed {
		out.number(int(d))
	}
	return append(out, j.added...)
}

// replay applies an entry of the journal.
func (t *table) replay(entry []byte) error {
	in := &decoder{rest: entry}
	for n := in.number(); n > 0 && in.err == nil; n-- {
		t.Lexicon.learn(analysis.Term{Word: string(in.text()), Stem: string(in.text())})
	}
	for n := in.number(); n > 0 && in.err == nil; n-- {
		d := Doc(in.number())
		if !t.live.Test(d) {
			return fmt.Errorf("%w: its journal removes a record that it lacks", engine.ErrDamaged)
		}
		t.remove(d)
	}
	return t.addAll(in)
}
