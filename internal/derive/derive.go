// Package derive turns a repository's facts into its records. It is pure, so a history read in steps
// ends with the same records as one read at once.
package derive

import (
	"fmt"
	"sync"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/lineage"
	"github.com/mergedex/mergedex/internal/derive/message"
	"github.com/mergedex/mergedex/internal/derive/ownership"
)

// version is raised when a change here should reach stored records at the next ingest.
const version = 2

// Rules names the versions of all the rules that shape a record.
func Rules() string { return fmt.Sprintf("%d.%d.%d", version, message.Version, ownership.Version) }

// Draft is a history whose merges are known. Changed paths and OWNERS files may be added to its facts before Finish.
type Draft struct {
	repo     string
	facts    *change.Facts
	graph    *lineage.Graph
	upstream change.Upstream
	merges   []*merge // One for each pull request, in graph order.
	owner    []*merge // For each commit, the pull request that it merged or came with.

	placements []lineage.Placement
	pickedFrom map[lineage.Node]lineage.Node // The commits that are cherry-picks, each with its source.
}

// record is a change.Record with what linking it to others needs.
type record struct {
	*change.Record
	stated change.Statement // Its hashes and quoted title are still to be resolved.
	merge  *merge           // Nil for a dump's.

	picks, pickedBy []*record // Direct ones.
	revertedBy      []*record
}

// Start finds the pull requests among the commits that the tips reach.
func Start(repo string, facts *change.Facts) *Draft {
	d := &Draft{repo: repo, facts: facts, graph: lineage.NewGraph(facts.Commits, facts.Tips, facts.DefaultBranch)}
	d.placements = d.graph.Placements()
	claims := d.readClaims()
	d.upstream = findUpstream(repo, facts, claims)
	d.chooseMerges(claims)
	d.attributeCommits()
	d.tracePicks()
	return d
}

// Commits lists the commits that the tips reach, parents first.
func (d *Draft) Commits() []*change.Commit { return d.graph.Commits }

// Contains reports whether one commit is, or descends from, another.
func (d *Draft) Contains(tip, commit string) bool {
	tipNode, hasTip := d.graph.Find(tip)
	node, hasCommit := d.graph.Find(commit)
	return hasTip && hasCommit && d.graph.Ancestors(tipNode).Has(node)
}

// Pulls counts the pull requests found in git.
func (d *Draft) Pulls() int { return len(d.merges) }

// Changes lists the commits whose changed paths the records need, oldest first, and those of them on the default branch.
func (d *Draft) Changes() (all, onDefault []*change.Commit) {
	for _, m := range d.merges {
		for _, node := range m.changes() {
			if len(d.graph.Parents(node)) == 0 {
				continue
			}
			all = append(all, d.graph.Commits[node])
			if m.Branch == d.facts.DefaultBranch {
				onDefault = append(onDefault, d.graph.Commits[node])
			}
		}
	}
	return all, onDefault
}

// Finish makes the records.
func (d *Draft) Finish() (derived *change.Derived, warnings []string) {
	derived = &change.Derived{Upstream: d.upstream}
	versions := d.graph.Versions()
	var counting sync.WaitGroup
	counting.Go(func() { derived.Releases = d.releases(versions) })

	records := d.addDumps(d.gitRecords())
	byNumber := make(map[int]*record, len(records))
	for _, r := range records {
		if r.Number != 0 {
			byNumber[r.Number] = r
		}
	}
	d.addGitHub(byNumber)
	d.linkBackports(records, byNumber)
	d.linkReverts(records, byNumber)
	d.ship(records, versions)
	derived.Batches = gatherBatches(records, byNumber)
	pulls := make([]*change.Record, len(records))
	for i, r := range records {
		pulls[i] = r.Record
		derived.Records = append(derived.Records, r.Record)
	}
	warnings = ownership.Assign(pulls, d.facts.Files)
	counting.Wait()
	derived.Counts = d.count(derived)
	return derived, warnings
}

func (d *Draft) count(derived *change.Derived) change.Counts {
	sigs := map[string]bool{}
	for _, r := range derived.Records {
		for _, sig := range r.SIGs {
			sigs[sig.Name] = true
		}
	}
	counts := change.Counts{
		Pulls: len(derived.Records), Batches: len(derived.Batches), SIGs: len(sigs),
		Releases: len(derived.Releases), Commits: len(d.graph.Commits),
	}
	for _, owner := range d.owner {
		if owner == nil {
			counts.Unattributed++
		}
	}
	return counts
}
