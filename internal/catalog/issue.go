package catalog

import (
	"context"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
)

// Issue is what the changes of every repository say about an issue. Git has neither its title nor its text.
type Issue struct {
	Ref  change.Ref
	Repo *change.Repo // Nil when its repository is not ingested, and only others refer to it.
	change.Referrers
	Resolutions []Resolution // One for each repository that has a fix. Commits always count.
}

// Issue gives empty lists for an issue of an ingested repository that nothing refers to.
func (c *Catalog) Issue(ctx context.Context, ref change.Ref) (Issue, error) {
	issue := Issue{Ref: ref}
	var err error
	if issue.Referrers, err = c.Reader.Referrers(ctx, ref); err != nil {
		return issue, err
	}
	issue.Resolutions = resolutions(issue.FixedBy)
	repo, err := c.Reader.Repo(ctx, ref.Repo)
	switch {
	case err == nil:
		issue.Repo, issue.Ref.Repo = &repo, repo.Name
	case change.IsProblem(err, change.NotFound) && len(issue.FixedBy)+len(issue.MentionedBy) > 0:
		err = nil
	}
	return issue, err
}

// Advisory is the changes of one repository that name a CVE or GHSA id.
type Advisory struct {
	ID         string // As the records spell it.
	Query      string // The search that lists them.
	Changes    []change.Summary
	Resolution Resolution // Its versions are the first of each line.
}

// Advisory lists the changes newest first. A revert is listed, but is no fix.
func (c *Catalog) Advisory(ctx context.Context, repo change.Repo, id string) (Advisory, error) {
	advisory := Advisory{ID: id, Query: within(repo, query.Term("advisory", id))}
	var fixes []change.Summary
	err := c.Searcher.Export(ctx, search.Request{Query: advisory.Query, Commits: true}, func(found change.Summary) error {
		advisory.ID = spelling(found.Advisories, advisory.ID)
		advisory.Changes = append(advisory.Changes, found)
		if !found.HasLink(change.Reverts) {
			fixes = append(fixes, found)
		}
		return nil
	})
	if change.IsProblem(err, change.Invalid) || err == nil && len(advisory.Changes) == 0 {
		return advisory, change.Problemf(change.NotFound, "no change in %s names the advisory %.60q", repo.Name, id)
	}
	advisory.Resolution = Resolution{Repo: repo.Name, State: FixReverted}
	if len(fixes) > 0 {
		advisory.Resolution = resolutions(fixes)[0]
		advisory.Resolution.Versions = firstOfEachLine(advisory.Resolution.Versions)
	}
	return advisory, err
}
