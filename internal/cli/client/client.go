// Package client asks a running mergedex server over its API.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/http/wire"
)

const (
	timeout        = time.Minute
	maxAnswerBytes = 256 << 20
)

// Client talks to one server.
type Client struct {
	base *url.URL
	http *http.Client
}

// Answer is a decoded answer, with the JSON that it came as. The JSON keeps fields that only a newer server knows.
type Answer[T any] struct {
	Value T
	JSON  []byte
}

// New takes a server's address, with or without http://.
func New(server string) (*Client, error) {
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	base, err := url.Parse(server)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		// The address is not repeated, since it may hold a password.
		return nil, errors.New("the server must be an http or https URL, such as http://127.0.0.1:8080")
	}
	base.Path = strings.TrimSuffix(strings.TrimSuffix(base.Path, "/"), wire.Prefix)
	base.RawPath, base.RawQuery, base.Fragment = "", "", ""
	return &Client{base: base, http: &http.Client{Timeout: timeout}}, nil
}

// Address is the server's URL, without any user name or password.
func (c *Client) Address() string {
	public := *c.base
	public.User = nil
	return public.String()
}

// ProblemError is a request that the server refused.
type ProblemError struct{ wire.Problem }

func (e *ProblemError) Error() string {
	if len(e.Suggestions) == 0 {
		return e.Detail
	}
	return e.Detail + "; did you mean " + strings.Join(e.Suggestions, ", ") + "?"
}

func getJSON[T any](ctx context.Context, c *Client, path string, query url.Values) (Answer[T], error) {
	var answer Answer[T]
	var err error
	if answer.JSON, err = c.get(ctx, path, query, "application/json"); err != nil {
		return answer, err
	}
	if err := json.Unmarshal(answer.JSON, &answer.Value); err != nil {
		return answer, fmt.Errorf("the answer from %s cannot be read: %w", c.Address(), err)
	}
	return answer, nil
}

func (c *Client) get(ctx context.Context, path string, query url.Values, mediaType string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base.String()+wire.Prefix+path+"?"+query.Encode(), http.NoBody)
	if err != nil {
		return nil, withoutURL(err)
	}
	response, err := c.http.Do(request)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("no server answers at %s (%w); start one with `mergedex serve`, or name another with --server", c.Address(), withoutURL(err))
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	if err != nil {
		return nil, fmt.Errorf("the answer from %s broke off: %w", c.Address(), err)
	}
	if len(body) > maxAnswerBytes {
		return nil, fmt.Errorf("the answer from %s is over %d MiB", c.Address(), maxAnswerBytes>>20)
	}
	contentType := response.Header.Get("Content-Type")
	if response.StatusCode == http.StatusOK && strings.HasPrefix(contentType, mediaType) {
		return body, nil
	}
	refusal := &ProblemError{}
	if strings.HasPrefix(contentType, wire.ProblemMediaType) && json.Unmarshal(body, &refusal.Problem) == nil && refusal.Detail != "" {
		return nil, refusal
	}
	return nil, fmt.Errorf("%s answered %d %s, but not as a mergedex server does; check --server",
		c.Address(), response.StatusCode, http.StatusText(response.StatusCode))
}

func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
