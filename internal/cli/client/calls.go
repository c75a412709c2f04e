package client

import (
	"context"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/wire"
)

// SearchRequest asks for one page of results.
type SearchRequest struct {
	Query  string
	Limit  int
	Cursor string
	Facets []string
	Strict bool
}

// Params is the request as the API takes it.
func (r SearchRequest) Params() url.Values {
	params := url.Values{"q": {r.Query}, "limit": {strconv.Itoa(r.Limit)}}
	if r.Cursor != "" {
		params.Set("cursor", r.Cursor)
	}
	if len(r.Facets) > 0 {
		params.Set("facets", strings.Join(r.Facets, ","))
	}
	if r.Strict {
		params.Set("strict", "true")
	}
	return params
}

// Search gets one page of results.
func (c *Client) Search(ctx context.Context, request SearchRequest) (Answer[wire.SearchResult], error) {
	return getJSON[wire.SearchResult](ctx, c, "/search", request.Params())
}

// Repos gets the names of all repositories.
func (c *Client) Repos(ctx context.Context) ([]string, error) {
	var names []string
	params := url.Values{"limit": {strconv.Itoa(change.MaxPageSize)}}
	for {
		page, err := getJSON[wire.List[wire.Repo]](ctx, c, "/repos", params)
		if err != nil {
			return nil, err
		}
		names = append(names, wire.Map(page.Value.Items, func(repo wire.Repo) string { return repo.Name })...)
		if page.Value.NextCursor == nil {
			return names, nil
		}
		params.Set("cursor", *page.Value.NextCursor)
	}
}

// Pull gets the record that a target names. The target must have a repository.
func (c *Client) Pull(ctx context.Context, target Target) (Answer[wire.Pull], error) {
	path := "/pulls/" + strconv.Itoa(target.Number)
	if target.Commit != "" {
		path = "/commits/" + target.Commit
	}
	return getJSON[wire.Pull](ctx, c, repoPath(target.Repo)+path, nil)
}

// NotesMarkdown gets the release notes of a range as Markdown.
func (c *Client) NotesMarkdown(ctx context.Context, repo, from, to string) (string, error) {
	text, err := c.get(ctx, notesPath(repo, from, to), url.Values{"format": {"markdown"}}, "text/markdown")
	return string(text), err
}

// NotesJSON gets them in the format "json" or "relnotes".
func (c *Client) NotesJSON(ctx context.Context, repo, from, to, format string) ([]byte, error) {
	answer, err := getJSON[json.RawMessage](ctx, c, notesPath(repo, from, to), url.Values{"format": {format}})
	return answer.JSON, err
}

func repoPath(repo string) string { return "/repos/" + wire.EscapeRef(repo) }

func notesPath(repo, from, to string) string {
	return repoPath(repo) + "/release-notes/" + wire.EscapeRef(from) + "..." + wire.EscapeRef(to)
}
