package derive

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mergedex/mergedex/internal/change"
	"github.com/mergedex/mergedex/internal/derive/message"
)

// recentMerges is how many of the newest merges say where a repository lives now.
const recentMerges = 30

// ownLink is the line in which GitLab and Gitea give a pull request's address.
var ownLink = regexp.MustCompile(`(?m)^(?:See merge request|Reviewed-on:) (https?://[\w.:-]+(?:/\w[\w.-]*)+)/(?:-/merge_requests|pulls)/(\d+)\s*$`)

// findUpstream trusts the messages over the remote, which may be a mirror on another forge.
func findUpstream(repo string, facts *change.Facts, claims []*merge) change.Upstream {
	if facts.Sample {
		return change.Upstream{Forge: change.GitHub}
	}
	var forges []change.Forge
	var links []string
	for _, claim := range recent(repo, facts, claims) {
		if claim.Forge != "" {
			forges = append(forges, claim.Forge)
		}
		if link := ownLink.FindStringSubmatch(claim.commit.Message); link != nil && link[2] == strconv.Itoa(claim.Number) {
			links = append(links, link[1])
		}
	}
	origin := facts.OriginURL
	forge := cmp.Or(commonest(forges), forgeOfHost(cmp.Or(facts.WebURL, origin)), change.GitHub)
	if host := forgeOfHost(origin); host != "" && host != forge {
		origin = ""
	}
	var public string
	switch forge {
	case change.GitHub:
		public = "https://github.com/" + repo
	case change.GitLab:
		public = "https://gitlab.com/" + repo
	}
	if !strings.HasSuffix(strings.ToLower(origin), "/"+strings.ToLower(repo)) && forgeOfHost(origin) == change.GitHub {
		// The remote is someone's fork of the repository that was named.
		origin = ""
	}
	return change.Upstream{Forge: forge, WebURL: cmp.Or(facts.WebURL, origin, commonest(links), public)}
}

// recent lists the default branch's newest merges, or failing those a dump's.
func recent(repo string, facts *change.Facts, claims []*merge) []*merge {
	var newest []*merge
	for _, claim := range slices.Backward(claims) {
		if claim.Branch == facts.DefaultBranch && len(newest) < recentMerges {
			newest = append(newest, claim)
		}
	}
	if len(newest) > 0 {
		return newest
	}
	dumps := sortedDumps(facts.Dumps)
	for _, dumped := range dumps[max(0, len(dumps)-recentMerges):] {
		for _, statement := range message.Parse(repo, dumped.Message) {
			newest = append(newest, &merge{Statement: statement, commit: &dumped.Commit})
		}
	}
	return newest
}

func forgeOfHost(webURL string) change.Forge {
	switch site := strings.ToLower(change.Upstream{WebURL: webURL}.SiteURL()); {
	case strings.Contains(site, "github"):
		return change.GitHub
	case strings.Contains(site, "gitlab"):
		return change.GitLab
	case strings.Contains(site, "gitea"), strings.Contains(site, "forgejo"), strings.Contains(site, "codeberg"):
		return change.Gitea
	}
	return ""
}

func commonest[T comparable](values []T) (best T) {
	counts := map[T]int{}
	for _, value := range values {
		if counts[value]++; counts[value] > counts[best] {
			best = value
		}
	}
	return best
}
