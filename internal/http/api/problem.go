package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

const (
	retryAfterSeconds = "2"
	// statusClientGone is nginx's status for a request that its client gave up on. It keeps those out of the 5xx counts.
	statusClientGone = 499
)

// problem is a wire.Problem with the methods by which huma sends an error.
type problem wire.Problem

func newProblem(status int, detail string) *problem {
	return &problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail, Suggestions: []string{}}
}

func (p *problem) Error() string             { return p.Detail }
func (p *problem) GetStatus() int            { return p.Status }
func (p *problem) ContentType(string) string { return wire.ProblemMediaType }

func (p *problem) GetHeaders() http.Header {
	if p.Status != http.StatusServiceUnavailable {
		return nil
	}
	return http.Header{"Retry-After": {retryAfterSeconds}}
}

func (p *problem) write(w http.ResponseWriter) {
	header := w.Header()
	setCommonHeaders(header)
	header.Set("Content-Type", wire.ProblemMediaType)
	if p.Status == http.StatusServiceUnavailable && header.Get("Retry-After") == "" {
		header.Set("Retry-After", retryAfterSeconds)
	}
	w.WriteHeader(p.Status)
	_ = writeJSON(w, p)
}

// WriteProblem answers with a problem document, as the API itself would.
func WriteProblem(w http.ResponseWriter, status int, detail string) {
	newProblem(status, detail).write(w)
}

// explain turns an error into what its client may know, and logs the rest.
func (h *handlers) explain(ctx context.Context, err error) *problem {
	if errors.Is(ctx.Err(), context.Canceled) {
		return newProblem(statusClientGone, "the request was cancelled")
	}
	if known, ok := errors.AsType[*change.Problem](err); ok {
		if known.Cause != nil && known.Kind == change.Unavailable {
			h.Log.WarnContext(ctx, "API request refused", "error", err)
		}
		p := newProblem(statusOf(known.Kind), known.Message)
		p.Suggestions = wire.NeverNull(known.Suggestions)
		return p
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return newProblem(http.StatusServiceUnavailable, "the request took too long; try again, or ask for less")
	}
	h.Log.ErrorContext(ctx, "API request failed", "error", err)
	return newProblem(http.StatusInternalServerError, "something went wrong on the server; its log has the cause")
}

func statusOf(kind change.ProblemKind) int {
	switch kind {
	case change.Invalid:
		return http.StatusBadRequest
	case change.NotFound:
		return http.StatusNotFound
	case change.Unavailable:
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// explainValidation rewrites huma's own errors, which are all about parameters, as our problem documents.
func explainValidation(_ huma.Context, _ string, body any) (any, error) {
	invalid, ok := body.(*huma.ErrorModel)
	if !ok {
		return body, nil
	}
	causes := wire.Map(invalid.Errors, func(detail *huma.ErrorDetail) string {
		_, name, _ := strings.Cut(detail.Location, ".")
		return name + ": " + detail.Message
	})
	return newProblem(http.StatusBadRequest, strings.Join(causes, "; ")), nil
}
