package server

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/mergedex/mergedex/internal/http/problem"
)

// refusal is an answer that the server gives in place of the site or the API.
type refusal struct {
	status     int
	detail     string
	retryAfter int // Seconds; zero if trying again is of no use.
}

func refuse(w http.ResponseWriter, r *http.Request, why refusal) {
	header := w.Header()
	for _, name := range []string{"Content-Length", "Content-Encoding", "Content-Disposition", "Etag", "Location"} {
		header.Del(name)
	}
	header.Set("Cache-Control", "no-store")
	if why.retryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(why.retryAfter))
	}
	if isForAProgram(r) {
		problem.Write(w, problem.New(why.status, why.detail))
		return
	}
	header.Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(why.status)
	fmt.Fprintln(w, why.detail)
}
