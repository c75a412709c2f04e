package site

import (
	"github.com/mergedex/mergedex/internal/http/reference"
	"github.com/mergedex/mergedex/web"
)

func (s *site) reference(v *visit) error {
	known, err := s.Catalog.Specimen(v.ctx(), v.Repos)
	if err != nil {
		return err
	}
	v.Title, v.Path, v.Description = "API", "/api", "The JSON API, with curl examples."
	return v.show(web.Reference(&v.Frame, reference.WithExamples(s.Endpoints, known)))
}
