// Package site serves the pages. Each handler reads what its page shows, and package web draws it.
package site

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/mergedex/mergedex/internal/catalog/compare"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/store"
	"github.com/mergedex/mergedex/web"
)

// Config is what the site reads from.
type Config struct {
	Reader   *store.Reader
	Searcher *search.Searcher
	Comparer *compare.Comparer
	BaseURL  string // Starts every absolute link. A request's Host header never does.
	Log      *slog.Logger
}

type site struct {
	Config
	assets  *web.Assets
	subPath subPath
}

// New serves every path but the API's, the probes' and the metrics'.
func New(config Config) http.Handler {
	config.BaseURL = strings.TrimSuffix(config.BaseURL, "/")
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &site{Config: config, assets: web.LoadAssets(), subPath: subPathOf(config.BaseURL)}

	router := chi.NewRouter()
	router.Use(secure, keepTypedPunctuation, middleware.GetHead)
	router.NotFound(s.handle(s.unknownPath))
	for _, asset := range s.assets.All() {
		router.Get(asset.Path, serveAsset(asset))
	}
	router.Get("/robots.txt", s.robots)
	router.Get("/-/suggestions", s.suggestions)

	// An owner may have any name, "search" and "api" included. So each of the site's own pages has one segment
	// or is under "/-/", and the short links are told from repositories by ownerAndName.
	for pattern, handler := range map[string]page{
		"/":               s.home,
		"/search":         s.search,
		"/help":           s.help,
		"/api":            s.reference,
		"/feed.atom":      s.feed,
		"/opensearch.xml": s.openSearch,
		"/sitemap.xml":    s.sitemapIndex,
		"/{owner}/{name}": s.ownerAndName,

		"/{owner}/{name}/issues/{number}":   s.issue,
		"/{owner}/{name}/-/issues/{number}": s.issue,
	} {
		router.Get(pattern, s.handle(handler))
	}
	for pattern, handler := range s.repoPages() {
		router.Get("/{owner}/{name}"+pattern, s.handle(inRepo(handler)))
	}
	return router
}

func (s *site) repoPages() map[string]page {
	return map[string]page{
		"/pull/{number}":             s.pull,
		"/pull/{number}/files":       s.files,
		"/pull/{number}/commits":     s.commits,
		"/pull/{number}/message.txt": s.rawMessage,
		"/pull/{number}/badge.svg":   s.badge,
		"/entry/{entry}":             s.pull,
		"/entry/{entry}/files":       s.files,
		"/entry/{entry}/commits":     s.commits,
		"/entry/{entry}/message.txt": s.rawMessage,
		"/commit/{sha}":              s.commit,
		"/batches":                   s.batches,
		"/batch/{id}":                s.batch,
		"/sigs":                      s.sigs,
		"/sig/{sig}":                 s.sig,
		"/author/{login}":            s.author,
		"/releases":                  s.releases,
		"/releases/tag/*":            s.release,
		"/compare":                   s.compareForm,
		"/compare/*":                 s.compare,
		"/release-notes/*":           s.notes,
		"/sitemap.xml":               s.sitemap,

		// The forges' other addresses, so that changing the host name in a link opens it here.
		"/pulls":                       s.forgePulls,
		"/search":                      s.forgePulls,
		"/tags":                        s.releases,
		"/pull/{number}/*":             s.forgePull,
		"/pulls/{number}":              s.forgePull,
		"/pulls/{number}/*":            s.forgePull,
		"/merge_requests/{number}":     s.forgePull,
		"/-/merge_requests/{number}":   s.forgePull,
		"/-/merge_requests/{number}/*": s.forgePull,
		"/-/commit/{sha}":              s.commit,
		"/-/compare/*":                 s.compare,
		"/-/tags/*":                    s.release,
	}
}
