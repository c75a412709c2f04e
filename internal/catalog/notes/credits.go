package notes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Contributor is an author or a co-author.
type Contributor struct {
	change.Person
	Changes   int
	FirstTime bool // Their first change in the repository's history is in these notes.
}

// Key is what an author's page and filter go by.
func (c *Contributor) Key() string { return cmp.Or(c.Login, c.Name) }

// credits has a contributor for each person of each entry.
func credits(entries []Entry) []Contributor {
	var all []Contributor
	for i := range entries {
		pull := &entries[i].Pull
		people := pull.CoAuthors
		if !pull.Bot {
			people = append([]change.Person{{Login: pull.Author, Name: pull.AuthorName}}, people...)
		}
		for _, person := range people {
			if person != (change.Person{}) && !strings.HasSuffix(cmp.Or(person.Login, person.Name), "[bot]") {
				all = append(all, Contributor{Person: person, Changes: 1})
			}
		}
	}
	return all
}

// joinContributors lists each person once.
func joinContributors(lists ...[]Contributor) []Contributor {
	var joined []Contributor
	at := map[string]int{}
	for _, one := range slices.Concat(lists...) {
		key := strings.ToLower(one.Key())
		if _, known := at[key]; !known {
			at[key], joined = len(joined), append(joined, Contributor{})
		}
		sum := &joined[at[key]]
		sum.Login, sum.Name = cmp.Or(sum.Login, one.Login), cmp.Or(sum.Name, one.Name)
		sum.Changes, sum.FirstTime = sum.Changes+one.Changes, sum.FirstTime || one.FirstTime
	}
	slices.SortFunc(joined, func(a, b Contributor) int { return cmp.Compare(strings.ToLower(a.Key()), strings.ToLower(b.Key())) })
	return joined
}
