package web

import (
	"regexp"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/http/markdown"
	"github.com/mergedex/mergedex/internal/search"
)

// titlePart is a run of a title that is drawn one way.
type titlePart struct {
	search.Span
	code bool
}

var codeSpan = regexp.MustCompile("``[^`](?:`?[^`])*``|`[^`]+`")

// TitleOf is a change's title as plain text, or says that it has none on record.
func TitleOf(record *change.Summary) string {
	if strings.TrimSpace(record.Title) == "" {
		return "Title not recorded"
	}
	return markdown.Emoji(record.Title)
}

// plain is a text with nothing highlighted, on one line of at most limit characters.
func plain(text string, limit int) []search.Span { return []search.Span{{Text: Shorten(text, limit)}} }

// titleParts reads the only markup that forges honour in a title: code spans and emoji.
// A highlight may start or end inside a code span, so the spans are cut wherever one opens or closes.
func titleParts(spans []search.Span) []titlePart {
	var whole strings.Builder
	for _, span := range spans {
		whole.WriteString(span.Text)
	}
	codes := codeSpan.FindAllStringIndex(whole.String(), -1)
	var parts []titlePart
	at := 0
	for _, span := range spans {
		for end := at + len(span.Text); at < end; {
			for len(codes) > 0 && codes[0][1] <= at {
				codes = codes[1:]
			}
			stop, inCode := end, len(codes) > 0 && codes[0][0] <= at
			if inCode {
				stop = min(end, codes[0][1])
			} else if len(codes) > 0 {
				stop = min(end, codes[0][0])
			}
			text := whole.String()[at:stop]
			if inCode {
				text = strings.Trim(text, "`")
			} else {
				text = markdown.Emoji(text)
			}
			if text != "" {
				parts = append(parts, titlePart{Span: search.Span{Text: text, Match: span.Match}, code: inCode})
			}
			at = stop
		}
	}
	return parts
}
