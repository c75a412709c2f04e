package web

import (
	"fmt"
	"testing"
)

func TestHistogramBins(t *testing.T) {
	link := func(period string) Link { return Link{Href: period} }
	for name, c := range map[string]struct {
		months map[string]int
		bars   int
		last   string
	}{
		"nothing":       {nil, 0, ""},
		"one month":     {map[string]int{"2018-01": 4}, 0, ""},
		"gaps are kept": {map[string]int{"2017-11": 1, "2018-02": 5}, 4, "2018-02 Feb 2018 5"},
		"decades by quarter": {map[string]int{"1999-12": 1, "2018-10": 2, "2018-12": 3}, 77,
			"2018-10..2018-12 Oct–Dec 2018 5"},
		"a clock gone wrong": {
			map[string]int{"1970-01": 1, "2018-01": 2}, 97, "2018-01..2018-06 Jan–Jun 2018 2",
		},
	} {
		bars, last, ticks := NewHistogram(c.months, link).Wide, "", 0
		for _, bar := range bars {
			last = fmt.Sprintf("%s %s %d", bar.Href, bar.Label, bar.Merges)
			if bar.Tick != "" {
				ticks++
			}
		}
		if len(bars) != c.bars || last != c.last || ticks > mostTicks || len(bars) > 0 && ticks < 2 {
			t.Errorf("%s: %d bars with %d ticks, ending %q", name, len(bars), ticks, last)
		}
	}
}

func TestAPhoneGetsFewBarsThatHoldEveryMerge(t *testing.T) {
	for _, first := range []string{"2017-12", "2016-02", "2005-07", "1970-01"} {
		narrow := NewHistogram(map[string]int{first: 1, "2018-01": 2}, func(string) Link { return Link{} }).Narrow
		if len(narrow) > mostNarrowBars || narrow[0].Merges != 1 || narrow[len(narrow)-1].Merges != 2 {
			t.Errorf("from %s: %+v", first, narrow)
		}
	}
}
