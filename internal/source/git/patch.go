package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// readFileList reads git's raw entries, each ":OLDMODE NEWMODE OLDBLOB NEWBLOB STATUS", then one path or two.
func readFileList(out *bufio.Reader) ([]ChangedFile, error) {
	var files []ChangedFile
	for {
		next, err := out.Peek(1)
		if err != nil {
			return nil, err
		}
		if next[0] == 0 { // It parts the list from a patch.
			_, err = out.Discard(1)
			return files, err
		}
		if next[0] != ':' {
			return files, nil
		}
		file, err := readFileEntry(out)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
}

func readFileEntry(out *bufio.Reader) (ChangedFile, error) {
	entry, entryErr := readField(out, maxPathBytes)
	name, err := readField(out, maxPathBytes)
	fields := strings.Fields(strings.TrimPrefix(entry, ":"))
	if entryErr != nil || err != nil || len(fields) != 5 {
		return ChangedFile{}, errors.Join(
			fmt.Errorf("malformed entry %.200q among changed files", entry), entryErr, err)
	}
	file := ChangedFile{OldBlob: blobOf(fields[0], fields[2]), NewBlob: blobOf(fields[1], fields[3])}
	file.Path, file.Status = change.CleanText(name), change.FileModified
	switch fields[4][0] {
	case 'A':
		file.Status = change.FileAdded
	case 'D':
		file.Status = change.FileRemoved
	case 'T':
		file.typeChanged = true
	case 'R':
		name, err = readField(out, maxPathBytes)
		file.Status, file.OldPath, file.Path = change.FileRenamed, file.Path, change.CleanText(name)
	}
	return file, err
}

// blobOf is empty for the modes of an absent side and of a submodule.
func blobOf(mode, hash string) string {
	if mode == "000000" || mode == "160000" {
		return ""
	}
	return hash
}

// patchReader fills in the files of a list from the patch that follows it. The patch's sections come in the list's
// order, which spares unquoting their paths. Every line is counted, but text past a limit is never held.
type patchReader struct {
	waiting []ChangedFile
	rules   attributes

	file       *ChangedFile
	inHunk     bool
	secondHalf bool // A change of type is printed as a removal and then an addition.
	askText    bool // Nothing says whether the file is generated, so its text may.
	fileBytes  int
	keptBytes  int // Of the files before this one.
}

func readPatch(out *bufio.Reader, files []ChangedFile, rules attributes) error {
	patch := patchReader{waiting: files, rules: rules}
	for {
		line, err := out.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			line, err = readLongLine(out, line)
		}
		if err != nil {
			return err
		}
		switch line = line[:len(line)-1]; {
		case patch.inHunk && len(line) > 0 && (line[0] == ' ' || line[0] == '+' || line[0] == '-'):
			patch.addLine(line)
		case string(line) == endOfDiff && len(patch.waiting) == 0:
			patch.endFile()
			return nil
		case bytes.HasPrefix(line, []byte("diff --git ")) && (patch.secondHalf || len(patch.waiting) > 0):
			patch.startSection()
		case patch.file == nil || string(line) == endOfDiff:
			return fmt.Errorf("unexpected %.200q in a patch", line)
		case bytes.HasPrefix(line, []byte("@@ -")):
			patch.startHunk(line)
		case bytes.HasPrefix(line, []byte("Binary files ")):
			patch.omit(change.Binary)
		}
	}
}

// readLongLine finishes a line that overflows the buffer, keeping enough of it to be past the limit of a file.
func readLongLine(out *bufio.Reader, start []byte) ([]byte, error) {
	line := bytes.Clone(start)
	for {
		more, err := out.ReadSlice('\n')
		if len(line) <= change.MaxFileDiffBytes {
			line = append(line, more...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func (p *patchReader) startSection() {
	p.inHunk = false
	if p.secondHalf {
		p.secondHalf = false
		return
	}
	p.endFile()
	p.file, p.waiting = &p.waiting[0], p.waiting[1:]
	p.secondHalf, p.fileBytes = p.file.typeChanged, 0
	p.file.Omitted, p.askText = p.rules.omission(p.file.Path)
}

func (p *patchReader) endFile() {
	if p.file == nil {
		return
	}
	if p.askText && p.file.ShowsGeneratedMark() {
		p.omit(change.Generated)
	}
	if p.file.Omitted == "" {
		p.keptBytes += p.fileBytes
	}
}

func (p *patchReader) omit(reason change.Omission) {
	if p.file.Omitted == "" {
		p.file.Omitted, p.file.Hunks = reason, nil
	}
}

// startHunk reads "@@ -OLD,COUNT +NEW,COUNT @@ HEADING".
func (p *patchReader) startHunk(line []byte) {
	p.inHunk = true
	if p.file.Omitted != "" {
		return
	}
	ranges, heading, _ := strings.Cut(string(line[len("@@ -"):]), " @@")
	oldRange, newRange, _ := strings.Cut(ranges, " +")
	p.file.Hunks = append(p.file.Hunks, change.Hunk{
		OldStart: rangeStart(oldRange), NewStart: rangeStart(newRange),
		Heading: change.CleanText(strings.TrimSpace(heading)),
	})
}

func rangeStart(lines string) int {
	digits, _, _ := strings.Cut(lines, ",")
	start, _ := strconv.Atoi(digits) // Git wrote it.
	return start
}

func (p *patchReader) addLine(line []byte) {
	switch line[0] {
	case '+':
		p.file.Added++
	case '-':
		p.file.Removed++
	}
	if p.file.Omitted != "" {
		return
	}
	text := change.CleanText(string(bytes.TrimSuffix(line, []byte("\r"))))
	p.fileBytes += len(text) + len("\n")
	if p.fileBytes > min(change.MaxFileDiffBytes, change.MaxDiffBytes-p.keptBytes) {
		p.omit(change.TooLarge)
		return
	}
	hunk := &p.file.Hunks[len(p.file.Hunks)-1]
	hunk.Lines = append(hunk.Lines, text)
}
