package site

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/message"
	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

func (s *site) pull(v *visit) error {
	pull, err := s.record(v)
	if err != nil {
		return err
	}
	if v.segment("entry") != "" && pull.Number != 0 {
		return v.redirect(pull.Path())
	}
	page := web.PullPage{Pull: &pull, Description: message.Presentable(pull.Body)}
	var related []change.ID
	for _, number := range web.RelatedNumbers(&pull.Summary) {
		related = append(related, change.NumberID(pull.Repo, number))
	}
	if page.Related, err = s.Reader.Summaries(v.ctx(), related); err != nil {
		return err
	}
	if pull.Number != 0 {
		referrers, err := s.Reader.Referrers(v.ctx(), pull.Ref())
		if err != nil {
			return err
		}
		page.Referrers = slices.Concat(referrers.FixedBy, referrers.MentionedBy)
	}
	v.Title = web.Shorten(web.TitleOf(&pull.Summary), titleLength) + " " + web.NumberOf(&pull.Summary)
	v.Description, v.Path, v.Tab = web.Synopsis(&pull.Summary), pull.Path(), web.PullsTab
	return v.show(web.Pull(&v.Frame, page))
}

// record reads the pull request that the path names by number or by entry.
func (s *site) record(v *visit) (change.Record, error) {
	if entry := v.segment("entry"); entry != "" {
		return s.Reader.PullByEntry(v.ctx(), *v.Repo, entry)
	}
	number, err := v.number()
	if err != nil {
		return change.Record{}, err
	}
	pull, err := s.Reader.Pull(v.ctx(), change.NumberID(v.Repo.Name, number))
	if !change.IsProblem(err, change.NotFound) {
		return pull, err
	}
	ref := change.Ref{Repo: v.Repo.Name, Number: number, MergeRequest: !v.Repo.Forge.SharesNumbers()}
	label := v.Repo.Forge.PullSign() + strconv.Itoa(number)
	v.offer("See what refers to "+label, web.ReferrersPath(ref))
	v.offer("Look for backports of "+label, web.SearchPath(query.Term("backport-of", ref.String())))
	v.waysOn = append(v.waysOn, web.Outside(v.Repo.Upstream, v.Repo.PullURL(number)))
	reasons := "still open, closed without merging, or newer than the last ingest"
	if v.Repo.Forge.SharesNumbers() {
		reasons = "an issue, " + reasons
	}
	return pull, change.Problemf(change.NotFound, "No merge of %s is recorded in %s. It may be %s", label, v.Repo.Name, reasons)
}

func (s *site) rawMessage(v *visit) error {
	pull, err := s.record(v)
	if err != nil {
		return err
	}
	send(v.w, http.StatusOK, textType, []byte(pull.Message))
	return nil
}

func (s *site) forgePull(v *visit) error {
	number, err := v.number()
	if err != nil {
		return err
	}
	return v.redirect(web.PullPath(v.Repo.Name, number))
}
