package web

import (
	"slices"

	"github.com/mergedex/mergedex/internal/change"
)

// Fix is where one repository's fixes for an issue shipped.
type Fix struct {
	Repo    string
	Verdict Verdict
}

// FixesOf answers "fixed in which versions" for each repository that has a fix.
func FixesOf(fixers []change.Summary) []Fix {
	var repos []string
	for i := range fixers {
		if !slices.Contains(repos, fixers[i].Repo) {
			repos = append(repos, fixers[i].Repo)
		}
	}
	fixes := make([]Fix, len(repos))
	for i, repo := range repos {
		own := slices.DeleteFunc(slices.Clone(fixers), func(pull change.Summary) bool { return pull.Repo != repo })
		fixes[i] = Fix{Repo: repo, Verdict: fixVerdict(own)}
	}
	return fixes
}

// fixVerdict joins the verdicts on one repository's fixes for an issue.
func fixVerdict(fixers []change.Summary) Verdict {
	var shipped, prereleases []string
	var standing, unreleased, shippedThenReverted bool
	for i := range fixers {
		pull := &fixers[i]
		switch verdict := VerdictOn(pull); verdict.Tone {
		case "good":
			shipped = append(shipped, verdict.Versions...)
			shippedThenReverted = shippedThenReverted || pull.Reverted
		case "plain":
			prereleases = append(prereleases, verdict.Versions...)
			standing, unreleased = true, unreleased || pull.Unreleased
		}
	}
	slices.SortFunc(shipped, change.CompareVersions)
	switch {
	case len(shipped) > 0:
		verdict := Verdict{Lead: "Fixed in", Versions: slices.Compact(shipped), Tone: "good"}
		if shippedThenReverted {
			verdict.Remark = "A fix was later reverted."
		} else if len(fixers) > 1 {
			verdict.Remark = "Several pull requests claim to fix it. Each shows its own versions below."
		}
		return verdict
	case len(prereleases) > 0:
		first := slices.MinFunc(prereleases, change.CompareVersions)
		return Verdict{Lead: "Fixed in the pre-release", Versions: []string{first}, Remark: "No recorded stable release has the fix.", Tone: "plain"}
	case unreleased:
		return Verdict{Lead: "Fix merged, in no recorded release", Tone: "plain"}
	case standing:
		return Verdict{Lead: "Fix merged, release unknown", Tone: "plain"}
	case slices.ContainsFunc(fixers, func(pull change.Summary) bool { return len(pull.RestoredBy) > 0 && !pull.Reverted }):
		return Verdict{Lead: "The fix was reverted, then restored", Remark: "Its page links to the pull request that restored it.", Tone: "plain"}
	}
	return Verdict{Lead: "The fix was reverted", Tone: "bad"}
}
