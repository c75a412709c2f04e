package web

import (
	"fmt"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Verdict answers "did it ship?" once, for the page, its previews, the feed and the badge.
type Verdict struct {
	Lead     string   // "Shipped in"
	Versions []string // What the lead ends with, if anything.
	Remark   string   // What the reader must also know.
	Tone     string   // good, bad or plain.
}

// VerdictOn judges a pull request. A version that also holds its revert does not count as shipping it.
func VerdictOn(pull *change.Summary) Verdict {
	var shipped, undone []string
	for _, shipment := range pull.ShippedIn {
		if shipment.Reverted {
			undone = append(undone, shipment.Version)
		} else {
			shipped = append(shipped, shipment.Version)
		}
	}
	verdict := Verdict{Tone: "plain"}
	switch {
	case len(shipped) > 0:
		verdict = Verdict{Lead: "Shipped in", Versions: shipped, Tone: "good"}
		if len(undone) > 0 {
			verdict.Remark = "Both merged and reverted in " + strings.Join(undone, ", ") + "."
		} else if pull.Reverted {
			verdict.Remark = "It was later reverted."
		}
		if len(pull.MissingFrom) > 0 {
			verdict.Remark = strings.TrimSpace(verdict.Remark + " Missing from " + strings.Join(pull.MissingFrom, ", ") + ", although an older line has it.")
		}
	case len(undone) > 0:
		verdict = Verdict{Lead: "Merged and reverted in", Versions: undone, Tone: "bad"}
		if !pull.Reverted && len(pull.RestoredBy) > 0 {
			verdict.Remark = "It was later restored by " + numberList(pull.Forge, pull.RestoredBy) + "."
		}
	case pull.Reverted:
		verdict = Verdict{Lead: "Merged, then reverted", Tone: "bad"}
	case pull.FirstRelease != "":
		verdict.Lead, verdict.Versions = "In the pre-release", []string{pull.FirstRelease}
		verdict.Remark = "No recorded stable release has it."
	case pull.Unreleased:
		verdict.Lead, verdict.Remark = "Merged, in no recorded release", "No version tag in this history contains it."
	default:
		verdict.Lead, verdict.Remark = "Release unknown", "Its history was recorded without version tags that could tell."
	}
	return verdict
}

// String gives the verdict as sentences.
func (v Verdict) String() string {
	return strings.TrimSpace(strings.TrimSpace(v.Lead+" "+strings.Join(v.Versions, ", ")) + ". " + v.Remark)
}

// Synopsis describes a pull request in a few plain sentences, for previews and feeds.
func Synopsis(pull *change.Summary) string {
	var text strings.Builder
	text.WriteString(VerdictOn(pull).String())
	if !pull.MergedAt.IsZero() {
		fmt.Fprintf(&text, " Merged on %s.", day(pull.MergedAt))
	}
	if pull.Note != nil {
		text.WriteString(" " + Shorten(pull.Note.Text, rowNoteLength))
	}
	return text.String()
}

// citation is a Markdown link to a pull request, in which the title cannot become markup.
func citation(baseURL string, pull *change.Summary) string {
	var label strings.Builder
	for _, r := range Shorten(TitleOf(pull), rowTitleLength) {
		if strings.ContainsRune("\\`*_[]<>&~|$", r) {
			label.WriteByte('\\')
		}
		label.WriteRune(r)
	}
	if pull.Number != 0 {
		fmt.Fprintf(&label, " (%s)", pull.Ref())
	}
	return "[" + label.String() + "](" + baseURL + pull.Path() + ")"
}
