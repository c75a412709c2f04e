package search

import "github.com/mergedex/mergedex/internal/change"

// Request asks for one page of results.
type Request struct {
	Query      string
	Limit      int // Zero for the default.
	Cursor     string
	Facets     []string
	FacetLimit int  // Values for each facet: zero for the default, -1 for all.
	Strict     bool // Never widen.
}

// Result is one page of results.
type Result struct {
	Total      int
	Hits       []Hit
	NextCursor string
	Facets     []Facet // In the order asked for.
	Relaxed    bool    // The search was widened.
	Exact      int     // How many of Total match as typed.
	Corrected  string  // The query respelt, if that is how it was widened.
	Hints      []Hint
	Jump       string // The page to open instead, when the query names one.
}

// Hit is one result.
type Hit struct {
	change.Summary
	TitleSpans []Span
	Snippet    []Span // Empty when there is no text beyond the title.
}

// Span is a run of plain text.
type Span struct {
	Text  string
	Match bool
}

// Hint points out a likely slip.
type Hint struct {
	Text  string
	Query string // What was probably meant; may be empty.
}

// Facet counts the results by one property.
type Facet struct {
	Name   string
	Values []FacetValue
}

// FacetValue is how many results there would be with this as the facet's only value.
type FacetValue struct {
	Value    string
	Count    int
	Selected bool
	Query    string // The query with this value toggled.
}

// Suggestion completes what is in the search box.
type Suggestion struct {
	Kind   string // "qualifier", "value" or "pull".
	Label  string
	Detail string
	Query  string // The whole text for the box; empty for a pull request.
	Path   string // The page of a pull request.
}
