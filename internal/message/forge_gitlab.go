package message

import (
	"strings"

	"github.com/mergedex/mergedex/internal/history"
)

// gitlabMerge reads "Merge branch 'A' into 'B'", the title, the description and "See merge request !N".
// Under any other subject that last line marks a squash.
func gitlabMerge(repo, subject, body string) []history.Statement {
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
	statement := history.Statement{Number: references[0].Number, Forge: history.GitLab}
	branches, isMerge := strings.CutPrefix(subject, "Merge branch '")
	if !isMerge {
		statement.Squash, statement.Title, statement.Body = true, subject, trimBlankLines(above)
		return []history.Statement{statement}
	}
	head, base, _ := strings.Cut(branches, "' into ")
	statement.HeadBranch, statement.BaseBranch = strings.TrimSuffix(head, "'"), strings.Trim(base, "'")
	readMergeBody(&statement, above)
	return []history.Statement{statement}
}
