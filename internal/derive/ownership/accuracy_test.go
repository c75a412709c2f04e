package ownership_test

import (
	"cmp"
	"flag"
	"slices"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/ownership"
	"github.com/mergedex/mergedex/internal/ingest"
	"github.com/mergedex/mergedex/internal/testing/storetest"
)

var repoFlag = flag.String("repo", "", "the git repository that BenchmarkAccuracy measures")

// BenchmarkAccuracy measures Assign on a real history. docs/sigs.md explains its figures.
func BenchmarkAccuracy(b *testing.B) {
	if *repoFlag == "" {
		b.Skip("name a repository to measure: -args -repo PATH")
	}
	pulls, files := ingested(b, *repoFlag)
	b.Run("coverage", func(b *testing.B) {
		for b.Loop() {
			ownership.Assign(pulls, files)
		}
		var covered, each mean
		for _, pull := range pulls {
			covered.addPercent(len(pull.SIGs) > 0)
			each.add(len(pull.SIGs))
		}
		covered.report(b, "%with-a-sig")
		each.report(b, "sigs/pull")
	})
	b.Run("cross-validation", func(b *testing.B) { crossValidate(b, pulls, files) })
	b.Run("stability", func(b *testing.B) { measureStability(b, pulls, files) })
}

// crossValidate hides the declared SIGs of a fifth of the pull requests at a time, and tries to find them.
func crossValidate(b *testing.B, pulls []*change.Record, files []change.File) {
	const folds = 5
	var found, byOwners, each, alone, added mean
	for fold := range folds {
		hidden := slices.Clone(pulls)
		declared := map[int][]change.SIG{}
		for i, pull := range pulls {
			if stated := statedOf(pull); pull.Number%folds == fold && len(stated) > 0 {
				declared[pull.Number], hidden[i] = stated, new(*pull)
				hidden[i].SIGs = nil
			}
		}
		guessed := assigned(hidden, files)
		for number, want := range declared {
			right := func(got change.SIG) bool {
				return slices.ContainsFunc(want, func(sig change.SIG) bool { return sig.Name == got.Name })
			}
			got := guessed[number]
			found.addPercent(slices.ContainsFunc(got, right))
			byOwners.addPercent(slices.ContainsFunc(got, func(sig change.SIG) bool { return sig.Source == change.Owners && right(sig) }))
			each.add(len(got))
			for i, sig := range got {
				if sig.Source == change.Inferred && i == 0 {
					alone.addPercent(right(sig))
				} else if sig.Source == change.Inferred {
					added.addPercent(right(sig))
				}
			}
		}
	}
	b.ReportMetric(float64(found.count), "pulls")
	found.report(b, "%found")
	byOwners.report(b, "%found-by-owners")
	each.report(b, "sigs/pull")
	alone.report(b, "%right-as-first")
	added.report(b, "%right-as-extra")
}

// measureStability takes out one merge at a time. Those that declare a SIG teach most, so they are the worst case.
func measureStability(b *testing.B, pulls []*change.Record, files []change.File) {
	const trials = 20
	all := assigned(pulls, files)
	for unit, declares := range map[string]bool{"declaring": true, "other": false} {
		candidates := slices.DeleteFunc(slices.Clone(pulls), func(pull *change.Record) bool { return len(statedOf(pull)) > 0 != declares })
		var changed []int
		for group := range slices.Chunk(candidates, len(candidates)/trials+1) {
			without := slices.DeleteFunc(slices.Clone(pulls), func(pull *change.Record) bool { return pull == group[len(group)-1] })
			changed = append(changed, differing(assigned(without, files), all))
		}
		if slices.Sort(changed); len(changed) > 0 {
			b.ReportMetric(float64(changed[len(changed)/2]), "median-changed/"+unit)
			b.ReportMetric(float64(changed[len(changed)-1]), "most-changed/"+unit)
		}
	}
}

func statedOf(pull *change.Record) []change.SIG {
	return slices.DeleteFunc(slices.Clone(pull.SIGs), func(sig change.SIG) bool { return !sig.Source.Stated() })
}

func ingested(b *testing.B, source string) ([]*change.Record, []change.File) {
	const name = "measured/repository"
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	ctx, db := b.Context(), storetest.Open(b)
	_, err := (&ingest.Ingester{DB: db, DataDir: b.TempDir()}).Ingest(ctx, ingest.Request{Sources: []string{source}, Repo: name})
	check(err)
	var pulls []*change.Record
	_, err = db.Feed.Changes(ctx, change.Position{}, func(event change.Event, _ int) error {
		pulls = append(pulls, new(*event.Pull))
		return nil
	})
	check(err)
	slices.SortFunc(pulls, func(a, b *change.Record) int { return cmp.Compare(a.Number, b.Number) })
	lease, err := db.Writer.Lock(ctx, name)
	check(err)
	defer lease.Release(ctx)
	facts, err := lease.Facts(ctx)
	check(err)
	return pulls, facts.Files
}

type mean struct{ sum, count int }

func (m *mean) add(value int) { m.sum, m.count = m.sum+value, m.count+1 }

func (m *mean) addPercent(yes bool) {
	if m.count++; yes {
		m.sum += 100
	}
}

func (m *mean) report(b *testing.B, unit string) {
	b.ReportMetric(float64(m.sum)/float64(max(m.count, 1)), unit)
}
