package ownership_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/ownership"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line gives another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// randomProject has six SIGs whose folders, words and authors overlap. A fifth of its merges declare one.
func randomProject(seed uint64, merges int) *project {
	random := rand.New(rand.NewPCG(seed, 0))
	sigs := []string{"node", "auth", "storage", "network", "apps", "cli"}
	p := &project{}
	p.own("part0", sigs[0])
	p.own("part1", sigs[1])
	for range merges {
		part := random.IntN(len(sigs))
		near := func() int { return (part + random.IntN(4)/3) % len(sigs) }
		pull := p.merge(fmt.Sprintf("Fix topic%dx%d", near(), random.IntN(10)))
		pull.Author = fmt.Sprintf("user%dx%d", near(), random.IntN(4))
		for range random.IntN(4) {
			pull.Paths = append(pull.Paths, fmt.Sprintf("part%d/sub%d/file%d.go", near(), random.IntN(8), random.IntN(3)))
		}
		switch random.IntN(10) {
		case 0, 1:
			pull.SIGs = []change.SIG{{Name: sigs[part], Source: change.Declared}}
		case 2:
			pull.CherryPickOf = []int{1 + random.IntN(pull.Number+2)}
		}
	}
	return p
}

// assigned runs Assign on copies, and gives the SIGs by number.
func assigned(pulls []*change.Record, files []change.File) map[int][]change.SIG {
	copies := make([]*change.Record, len(pulls))
	for i, pull := range pulls {
		copies[i] = new(*pull)
	}
	ownership.Assign(copies, files)
	sigs := make(map[int][]change.SIG, len(copies))
	for _, pull := range copies {
		sigs[pull.Number] = pull.SIGs
	}
	return sigs
}

// differing counts the records of before whose SIGs or evidence are not the same after.
func differing(before, after map[int][]change.SIG) int {
	count := 0
	for number, sigs := range before {
		if !slices.Equal(sigs, after[number]) {
			count++
		}
	}
	return count
}

func TestOrderAndRepetitionDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := randomProject(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 200).Draw(t, "merges"))
		want := assigned(p.pulls, p.files)
		p.pulls = rapid.Permutation(p.pulls).Draw(t, "order")
		slices.Reverse(p.files)
		for _, pull := range p.pulls {
			slices.Reverse(pull.Paths)
			pull.SIGs = want[pull.Number]
		}
		if count := differing(want, assigned(p.pulls, p.files)); count > 0 {
			t.Fatalf("%d records differ", count)
		}
	})
}

func TestEveryAddedSIGHasEvidenceAndComesOnce(t *testing.T) {
	p := randomProject(1, 2000)
	inferred := 0
	for number, sigs := range assigned(p.pulls, p.files) {
		seen := map[string]bool{}
		for _, sig := range sigs {
			if seen[sig.Name] || sig.Source.Stated() != (sig.Evidence == "") {
				t.Fatalf("#%d has %v", number, sigs)
			}
			seen[sig.Name] = true
			if sig.Source == change.Inferred {
				inferred++
			}
		}
	}
	if inferred < 500 {
		t.Errorf("only %d SIGs were inferred", inferred)
	}
}

func TestOneMoreMergeChangesFewRecords(t *testing.T) {
	const merges, added = 3000, 30
	p := randomProject(2, merges+added)
	before := assigned(p.pulls[:merges], p.files)
	for size := merges + 1; size <= len(p.pulls); size++ {
		after := assigned(p.pulls[:size], p.files)
		if count := differing(before, after); count > merges/50 {
			t.Errorf("merge %d changed %d of %d records", size, count, len(before))
		}
		before = after
	}
}
