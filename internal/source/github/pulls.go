package github

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/change"
)

// Page is up to 100 pull requests, with the checkpoint to store in the same transaction.
type Page struct {
	Pulls      []change.GitHubPull // Perhaps none. One may come again on a later page.
	Checkpoint string
	Total      int      // All the merged pull requests of the repository, changed or not.
	Warnings   []string // What GitHub would not give.
}

// position is a checkpoint. A pass walks from the latest update back to Since.
type position struct {
	Host   string    `json:"host"`
	Since  time.Time `json:"since,omitzero"`  // Everything updated before this is stored.
	Cursor string    `json:"cursor,omitzero"` // Where an unfinished pass goes on.
	Newest time.Time `json:"newest,omitzero"` // The latest update that the pass saw, and so the next Since.
}

// maxNestedPages stops a list of labels or issues that never ends.
const maxNestedPages = 200

// MergedPulls passes to save the merged pull requests that changed since the checkpoint, latest update first.
// An empty checkpoint asks for all. After an error, the last saved checkpoint resumes the work.
func (c *Client) MergedPulls(ctx context.Context, repo, checkpoint string, save func(Page) error) error {
	if !change.ValidRepoName(repo) {
		return change.Problemf(change.Invalid, "%q is not of the form OWNER/NAME", repo)
	}
	f := &fetcher{Client: c, pageSize: maxPageSize}
	f.owner, f.name, _ = strings.Cut(repo, "/")
	var at position
	if json.Unmarshal([]byte(checkpoint), &at) != nil || at.Host != c.siteHost {
		at = position{Host: c.siteHost}
	}
	resumed := at.Cursor != ""
	pages, err := f.pass(ctx, &at, save)
	if errors.Is(err, errStaleCursor) {
		at.Cursor = ""
		pages, err = f.pass(ctx, &at, save)
	}
	if err != nil || (pages == 1 && !resumed) {
		return err
	}
	// A pull request updated during the pass jumped to the front of the list, which the pass had left behind.
	_, err = f.pass(ctx, &at, save)
	return err
}

func (f *fetcher) pass(ctx context.Context, at *position, save func(Page) error) (pages int, err error) {
	for {
		found, err := f.fetch(ctx, pullsQuery, 0, at.Cursor)
		if err != nil {
			return pages, err
		}
		list := found.PullRequests
		if list == nil || stuck(list, at.Cursor) {
			return pages, change.Problemf(change.Unavailable, "%s gave a list of pull requests that cannot be paged", f.siteHost)
		}
		pulls, caughtUp, err := f.read(ctx, list.Nodes, at)
		if err != nil {
			return pages, err
		}
		at.Cursor = list.PageInfo.EndCursor
		if caughtUp || !list.PageInfo.HasNextPage {
			*at = position{Host: at.Host, Since: later(at.Since, at.Newest)}
		}
		checkpoint, err := json.Marshal(at)
		if err != nil {
			return pages, err
		}
		if err := save(Page{Pulls: pulls, Checkpoint: string(checkpoint), Total: list.TotalCount, Warnings: f.warnings}); err != nil {
			return pages, err
		}
		f.warnings = nil
		if pages++; at.Cursor == "" {
			return pages, nil
		}
	}
}

// read completes the nodes that changed, and reports whether it came to one that had not.
func (f *fetcher) read(ctx context.Context, nodes []*pullNode, at *position) (pulls []change.GitHubPull, caughtUp bool, err error) {
	for _, node := range nodes {
		if node == nil || !validNumber(node.Number) {
			f.warnings = append(f.warnings, "GitHub withheld a pull request, which keeps what git says of it")
			continue
		}
		// Times are whole seconds, so one that equals Since may be a later change.
		if node.UpdatedAt.Before(at.Since) {
			return pulls, true, nil
		}
		// Only the first page counts: what changes later is the next pass's to find.
		if at.Cursor == "" {
			at.Newest = later(at.Newest, node.UpdatedAt)
		}
		labels, err := allNodes(ctx, f, labelsQuery, node, func(n *pullNode) *connection[labelNode] { return n.Labels })
		if err != nil {
			return nil, false, err
		}
		issues, err := allNodes(ctx, f, issuesQuery, node, func(n *pullNode) *connection[issueNode] { return n.Issues })
		if err != nil {
			return nil, false, err
		}
		pulls = append(pulls, node.pull(labels, issues))
	}
	return pulls, false, nil
}

// allNodes follows a list inside a pull request to its end.
func allNodes[Node any](ctx context.Context, f *fetcher, query string, pull *pullNode, listOf func(*pullNode) *connection[Node]) ([]*Node, error) {
	var nodes []*Node
	list, cursor := listOf(pull), ""
	for page := 0; list != nil && !stuck(list, cursor) && page < maxNestedPages; page++ {
		nodes = append(nodes, list.Nodes...)
		if !list.PageInfo.HasNextPage {
			return nodes, nil
		}
		cursor = list.PageInfo.EndCursor
		found, err := f.fetch(ctx, query, pull.Number, cursor)
		if change.IsProblem(err, change.NotFound) || (err == nil && found.PullRequest == nil) {
			break // Deleted meanwhile.
		}
		if err != nil {
			return nil, err
		}
		list = listOf(found.PullRequest)
	}
	f.warnings = append(f.warnings, fmt.Sprintf("GitHub withheld some labels or closing issues of #%d", pull.Number))
	return nodes, nil
}

func stuck[Node any](list *connection[Node], cursor string) bool {
	return list.PageInfo.HasNextPage && (list.PageInfo.EndCursor == "" || list.PageInfo.EndCursor == cursor)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
