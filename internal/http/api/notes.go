package api

import (
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/mergedex/mergedex/internal/catalog/notes"
	"github.com/mergedex/mergedex/internal/http/wire"
)

type notesParams struct {
	RangeParams
	Format string `query:"format" enum:"json,markdown,relnotes" default:"json" doc:"json (the default), markdown, or relnotes for the JSON that relnotes.k8s.io loads."`
}

// relnotes is keyed by pull request number.
type relnotes map[string]wire.Relnote

func (h *handlers) routeNotes(r *registry) {
	getRaw(r, operation{
		id: "get-release-notes", path: repoPath + "/release-notes/" + rangeTail,
		example: repoPath + "/release-notes/{range}?format=markdown",
		summary: "Get the release notes of a range",
		description: "What requires action first, then by kind and SIG. Each change appears once, a backport under " +
			"its original's number. Changes reverted within the range are listed apart.",
	}, formats{
		jsonMediaType:   {Schema: &huma.Schema{AnyOf: []*huma.Schema{mediaOf[wire.Notes](r).Schema, mediaOf[relnotes](r).Schema}}},
		"text/markdown": {Schema: &huma.Schema{Type: huma.TypeString}},
	}, h.releaseNotes)
}

func (h *handlers) releaseNotes(w http.ResponseWriter, r *http.Request, in *notesParams) error {
	changes, err := h.resolveRange(r.Context(), in.RangeParams)
	if err != nil {
		return err
	}
	written, err := h.Comparer.Notes(r.Context(), changes)
	if err != nil {
		return err
	}
	switch in.Format {
	case "markdown":
		w.Header().Set("Content-Type", "text/markdown; charset=utf-8")
		_, err = io.WriteString(unfailing{w}, written.Markdown())
		return err
	case "relnotes":
		w.Header().Set("Content-Type", jsonMediaType)
		return writeJSON(w, newRelnotes(written, h.BaseURL))
	default:
		w.Header().Set("Content-Type", jsonMediaType)
		return writeJSON(w, newNotes(written))
	}
}

func newNotes(written *notes.Notes) wire.Notes {
	newGroup := func(group notes.Group) wire.NoteGroup {
		return wire.NoteGroup{SIG: wire.Known(group.SIG), Entries: wire.Map(group.Entries, newNoteEntry)}
	}
	return wire.Notes{
		Repo: written.Repo.Name, From: written.From, To: written.To,
		ActionRequired: wire.Map(written.ActionRequired, newNoteEntry),
		Sections: wire.Map(written.Sections, func(section notes.Section) wire.NoteSection {
			return wire.NoteSection{Kind: wire.Known(section.Kind), Title: section.Title, Groups: wire.Map(section.Groups, newGroup)}
		}),
		Reverted: wire.Map(written.Reverted, newNoteEntry),
	}
}

func newNoteEntry(entry notes.Entry) wire.NoteEntry {
	return wire.NoteEntry{
		Text: entry.Text, FromTitle: entry.FromTitle, ActionRequired: entry.ActionRequired,
		Via: wire.NeverNull(entry.Via), Pull: wire.NewSummary(entry.Pull),
	}
}

func newRelnotes(written *notes.Notes, baseURL string) relnotes {
	byNumber := relnotes{}
	for _, entry := range written.Entries() {
		pull := entry.Pull
		note := wire.Relnote{
			Commit: pull.Commit, Text: entry.Text, Markdown: entry.Markdown(), Author: pull.Author,
			PRURL: pull.PullURL(pull.Number), PRNumber: pull.Number,
			SIGs: wire.Map(pull.SIGs, sigName), Kinds: pull.Kinds, Areas: pull.Areas,
			Feature: slices.Contains(pull.Kinds, "feature"), ActionRequired: entry.ActionRequired,
		}
		if note.PRURL == "" {
			note.PRURL = baseURL + pull.Path()
		}
		if site := pull.SiteURL(); site != "" && pull.Author != "" {
			note.AuthorURL = site + "/" + url.PathEscape(pull.Author)
		}
		byNumber[strconv.Itoa(pull.Number)] = note
	}
	return byNumber
}
