package githubtest

import (
	"io"
	"net/http"
	"strconv"
	"time"
)

// Fault is one answer other than the normal one. A request sent before a limit has ended fails the test.
type Fault func(exchange)

type exchange struct {
	http.ResponseWriter
	server *Server
	normal body
}

func (e exchange) block(pause time.Duration) { e.server.blocked = e.server.now.Add(pause) }

func (e exchange) exhaust(reset time.Duration) {
	e.block(reset)
	e.Header().Set("X-Ratelimit-Remaining", "0")
	e.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(e.server.blocked.Unix(), 10))
}

func (e exchange) refuse(status int, errorType, message string) {
	if status == http.StatusOK {
		write(e, status, failure(errorType, message))
		return
	}
	write(e, status, body{Message: message})
}

// PrimaryLimit refuses with no points remaining until the reset. The status is 200, 403 or 429.
func PrimaryLimit(status int, reset time.Duration) Fault {
	return func(e exchange) {
		e.exhaust(reset)
		e.refuse(status, "RATE_LIMITED", "API rate limit exceeded")
	}
}

// LastPoint answers normally, with no points remaining until the reset.
func LastPoint(reset time.Duration) Fault {
	return func(e exchange) {
		e.exhaust(reset)
		write(e, http.StatusOK, e.normal)
	}
}

// SecondaryLimit refuses with Retry-After. With zero it sends no such header, which means a minute.
func SecondaryLimit(status int, retryAfter time.Duration) Fault {
	return func(e exchange) {
		e.block(time.Minute)
		if retryAfter > 0 {
			e.block(retryAfter)
			e.Header().Set("Retry-After", strconv.Itoa(int(retryAfter.Seconds())))
		}
		e.refuse(status, "", "You have exceeded a secondary rate limit.")
	}
}

// Raw answers with exactly this status and text.
func Raw(status int, text string) Fault {
	return func(e exchange) {
		e.WriteHeader(status)
		_, _ = io.WriteString(e, text)
	}
}

// BadGateway is the HTML page of a request that took too long.
func BadGateway() Fault { return Raw(http.StatusBadGateway, "<html><h1>Bad Gateway</h1></html>") }

// TimedOut is the JSON form of the same.
func TimedOut() Fault {
	return Raw(http.StatusBadGateway, `{"data":null,"errors":[{"message":"Something went wrong; perhaps a timeout."}]}`)
}

// Empty is how a heavy page sometimes ends: a 200 with no body.
func Empty() Fault { return Raw(http.StatusOK, "") }

// Refuse answers with an error and no data. The type is sent only with status 200.
func Refuse(status int, errorType, message string) Fault {
	return func(e exchange) { e.refuse(status, errorType, message) }
}

// Partial gives the first half of a page of pull requests, nulls for the rest, and an error.
func Partial() Fault {
	return func(e exchange) {
		nodes := e.normal.Data.Repository.PullRequests.Nodes
		clear(nodes[len(nodes)/2:])
		e.normal.Errors = append(e.normal.Errors,
			apiError{"RESOURCE_LIMITS_EXCEEDED", "Resource limits for this query exceeded."})
		write(e, http.StatusOK, e.normal)
	}
}

// Redirect points to another address.
func Redirect(to string) Fault {
	return func(e exchange) {
		e.Header().Set("Location", to)
		e.WriteHeader(http.StatusTemporaryRedirect)
	}
}

// HangUp closes the connection in the middle of the answer.
func HangUp() Fault {
	return func(e exchange) {
		e.Header().Set("Content-Length", "1000")
		_, _ = io.WriteString(e, `{"data":`)
	}
}
