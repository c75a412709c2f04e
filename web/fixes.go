package web

import (
	"github.com/mergedex/mergedex/internal/catalog"
	"github.com/mergedex/mergedex/internal/change"
)

// FixVerdict words where one repository's fixes for an issue or an advisory shipped.
func FixVerdict(resolution catalog.Resolution) Verdict {
	switch resolution.State {
	case catalog.FixShipped:
		return shippedFixVerdict(resolution)
	case catalog.FixInPrerelease:
		fixed := phrase{}.then("Fixed in the pre-release ", resolution.Prerelease)
		return Verdict{fixed, "No recorded stable release has the fix.", neutral}
	case catalog.FixUnreleased:
		return Verdict{headline: words("Fix merged, in no recorded release"), tone: neutral}
	case catalog.FixMerged:
		return Verdict{headline: words("Fix merged, release unknown"), tone: neutral}
	case catalog.FixNotFound:
		return Verdict{words("No fix recorded"), "These changes only mention it.", neutral}
	case catalog.FixRestored:
		return Verdict{words("The fix was reverted, then restored"), "Its page says by what.", neutral}
	}
	return Verdict{headline: words("The fix was reverted"), tone: bad}
}

func shippedFixVerdict(resolution catalog.Resolution) Verdict {
	all := make([]change.Shipment, len(resolution.Versions))
	for i, version := range resolution.Versions {
		all[i] = version.Shipment
	}
	sorted := shipmentsOf(all)
	verdict := Verdict{headline: append(words("Fixed "), sorted.where()...), tone: good}
	if len(sorted.kept) == 0 {
		verdict.tone = warn
	}
	if resolution.LaterReverted {
		verdict.remark = "A fix was later reverted."
	} else if resolution.Fixes > 1 {
		verdict.remark = "Several changes claim to fix it. Each shows its own versions below."
	}
	return verdict
}

// about says what the verdict is on, where a page has several.
func (v Verdict) about(subject string) Verdict {
	v.headline = append(words(subject+": "), v.headline...)
	return v
}

func advisoryVerdict(f *Frame, advisory catalog.Advisory) Verdict {
	verdict, subject := FixVerdict(advisory.Resolution), advisory.ID
	if f.foreign(advisory.Resolution.Repo) {
		subject += " in " + advisory.Resolution.Repo
	}
	if verdict.tone == good && !advisory.Resolution.LaterReverted {
		verdict.remark = "The first version of each line to have a change that names it."
	}
	return verdict.about(subject)
}
