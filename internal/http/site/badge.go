package site

import (
	"net/http"

	"github.com/mergedex/mergedex/web"
)

func (s *site) badge(v *visit) error {
	pull, err := s.record(v)
	if err != nil {
		return err
	}
	// Image proxies fetch it for every view of an issue, and a release is rarely news within minutes.
	v.w.Header().Set("Cache-Control", "public, max-age=300")
	return v.render(http.StatusOK, "image/svg+xml; charset=utf-8", web.Badge(&pull.Summary, v.MadeUp()))
}
