package message

import (
	"strings"

	"github.com/mergedex/mergedex/internal/change"
)

// githubSquash reads "Title (#N)", which a squash merge or a merge queue writes. Other forges
// write it too, so it does not tell the forge.
func githubSquash(repo, subject, body string) []change.Statement {
	title, number, ok := cutNumberSuffix(repo, subject)
	if !ok {
		return nil
	}
	return []change.Statement{{Number: number, Squash: true, Title: title, Body: trimBlankLines(body)}}
}

// cutNumberSuffix splits "Title (#N)". The number may carry the repository's own name.
func cutNumberSuffix(repo, text string) (title string, number int, ok bool) {
	rest, closed := strings.CutSuffix(text, ")")
	if !closed {
		return text, 0, false
	}
	open := strings.LastIndexByte(rest, '(')
	ref, ok := change.ParseRef(rest[open+1:])
	if open < 0 || !ok || ref.MergeRequest || ref.Repo != "" && (repo == "" || !change.ValidRepoName(ref.Repo) || !sameProject(repo, ref.Repo)) {
		return text, 0, false
	}
	return strings.TrimSpace(rest[:open]), ref.Number, true
}
