package notes

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

var (
	markdownSign = regexp.MustCompile(`[\\*\[\]<]|^[#>+-]`)
	bullet       = regexp.MustCompile(`^\s{0,3}[*+-]\s+`)
	codeOrRisk   = regexp.MustCompile("`[^`\n]+`|<https?://[^\\s<>]+>|\\\\.|<|!\\[")
)

// escape keeps plain text from being read as Markdown. Code spans are left, as titles use them on purpose.
func escape(text string) string {
	parts := strings.Split(text, "`")
	for i := range parts {
		if i%2 == 0 || i == len(parts)-1 {
			parts[i] = markdownSign.ReplaceAllString(parts[i], `\$0`)
		}
	}
	return strings.Join(parts, "`")
}

// Markdown writes the notes as a changelog.
func (n *Notes) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s %s\n\n", escape(n.Repo.Name), escape(n.To))
	switch empty := len(n.ActionRequired)+len(n.Sections)+len(n.Reverted) == 0; {
	case empty:
		out.WriteString("No pull request brought a new change in this range.\n\n")
	case n.From != "":
		fmt.Fprintf(&out, "Changes since %s.\n\n", escape(n.From))
	}
	n.writeList(&out, "## Action required", n.ActionRequired)
	for _, section := range n.Sections {
		fmt.Fprintf(&out, "## %s\n\n", section.Title)
		for _, group := range section.Groups {
			var heading string
			switch {
			case group.SIG != "":
				heading = "### SIG " + escape(group.SIG)
			case len(section.Groups) > 1:
				heading = "### SIG unknown"
			}
			n.writeList(&out, heading, group.Entries)
		}
	}
	n.writeList(&out, "## Merged, then reverted", n.Reverted)
	return strings.TrimSuffix(out.String(), "\n")
}

func (n *Notes) writeList(out *strings.Builder, heading string, entries []Entry) {
	if len(entries) == 0 {
		return
	}
	if heading != "" {
		out.WriteString(heading + "\n\n")
	}
	for _, entry := range entries {
		out.WriteString("- " + strings.ReplaceAll(strings.ReplaceAll(entry.Markdown(), "\n", "\n  "), "\n  \n", "\n\n") + "\n")
	}
	out.WriteString("\n")
}

// Markdown is the entry's text with its credit, fit to be one item of a list.
func (e *Entry) Markdown() string {
	lines := strings.Split(e.Text, "\n")
	bullets, fenced := 0, false
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		if !fenced {
			lines[i] = neutralise(line)
		}
		if bullet.MatchString(line) {
			bullets++
		}
	}
	if fenced {
		lines = append(lines, "```")
	}
	credit := " (" + e.credit() + ")"
	switch isList := bullet.MatchString(lines[0]); {
	case isList && bullets > 1:
		// A note that is a list needs a line to hang from.
		return escape(e.Pull.Title) + credit + "\n" + strings.Join(lines, "\n")
	case isList:
		lines[0] = bullet.ReplaceAllString(lines[0], "")
	}
	// The credit ends the first paragraph, where it cannot fall into a list or a code block.
	end := 1
	for end < len(lines) && strings.TrimSpace(lines[end]) != "" && !bullet.MatchString(lines[end]) && !strings.Contains(lines[end], "```") {
		end++
	}
	lines[end-1] = strings.TrimRight(lines[end-1], " ") + credit
	return strings.Join(lines, "\n")
}

// neutralise keeps HTML and images in a note as text wherever the changelog is published.
func neutralise(line string) string {
	return codeOrRisk.ReplaceAllStringFunc(line, func(match string) string {
		switch match {
		case "<":
			return `\<`
		case "![":
			return `!\[`
		}
		return match
	})
}

func (e *Entry) credit() string {
	parts := []string{link(e.Pull.Upstream, e.Pull.Number)}
	if e.Pull.Author != "" {
		parts = append(parts, "@"+escape(e.Pull.Author))
	}
	for _, number := range e.Via {
		parts = append(parts, "via "+link(e.Pull.Upstream, number))
	}
	return strings.Join(parts, ", ")
}

func link(upstream change.Upstream, number int) string {
	label := upstream.Forge.PullSign() + strconv.Itoa(number)
	if url := upstream.PullURL(number); url != "" {
		return "[" + label + "](" + url + ")"
	}
	return label
}
