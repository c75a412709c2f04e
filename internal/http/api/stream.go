package api

import (
	"bufio"
	"io"
	"net/http"
	"time"
)

const (
	chunkBytes = 64 << 10
	// stallLimit is how long a client may take over one chunk. The whole stream has no limit.
	stallLimit = 30 * time.Second
)

// stream is an answer that may be too long to hold.
type stream struct {
	w                   http.ResponseWriter
	mediaType, fileName string
	download            bool // A browser saves it, and does not show it.
	// brokenTail ends a file that was cut short, so that no parser takes it for whole.
	// Dropping the connection is not enough: a proxy that speaks HTTP/1.0 hides that.
	brokenTail string

	started bool
}

// send holds the first chunk back, so that an early failure is returned and can still become a problem document.
func (h *handlers) send(r *http.Request, s *stream, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(s, chunkBytes)
	switch err := write(out); {
	case err == nil:
		s.start()
		if out.Flush() == nil {
			return nil
		}
	case !s.started:
		return err
	default:
		_, _ = out.WriteString(s.brokenTail) // A bufio.Writer repeats its first error at Flush.
		if out.Flush() == nil && r.Context().Err() == nil {
			h.log.ErrorContext(r.Context(), "an answer failed part-way", "path", r.URL.Path, "error", err)
			_ = http.NewResponseController(s.w).Flush()
		}
	}
	panic(http.ErrAbortHandler)
}

func (s *stream) start() {
	if s.started {
		return
	}
	s.started = true
	disposition := "inline"
	if s.download {
		disposition = "attachment"
	}
	s.w.Header().Set("Content-Type", s.mediaType)
	s.w.Header().Set("Content-Disposition", disposition+`; filename="`+s.fileName+`"`)
	s.w.WriteHeader(http.StatusOK)
}

func (s *stream) Write(chunk []byte) (int, error) {
	s.start()
	// It fails only on a writer that has no deadlines, or on a connection that Write also reports.
	_ = http.NewResponseController(s.w).SetWriteDeadline(time.Now().Add(stallLimit))
	return s.w.Write(chunk)
}
