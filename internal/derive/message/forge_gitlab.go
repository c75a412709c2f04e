package message

import (
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// gitlabMerge reads "Merge branch 'A' into 'B'", the title, the description and "See merge request !N".
// Under any other subject that last line marks a squash.
func gitlabMerge(repo, subject, body string) []change.Statement {
	above, value, found := cutTrailer(body, "See merge request ")
	if !found {
		return nil
	}
	references := References(value)
	if len(references) == 0 || references[0].Start != 0 || !references[0].MergeRequest {
		return nil
	}
	// GitLab's convention is to fix vulnerabilities in a private mirror, which numbers its own requests.
	if strings.Contains(references[0].Repo, "/security/") && !strings.Contains(repo, "security/") {
		return nil
	}
	statement := change.Statement{Number: references[0].Number, Forge: change.GitLab}
	branches, isMerge := strings.CutPrefix(subject, "Merge branch '")
	if !isMerge {
		statement.Squash, statement.Title, statement.Body = true, subject, trimBlankLines(above)
		return []change.Statement{statement}
	}
	head, base, _ := strings.Cut(branches, "' into ")
	statement.HeadBranch, statement.BaseBranch = strings.TrimSuffix(head, "'"), strings.Trim(base, "'")
	readMergeBody(&statement, above)
	return []change.Statement{statement}
}
