package site

import (
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

func (s *site) commit(v *visit) error {
	sha := v.segment("sha")
	pull, err := s.Reader.PullByCommit(v.ctx(), *v.Repo, sha)
	if err != nil {
		if query.IsHash(sha) {
			v.waysOn = append(v.waysOn, web.Outside(v.Repo.Upstream, v.Repo.CommitURL(sha)))
		}
		return err
	}
	return v.redirect(pull.Path())
}
