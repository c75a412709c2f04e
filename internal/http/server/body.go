package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
)

const (
	largestMCPBody = 1 << 20
	// largestWebhookBody is the most that GitHub sends.
	largestWebhookBody = 25 << 20
)

// limitBody refuses a body that is too long, before reading any of it if its length is declared.
// No other path reads a body.
func limitBody(limit int64, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tooLong := refusal{status: http.StatusRequestEntityTooLarge,
			detail: fmt.Sprintf("The body may be at most %d MiB.", limit>>20)}
		if r.ContentLength > limit {
			refuse(w, r, tooLong)
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			refuse(w, r, tooLong)
			return
		} else if err != nil {
			refuse(w, r, refusal{status: http.StatusBadRequest, detail: "The body did not arrive whole."})
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}
