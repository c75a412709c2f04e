package git

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

const (
	branchPrefix = "refs/heads/"
	originPrefix = "refs/remotes/origin/"
	tagPrefix    = "refs/tags/"
)

// usualBranches are read in any repository.
var usualBranches = []string{"release-*", "release/*", "*-stable", "develop"}

// Refs is the branches and tags to read.
type Refs struct {
	Tips          []change.Tip
	DefaultBranch string
	TooLong       []string // Names past change.MaxNameBytes, which are left out.
}

// Tips lists the default branch, the maintenance branches, the branches that match a pattern, and all tags.
func (r *Repository) Tips(ctx context.Context, patterns []string) (found Refs, err error) {
	refs, err := r.commitRefs(ctx)
	if err != nil {
		return found, err
	}
	var tips []change.Tip
	branches := map[string]bool{}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		name, isTag := strings.CutPrefix(ref, tagPrefix)
		if !isTag {
			name = strings.TrimPrefix(strings.TrimPrefix(ref, branchPrefix), originPrefix)
		}
		switch {
		case len(name) > change.MaxNameBytes:
			found.TooLong = append(found.TooLong, name)
		case isTag:
			tips = append(tips, change.Tip{Name: name, Tag: true, SHA: refs[ref]})
		case name != "HEAD":
			branches[name] = true
		}
	}
	defaultBranch := r.defaultBranch(ctx, branches)
	if defaultBranch == "" {
		// A detached HEAD and no likely branch, as in the checkouts that CI systems make.
		head := r.setting(ctx, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")
		if head == "" {
			return found, errors.New("the repository has no commits on its default branch; check out or push one first")
		}
		defaultBranch = "HEAD"
		tips = append(tips, change.Tip{Name: defaultBranch, SHA: head})
	}
	wanted := slices.Concat(usualBranches, patterns)
	var others []change.Tip
	for _, name := range slices.Sorted(maps.Keys(branches)) {
		matches := func(pattern string) bool { return MatchBranch(pattern, name) }
		if name == defaultBranch || slices.ContainsFunc(wanted, matches) {
			tips = append(tips, change.Tip{Name: name})
		} else {
			others = append(others, change.Tip{Name: name, SHA: cmp.Or(refs[originPrefix+name], refs[branchPrefix+name])})
		}
	}
	settle := func() {
		for i, tip := range tips {
			if tip.SHA == "" {
				tips[i].SHA = r.furthest(ctx, refs[branchPrefix+tip.Name], refs[originPrefix+tip.Name])
			}
		}
	}
	settle()
	maintained, err := r.maintenanceBranches(ctx, tips, others)
	for _, name := range maintained {
		tips = append(tips, change.Tip{Name: name})
	}
	settle()
	found.Tips, found.DefaultBranch = change.SortedTips(tips), defaultBranch
	return found, err
}

// commitRefs maps each branch and tag to its commit. A tag of a tree or a file is left out.
func (r *Repository) commitRefs(ctx context.Context) (map[string]string, error) {
	listing, err := r.output(ctx, nil, "for-each-ref", "--format=%(objectname) %(refname)", branchPrefix, originPrefix,
		tagPrefix)
	if err != nil || listing == "" {
		return nil, err
	}
	peeled, err := r.output(ctx, []string{peelEach(listing)}, "cat-file",
		"--batch-check=%(objecttype) %(objectname) %(rest)")
	refs := map[string]string{}
	for line := range strings.Lines(peeled) {
		if fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3); len(fields) == 3 && fields[0] == "commit" {
			refs[change.CleanText(fields[2])] = fields[1]
		}
	}
	return refs, err
}

// peelEach asks, for each "hash name" line, for what a tag finally points to. Names hold no spaces.
func peelEach(listing string) string { return strings.ReplaceAll(listing, " ", "^{} ") }

func (r *Repository) defaultBranch(ctx context.Context, branches map[string]bool) string {
	head := strings.TrimPrefix(r.setting(ctx, "symbolic-ref", "--quiet", "HEAD"), branchPrefix)
	candidates := []string{head, "main", "master", "trunk"}
	if r.setting(ctx, "rev-parse", "--is-bare-repository") != "true" {
		// A work tree's HEAD is whatever its owner is working on.
		originHead := strings.TrimPrefix(r.setting(ctx, "symbolic-ref", "--quiet", originPrefix+"HEAD"), originPrefix)
		if !slices.Contains(candidates[1:], head) {
			candidates = append(candidates[1:], head)
		}
		candidates = append([]string{originHead}, candidates...)
	}
	for _, name := range candidates {
		if branches[name] {
			return name
		}
	}
	return ""
}

// furthest prefers origin's branch, unless the local one has all of it and more.
func (r *Repository) furthest(ctx context.Context, local, origin string) string {
	if origin == "" || local != "" && local != origin && r.setting(ctx, "merge-base", local, origin) == origin {
		return local
	}
	return origin
}

// MatchBranch is change.MatchName for a pattern that may start with "origin/", as `git branch -r` prints names so.
func MatchBranch(pattern, name string) bool {
	return change.MatchName(strings.TrimPrefix(pattern, "origin/"), name)
}
