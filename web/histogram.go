package web

import (
	"fmt"
	"strconv"
	"time"
)

const (
	// mostMonths is the longest span drawn month by month. Past it bars would be too thin to hit.
	mostMonths = 144
	mostTicks  = 6
)

// Histogram is merges over time.
type Histogram struct {
	Bars []Bar // Oldest first, with no gaps.
}

// Bar is a month or a year. Its Link is the search for that period.
type Bar struct {
	Link
	Merges int
	Start  time.Time
	Tick   string // The label under it, if any.
}

// NewHistogram draws counts by month ("2018-01"). link gives the search for a month or a year ("2018").
func NewHistogram(months map[string]int, link func(period string) Link) Histogram {
	var first, last time.Time
	for month := range months {
		start, err := time.Parse("2006-01", month)
		if err != nil {
			continue
		}
		if first.IsZero() || start.Before(first) {
			first = start
		}
		if start.After(last) {
			last = start
		}
	}
	if !first.Before(last) {
		return Histogram{} // One bar says nothing.
	}
	period, label, step := "2006-01", "Jan 2006", 1
	if last.After(first.AddDate(0, mostMonths, 0)) {
		period, label, step = "2006", "2006", 12
		first = time.Date(first.Year(), 1, 1, 0, 0, 0, 0, time.UTC)
	}
	var bars []Bar
	for start := first; !start.After(last); start = start.AddDate(0, step, 0) {
		bar := Bar{Start: start}
		for month := range step {
			bar.Merges += months[start.AddDate(0, month, 0).Format("2006-01")]
		}
		if bar.Merges > 0 {
			bar.Link = link(start.Format(period))
		}
		bar.Label = start.Format(label)
		bars = append(bars, bar)
	}
	addTicks(bars)
	return Histogram{Bars: bars}
}

// addTicks labels Januaries, or months when there are too few of those, sparsely enough for a phone.
func addTicks(bars []Bar) {
	var candidates []*Bar
	layout, most := "2006", mostTicks
	// A label that starts in the last tenth would run off the edge.
	fitting := bars[:len(bars)-len(bars)/10]
	for i := range fitting {
		if bars[i].Start.Month() == time.January {
			candidates = append(candidates, &bars[i])
		}
	}
	if len(candidates) < 2 {
		candidates, layout, most = nil, "Jan 2006", mostTicks/2
		for i := range fitting {
			candidates = append(candidates, &bars[i])
		}
	}
	for i := 0; i < len(candidates); i += (len(candidates) + most - 1) / most {
		candidates[i].Tick = candidates[i].Start.Format(layout)
	}
}

func (h Histogram) peak() Bar {
	var peak Bar
	for _, bar := range h.Bars {
		if bar.Merges > peak.Merges {
			peak = bar
		}
	}
	return peak
}

// summary is the picture's text alternative.
func (h Histogram) summary() string {
	peak := h.peak()
	return fmt.Sprintf("Merges from %s to %s, peaking at %s in %s",
		h.Bars[0].Label, h.Bars[len(h.Bars)-1].Label, grouped(peak.Merges), peak.Label)
}

func percent(part, whole float64) string {
	return strconv.FormatFloat(100*part/whole, 'f', 2, 64) + "%"
}

// barHeight keeps the smallest count visible.
func barHeight(count, peak, height int) int { return max(2, count*height/peak) }
