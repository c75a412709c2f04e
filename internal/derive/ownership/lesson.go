package ownership

import "slices"

// A clue seen on few pull requests is weak: each tally is divided as if it had this many more with no SIG.
// A folder's extra ones vote as its parent folder does.
const (
	doubt       = 3
	folderDoubt = 2
)

// tally counts the pull requests that have a clue, and the SIGs among them.
// Whole numbers keep it independent of the order of counting.
type tally struct {
	pulls int
	votes []vote
}

type vote struct{ sig, pulls int }

func (t *tally) add(sigs []int, pulls int) {
	t.pulls += pulls
	for _, sig := range sigs {
		at := slices.IndexFunc(t.votes, func(v vote) bool { return v.sig == sig })
		if at < 0 {
			at = len(t.votes)
			t.votes = append(t.votes, vote{sig: sig})
		}
		t.votes[at].pulls += pulls
	}
}

type tallies[Clue comparable] map[Clue]*tally

func (t tallies[Clue]) add(clue Clue, sigs []int, pulls int) {
	counts := t[clue]
	if counts == nil {
		counts = &tally{}
		t[clue] = counts
	}
	counts.add(sigs, pulls)
}

// support is how strongly one sort of clue points to a SIG, from 0 to 1, and the clue that does so most.
type support struct {
	strength float64
	clue     string
}

// The sorts of clue.
const (
	byFolder = iota
	byTitle
	byPathWord
	byAuthor
	clueSorts
)

// opinion is the support for one SIG.
type opinion [clueSorts]support

// lesson is what a set of pull requests with known SIGs teaches. SIGs are indexes into the model's names.
type lesson struct {
	sigs                           int
	all                            tally
	folders                        tallies[*folder]
	titleWords, pathWords, authors tallies[string]
	folderShares                   map[*folder][]float64
}

func newLesson(sigs int) *lesson {
	return &lesson{
		sigs: sigs, folders: tallies[*folder]{}, titleWords: tallies[string]{}, pathWords: tallies[string]{}, authors: tallies[string]{},
		folderShares: map[*folder][]float64{nil: make([]float64, sigs)},
	}
}

func (l *lesson) teach(c *subject, sigs []int) {
	if len(sigs) == 0 || len(sigs) > maxSIGs {
		return
	}
	l.all.add(sigs, 1)
	for _, word := range c.titleWords {
		l.titleWords.add(word, sigs, 1)
	}
	if c.Author != "" {
		l.authors.add(c.Author, sigs, 1)
	}
	if c.sweeping() {
		return
	}
	for _, word := range c.pathWords {
		l.pathWords.add(word, sigs, 1)
	}
	var counted []*folder
	for _, f := range c.folders {
		for ; f != nil && !slices.Contains(counted, f); f = f.parent {
			counted = append(counted, f)
			l.folders.add(f, sigs, 1)
		}
	}
}

// consult fills in an opinion for each SIG.
func (l *lesson) consult(c *subject, opinions []opinion) {
	clear(opinions)
	for _, f := range c.folders {
		for sig, share := range l.sharesOf(f) {
			found := &opinions[sig][byFolder]
			found.strength += share / float64(len(c.folders))
			if found.clue == "" && share >= citable {
				found.clue = f.path
			}
		}
	}
	strongest(opinions, byTitle, l.titleWords, c.titleWords)
	strongest(opinions, byPathWord, l.pathWords, c.pathWords)
	strongest(opinions, byAuthor, l.authors, []string{c.Author})

	// Where one SIG has most of the lesson, every clue points to it. Only what a clue adds to that counts.
	// A SIG with under a quarter is left alone, so that one more pull request does not shift every score.
	for _, v := range l.all.votes {
		share := float64(v.pulls) / float64(l.all.pulls)
		if chance := min(share, 2*share-0.5, 0.99); chance > 0 {
			for sort := range clueSorts {
				found := &opinions[v.sig][sort]
				found.strength = max(found.strength-chance, 0) / (1 - chance)
			}
		}
	}
}

func strongest(opinions []opinion, sort int, known tallies[string], clues []string) {
	for _, clue := range clues {
		counts := known[clue]
		if counts == nil {
			continue
		}
		for _, v := range counts.votes {
			if strength := float64(v.pulls) / float64(counts.pulls+doubt); strength > opinions[v.sig][sort].strength {
				opinions[v.sig][sort] = support{strength, clue}
			}
		}
	}
}

// sharesOf is each SIG's share of the changes to a folder.
func (l *lesson) sharesOf(f *folder) []float64 {
	if shares, known := l.folderShares[f]; known {
		return shares
	}
	shares := l.sharesOf(f.parent)
	if counts := l.folders[f]; counts != nil {
		total := float64(counts.pulls + folderDoubt)
		shares = slices.Clone(shares)
		for sig := range shares {
			shares[sig] *= folderDoubt / total
		}
		for _, v := range counts.votes {
			shares[v.sig] += float64(v.pulls) / total
		}
	}
	l.folderShares[f] = shares
	return shares
}
