package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mergedex/mergedex/internal/http/wire"
)

const (
	unknown       = "unknown"
	widestAuthor  = 18
	widestShipped = 24
)

// Results is a table of pull requests. It names their repositories only if they differ.
func Results(hits []wire.Hit, maxWidth int) string {
	if len(hits) == 0 {
		return ""
	}
	mixed := slices.ContainsFunc(hits, func(hit wire.Hit) bool { return hit.Repo != hits[0].Repo })
	rows := [][]string{{"PR", "MERGED", "AUTHOR", "SHIPPED", "TITLE"}}
	for _, hit := range hits {
		name, author, shipped := numberOf(hit.Summary), cmp.Or(wire.Value(hit.Author), unknown), shippedVersions(hit.Summary)
		if mixed {
			name = hit.Repo + name
		}
		if maxWidth > 0 {
			author, shipped = cut(author, widestAuthor), cut(shipped, min(widestShipped, maxWidth/6+1))
		}
		title := titleOf(hit.Summary)
		if hit.Reverted {
			title = "[reverted] " + title
		}
		rows = append(rows, []string{name, formatTime(hit.MergedAt, time.DateOnly), author, shipped, title})
	}
	return Table(rows, maxWidth)
}

// Facets lists the counts of the named facets, one facet on each line.
func Facets(names []string, facets map[string][]wire.Count) string {
	rows := wire.Map(names, func(name string) []string {
		values := list(facets[strings.ToLower(name)], func(c wire.Count) string { return c.Value + " " + strconv.Itoa(c.Count) })
		return []string{name + ":", values}
	})
	return Table(rows, 0)
}

func numberOf(pull wire.Summary) string {
	if pull.Number == nil {
		return "@" + wire.Value(pull.Entry)
	}
	return number(*pull.Number)
}

func number(n int) string { return "#" + strconv.Itoa(n) }

func titleOf(pull wire.Summary) string { return cmp.Or(wire.Value(pull.Title), "(title not recorded)") }

// shippedVersions falls back on a prerelease for a change that no stable version has yet.
func shippedVersions(pull wire.Summary) string {
	var versions []string
	for _, shipment := range pull.ShippedIn {
		if !shipment.Reverted {
			versions = append(versions, shipment.Version)
		}
	}
	if len(pull.ShippedIn) == 0 && !pull.Reverted {
		versions = append(versions, wire.Value(pull.FirstRelease))
	}
	return cmp.Or(strings.Join(versions, " "), "-")
}

func formatTime(t *time.Time, layout string) string {
	if t == nil {
		return unknown
	}
	return t.UTC().Format(layout)
}

func list[T any](items []T, format func(T) string) string {
	return strings.Join(wire.Map(items, format), ", ")
}
