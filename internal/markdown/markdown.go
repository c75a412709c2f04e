// Package markdown renders untrusted Markdown as HTML that is safe to put in a page.
package markdown

import (
	"html"

	"github.com/mergedex/mergedex/internal/history"
)

// Links gives the address for each kind of reference. A nil function or an empty address leaves the text unlinked.
type Links struct {
	Ref    func(history.Ref) string // An empty Repo means the repository of the text.
	User   func(login string) string
	Commit func(sha string) string
}

// Render gives sanitised HTML.
func Render(text string, _ Links) string { return "<pre>" + html.EscapeString(text) + "</pre>" }
