package people

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// use counts the changes that someone wrote under one account.
type use struct {
	identity
	changes int
}

// account gathers the evidence about one login.
type account struct {
	login     string
	lastUsed  time.Time
	merged    map[identity]int // The main authors of the changes from its branches.
	addressed map[identity]int // Those whose noreply address has it.
}

// holder gives the identities of the person whose account it is, most used first, or none for an organisation's.
func (a *account) holder(ownsRepository bool) (uses []use, certain bool) {
	merged := sortedUses(a.merged)
	proof := sortedUses(a.addressed)
	for _, u := range merged {
		// A company's own address, such as acme@acme.example, is nobody's name.
		if u.resembles(a.login) && (!u.worksAt(a.login) || strings.Contains(u.name, " ")) {
			proof = append(proof, u)
		}
	}
	if len(proof) > 0 {
		return sortedUses(alsoKnownAs(proof, a.merged, a.addressed)), true
	}
	// Someone may well carry a colleague's commit now and then, or commit under two names.
	const fewestToJudge = 3
	uses = sortedUses(alsoKnownAs(merged[:1], a.merged))
	all, own := total(merged), total(uses)
	shared := 3*own < 2*all && countPeople(merged) >= fewestToJudge
	// An account and a domain that one person has long had alone are that person's, and no employer's.
	alone := own >= fewestToJudge && 10*own >= 9*all
	employs := slices.ContainsFunc(merged, func(u use) bool { return u.worksAt(a.login) })
	if ownsRepository || shared || employs && !alone {
		return nil, false
	}
	return uses, false
}

// usedAfter orders accounts by their last use, and then by name. Any is after nil.
func (a *account) usedAfter(other *account) bool {
	return other == nil || cmp.Or(a.lastUsed.Compare(other.lastUsed), cmp.Compare(a.login, other.login)) > 0
}

// usedName reports whether a commit with the account's noreply address, or from its branches, has that name.
func (a *account) usedName(name string) bool {
	const shortestHandle = 4
	named := func(u use) bool { return strings.EqualFold(u.name, name) }
	uses := append(sortedUses(a.addressed), sortedUses(a.merged)...)
	return len(name) >= shortestHandle && slices.ContainsFunc(uses, named)
}

// alsoKnownAs picks the identities that share a name or an address with a known one.
func alsoKnownAs(known []use, candidates ...map[identity]int) map[identity]int {
	found := map[identity]int{}
	for _, counts := range candidates {
		for who, changes := range counts {
			if slices.ContainsFunc(known, func(u use) bool { return u.identity == who || u.samePerson(who) }) {
				found[who] += changes
			}
		}
	}
	return found
}

func sortedUses(counts map[identity]int) []use {
	uses := make([]use, 0, len(counts))
	for who, changes := range counts {
		uses = append(uses, use{who, changes})
	}
	slices.SortFunc(uses, func(a, b use) int {
		return cmp.Or(b.changes-a.changes, cmp.Compare(a.name, b.name), cmp.Compare(a.email, b.email))
	})
	return uses
}

func total(uses []use) int {
	sum := 0
	for _, u := range uses {
		sum += u.changes
	}
	return sum
}

func countPeople(uses []use) int {
	people := 0
	for i, u := range uses {
		if !slices.ContainsFunc(uses[:i], func(earlier use) bool { return earlier.samePerson(u.identity) }) {
			people++
		}
	}
	return people
}
