package derive_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/mergedex/mergedex/internal/change"
)

func TestEveryCommitBelongsToOneChange(t *testing.T) {
	s := newStory()
	s.release("1.0")
	fork := s.commit("release-1.0", "Merge commit from fork",
		s.side("release-1.0", "Check the token\n\nIt was not.", "Test it"))
	titled := s.commit("master", "Merge commit from fork\n\nRefuse forged tokens", s.side("master", "wip"))
	s.commit("master", "Merge pull request #4 from ana/back\n\nMerge 1.0 back", s.branches["release-1.0"])
	derived, pulls := s.derive()
	owners := map[string]int{}
	for _, record := range derived.Records {
		owners[record.Commit]++
		for _, own := range record.Commits {
			if own.SHA != record.Commit {
				owners[own.SHA]++
			}
		}
	}
	for _, commit := range s.Commits {
		same(t, "changes that have "+commit.Subject(), owners[commit.SHA], 1)
	}
	same(t, "titles", []string{s.recordOf(fork).Title, s.recordOf(titled).Title},
		[]string{"Check the token", "Refuse forged tokens"})
	same(t, "branch of what was merged back", s.recordOf(fork).Branch, "release-1.0")
	same(t, "commits of the merge back", subjects(pulls[4]), nil)
}

func TestSquashesOnDevelopAreRecords(t *testing.T) {
	s := newStory()
	s.branches["develop"] = s.branches["master"]
	s.commit("develop", "Seal the lid (#10)")
	s.commit("develop", "Stop the leak (GH-11)")
	s.commit("master", "Merge pull request #12 from acme/develop\n\nRelease", s.branches["develop"])
	s.tag("v1.0.0", "master")
	pulls := s.pulls()
	for _, number := range []int{10, 11, 12} {
		same(t, "first release", pulls[number].FirstRelease, "v1.0.0")
	}
}

// head adds a pull ref whose commits were rebased as these, oldest first.
func (s *story) head(number int, landed ...string) {
	head := change.PullHead{Number: number, SHA: fmt.Sprintf("%040d", number), Base: s.find(landed[0]).Parents[0]}
	for _, sha := range slices.Backward(landed) {
		head.Authorships = append(head.Authorships, s.find(sha).Authorship())
	}
	s.Heads = append(s.Heads, head)
}

func TestPullRefsNumberRebases(t *testing.T) {
	s := newStory()
	push := func(message string) string { return s.authored(s.commit("master", message), int64(len(s.Commits))) }
	a, b, stacked := push("Cut the fins"), push("Fit the fins (#3)"), push("Paint the fins")
	s.head(5, a, b)
	s.head(6, a, b, stacked)
	issue := push("Mend the hatch (#4)")
	// Closed.
	s.Heads = append(s.Heads, change.PullHead{Number: 7, SHA: fmt.Sprintf("%040d", 7), Authorships: []uint64{1}})
	s.find(issue).AuthorName = "Bo"
	push("Oil the hinge")
	s.Heads = append(s.Heads, change.PullHead{Number: 8, SHA: push("Oil the other hinge")})
	pulls := s.pulls()
	same(t, "numbers", slices.Sorted(maps.Keys(pulls)), []int{5, 6, 8})
	same(t, "rebased", subjects(pulls[5]), []string{"Cut the fins", "Fit the fins (#3)"})
	same(t, "stacked", subjects(pulls[6]), []string{"Paint the fins"})
	same(t, "fast-forwarded", subjects(pulls[8]), []string{"Oil the hinge", "Oil the other hinge"})
	same(t, "source", pulls[5].NumberSource, change.FromPullRef)
}

func TestRunOfCommitsWithOneNumber(t *testing.T) {
	s := newStory()
	s.commit("master", "Mend the build (#7)")
	s.commit("master", "Prepare the release (#7)")
	same(t, "commits", subjects(s.pulls()[7]), []string{"Mend the build (#7)", "Prepare the release (#7)"})
}

