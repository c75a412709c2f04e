package site

import (
	"slices"

	"github.com/mergedex/mergedex/internal/search/query"
	"github.com/mergedex/mergedex/web"
)

func (s *site) help(v *visit) error {
	known, err := s.specimen(v)
	if err != nil {
		return err
	}
	values := map[string]string{
		"repo": known.repo, "author": known.author, "sig": known.sig, "pr": known.pull, "fixes": known.issue, "batch": known.batch,
		"commit": known.commit, "backport-of": known.original, "release": known.release.Tag, "range": known.span(".."),
	}
	qualifiers := query.Qualifiers()
	for i, qualifier := range qualifiers {
		if value := values[qualifier.Name]; value != "" {
			qualifiers[i].Examples = slices.Concat([]string{query.Term(qualifier.Name, value)}, qualifier.Examples[1:])
		}
	}
	v.Title, v.Path, v.Description = "Search help", "/help", "The query language: words, phrases and qualifiers."
	return v.show(web.Help(qualifiers, known.pull))
}
