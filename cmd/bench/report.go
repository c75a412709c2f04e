package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const notMeasured = "not measured"

// report is the table of targets, then the tables of detail.
type report struct {
	targets [][]string
	details []string
}

// quantity is a time or a size. Zero means that it was not measured.
type quantity struct {
	value float64
	text  string
}

func duration(d time.Duration) quantity {
	switch seconds := d.Seconds(); {
	case d == 0:
		return quantity{text: notMeasured}
	case d >= time.Second:
		return quantity{seconds, fmt.Sprintf("%.1f s", seconds)}
	case d >= 100*time.Millisecond:
		return quantity{seconds, fmt.Sprintf("%.0f ms", seconds*1e3)}
	default:
		return quantity{seconds, fmt.Sprintf("%.2f ms", seconds*1e3)}
	}
}

func size(bytes int64) quantity {
	if bytes == 0 {
		return quantity{text: notMeasured}
	}
	return quantity{float64(bytes), fmt.Sprintf("%.0f MB", float64(bytes)/1e6)}
}

func (r *report) add(measure, ours, other, result, target string, met bool) {
	verdict := "**missed**"
	switch {
	case ours == notMeasured || other == notMeasured:
		result, verdict = "", notMeasured
	case met:
		verdict = "met"
	}
	r.targets = append(r.targets, []string{measure, ours, other, result, target, verdict})
}

// faster holds when the other takes at least that many times as long.
func (r *report) faster(measure string, ours, other quantity, times float64) {
	ratio := other.value / ours.value
	r.add(
		measure, ours.text, other.text, fmt.Sprintf("%.2f× as fast", ratio), fmt.Sprintf("at least %g×", times),
		ratio >= times,
	)
}

// within holds when ours is at most that many times the other.
func (r *report) within(measure string, ours, other quantity, times float64) {
	ratio := ours.value / other.value
	r.add(
		measure, ours.text, other.text, fmt.Sprintf("%.2f× as much", ratio), fmt.Sprintf("at most %g×", times),
		ratio <= times,
	)
}

// under holds when ours is no more than the limit.
func (r *report) under(measure string, ours, limit quantity) {
	r.add(measure, ours.text, "", "", "at most "+limit.text, ours.value <= limit.value)
}

// detail adds a table, whose first row is its head.
func (r *report) detail(title string, rows [][]string) {
	r.details = append(r.details, "### "+title+"\n\n"+table(rows))
}

func (r *report) note(format string, args ...any) {
	r.details = append(r.details, fmt.Sprintf(format, args...)+"\n")
}

func (r *report) markdown(setting string) string {
	parts := []string{setting + "\n"}
	if len(r.targets) > 0 {
		parts = append(parts,
			table(append([][]string{{"Measure", "mergedex", "Against", "Result", "Target", "Verdict"}}, r.targets...)))
	}
	return strings.Join(append(parts, r.details...), "\n")
}

func table(rows [][]string) string {
	var out strings.Builder
	for _, row := range slices.Insert(slices.Clone(rows), 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return out.String()
}
