package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// tone is how good a piece of news is. It is also a CSS class.
type tone string

const (
	good    tone = "good"
	warn    tone = "warn"
	bad     tone = "bad"
	neutral tone = "plain"
)

// phrase is text in which versions can be told apart, so that a page can link them.
type phrase []phrasePart

type phrasePart struct {
	text      string
	isVersion bool
}

func words(text string) phrase { return phrase{{text: text}} }

// then adds words, and after them any versions with commas between.
func (p phrase) then(text string, versions ...string) phrase {
	p = append(slices.Clone(p), phrasePart{text: text})
	for i, version := range versions {
		if i > 0 {
			p = append(p, phrasePart{text: ", "})
		}
		p = append(p, phrasePart{text: version, isVersion: true})
	}
	return p
}

func (p phrase) String() string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.text)
	}
	return text.String()
}

// arrival words one shipment. The verdict, the journey, the badge and the rows all use it, so they cannot disagree.
func arrival(shipment change.Shipment) (phrase, tone) {
	if shipment.Reverted {
		return phrase{}.then("reverted in ", shipment.Version), bad
	}
	said := phrase{}.then("in ", shipment.Version)
	if shipment.Partial {
		said = phrase{}.then("partly in ", shipment.Version)
	}
	switch {
	case shipment.RemovedIn != "":
		return said.then(", removed in ", shipment.RemovedIn), warn
	case !shipment.RemovedBy.IsZero():
		return said.then(", since reverted"), warn
	case shipment.Partial:
		return said, warn
	}
	return phrase{}.then("", shipment.Version), good
}

// Verdict answers "did it ship?" once, for the page, its previews, the feed and the badge.
type Verdict struct {
	headline phrase
	remark   string // What the reader must also know.
	tone     tone
}

// shipments sorts a change's shipments by what became of them.
type shipments struct {
	kept     []string // Versions that have it whole, on a line that still does.
	limited  []phrase // Those that have a part, or whose line lost it later.
	canceled []string // Versions that hold its revert too.
}

func shipmentsOf(all []change.Shipment) shipments {
	var sorted shipments
	for _, shipment := range all {
		switch said, news := arrival(shipment); news {
		case good:
			sorted.kept = append(sorted.kept, shipment.Version)
		case warn:
			sorted.limited = append(sorted.limited, said)
		default:
			sorted.canceled = append(sorted.canceled, shipment.Version)
		}
	}
	return sorted
}

// where gives "in v1.10.0; in v1.9.4, removed in v1.9.5", or nothing if no version has the change.
func (s shipments) where() phrase {
	var said phrase
	if len(s.kept) > 0 {
		said = said.then("in ", s.kept...)
	}
	for _, limited := range s.limited {
		if len(said) > 0 {
			said = said.then("; ")
		}
		said = append(said, limited...)
	}
	return said
}

// VerdictOn judges a change. A version that also holds its revert does not count as shipping it.
func VerdictOn(record *change.Summary) Verdict {
	sorted := shipmentsOf(record.ShippedIn)
	switch where := sorted.where(); {
	case len(where) > 0:
		verdict := Verdict{headline: append(words("Shipped "), where...), remark: remarkOn(record, sorted), tone: good}
		if len(sorted.kept) == 0 {
			verdict.tone = warn
		}
		return verdict
	case len(sorted.canceled) > 0:
		verdict := Verdict{headline: phrase{}.then("Merged and reverted in ", sorted.canceled...), tone: bad}
		if !record.Reverted && len(record.Restorers) > 0 {
			verdict.remark = "It was later restored by " + labelList(record.Forge, record.Restorers) + "."
		}
		return verdict
	case record.Reverted:
		return Verdict{headline: words("Merged, then reverted"), tone: bad}
	case record.FirstRelease != "":
		return Verdict{phrase{}.then("In the pre-release ", record.FirstRelease), "No recorded stable release has it.",
			neutral}
	case len(record.ComponentReleases) > 0:
		shipped := phrase{}.then("Shipped in ", record.ComponentReleases...)
		return Verdict{shipped, "No release of the main series has it.", good}
	case record.Unreleased:
		return Verdict{words("Merged, in no recorded release"), "No version tag in this history contains it.", neutral}
	}
	return Verdict{words("Release unknown"), "Its history was recorded without version tags that could tell.", neutral}
}

func remarkOn(record *change.Summary, sorted shipments) string {
	var remarks []string
	if len(sorted.canceled) > 0 {
		remarks = append(remarks, "Both merged and reverted in "+strings.Join(sorted.canceled, ", ")+".")
	} else if record.Reverted {
		remarks = append(remarks, "It was later reverted.")
	}
	if len(record.MissingFrom) > 0 {
		lines := strings.Join(record.MissingFrom, ", ")
		remarks = append(remarks, "No backport found for "+lines+", although an older line has it.")
	}
	return strings.Join(remarks, " ")
}

// String gives the verdict as sentences.
func (v Verdict) String() string { return strings.TrimSpace(v.headline.String() + ". " + v.remark) }

// Synopsis describes a change in a few plain sentences, for previews and feeds.
func Synopsis(record *change.Summary) string {
	var text strings.Builder
	text.WriteString(VerdictOn(record).String())
	if !record.MergedAt.IsZero() {
		fmt.Fprintf(&text, " Merged on %s.", day(record.MergedAt))
	}
	if record.Note != nil {
		text.WriteString(" " + Shorten(record.Note.Text, rowNoteLength))
	}
	return text.String()
}
