package code

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/search"
	"github.com/mergedex/mergedex/internal/search/query"
)

// sweepingLines is the size past which a change is no follow-up, and costs too much to unpack for every page.
const sweepingLines = 5000

// followUps finds the changes that rewrote lines which this one added.
//
// It takes the next page of changes to the same files on the same branch, and carries the numbers of the added lines
// through each diff in turn, like blame run forwards. A removed line counts only if both its number and its text agree,
// so a change that the page lacks can hide a follow-up but hardly invent one.
func (a *Answers) followUps(ctx context.Context, repo change.Repo, record *change.Record) ([]Related, error) {
	if record.Stats == nil || record.Stats.Added == 0 || record.Branch == "" {
		return nil, nil
	}
	diff, err := a.reader.Diff(ctx, record.ID())
	if err != nil {
		return nil, err
	}
	files, paths := addedLines(diff)
	if len(paths) == 0 {
		return nil, nil
	}
	hits, err := a.oldestFirst(
		ctx, query.Term("repo", repo.Name), query.Term("base", record.Branch), anyOf("path", paths),
		query.Term("merged", ">="+record.MergedAt.Format(time.RFC3339)),
	)
	if err != nil {
		return nil, err
	}
	hits = slices.DeleteFunc(hits, func(hit search.Hit) bool {
		return hit.ID() == record.ID() || hit.Stats == nil || hit.Stats.Added+hit.Stats.Removed > sweepingLines
	})
	ids := make([]change.ID, len(hits))
	for i, hit := range hits {
		ids[i] = hit.ID()
	}
	packed, err := a.reader.Diffs(ctx, ids)
	if err != nil {
		return nil, err
	}
	var related []Related
	for i := 0; i < len(hits) && len(related) < mostRelated; i++ {
		later, err := packed[i].Unpack()
		if err != nil {
			return nil, err
		}
		rewritten := files.follow(later)
		if len(rewritten) > 0 && !isSelfOrLinked(record, &hits[i].Summary) {
			related = append(related, Related{hits[i].Summary, followUpReason(rewritten)})
		}
	}
	return related, nil
}

func followUpReason(rewritten map[string]int) string {
	paths := slices.Sorted(maps.Keys(rewritten))
	where := slices.MaxFunc(paths, func(a, b string) int { return cmp.Compare(rewritten[a], rewritten[b]) })
	if rewritten[where] == 1 {
		return "Later changed a line that this added to " + where
	}
	return fmt.Sprintf("Later changed %d lines that this added to %s", rewritten[where], where)
}

// trackedFiles holds, by path, the lines of a change that are still there.
type trackedFiles map[string]trackedLines

// trackedLines are in the order of the file.
type trackedLines []trackedLine

type trackedLine struct {
	number int // At present.
	text   string
}

// addedLines also gives the values of path: for the files, those with most new lines first.
func addedLines(diff change.Diff) (files trackedFiles, paths []string) {
	files = trackedFiles{}
	largest := slices.SortedStableFunc(
		slices.Values(diff.Files), func(a, b change.FileDiff) int { return b.Added - a.Added })
	for _, file := range largest {
		var lines trackedLines
		for _, hunk := range file.Hunks {
			lines, _ = lines.after(hunk, true)
		}
		if len(lines) > 0 {
			files[file.Path], paths = lines, append(paths, "/"+file.Path)
		}
		if len(paths) == mostValues {
			break
		}
	}
	return files, paths
}

// follow moves the lines through a later diff, and counts by file those that it removed.
func (f trackedFiles) follow(later change.Diff) map[string]int {
	rewritten := map[string]int{}
	for _, file := range later.Files {
		formerPath := cmp.Or(file.OldPath, file.Path)
		lines := f[formerPath]
		delete(f, formerPath)
		if len(lines) == 0 || file.Omitted != "" {
			continue
		}
		for _, hunk := range file.Hunks {
			var removed int
			lines, removed = lines.after(hunk, false)
			if removed > 0 {
				rewritten[file.Path] += removed
			}
		}
		f[file.Path] = lines
	}
	return rewritten
}

// after applies one hunk. With the hunks before it applied, it starts at NewStart on both sides.
// If adopt is set, the lines that it adds are tracked too, except those that are only spacing and brackets.
func (t trackedLines) after(hunk change.Hunk, adopt bool) (kept trackedLines, removed int) {
	before := max(hunk.NewStart, 1)
	now := before
	above, _ := slices.BinarySearchFunc(t, before, func(line trackedLine, number int) int { return line.number - number })
	kept, rest := slices.Clone(t[:above]), t[above:]
	for _, line := range hunk.Lines {
		sign, text := line[0], line[1:]
		isTracked := sign == '+' && adopt && strings.ContainsFunc(text, isWordPart)
		if sign != '+' {
			if len(rest) > 0 && rest[0].number == before {
				isTracked, rest = rest[0].text == text, rest[1:]
			}
			before++
		}
		switch {
		case isTracked && sign == '-':
			removed++
		case isTracked:
			kept = append(kept, trackedLine{now, text})
		}
		if sign != '-' {
			now++
		}
	}
	for _, line := range rest {
		kept = append(kept, trackedLine{line.number + now - before, line.text})
	}
	return kept, removed
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
