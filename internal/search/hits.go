package search

import (
	"context"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/history"
	"github.com/mergedex/mergedex/internal/index"
	"github.com/mergedex/mergedex/internal/message"
	"github.com/mergedex/mergedex/internal/query"
)

func (s *Searcher) hits(ctx context.Context, parsed query.And, found *index.Result) ([]Hit, error) {
	pulls, err := s.reader.Texts(ctx, found.IDs)
	if err != nil {
		return nil, err
	}
	searched := parsed.Values("in")
	hits := make([]Hit, len(pulls))
	for i := range pulls {
		pull := &pulls[i]
		inTitle := found.Marker.Marks(pull.Title)
		hits[i] = Hit{Summary: pull.Summary, TitleSpans: spans(pull.Title, inTitle), Snippet: snippet(pull, found.Marker, inTitle, searched)}
	}
	return hits, nil
}

// source is a text that a snippet may be cut from. Reading it takes work, which is often not needed.
type source struct {
	part string // As in: names it.
	read func() string
}

func sourcesOf(pull *history.Pull) []source {
	var sources []source
	if pull.Note != nil {
		sources = append(sources, source{"note", func() string { return pull.Note.Text }})
	}
	if pull.Body != "" {
		sources = append(sources, source{"body", func() string { return message.Presentable(pull.Body) }})
	}
	for _, commit := range pull.Commits {
		sources = append(sources, source{"commits", func() string {
			return strings.TrimPrefix(index.CommitText(commit), pull.Title)
		}})
	}
	return sources
}

// snippet shows the passage that adds most to the title. With no match it shows how the record's text begins.
func snippet(pull *history.Pull, marker *index.Marker, inTitle []index.Mark, searched []string) []Span {
	var best passage
	for _, from := range sourcesOf(pull) {
		text := strings.TrimSpace(from.read())
		if text == "" || text == pull.Title {
			continue
		}
		next := passage{text: text}
		if searched == nil || slices.ContainsFunc(searched, func(part string) bool { return strings.EqualFold(part, from.part) }) {
			next = bestPassage(text, marker.Marks(text), inTitle)
		}
		if best.text == "" || next.worth > best.worth {
			best = next
		}
		if marker.Idle() {
			break
		}
	}
	return best.spans()
}
