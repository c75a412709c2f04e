package site

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
)

// specimen is real values from this installation, so that documented examples find something. What it lacks is empty.
type specimen struct {
	repo, pull, commit, author, sig, issue, batch, original string
	release                                                 change.Release
}

func (v *visit) largestRepo() change.Repo {
	return slices.MaxFunc(v.Repos, func(a, b change.Repo) int { return cmp.Compare(a.Counts.Pulls, b.Counts.Pulls) })
}

// specimen does without the index while that is being built: documentation is worth showing regardless.
func (s *site) specimen(v *visit) (specimen, error) {
	if len(v.Repos) == 0 {
		return specimen{}, nil
	}
	repo := v.largestRepo()
	found := specimen{repo: repo.Name}
	releases, err := s.Reader.Releases(v.ctx(), repo)
	if err != nil {
		return found, err
	}
	if at := slices.IndexFunc(releases, func(r change.Release) bool { return !r.Prerelease && r.Previous != "" && r.Pulls > 0 }); at >= 0 {
		found.release = releases[at]
	}
	for _, filter := range []string{"", "has:issue", "is:batched", "is:backport"} {
		result, err := s.Searcher.Search(v.ctx(), search.Request{Query: v.Scope(repo.Name, filter), Strict: true, Limit: 5})
		if err != nil && !change.IsProblem(err, change.Unavailable) {
			return found, err
		}
		for i := range result.Hits {
			found.fillFrom(&result.Hits[i].Summary)
		}
	}
	return found, nil
}

func (s *specimen) fillFrom(pull *change.Summary) {
	const shortHash = 10
	s.author, s.batch = cmp.Or(s.author, pull.Author), cmp.Or(s.batch, pull.Batch.ID())
	s.commit = cmp.Or(s.commit, pull.Commit[:min(len(pull.Commit), shortHash)])
	if pull.Number != 0 {
		s.pull = cmp.Or(s.pull, strconv.Itoa(pull.Number))
	}
	if len(pull.SIGs) > 0 {
		s.sig = cmp.Or(s.sig, pull.SIGs[0].Name)
	}
	if len(pull.Fixes) > 0 && pull.Fixes[0].Repo == pull.Repo {
		s.issue = cmp.Or(s.issue, strconv.Itoa(pull.Fixes[0].Number))
	}
	if len(pull.CherryPickOf) > 0 {
		s.original = cmp.Or(s.original, strconv.Itoa(pull.CherryPickOf[0]))
	}
}

// span is the specimen's release as a range, with dots between its ends.
func (s *specimen) span(dots string) string {
	if s.release.Tag == "" {
		return ""
	}
	return s.release.Previous + dots + s.release.Tag
}
