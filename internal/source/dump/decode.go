package dump

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	maxLineBytes = 1 << 20
	maxTextBytes = 1 << 30
	sniffBytes   = 4096
)

// decode gives a file's text as UTF-8 with "\n" line ends and no trailing space,
// which editors add and remove freely. NUL is kept, since `git log -z` ends messages with it.
func decode(name string, r io.Reader) (string, error) {
	source, err := unpack(r)
	if err != nil {
		return "", unreadable(name, err)
	}
	input := bufio.NewReaderSize(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), sniffBytes)
	head, err := input.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", unreadable(name, err)
	}
	if isBinary(head) {
		return "", change.Problemf(change.Invalid,
			"%s is binary, not text; unpack it if it is an archive (only gzip is read directly), "+
				"save it as UTF-8 if it is UTF-16 with no byte-order mark, or %s", name, howToMake)
	}

	var text strings.Builder
	scanner := bufio.NewScanner(input)
	scanner.Buffer(nil, maxLineBytes+len("\r\r\n"))
	if bytes.Contains(head, []byte("\r")) && !bytes.Contains(head, []byte("\n")) {
		scanner.Split(scanMacLines)
	}
	number := 1
	for ; scanner.Scan(); number++ {
		line := bytes.TrimRight(scanner.Bytes(), "\r")
		if len(line) > maxLineBytes {
			return "", lineTooLong(name, number)
		}
		if text.Len()+len(line) > maxTextBytes {
			return "", change.Problemf(change.Invalid, "%s holds more than 1 GiB of text; leave out -p and --stat, or give the repository itself", name)
		}
		// Line by line, because git passes on each commit's bytes as they were written.
		if !utf8.Valid(line) {
			line, _ = charmap.Windows1252.NewDecoder().Bytes(line) // Every byte decodes.
		}
		text.Write(bytes.TrimRight(bytes.TrimPrefix(line, []byte("\uFEFF")), " \t\r"))
		text.WriteByte('\n')
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", lineTooLong(name, number)
	case err != nil:
		return "", unreadable(name, err)
	}
	return text.String(), nil
}

// scanMacLines is for a file whose lines all end in a bare carriage return. Elsewhere that is part of a message.
func scanMacLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexByte(data, '\r'); end >= 0 {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func unpack(r io.Reader) (io.Reader, error) {
	input := bufio.NewReader(r)
	magic, err := input.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "\x1f\x8b" {
		return input, nil
	}
	return gzip.NewReader(input)
}

// isBinary lets a few control characters pass, as commit messages hold some.
func isBinary(head []byte) bool {
	const allowed, oneIn = 8, 20
	controls := 0
	for _, b := range head {
		if b < ' ' && strings.IndexByte("\t\n\r\f\x1b", b) < 0 {
			controls++
		}
	}
	return controls > allowed && controls*oneIn > len(head) || controls > 0 && controls*4 > len(head)
}

func lineTooLong(name string, number int) error {
	return change.Problemf(change.Invalid,
		"%s, line %d: the line is longer than 1 MiB, so nothing of the file was read; remove that line, or give the repository itself", name, number)
}

func unreadable(name string, err error) error {
	return &change.Problem{Kind: change.Invalid, Message: name + " is damaged or could not be read to its end; copy or make it again", Cause: err}
}

type line struct {
	text       string
	next       string // The line below.
	number     int
	start, end int // Offsets in the text; end is past the line break.
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		current, rest, _ := strings.Cut(text, "\n")
		for start, number := 0, 1; start < len(text); number++ {
			end := len(text) - len(rest)
			var next string
			next, rest, _ = strings.Cut(rest, "\n")
			if !yield(line{text: current, next: next, number: number, start: start, end: end}) {
				return
			}
			current, start = next, end
		}
	}
}
