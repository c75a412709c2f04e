package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

// refusal is an answer that the server gives in place of the site or the API.
type refusal struct {
	status     int
	detail     string
	retryAfter int // Seconds; zero if trying again is of no use.
}

// problem is an RFC 9457 document, as the API's own errors are.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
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
	if !isAPI(r) {
		header.Set("Content-Type", "text/plain; charset=utf-8")
		w.WriteHeader(why.status)
		fmt.Fprintln(w, why.detail)
		return
	}
	header.Set("Content-Type", "application/problem+json")
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Access-Control-Expose-Headers", "Retry-After, "+requestIDHeader)
	w.WriteHeader(why.status)
	_ = json.NewEncoder(w).Encode(problem{Title: http.StatusText(why.status), Status: why.status, Detail: why.detail})
}
