package site

import (
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/web"
)

// issue also serves a repository that is not ingested, since one that is may fix its issues.
func (s *site) issue(v *visit) error {
	ref := change.Ref{Repo: v.repoName()}
	repo := v.Find(ref.Repo)
	if v.Repo = nil; repo != nil {
		v.enter(repo)
		ref.Repo = repo.Name
	}
	var err error
	if ref.Number, err = v.number(); err != nil {
		return err
	}
	page := web.IssuePage{Ref: ref}
	if repo != nil {
		page.Outside = web.Outside(repo.Upstream, repo.IssueURL(ref.Number))
		if repo.Forge.SharesNumbers() {
			pulls, err := s.Reader.Summaries(v.ctx(), []change.ID{change.NumberID(repo.Name, ref.Number)})
			if err != nil {
				return err
			}
			if len(pulls) > 0 {
				return v.redirect(pulls[0].Path())
			}
		}
	}
	if page.Referrers, err = s.Reader.Referrers(v.ctx(), ref); err != nil {
		return err
	}
	fixes, mentions := len(page.Referrers.FixedBy), len(page.Referrers.MentionedBy)
	if fixes+mentions == 0 {
		if repo == nil {
			return v.unknownRepo()
		}
		v.waysOn = append(v.waysOn, page.Outside)
		return change.Problemf(change.NotFound, "No merged pull request has the number of %s, fixes it or mentions it", ref)
	}
	page.Fixed = web.FixesOf(page.Referrers.FixedBy)
	v.Title, v.Path = "Issue "+ref.String(), web.IssuePath(ref.Repo, ref.Number)
	v.Description = "No fix recorded. Mentioned by " + web.PullCount(mentions) + "."
	if fixes > 0 {
		v.Description = page.Fixed[0].Verdict.String()
	}
	return v.show(web.Issue(&v.Frame, page))
}
