package site

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/mergedex/mergedex/internal/http/api"
	"github.com/mergedex/mergedex/web"
)

func (s *site) reference(v *visit) error {
	known, err := s.specimen(v)
	if err != nil {
		return err
	}
	endpoints := api.Reference()
	for i := range endpoints {
		endpoints[i].Example = known.example(endpoints[i].Example)
	}
	v.Title, v.Path, v.Description = "API", "/api", "The JSON API, with curl examples."
	return v.show(web.Reference(&v.Frame, endpoints))
}

// example puts real values in an address of the form ".../{owner}/{name}/COLLECTION/ITEM?QUERY".
func (s *specimen) example(address string) string {
	prefix, rest, inRepo := strings.Cut(address, "{owner}/{name}")
	if !inRepo {
		return address
	}
	path, _, _ := strings.Cut(rest, "?")
	collection, item, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	value := map[string]string{
		"pulls": s.pull, "commits": s.commit, "issues": s.issue, "batches": s.batch, "sigs": s.sig, "authors": s.author,
		"releases": s.release.Tag, "compare": s.span("..."), "release-notes": s.span("..."),
	}[collection]
	if item != "" && value != "" {
		rest = "/" + collection + "/" + url.PathEscape(value) + strings.TrimPrefix(rest, path)
	}
	return prefix + cmp.Or(s.repo, "OWNER/NAME") + rest
}
