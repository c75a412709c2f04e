package github

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxReplyBytes is above what 100 descriptions of GitHub's greatest length take.
const maxReplyBytes = 64 << 20

// reply is one HTTP response.
type reply struct {
	answer
	status   int
	header   http.Header
	isJSON   bool
	cutShort bool // The body is empty, or only the start of a JSON object: GitHub ran out of time.
}

func (c *Client) post(ctx context.Context, query request) (reply, error) {
	payload, err := json.Marshal(query)
	if err != nil {
		return reply{}, err
	}
	call, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(payload))
	if err != nil {
		return reply{}, err
	}
	call.Header.Set("Authorization", "Bearer "+c.token())
	call.Header.Set("Content-Type", "application/json")
	call.Header.Set("User-Agent", "mergedex")
	response, err := c.http.Do(call)
	if err != nil {
		return reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return reply{}, err
	}
	if len(body) > maxReplyBytes {
		return reply{}, fmt.Errorf("the answer is larger than %d MiB", maxReplyBytes>>20)
	}
	got := reply{status: response.StatusCode, header: response.Header}
	got.isJSON = json.Unmarshal(body, &got.answer) == nil
	body = bytes.TrimSpace(body)
	got.cutShort = !got.isJSON && (len(body) == 0 || body[0] == '{')
	return got, nil
}

func (r reply) hasData() bool { return r.isJSON && r.Data.Repository != repository{} }

func (r reply) hasError(types ...string) bool {
	return slices.ContainsFunc(r.Errors, func(e apiError) bool { return slices.Contains(types, e.Type) })
}

// whole reports whether asking again could bring nothing more: all that is missing is hidden from the token.
func (r reply) whole() bool {
	return r.status == http.StatusOK && r.hasData() &&
		!slices.ContainsFunc(r.Errors, func(e apiError) bool { return e.Type != "FORBIDDEN" && e.Type != "NOT_FOUND" })
}

// complaint is the server's own account of what went wrong.
func (r reply) complaint() string {
	switch {
	case len(r.Errors) > 0:
		return r.Errors[0].Message
	case r.Message != "":
		return r.Message
	case r.status == http.StatusOK:
		return "the answer holds no data"
	}
	return fmt.Sprintf("HTTP %d %s", r.status, http.StatusText(r.status))
}

func (r reply) rateLimited() bool {
	saysSo := func(text string) bool {
		text = strings.ToLower(text)
		return strings.Contains(text, "rate limit") || strings.Contains(text, "abuse detection")
	}
	switch r.status {
	case http.StatusTooManyRequests:
		return true
	case http.StatusForbidden:
		return r.limitPause() > 0 || saysSo(r.complaint())
	case http.StatusOK:
		return r.hasError("RATE_LIMITED", "RATE_LIMIT") || (len(r.Errors) > 0 && !r.hasData() && r.limitPause() > 0) ||
			slices.ContainsFunc(r.Errors, func(e apiError) bool { return saysSo(e.Message) }) || saysSo(r.Message)
	}
	return false
}

// limitPause is how long the headers say to make no request. It goes by the server's clock, since ours may differ.
func (r reply) limitPause() time.Duration {
	now, err := http.ParseTime(r.header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	var pause time.Duration
	if seconds, err := strconv.ParseUint(r.header.Get("Retry-After"), 10, 31); err == nil {
		pause = max(time.Duration(seconds)*time.Second, time.Second)
	} else if date, err := http.ParseTime(r.header.Get("Retry-After")); err == nil {
		pause = max(date.Sub(now), time.Second)
	}
	if r.header.Get("X-Ratelimit-Remaining") == "0" {
		if reset, err := strconv.ParseInt(r.header.Get("X-Ratelimit-Reset"), 10, 64); err == nil {
			pause = max(pause, time.Unix(reset+1, 0).Sub(now), time.Second)
		}
	}
	return pause
}
