package site

import (
	"errors"
	"strings"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/web"
)

func (s *site) releases(v *visit) error {
	releases, err := s.Reader.Releases(v.ctx(), *v.Repo)
	if err != nil {
		return err
	}
	v.Title, v.Path, v.Tab = "Releases", "/"+v.Repo.Name+"/releases", web.ReleasesTab
	v.Description = "Every version, with the pull requests that it brought."
	return v.show(web.Releases(&v.Frame, releases))
}

func (s *site) release(v *visit) error {
	release, changes, err := s.Comparer.Release(v.ctx(), *v.Repo, strings.TrimSuffix(v.segment("*"), "/"))
	if err != nil {
		for _, tag := range nearNames(err) {
			v.offer("Did you mean "+tag+"?", web.ReleasePath(v.Repo.Name, tag))
		}
		v.offer("See all releases", "/"+v.Repo.Name+"/releases")
		return err
	}
	v.Title, v.Path = release.Tag, web.ReleasePath(v.Repo.Name, release.Tag)
	return s.showNotes(v, changes, &release)
}

func (s *site) notes(v *visit) error {
	changes, err := s.rangeInPath(v, web.NotesPath)
	if err != nil {
		return err
	}
	v.Title = "Release notes: " + web.Range{From: changes.From, To: changes.To}.Title()
	v.Path, v.NoIndex = web.NotesPath(v.Repo.Name, changes.From, changes.To), true
	return s.showNotes(v, changes, nil)
}

func (s *site) showNotes(v *visit, changes *compare.Range, release *change.Release) error {
	page := web.NotesPage{Range: web.Range{From: changes.From, To: changes.To, Release: release}, Total: len(changes.IDs)}
	var err error
	if page.Notes, err = s.Comparer.Notes(v.ctx(), changes); err != nil {
		return err
	}
	if page.Lists, err = s.rangeLists(v, changes, web.Narrowing{}); err != nil {
		return err
	}
	v.Tab, v.Description = web.ReleasesTab, "Release notes from "+web.PullCount(page.Total)+", by kind and SIG."
	return v.show(web.Notes(&v.Frame, page))
}

func nearNames(err error) []string {
	if problem, ok := errors.AsType[*change.Problem](err); ok {
		return problem.Suggestions
	}
	return nil
}
