package site

import (
	"errors"
	"net/http"
	"strings"
	"unicode"

	"github.com/a-h/templ"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/web"
)

const (
	retrySeconds  = "2"
	messageLength = 400
)

// fail shows a problem's own message, and of any other error nothing but that it happened.
func (s *site) fail(v *visit, err error) {
	if v.ctx().Err() != nil {
		v.w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	v.Path, v.Feed, v.Home, v.NoIndex = "", "", false, true
	status, content := s.explain(v, err)
	if err := v.showAs(status, content); err != nil {
		http.Error(v.w, http.StatusText(status), status)
	}
}

func (s *site) explain(v *visit, err error) (int, templ.Component) {
	problem, ok := errors.AsType[*change.Problem](err)
	if !ok {
		s.Log.ErrorContext(v.ctx(), "page failed", "path", v.r.URL.Path, "error", err)
		v.Title = "Something went wrong"
		return http.StatusInternalServerError, web.Message(v.Title, "The server could not make this page. The cause is in its log.", nil)
	}
	text := sentence(problem.Message)
	switch problem.Kind {
	case change.Invalid:
		v.Title = "That needs a correction"
		v.offer("Read the search help", "/help")
		return http.StatusBadRequest, web.Message(v.Title, text, v.waysOn)
	case change.NotFound:
		v.Title = "Not found"
		if v.Repo != nil {
			v.offer("Browse the pull requests of "+v.Repo.Name, v.SearchIn(v.Repo.Name))
		}
		v.offer("Go to the home page", "/")
		return http.StatusNotFound, web.Message(v.Title, text, v.waysOn)
	}
	v.w.Header().Set("Retry-After", retrySeconds)
	if len(v.Repos) > 0 && !s.Searcher.Status().Ready {
		return http.StatusServiceUnavailable, s.building(v)
	}
	s.Log.WarnContext(v.ctx(), "page unavailable", "path", v.r.URL.Path, "error", err)
	v.Title = "Unavailable for the moment"
	return http.StatusServiceUnavailable, web.Message(v.Title, text, []web.Link{{Label: "Try again", Href: localPath(v.r.URL.RequestURI())}})
}

// building reloads by a header, which needs no script.
func (s *site) building(v *visit) templ.Component {
	status := s.Searcher.Status()
	v.Title = "Building the search index"
	v.w.Header().Set("Refresh", retrySeconds)
	return web.Building(status.Done, status.Total)
}

func (s *site) unknownPath(v *visit) error {
	if path := v.r.URL.EscapedPath(); strings.HasSuffix(path, "/") {
		address := *v.r.URL
		address.Path, address.RawPath = strings.TrimRight(address.Path, "/"), strings.TrimRight(address.RawPath, "/")
		return v.redirect(localPath(address.RequestURI()))
	}
	segments := strings.Split(strings.TrimPrefix(change.CleanText(v.r.URL.Path), "/"), "/")
	if len(segments) > 2 {
		if repo := v.Find(segments[0] + "/" + segments[1]); repo != nil {
			v.enter(repo)
		}
	}
	if last := web.Shorten(segments[len(segments)-1], 80); last != "" {
		v.offer("Search for “"+last+"”", web.SearchPath(last))
	}
	return change.Problemf(change.NotFound, "There is no page at this address")
}

// localPath keeps a path from a request on this site: a browser would read "//host" as another one.
func localPath(path string) string { return "/" + strings.TrimLeft(path, `/\`) }

// sentence suits a message written for a terminal to a page. It leaves alone a first word that is a name or syntax.
func sentence(message string) string {
	message = web.Shorten(message, messageLength)
	if first, _, _ := strings.Cut(message, " "); first != "" && strings.IndexFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) < 0 {
		message = string(unicode.ToUpper(rune(first[0]))) + message[1:]
	}
	if strings.HasSuffix(message, ".") || strings.HasSuffix(message, "?") {
		return message
	}
	return message + "."
}
