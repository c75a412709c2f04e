package people

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Directory is what a history shows of who is who.
//
// A merge names only the account that owns the branch. That is a person when a noreply address or the author's own
// name says so. It is an organisation when it owns the repository, when it is its authors' employer,
// or when nobody wrote most of its changes. Each personal account then lends its login to the addresses and the name
// of its main author, so that the same person is known where a merge names nobody.
type Directory struct {
	Mailmap       string
	Organisations map[string]bool   // Accounts, in lower case.
	Persons       map[string]string // The name for each account that is certainly a person's, in lower case.
	Logins        map[Key]string

	mailmap mailmap
}

// use counts the changes that someone wrote under one account.
type use struct {
	identity
	changes int
}

// account gathers the evidence about one login.
type account struct {
	login     string
	merged    map[identity]int // The main authors of the changes from its branches.
	addressed map[identity]int // Those whose noreply address has it.
}

// Learn reads a history's changes. The owners are the accounts that own, or once owned, the repository.
func Learn(mailmapFile string, owners []string, works []Work) *Directory {
	d := &Directory{
		Mailmap: mailmapFile, Organisations: map[string]bool{}, Persons: map[string]string{}, Logins: map[Key]string{},
	}
	d.Prepare()
	accounts := d.gatherAccounts(works)
	for _, owner := range owners {
		d.Organisations[strings.ToLower(owner)] = true
	}
	votes := map[Key]map[string]int{}
	for lower, a := range accounts {
		uses, certain := a.holder(d.Organisations[lower])
		if d.Organisations[lower] = len(uses) == 0; len(uses) == 0 {
			continue
		}
		if certain {
			d.Persons[lower] = uses[0].name
		}
		for _, u := range uses {
			for _, key := range [...]Key{u.emailKey(), u.nameKey()} {
				if votes[key] == nil {
					votes[key] = map[string]int{}
				}
				votes[key][a.login] += u.changes
			}
		}
	}
	maps.DeleteFunc(d.Organisations, func(_ string, is bool) bool { return !is })
	delete(votes, 0)
	for key, logins := range votes {
		if login := majority(logins); login != "" {
			d.Logins[key] = login
		}
	}
	return d
}

// Prepare makes a decoded Directory ready for use.
func (d *Directory) Prepare() { d.mailmap = parseMailmap(d.Mailmap) }

func (d *Directory) gatherAccounts(works []Work) map[string]*account {
	accounts := map[string]*account{}
	find := func(login string) *account {
		lower := strings.ToLower(login)
		if accounts[lower] == nil {
			accounts[lower] = &account{login, map[identity]int{}, map[identity]int{}}
		}
		a := accounts[lower]
		a.login = min(a.login, login) // Some clients put an address in lower case.
		return a
	}
	for _, work := range works {
		writers := d.mailmap.writers(work)
		for _, w := range writers {
			if w.login != "" {
				find(w.login).addressed[w.identity]++
			}
		}
		if work.Author != "" && len(writers) > 0 && !work.Backport && !isBot(writers[0].login, "") {
			find(work.Author).merged[writers[0].identity]++
		}
	}
	return accounts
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
	if ownsRepository || shared || !alone && slices.ContainsFunc(merged, func(u use) bool { return u.worksAt(a.login) }) {
		return nil, false
	}
	return uses, false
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

// majority gives the login with two thirds of the votes, or nothing.
func majority(votes map[string]int) string {
	all := 0
	for _, count := range votes {
		all += count
	}
	for login, count := range votes {
		if 3*count >= 2*all {
			return login
		}
	}
	return ""
}
