package web

import (
	"strings"
	"testing"

	"github.com/mergedex/mergedex/internal/search"
)

// drawn writes code as {code}, and a highlight as [match].
func drawn(spans []search.Span) string {
	var text strings.Builder
	for _, part := range titleParts(spans) {
		if part.Match {
			part.Text = "[" + part.Text + "]"
		}
		if part.code {
			part.Text = "{" + part.Text + "}"
		}
		text.WriteString(part.Text)
	}
	return text.String()
}

func TestTitlesShowCodeAndEmoji(t *testing.T) {
	for want, spans := range map[string][]search.Span{
		"Drop {--old} and {a`b}":     {{Text: "Drop `--old` and ``a`b``"}},
		"An odd ` stays":             {{Text: "An odd ` stays"}},
		"🌱 Use {a:bug:b}, :nothing:": {{Text: ":seedling: Use `a:bug:b`, :nothing:"}},
		"Use {dry-}{[run]} [now]": {{Text: "Use `dry-"}, {Text: "run", Match: true}, {Text: "` "},
			{Text: "now", Match: true}},
	} {
		if got := drawn(spans); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzTitleParts checks that a highlight anywhere loses nothing but backticks.
func FuzzTitleParts(f *testing.F) {
	f.Add("Drop `a` and ``b`c`` `", 7)
	f.Fuzz(func(t *testing.T, title string, cut int) {
		if cut < 0 || cut > len(title) || strings.Contains(title, ":") {
			return
		}
		var joined strings.Builder
		for _, part := range titleParts([]search.Span{{Text: title[:cut]}, {Text: title[cut:], Match: true}}) {
			joined.WriteString(part.Text)
		}
		if strings.ReplaceAll(joined.String(), "`", "") != strings.ReplaceAll(title, "`", "") {
			t.Errorf("%q became %q", title, joined.String())
		}
	})
}
