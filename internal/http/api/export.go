package api

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

const (
	jsonLinesMediaType = "application/x-ndjson"
	exportChunkBytes   = 64 << 10
	// exportStallLimit is how long a client may take over one chunk. The whole export has no limit.
	exportStallLimit = 30 * time.Second
)

type exportParams struct {
	Query  string `query:"q" doc:"A search. It is never widened."`
	Format string `query:"format" enum:"jsonl,csv" default:"jsonl" doc:"jsonl (the default) or csv."`
}

// exportFormat is one kind of exported file.
type exportFormat struct {
	mediaType string
	head      string
	record    func(io.Writer, wire.Summary) error
	// brokenTail ends a file that was cut short, so that no parser takes it for whole.
	// Dropping the connection is not enough: a proxy that speaks HTTP/1.0 hides that.
	brokenTail string
}

func jsonLinesFormat() exportFormat {
	return exportFormat{
		mediaType:  jsonLinesMediaType,
		record:     func(w io.Writer, pull wire.Summary) error { return json.NewEncoder(w).Encode(pull) },
		brokenTail: "error: this export failed part-way and is incomplete\n",
	}
}

func (h *handlers) routeExport(r *registry) {
	getRaw(r, operation{
		id: "export", path: "/export", example: "/export?q=is:action-required&format=csv",
		summary: "Export every result of a search",
		description: "Streams one record on each line. No CSV cell can become a spreadsheet formula. " +
			"If the export fails part-way, its last line does not parse and the connection is dropped.",
	}, formats{jsonLinesMediaType: mediaOf[wire.Summary](r), "text/csv": {Schema: &huma.Schema{Type: huma.TypeString}}}, h.export)
}

var errHeadOnly = errors.New("only the headers were asked for")

func (h *handlers) export(w http.ResponseWriter, r *http.Request, in *exportParams) error {
	format := jsonLinesFormat()
	if in.Format == "csv" {
		format = csvFormat(h.BaseURL)
	}
	// Nothing is sent until the first chunk is full, so an early failure is still a problem document.
	download := &download{w: w, mediaType: format.mediaType, name: "mergedex." + in.Format}
	out := bufio.NewWriterSize(download, exportChunkBytes)
	_, _ = out.WriteString(format.head) // A bufio.Writer repeats its first error at Flush.
	err := h.Searcher.Each(r.Context(), in.Query, func(pull change.Summary) error {
		if r.Method == http.MethodHead {
			return errHeadOnly
		}
		return format.record(out, wire.NewSummary(pull))
	})
	switch {
	case err == nil || errors.Is(err, errHeadOnly):
		download.start()
		if out.Flush() == nil {
			return nil
		}
	case !download.started:
		return err
	default:
		_, _ = out.WriteString(format.brokenTail)
		if out.Flush() == nil && r.Context().Err() == nil {
			h.Log.ErrorContext(r.Context(), "export failed part-way", "error", err)
		}
	}
	panic(http.ErrAbortHandler)
}

// download sends a file in chunks, with its headers before the first.
type download struct {
	w               http.ResponseWriter
	mediaType, name string
	started         bool
}

func (d *download) start() {
	if d.started {
		return
	}
	d.started = true
	d.w.Header().Set("Content-Type", d.mediaType)
	d.w.Header().Set("Content-Disposition", `attachment; filename="`+d.name+`"`)
	d.w.WriteHeader(http.StatusOK)
}

func (d *download) Write(chunk []byte) (int, error) {
	d.start()
	// Both calls fail only on a writer that lacks them, or on a connection that Write also reports.
	control := http.NewResponseController(d.w)
	_ = control.SetWriteDeadline(time.Now().Add(exportStallLimit))
	written, err := d.w.Write(chunk)
	_ = control.Flush()
	return written, err
}
