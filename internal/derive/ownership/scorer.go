package ownership

import "slices"

// A clue seen on few changes is weak: each tally is divided as if it had this many more with no SIG.
// A folder's extra ones vote as its parent folder does.
const (
	extraChanges       = 3
	extraFolderChanges = 2
)

// support is how strongly one type of clue points to a SIG, from 0 to 1, and the clue that does so most.
type support struct {
	strength float64
	clue     string
}

// The types of clue.
const (
	byFolder = iota
	byTitle
	byPathWord
	byAuthor
	clueTypes
)

// likeness is the support for one SIG.
type likeness [clueTypes]support

// scorer compares a change with those that were counted. A clue supports a SIG as far as that SIG's share of the
// changes with the clue. Of a change's folders the mean counts, and of its words the strongest.
type scorer struct {
	counts       *counts
	folderShares map[*folder][]float64
	bySIG        []likeness // The last result.
}

func newScorer(counted *counts, sigs int) *scorer {
	return &scorer{counted, map[*folder][]float64{nil: make([]float64, sigs)}, make([]likeness, sigs)}
}

// score gives a likeness for each SIG, which holds until the next call.
func (s *scorer) score(found clues) []likeness {
	clear(s.bySIG)
	for _, f := range found.folders {
		for sig, share := range s.sharesOf(f) {
			support := &s.bySIG[sig][byFolder]
			support.strength += share / float64(len(found.folders))
			if support.clue == "" && share >= citable {
				support.clue = f.path
			}
		}
	}
	s.keepStrongest(byTitle, s.counts.TitleWords, found.titleWords)
	s.keepStrongest(byPathWord, s.counts.PathWords, found.pathWords)
	s.keepStrongest(byAuthor, s.counts.Authors, []string{found.author})

	// Where one SIG has most of the changes, every clue points to it, so only what a clue adds to that share counts.
	// The discount starts at a quarter and is full from a half.
	for _, v := range s.counts.All.Votes {
		share := float64(v.Changes) / float64(s.counts.All.Changes)
		if chance := min(share, 2*share-0.5, 0.99); chance > 0 {
			for clueType := range clueTypes {
				support := &s.bySIG[v.SIG][clueType]
				support.strength = max(support.strength-chance, 0) / (1 - chance)
			}
		}
	}
	return s.bySIG
}

func (s *scorer) keepStrongest(clueType int, known tallies, found []string) {
	for _, clue := range found {
		counted := known[clue]
		if counted == nil {
			continue
		}
		for _, v := range counted.Votes {
			strength := float64(v.Changes) / float64(counted.Changes+extraChanges)
			if strength > s.bySIG[v.SIG][clueType].strength {
				s.bySIG[v.SIG][clueType] = support{strength, clue}
			}
		}
	}
}

// sharesOf is each SIG's share of the changes to a folder.
func (s *scorer) sharesOf(f *folder) []float64 {
	if shares, known := s.folderShares[f]; known {
		return shares
	}
	shares := s.sharesOf(f.parent)
	if counted := s.counts.Folders[f.path]; counted != nil {
		total := float64(counted.Changes + extraFolderChanges)
		shares = slices.Clone(shares)
		for sig := range shares {
			shares[sig] *= extraFolderChanges / total
		}
		for _, v := range counted.Votes {
			shares[v.SIG] += float64(v.Changes) / total
		}
	}
	s.folderShares[f] = shares
	return shares
}
