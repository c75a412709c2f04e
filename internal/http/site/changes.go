package site

import (
	"strconv"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/web"
)

const (
	filesPerPage   = 500
	commitsPerPage = 100
)

func (s *site) files(v *visit) error {
	pull, err := s.record(v)
	if err != nil {
		return err
	}
	v.Path = pull.Path() + "/files"
	page := web.ChangesPage{Pull: &pull.Summary, Heading: web.Quantity(len(pull.Paths), "changed file", "changed files")}
	if page.Paths, page.Pager, err = pageOf(v, pull.Paths, filesPerPage); err != nil {
		return err
	}
	return v.showChanges(page)
}

func (s *site) commits(v *visit) error {
	pull, err := s.record(v)
	if err != nil {
		return err
	}
	v.Path = pull.Path() + "/commits"
	page := web.ChangesPage{Pull: &pull.Summary, Heading: web.Quantity(len(pull.Commits), "commit", "commits")}
	if page.Commits, page.Pager, err = pageOf(v, pull.Commits, commitsPerPage); err != nil {
		return err
	}
	return v.showChanges(page)
}

func (v *visit) showChanges(page web.ChangesPage) error {
	if len(page.Paths)+len(page.Commits) == 0 {
		return v.redirect(page.Pull.Path())
	}
	v.Title = page.Heading + " in " + web.NumberOf(page.Pull)
	v.Description, v.Tab, v.NoIndex = web.Shorten(web.TitleOf(page.Pull), titleLength), web.PullsTab, true
	return v.show(web.Changes(&v.Frame, page))
}

// pageOf cuts one page from a list that never changes, so the cursor is just an offset.
func pageOf[T any](v *visit, items []T, size int) ([]T, web.Pager, error) {
	start := 0
	if cursor := v.param("cursor"); cursor != "" {
		var ok bool
		if start, ok = change.ParseNumber(cursor); !ok || start >= len(items) {
			v.offer("Start from the first page", v.Path)
			return nil, web.Pager{}, change.Problemf(change.Invalid, "The cursor is not one that this list gave out")
		}
	}
	end, next := len(items), ""
	if start+size < end {
		end, next = start+size, strconv.Itoa(start+size)
	}
	return items[start:end], v.pager(v.Path, next), nil
}
