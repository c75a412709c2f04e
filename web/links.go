package web

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/markdown"
	"github.com/mergedex/mergedex/internal/search/query"
)

// SearchPath is the address of a search's results.
func SearchPath(q string) string { return "/search?q=" + escapeQuery(q) }

// FeedPath is the address of a search's Atom feed.
func FeedPath(q string) string { return "/feed.atom?q=" + escapeQuery(q) }

// PullPath is a pull request's permalink.
func PullPath(repo string, number int) string { return "/" + repo + "/pull/" + strconv.Itoa(number) }

// IssuePath is an issue's permalink.
func IssuePath(repo string, number int) string { return "/" + repo + "/issues/" + strconv.Itoa(number) }

// BatchPath is a batch's permalink.
func BatchPath(repo string, batch change.Batch) string { return "/" + repo + "/batch/" + batch.ID() }

// SIGPath is a SIG's permalink.
func SIGPath(repo, name string) string { return "/" + repo + "/sig/" + url.PathEscape(name) }

// AuthorPath is an author's permalink.
func AuthorPath(repo, login string) string { return "/" + repo + "/author/" + url.PathEscape(login) }

// ReleasePath is a release's permalink.
func ReleasePath(repo, tag string) string { return "/" + repo + "/releases/tag/" + escapeRef(tag) }

// ComparePath is the address of the pull requests in a range.
func ComparePath(repo, from, to string) string {
	return "/" + repo + "/compare/" + escapeRange(from, to)
}

// NotesPath is the address of a range's release notes.
func NotesPath(repo, from, to string) string {
	return "/" + repo + "/release-notes/" + escapeRange(from, to)
}

// WithParam adds a parameter to an address, unless its value is empty.
func WithParam(address, name, value string) string {
	switch {
	case value == "":
		return address
	case strings.Contains(address, "?"):
		return address + "&" + name + "=" + escapeQuery(value)
	}
	return address + "?" + name + "=" + escapeQuery(value)
}

func notesAPIPath(repo, from, to, format string) string {
	return "/api/v1/repos/" + repo + "/release-notes/" + url.PathEscape(from) + "..." + url.PathEscape(to) + "?format=" + format
}

func exportPath(q, format string) string {
	return "/api/v1/export?q=" + escapeQuery(q) + "&format=" + format
}

func escapeRange(from, to string) string { return escapeRef(from) + "..." + escapeRef(to) }

// escapeRef keeps a branch's slashes, as GitHub's addresses do.
func escapeRef(ref string) string { return strings.ReplaceAll(url.PathEscape(ref), "%2F", "/") }

// escapeQuery leaves colons and slashes alone, which is legal in a query string and keeps a pasted link readable.
func escapeQuery(q string) string {
	return strings.ReplaceAll(strings.ReplaceAll(url.QueryEscape(q), "%3A", ":"), "%2F", "/")
}

// Scope joins terms into a query within repo. It leaves the repository out when there is no other.
func (f *Frame) Scope(repo string, terms ...string) string {
	if len(f.Repos) > 1 {
		terms = append([]string{query.Term("repo", repo)}, terms...)
	}
	return strings.Join(terms, " ")
}

// SearchIn is the address of a search within repo.
func (f *Frame) SearchIn(repo string, terms ...string) string {
	return SearchPath(f.Scope(repo, terms...))
}

func (f *Frame) filterPath(repo, qualifier, value string) string {
	return f.SearchIn(repo, query.Term(qualifier, value))
}

// refPath stays on this site for an ingested repository, and otherwise goes to the forge of the one that refers.
// It is empty if neither is possible.
func (f *Frame) refPath(from *change.Summary, ref change.Ref) string {
	if ref.Repo == "" {
		ref.Repo = from.Repo
	}
	if repo := f.Find(ref.Repo); repo != nil {
		if ref.MergeRequest {
			return PullPath(repo.Name, ref.Number)
		}
		return IssuePath(repo.Name, ref.Number)
	}
	site := from.SiteURL()
	if site == "" {
		return ""
	}
	upstream := change.Upstream{Forge: from.Forge, WebURL: site + "/" + ref.Repo}
	if ref.MergeRequest {
		return upstream.PullURL(ref.Number)
	}
	return upstream.IssueURL(ref.Number)
}

// markdown renders text written in a pull request, with its references linked.
func (f *Frame) markdown(pull *change.Summary, text string) string {
	return markdown.Render(text, markdown.Links{
		Ref:    func(ref change.Ref) string { return f.refPath(pull, ref) },
		Commit: func(sha string) string { return "/" + pull.Repo + "/commit/" + sha },
		User: func(login string) string {
			// Someone who is mentioned need not have a page here. A name with a slash is a team.
			if pull.WebURL == "" || strings.Contains(login, "/") {
				return ""
			}
			return pull.SiteURL() + "/" + url.PathEscape(login)
		},
	})
}

// Outside links to where something lives on its forge. Its Href is empty when the forge is unknown.
func Outside(upstream change.Upstream, href string) Link {
	_, host, _ := strings.Cut(upstream.SiteURL(), "://")
	switch host {
	case "github.com":
		host = "GitHub"
	case "gitlab.com":
		host = "GitLab"
	}
	return Link{Label: "Open on " + host, Href: href}
}

func plainMarkdown(text string) string { return markdown.Render(text, markdown.Links{}) }
