// Package people finds who wrote a change: a person or a bot, and never the organisation whose fork it came from.
package people

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"github.com/mergedex/mergedex/internal/change"
)

// identity is a commit's author or co-author.
type identity struct{ name, email string }

// parseIdentity reads "Name <address>", and gives what follows it.
func parseIdentity(text string) (who identity, rest string, ok bool) {
	name, rest, opened := strings.Cut(text, "<")
	email, rest, closed := strings.Cut(rest, ">")
	return identity{strings.TrimSpace(name), strings.TrimSpace(email)}, rest, opened && closed
}

// noreplyHosts end the addresses that a forge makes from a login.
var noreplyHosts = map[string]change.Forge{
	"users.noreply.github.com": change.GitHub, "users.noreply.gitlab.com": change.GitLab,
	"noreply.codeberg.org": change.Gitea, "noreply.gitea.io": change.Gitea, "noreply.gitea.com": change.Gitea,
}

// evidentLogin gives the login in a noreply address of the repository's forge, or in an app's name.
func (who identity) evidentLogin(forge change.Forge) string {
	local, host, _ := strings.Cut(who.email, "@")
	issuer, isNoreply := noreplyHosts[strings.ToLower(host)]
	if !isNoreply || forge != "" && forge != issuer {
		local = ""
	} else if id, login, found := strings.Cut(local, "+"); found && isDigits(id) {
		local = login
	} else if id, login, found := strings.Cut(local, "-"); found && isDigits(id) && issuer == change.GitLab {
		local = login
	}
	if local == "" && strings.HasSuffix(who.name, appSuffix) {
		local = who.name
	}
	if !isLogin(strings.TrimSuffix(local, appSuffix)) {
		return ""
	}
	return local
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isLogin(text string) bool {
	const longestLogin = 100
	return text != "" && len(text) <= longestLogin && !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	})
}

// fold keeps a name's letters and digits, in lower case.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// resembles reports whether an account is evidently named after this person.
func (who identity) resembles(account string) bool {
	const shortestPart = 4
	account = strings.TrimRight(fold(account), "0123456789")
	local, _, _ := strings.Cut(who.email, "@")
	if account == "" || account == strings.TrimRight(fold(local), "0123456789") || account == fold(who.name) {
		return true
	}
	names := strings.Fields(who.name)
	return len(names) > 1 && !isBot("", who.name) && slices.ContainsFunc(names, func(name string) bool {
		name = fold(name)
		return len(name) >= shortestPart && strings.Contains(account, name)
	})
}

// ownDomainUsers are what people put before a domain of their own.
var ownDomainUsers = strings.Fields(`me i mail email git github gh hi hey hello contact dev code oss
	opensource info admin root`)

// worksAt reports whether the address is an employee's at a domain that is named like the account.
func (who identity) worksAt(account string) bool {
	local, host, _ := strings.Cut(strings.ToLower(who.email), "@")
	labels := strings.Split(host, ".")
	account = fold(account)
	return !slices.Contains(ownDomainUsers, local) &&
		slices.ContainsFunc(labels[:len(labels)-1], func(label string) bool {
			return fold(label) == account
		})
}

// Key stands for an address or a name. It is a hash, so what is learnt holds no address.
type Key uint64

func keyOf(text string) Key {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // A hash never fails.
	return Key(hash.Sum64())
}

// sharedUsers start addresses that many people use.
var sharedUsers = strings.Fields("noreply no-reply you root none unknown user")

// emailKey is zero for an address that does not tell one person from another.
func (who identity) emailKey() Key {
	email := strings.ToLower(who.email)
	if local, _, found := strings.Cut(email, "@"); !found || slices.Contains(sharedUsers, local) {
		return 0
	}
	return keyOf(email)
}

// nameKey is zero for a name so short that two people are likely to share it.
func (who identity) nameKey() Key {
	const shortestTelling = 10
	name := fold(who.name)
	if len(name) < shortestTelling || !strings.Contains(who.name, " ") {
		return 0
	}
	return keyOf(name)
}

// samePerson judges two identities within one change or one account, where even a short name is telling.
func (who identity) samePerson(other identity) bool {
	return who.name != "" && strings.EqualFold(who.name, other.name) ||
		who.email != "" && strings.EqualFold(who.email, other.email) && who.emailKey() != 0
}
