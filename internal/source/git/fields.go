package git

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// readField reads up to a NUL, keeping at most limit bytes. It gives io.EOF only between fields.
func readField(out *bufio.Reader, limit int) (string, error) {
	var field []byte
	for {
		chunk, err := out.ReadSlice(0)
		if err == nil && field == nil && len(chunk) <= limit {
			return string(chunk[:len(chunk)-1]), nil
		}
		field = append(field, chunk[:min(len(chunk), limit-len(field))]...)
		switch {
		case err == nil:
			return string(bytes.TrimSuffix(field, []byte{0})), nil
		case errors.Is(err, io.EOF) && len(field) > 0:
			return "", io.ErrUnexpectedEOF
		case !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		}
	}
}

// eachField calls visit with every NUL-ended field.
func eachField(limit int, visit func(string) error) func(*bufio.Reader) error {
	return func(out *bufio.Reader) error {
		for {
			field, err := readField(out, limit)
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil {
				err = visit(field)
			}
			if err != nil {
				return err
			}
		}
	}
}
