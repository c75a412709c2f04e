package ownership

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mergedex/mergedex/internal/change"
)

// codeownersPaths are where forges look for the file, in order.
var codeownersPaths = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS",
	".gitea/CODEOWNERS"}

// Every rule may be tried on every path, so these bound an ingest's time.
const (
	maxCodeownersRules = 5000
	maxWildcards       = 6
)

// codeowners is what a CODEOWNERS file says about SIGs. Its teams are the SIGs. People are not,
// but a folder that has people of its own is a SIG by the folder's name.
type codeowners struct {
	Path  string
	Rules []codeownersRule
}

type codeownersRule struct {
	Pattern string // As written.
	Glob    string // Matches a file, or a folder above it.
	SIGs    []string
}

func parseCodeowners(files []change.File) codeowners {
	for _, name := range codeownersPaths {
		if at := slices.IndexFunc(files, func(f change.File) bool { return f.Path == name }); at >= 0 {
			return codeowners{Path: name, Rules: parseCodeownersRules(files[at].Content)}
		}
	}
	return codeowners{}
}

func parseCodeownersRules(content string) []codeownersRule {
	var rules []codeownersRule
	var everywhere, sectionOwners []string
	for line := range strings.Lines(strings.TrimPrefix(content, "\ufeff")) {
		line, _, _ = strings.Cut(" "+line, " #")
		fields := strings.Fields(line)
		if len(fields) == 0 || len(rules) == maxCodeownersRules {
			continue
		}
		pattern, owners := fields[0], fields[1:]
		if strings.HasPrefix(strings.TrimPrefix(pattern, "^"), "[") { // GitLab's "[Section] @default-owner".
			sectionOwners = strings.Fields(line[strings.LastIndexByte(line, ']')+1:])
			continue
		}
		if len(owners) == 0 {
			owners = sectionOwners
		}
		// Those who own everything are no one's SIG, and are often repeated on each line.
		if strings.Trim(pattern, "*/") == "" {
			everywhere = append(everywhere, owners...)
		}
		owners = slices.DeleteFunc(slices.Clone(owners), func(owner string) bool {
			return slices.Contains(everywhere, owner)
		})
		if glob := globOf(pattern); strings.Count(pattern, "*") <= maxWildcards && doublestar.ValidatePattern(glob) {
			rules = append(rules, codeownersRule{pattern, glob, sigsOfOwners(pattern, owners)})
		}
	}
	if !slices.ContainsFunc(rules, func(rule codeownersRule) bool { return len(rule.SIGs) > 0 }) {
		return nil
	}
	return rules
}

// globOf translates a pattern of .gitignore's kind, which applies at any depth unless it has a slash before its end.
func globOf(pattern string) string {
	glob := strings.NewReplacer("{", `\{`, "}", `\}`, "[", `\[`, "]", `\]`).Replace(strings.TrimSuffix(pattern, "/"))
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	// "docs/*" alone does not reach into the folders below.
	if !strings.HasSuffix(glob, "/*") {
		glob += "/**"
	}
	return strings.TrimPrefix(glob, "/")
}

func sigsOfOwners(pattern string, owners []string) []string {
	var sigs []string
	for _, owner := range owners {
		if !strings.HasPrefix(owner, "@") || !strings.Contains(owner, "/") {
			continue
		}
		team := strings.TrimSuffix(strings.TrimSuffix(path.Base(owner), "-team"), "-owners")
		if name, ok := change.CanonicalSIG(strings.TrimPrefix(team, "team-")); ok && !slices.Contains(sigs, name) {
			sigs = append(sigs, name)
		}
	}
	folder := path.Base(strings.TrimRight(pattern, "/*"))
	if len(sigs) == 0 && len(owners) > 0 && !strings.ContainsAny(folder, ".*") && folder == strings.ToLower(folder) {
		if name, ok := change.CanonicalSIG(folder); ok {
			return []string{name}
		}
	}
	return sigs
}

// claims gives the SIGs of the last rule that matches a path.
func (c codeowners) claims(name string) []claim {
	for _, rule := range slices.Backward(c.Rules) {
		if !doublestar.MatchUnvalidated(rule.Glob, name) {
			continue
		}
		claims := make([]claim, len(rule.SIGs))
		for i, sig := range rule.SIGs {
			claims[i] = claim{sig, c.Path + " (" + rule.Pattern + ")"}
		}
		return claims
	}
	return nil
}