func TestGitHubNumbersWhatNothingElseDoes(t *testing.T) {
	s := newStory()
	s.GitHub = []change.GitHubPull{{Number: 9, Title: "Rebased", MergeCommit: s.commit("master", "Work")}}
	same(t, "record", []string{s.pulls()[9].Title, string(s.pulls()[9].NumberSource)}, []string{"Rebased", "github"})
}

func TestGerritChanges(t *testing.T) {
	s := newStory()
	s.release("1.0")
	const id = "\n\nChange-Id: I0123456789abcdef0123456789abcdef01234567\nReviewed-on: https://review.example/c/rocket/+/"
	s.commit("master", "fuel: seal the tank\n\nIt leaked."+id+"700\nReviewed-by: Bo <bo@example.org>")
	s.commit("release-1.0", "[release-1.0] fuel: close it"+id+"700\nReviewed-on: https://review.example/c/rocket/+/710")
	pulls := s.pulls()
	same(t, "record", []string{pulls[700].Body, string(pulls[700].NumberSource), pulls[700].PullURL(700)},
		[]string{"It leaked.", "trailer", "https://review.example/c/rocket/+/700"})
	same(t, "backport", s.links(pulls[710], change.BackportOf), []string{"#700 trailer"})
}

func TestMergedInHistoryLosesItsNumbers(t *testing.T) {
	s := newStory()
	s.commit("imported", "Another root")
	old := s.pull("imported", 4, "bo/old", "From before the move", "Old work")
	s.commit("imported", "Move it to a folder")
	s.commit("master", "Merge pull request #50 from ana/import\n\nImport the tool", s.branches["imported"])
	delete(s.branches, "imported")
	pulls, record := s.pulls(), s.recordOf(old)
	same(t, "numbers", slices.Sorted(maps.Keys(pulls)), []int{50})
	if !record.Imported || record.FormerNumber != 4 || record.Title != "From before the move" {
		t.Errorf("the imported merge: %+v", record.Summary)
	}
	same(t, "the importer's commits", subjects(pulls[50]), []string{"Another root", "Move it to a folder"})
}

func TestSyncedMergesLoseTheirNumbers(t *testing.T) {
	s := newStory()
	marked := s.pull("master", 70, "bo/there", fmt.Sprintf("Copied\n\nMonorepo-commit: %040x", 0xabc))
	unmarked, own := s.pull("master", 9000, "bo/there", "Copied too"), s.pull("master", 30, "ana/here", "Our own")
	for number := range 30 {
		s.Heads = append(s.Heads, change.PullHead{Number: number + 1, Time: 1 << 30})
	}
	same(t, "imported", []bool{s.recordOf(marked).Imported, s.recordOf(unmarked).Imported, s.recordOf(own).Imported},
		[]bool{true, true, false})
}

func TestNumbersThatBeginAgain(t *testing.T) {
	series := func(s *story, from, to int) (last string) {
		for number := from; number <= to; number++ {
			last = s.pull("master", number, fmt.Sprintf("ana/topic-%d", len(s.Commits)), "Work")
		}
		return last
	}
	for name, sizes := range map[string][4]int{"long": {100, 130, 1, 20},
		"short, with numbers used again": {1, 4, 1, 2}} {
		s := newStory()
		old, recent := series(s, sizes[0], sizes[1]), series(s, sizes[2], sizes[3])
		same(t, name, []int{s.recordOf(old).Number, s.recordOf(old).FormerNumber, s.recordOf(recent).Number},
			[]int{0, sizes[1], sizes[3]})
	}
	s := newStory()
	old := series(s, 300, 320)
	series(s, 40, 52)
	series(s, 321, 340)
	same(t, "a sweep of old pull requests", s.recordOf(old).Number, 320)

	s = newStory()
	for turn := range 4 {
		series(s, 1+turn, 1+turn)
		old = series(s, 200+5*turn, 204+5*turn)
	}
	series(s, 5, 30)
	same(t, "two sites in turn", s.recordOf(old).Number, 219)
}
