package people

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// Credit sets a record's author, with name and source, and its co-authors.
func (d *Directory) Credit(work Work) {
	writers := d.mailmap.writers(work)
	if work.AuthorSource != change.AuthorFromGitHub {
		d.chooseAuthor(work, writers)
	}
	if len(writers) > 0 && (work.AuthorSource != change.AuthorFromGitHub || work.AuthorName == "") {
		work.AuthorName = d.authorName(work, writers)
	}
	work.Bot = isBot(work.Author, work.AuthorName) || isProjectBot(work.Author, work.Repo)
	if !work.Backport {
		work.CoAuthors = d.coAuthors(work, writers)
	}
}

func (d *Directory) chooseAuthor(work Work, writers []writer) {
	if work.Author != "" && !d.isOthers(work, writers) {
		work.AuthorSource = change.AuthorInMessage
		return
	}
	work.Author, work.AuthorSource = "", ""
	if len(writers) > 0 {
		work.Author, work.AuthorSource = d.login(writers[0])
	}
}

// isOthers reports whether the account that a merge names is not its author's.
func (d *Directory) isOthers(work Work, writers []writer) bool {
	account := strings.ToLower(work.Author)
	if d.Organisations[account] {
		return true
	}
	if len(writers) == 0 || slices.ContainsFunc(writers, func(w writer) bool { return d.holds(w, account) }) {
		return false
	}
	// Anyone with the right to push may open a branch in a person's own repository.
	if owner, _, _ := strings.Cut(work.Repo, "/"); strings.EqualFold(owner, account) {
		return true
	}
	// An account that is too new or too seldom used to have been judged.
	_, isPerson := d.Persons[account]
	return !isPerson && !work.Backport && (writers[0].worksAt(account) || writers[0].login != "")
}

// holds reports whether an account is evidently a writer's.
func (d *Directory) holds(w writer, account string) bool {
	if w.login != "" {
		return strings.EqualFold(w.login, account)
	}
	login, _ := d.login(w)
	return strings.EqualFold(login, account) || w.resembles(account)
}

func (d *Directory) login(w writer) (string, change.AuthorSource) {
	if w.login != "" {
		return w.login, change.AuthorFromAddress
	}
	if login := cmp.Or(d.Logins[w.emailKey()], d.Logins[w.nameKey()]); login != "" {
		return login, change.AuthorFromHistory
	}
	return "", ""
}

func (d *Directory) name(w writer) string { return cmp.Or(d.Names[w.emailKey()], w.name) }

// authorName never pairs a login with the name of a reviewer, or of whoever wrote a commit that it carries.
func (d *Directory) authorName(work Work, writers []writer) string {
	if work.Author == "" {
		return d.name(writers[0])
	}
	if at := slices.IndexFunc(writers, func(w writer) bool { return d.holds(w, work.Author) }); at >= 0 {
		return writers[at].name
	}
	if name, known := d.Persons[strings.ToLower(work.Author)]; known {
		return name
	}
	if other, _ := d.login(writers[0]); other == "" && len(writers) == 1 && !work.Backport {
		return writers[0].name
	}
	return ""
}

func (d *Directory) coAuthors(work Work, writers []writer) []change.Person {
	author := change.Person{Login: work.Author, Name: work.AuthorName}
	var credited []change.Person
	for _, w := range append(writers, d.mailmap.coAuthors(work)...) {
		person := change.Person{Name: d.name(w)}
		person.Login, _ = d.login(w)
		same := func(other change.Person) bool {
			hasLogin := strings.EqualFold(other.Login, person.Login) || fold(other.Login) == fold(w.name)
			return other.Login != "" && hasLogin || strings.EqualFold(other.Name, person.Name)
		}
		if w.name != "" && len(credited) < maxWriters && !same(author) && !slices.ContainsFunc(credited, same) &&
			!isBot(person.Login, person.Name) && !w.isAssistant() {
			credited = append(credited, person)
		}
	}
	return credited
}
